//! What the package's learning tools stand on.

mod evaluator;
mod examples;
mod folder_lock;
mod mcts;
mod vec_env;

pub(crate) use evaluator::{Evaluator, Settings};
use pyo3::prelude::*;
use trapline_arena::learning::Starts;
use trapline_core::{ENCODING_VERSION, Observe, Playable, arimaa, jungle};

use crate::{any_game, convert, errors};

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<examples::ExampleQueue>()?;
    module.add_class::<folder_lock::FolderLock>()?;
    module.add_class::<mcts::Forest>()?;
    module.add_class::<vec_env::Batch>()?;
    module.add_function(wrap_pyfunction!(encoding, module)?)?;
    module.add_function(wrap_pyfunction!(examples::play_games, module)?)
}

/// The version, the shape, the planes' names and each action's mirror image. Use
/// `trapline.Encoding`.
#[pyfunction]
fn encoding(game: &str) -> (u32, [usize; 3], Vec<&'static str>, Vec<usize>) {
    macro_rules! of {
        ($module:ident) => {{
            let mirrored = (0..$module::ACTIONS).map($module::mirrored_action).collect();
            (ENCODING_VERSION, $module::Game::SHAPE, $module::PLANES.to_vec(), mirrored)
        }};
    }
    if game == jungle::Game::NAME { of!(jungle) } else { of!(arimaa) }
}

/// A number that is one of the game's actions, legal or not.
pub(crate) fn action<G: Playable>(value: &Bound<'_, PyAny>) -> PyResult<usize> {
    let out_of_range = || no_such_action::<G>("", value);
    convert::integer(value, out_of_range)
        .and_then(|action| (action < G::ACTIONS).then_some(action).ok_or_else(out_of_range))
}

fn no_such_action<G: Playable>(context: &str, action: &Bound<'_, PyAny>) -> PyErr {
    let (name, last) = (G::NAME, G::ACTIONS - 1);
    errors::illegal_move(
        format_args!("{context}there is no action {action}: those of {name} are 0 to {last}"),
        jungle::IllegalMove::NoSuchAction { action: G::ACTIONS }.reason(),
    )
}

fn starts<G: Playable>(
    games: &[Bound<'_, PyAny>],
    max_moves: Option<usize>,
) -> PyResult<Starts<G>> {
    Starts::new(any_game::all_as(games)?, max_moves).map_err(errors::of_arena)
}

/// The shape of so many observations.
fn stacked<G: Observe>(rows: usize) -> [usize; 4] {
    let [planes, ranks, files] = G::SHAPE;
    [rows, planes, ranks, files]
}
