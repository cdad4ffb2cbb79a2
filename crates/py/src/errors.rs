//! Rust's errors as the exceptions of `trapline._errors`.

use std::fmt::Display;

use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use trapline_core::{Error, ParseError, PerftError, UndoError, arimaa, jungle};
use trapline_search::mcts;

fn raise(class: &str, arguments: impl for<'py> PyCallArgs<'py>) -> PyErr {
    Python::attach(|py| {
        let made =
            py.import("trapline._errors").and_then(|errors| errors.call_method1(class, arguments));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}

pub(crate) fn general(message: impl Display) -> PyErr {
    raise("Error", (message.to_string(),))
}

pub(crate) fn parse(message: impl Display) -> PyErr {
    raise("ParseError", (message.to_string(),))
}

pub(crate) fn invalid_position(message: impl Display) -> PyErr {
    raise("InvalidPositionError", (message.to_string(),))
}

pub(crate) fn missing_table(message: String) -> PyErr {
    raise("MissingTableError", (message,))
}

pub(crate) fn illegal_move(message: impl Display, reason: &'static str) -> PyErr {
    raise("IllegalMoveError", (message.to_string(), reason))
}

/// The exception of a Python evaluator comes back as it was raised.
pub(crate) fn of_arena(why: trapline_arena::Error) -> PyErr {
    match why {
        trapline_arena::Error::File { ref path, ref source } => {
            crate::records::os_error(source, Some(path), &why)
        }
        trapline_arena::Error::Mcts(mcts::Error::Predict(cause)) => {
            cause.downcast().map_or_else(general, |raised| *raised)
        }
        _ => general(why),
    }
}

/// The error for a value that is not `expected`, which says so if it belongs to the other game.
pub(crate) fn wrong_type(value: &Bound<'_, PyAny>, module: &str, expected: &str) -> PyErr {
    let class = value.get_type();
    let found = class
        .fully_qualified_name()
        .map_or_else(|_| "another type".to_owned(), |name| name.to_string());
    let message = format!("expected {expected}, got {found}");
    let games = ["trapline.jungle", "trapline.arimaa"];
    if games.iter().any(|game| found.starts_with(game)) && !found.starts_with(module) {
        raise("WrongGameError", (format!("{message}, which belongs to the other game"),))
    } else {
        PyTypeError::new_err(message)
    }
}

/// A Rust error with an exception of its own.
pub(crate) trait Raise: Display + Sized {
    fn with_message(self, message: String) -> PyErr;

    fn raise(self) -> PyErr {
        let message = self.to_string();
        self.with_message(message)
    }

    /// Says what was being done, before the cause.
    fn raise_in(self, context: impl Display) -> PyErr {
        let message = format!("{context}: {self}");
        self.with_message(message)
    }
}

macro_rules! raise_with {
    ($function:ident: $($type:ty),+) => {$(
        impl Raise for $type {
            fn with_message(self, message: String) -> PyErr {
                raise_with!(@call $function self message)
            }
        }
    )+};
    (@call illegal_move $why:ident $message:ident) => { illegal_move($message, $why.reason()) };
    (@call $function:ident $why:ident $message:ident) => { $function($message) };
}

raise_with!(general: UndoError, PerftError, arimaa::PhaseError);
raise_with!(parse: ParseError);
raise_with!(invalid_position: jungle::InvalidPosition, arimaa::InvalidPosition);
raise_with!(illegal_move: jungle::IllegalMove, arimaa::IllegalMove);

impl<P: Raise, M: Raise> Raise for Error<P, M>
where
    Self: Display,
{
    fn with_message(self, message: String) -> PyErr {
        match self {
            Self::Parse(why) => why.with_message(message),
            Self::InvalidPosition(why) => why.with_message(message),
            Self::IllegalMove(why) => why.with_message(message),
        }
    }
}
