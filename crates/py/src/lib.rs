//! The native module of the `trapline` Python package: conversions only, no game logic.
//!
//! Each layer imports only from those before it: the helpers, such as `errors` and `convert`; then
//! `values`; `sequence`; the positions and games in `arimaa` and `jungle`; `any_game`; and the rest.

#![allow(unexpected_cfgs, reason = "`pymethods` expands to code that names newer targets")]

mod any_game;
mod arimaa;
mod arrays;
mod board;
mod clock;
mod convert;
mod either;
mod engine;
mod errors;
mod jungle;
mod learning;
mod matches;
mod perft;
mod records;
mod sequence;
mod tablebase;
mod ticker;
mod tree;
mod values;
mod words;

use std::ffi::OsString;

use pyo3::prelude::*;

#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| trapline_cli::run(arguments))
}

#[pymodule]
mod _native {
    use super::*;
    #[pymodule_export]
    use super::{
        engine::networks::{evaluate, pack_weights},
        engine::{Engine, Stop, cores, expected_result, serve::serve, win_in},
        learning::{encoding, examples::ExampleQueue, play::play_games, play::teach},
        learning::{folder_lock::FolderLock, mcts::Forest, vec_env::EnvBatch},
        matches::{play_tournament, remote::Schedule, remote::play_fixtures},
        records::{
            Annotations, Reader, check_result, looks_like_games, record_text, result_of_tags,
            write_games,
        },
        run_command,
        sequence::MoveList,
        tablebase::Tablebase,
        tree::Tree,
        words::{character, language_tag, translate},
    };

    #[pymodule]
    mod arimaa {
        #[pymodule_export]
        use crate::{
            arimaa::{Builder, Game, Position, Turn, neighbours},
            clock::arimaa::{Clock, TimeControl},
            values::arimaa::{Move, Piece, Rules, Step, Symmetry},
        };
    }

    #[pymodule]
    mod jungle {
        #[pymodule_export]
        use crate::{
            clock::jungle::{Clock, TimeControl},
            jungle::{Builder, Game, Position, neighbours},
            values::jungle::{Move, Piece, Rules, Symmetry},
        };
    }

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("BUILD", trapline_search::BUILD)?;
        module.add("ARIMAA_TRAPS", convert::square_names(trapline_core::arimaa::TRAPS))?;
        module.add("JUNGLE_TRAPS", convert::square_names(trapline_core::jungle::TRAPS))?;
        module.add("JUNGLE_DENS", convert::square_names(trapline_core::jungle::DENS))?;
        module.add("JUNGLE_WATER", convert::square_names(trapline_core::jungle::WATER))?;
        // The module is private, so it has no list of public names.
        module.delattr("__all__")
    }
}
