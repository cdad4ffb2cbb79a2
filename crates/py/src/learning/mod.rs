//! What the package's learning tools stand on.

mod evaluator;
pub(crate) mod examples;
pub(crate) mod folder_lock;
mod form;
pub(crate) mod mcts;
pub(crate) mod play;
pub(crate) mod vec_env;

pub(crate) use evaluator::Settings;
use pyo3::prelude::*;
use trapline_arena::learning::Starts;
use trapline_core::{AnyGame, ENCODING_VERSION, Observe, Playable, arimaa, jungle};

use crate::{any_game, errors};

/// The version, the shape, the planes' names and each action's mirror image.
type Encoding = (u32, [usize; 3], Vec<&'static str>, Vec<usize>);

/// Use `trapline.Encoding`.
#[pyfunction]
pub(crate) fn encoding(game: &str) -> PyResult<Encoding> {
    let game = any_game::named(game)?;
    let (shape, planes, actions, mirrored): (_, &[_], _, fn(usize) -> usize) = match game {
        AnyGame::Arimaa(_) => {
            (arimaa::Game::SHAPE, &arimaa::PLANES, arimaa::ACTIONS, arimaa::mirrored_action)
        }
        AnyGame::Jungle(_) => {
            (jungle::Game::SHAPE, &jungle::PLANES, jungle::ACTIONS, jungle::mirrored_action)
        }
    };
    Ok((ENCODING_VERSION, shape, planes.to_vec(), (0..actions).map(mirrored).collect()))
}

fn starts<G: Playable>(
    games: &[Bound<'_, PyAny>],
    max_moves: Option<usize>,
) -> PyResult<Starts<G>> {
    Starts::new(any_game::all_as(games)?, max_moves).map_err(errors::of_arena)
}
