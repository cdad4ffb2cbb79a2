//! A Python object's state, which is of one game or the other, and serves one call at a time.

use std::sync::{Mutex, MutexGuard, TryLockError};

use pyo3::prelude::*;

use crate::errors;

pub(crate) enum Either<A, J> {
    Arimaa(Box<A>),
    Jungle(Box<J>),
}

/// `Either` of a type that is generic over the game.
macro_rules! either_of {
    ($($type:ident)::+) => {
        $crate::either::Either<
            $($type)::+<trapline_core::arimaa::Game>,
            $($type)::+<trapline_core::jungle::Game>,
        >
    };
}

/// Makes an `Either` for the same game as an `AnyGame`.
macro_rules! either_for {
    ($game:expr, $make:expr) => {
        match $game {
            trapline_core::AnyGame::Arimaa(_) => $crate::either::Either::Arimaa(Box::new($make)),
            trapline_core::AnyGame::Jungle(_) => $crate::either::Either::Jungle(Box::new($make)),
        }
    };
}

/// Evaluates the same code for whichever it is.
macro_rules! either {
    ($value:expr, |$inner:ident| $body:expr) => {
        match $value {
            $crate::either::Either::Arimaa($inner) => $body,
            $crate::either::Either::Jungle($inner) => $body,
        }
    };
}

pub(crate) use {either, either_for, either_of};

/// To wait would hang a call from within a callback, or in a fork that another thread's call missed.
pub(crate) fn sole_use<'a, T>(state: &'a Mutex<T>, name: &str) -> PyResult<MutexGuard<'a, T>> {
    state.try_lock().or_else(|why| match why {
        TryLockError::Poisoned(guard) => Ok(guard.into_inner()),
        TryLockError::WouldBlock => Err(errors::general(format_args!(
            "this {name} is busy with another call: give each thread its own"
        ))),
    })
}
