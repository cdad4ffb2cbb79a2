//! The methods that both games have. A Python class cannot be generic, so each game's module
//! compiles this one as its own, with its classes and with its part of the core as `rules`.

mod builder;
mod encoding;
mod game;
mod keys;
mod pictures;
mod position;
mod state;
pub(super) mod tactics;

use pyo3::types::{PyBytes, PyMapping, PyType};

use super::*;
