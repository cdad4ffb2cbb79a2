//! Rust's errors as the exceptions of `trapline._errors`.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyOSError, PyTypeError};
use pyo3::prelude::*;
use trapline_core::{
    BytesError, Error, ParseError, PerftError, Playable, UndoError, arimaa, jungle,
};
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

pub(crate) fn wrong_game(message: impl Display) -> PyErr {
    raise("WrongGameError", (message.to_string(),))
}

pub(crate) fn engine(message: String, reason: &'static str) -> PyErr {
    raise("EngineError", (message, reason))
}

pub(crate) fn missing_table(message: String) -> PyErr {
    raise("MissingTableError", (message,))
}

pub(crate) fn out_of_memory(message: impl Display) -> PyErr {
    raise("OutOfMemoryError", (message.to_string(),))
}

/// For a loop that copies many games, before the one at `index`.
pub(crate) fn check_memory(index: usize) -> PyResult<()> {
    let is_short = trapline_search::is_memory_short(index);
    if is_short { Err(of_arena(trapline_arena::Error::OutOfMemory)) } else { Ok(()) }
}

pub(crate) fn illegal_move(message: impl Display, reason: &'static str) -> PyErr {
    raise("IllegalMoveError", (message.to_string(), reason))
}

pub(crate) fn no_such_action<G: Playable>(context: &str, action: &Bound<'_, PyAny>) -> PyErr {
    let (name, last) = (G::NAME, G::ACTIONS - 1);
    illegal_move(
        format_args!("{context}there is no action {action}: those of {name} are 0 to {last}"),
        jungle::IllegalMove::NoSuchAction { action: G::ACTIONS }.reason(),
    )
}

/// The error for a move, step or action that a position refuses.
pub(crate) fn refusal(why: impl Raise, what: impl Display, position: &impl Display) -> PyErr {
    why.raise_in(format_args!("{what} is illegal in {position}"))
}

/// With its number, `OSError` picks the right subclass, such as `FileNotFoundError`. `message` is
/// for a cause that has none.
pub(crate) fn os_error(cause: &io::Error, path: Option<&Path>, message: impl Display) -> PyErr {
    match cause.raw_os_error().filter(|_| cfg!(unix)) {
        Some(number) => {
            let text = cause.to_string().replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, text, path.map(|path| path.as_os_str().to_owned())))
        }
        None => io::Error::new(cause.kind(), message.to_string()).into(),
    }
}

/// The exception of a Python evaluator comes back as it was raised.
pub(crate) fn of_arena(why: trapline_arena::Error) -> PyErr {
    match why {
        trapline_arena::Error::File { ref path, ref source } => os_error(source, Some(path), &why),
        trapline_arena::Error::Mcts(mcts::Error::Predict(cause)) => {
            cause.downcast().map_or_else(general, |raised| *raised)
        }
        trapline_arena::Error::OutOfMemory
        | trapline_arena::Error::Mcts(mcts::Error::OutOfMemory) => out_of_memory(why),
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
        wrong_game(format_args!("{message}, which belongs to the other game"))
    } else {
        PyTypeError::new_err(message)
    }
}

/// A Rust error with an exception, which by default is `trapline.Error`.
pub(crate) trait Raise: Display + Sized {
    const CLASS: &str = "Error";

    fn with_message(self, message: String) -> PyErr {
        raise(Self::CLASS, (message,))
    }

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

impl Raise for UndoError {}
impl Raise for PerftError {}
impl Raise for arimaa::PhaseError {}

impl Raise for ParseError {
    const CLASS: &str = "ParseError";
}

impl Raise for arimaa::InvalidPosition {
    const CLASS: &str = "InvalidPositionError";
}

impl Raise for arimaa::IllegalMove {
    fn with_message(self, message: String) -> PyErr {
        illegal_move(message, self.reason())
    }
}

impl Raise for jungle::InvalidPosition {
    const CLASS: &str = "InvalidPositionError";
}

impl Raise for jungle::IllegalMove {
    fn with_message(self, message: String) -> PyErr {
        illegal_move(message, self.reason())
    }
}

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

impl<P: Raise, M: Raise> Raise for BytesError<P, M> {
    fn with_message(self, message: String) -> PyErr {
        match self {
            Self::InvalidPosition(why) => why.with_message(message),
            Self::IllegalMove { why, .. } => why.with_message(message),
            _ => parse(message),
        }
    }
}
