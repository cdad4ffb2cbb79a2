//! The native module of the `trapline` Python package: conversions only, no game logic.
//!
//! Each layer imports only from those before it: the helpers, such as `errors` and `convert`; then
//! `values`; `sequence`; the positions and games in `arimaa` and `jungle`; `any_game`; and the rest.

#![allow(unexpected_cfgs, reason = "`pymethods` expands to code that names newer targets")]

mod any_game;
mod arimaa;
mod arrays;
mod clock;
mod convert;
mod either;
mod encoding;
mod errors;
mod jungle;
mod learning;
mod matches;
mod perft;
mod records;
mod search;
mod sequence;
mod shared;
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
        matches::{play_match, remote::Schedule, remote::play_fixtures},
        records::{
            Annotations, Reader, check_result, looks_like_games, record_text, result_of_tags,
            write_games,
        },
        run_command,
        search::{expected_result, search},
        sequence::MoveList,
        tablebase::Tablebase,
        tree::Tree,
        words::{character, language_tag, translate},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("BUILD", trapline_search::BUILD)?;
        learning::register(module)?;
        module.add("arimaa_neighbours", wrap_pyfunction!(arimaa::neighbours, module)?)?;
        module.add("jungle_neighbours", wrap_pyfunction!(jungle::neighbours, module)?)?;
        module.add("ARIMAA_TRAPS", convert::square_names(trapline_core::arimaa::TRAPS))?;
        module.add("JUNGLE_TRAPS", convert::square_names(trapline_core::jungle::TRAPS))?;
        module.add("JUNGLE_DENS", convert::square_names(trapline_core::jungle::DENS))?;
        module.add("JUNGLE_WATER", convert::square_names(trapline_core::jungle::WATER))?;
        // Both games use the same class names, which `trapline.jungle` and `trapline.arimaa` give back.
        let py = module.py();
        for (name, class) in [
            ("JungleBuilder", py.get_type::<jungle::Builder>()),
            ("JungleClock", py.get_type::<clock::jungle::Clock>()),
            ("JungleGame", py.get_type::<jungle::Game>()),
            ("JungleMove", py.get_type::<values::jungle::Move>()),
            ("JunglePiece", py.get_type::<values::jungle::Piece>()),
            ("JunglePosition", py.get_type::<jungle::Position>()),
            ("JungleSymmetry", py.get_type::<values::jungle::Symmetry>()),
            ("JungleRules", py.get_type::<values::jungle::Rules>()),
            ("JungleTimeControl", py.get_type::<clock::jungle::TimeControl>()),
            ("ArimaaBuilder", py.get_type::<arimaa::Builder>()),
            ("ArimaaClock", py.get_type::<clock::arimaa::Clock>()),
            ("ArimaaGame", py.get_type::<arimaa::Game>()),
            ("ArimaaMove", py.get_type::<values::arimaa::Move>()),
            ("ArimaaPiece", py.get_type::<values::arimaa::Piece>()),
            ("ArimaaPosition", py.get_type::<arimaa::Position>()),
            ("ArimaaSymmetry", py.get_type::<values::arimaa::Symmetry>()),
            ("ArimaaRules", py.get_type::<values::arimaa::Rules>()),
            ("ArimaaStep", py.get_type::<values::arimaa::Step>()),
            ("ArimaaTimeControl", py.get_type::<clock::arimaa::TimeControl>()),
            ("ArimaaTurn", py.get_type::<arimaa::Turn>()),
        ] {
            module.add(name, class)?;
        }
        Ok(())
    }
}
