//! What `trapline.Mcts` stands on.

use std::sync::Mutex;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use trapline_arena::learning;
use trapline_core::Playable;
use trapline_search::mcts::{Error, Mcts, Tree};

use super::{Evaluator, Settings};
use crate::either::sole_use;
use crate::ticker::Ticker;
use crate::{any_game, jungle};

/// A search's settings, and the trees that it keeps.
#[pyclass(frozen, module = "trapline._native")]
pub(crate) struct Forest(Mutex<State>);

struct State {
    mcts: Mcts,
    evaluator: Evaluator,
    arimaa: learning::Forest<trapline_core::arimaa::Game>,
    jungle: learning::Forest<trapline_core::jungle::Game>,
}

#[pymethods]
impl Forest {
    #[new]
    fn new(settings: Settings) -> PyResult<Self> {
        let ((mcts, evaluator), (arimaa, jungle)) = (settings.split()?, Default::default());
        Ok(Self(Mutex::new(State { mcts, evaluator, arimaa, jungle })))
    }

    fn clear(&self) -> PyResult<()> {
        let mut state = sole_use(&self.0, "Mcts")?;
        (state.arimaa, state.jungle) = Default::default();
        Ok(())
    }

    /// The actions, policies, visits, values and proofs. New trees get the seeds from `seed` up.
    fn search<'py>(
        &self,
        py: Python<'py>,
        games: Vec<Bound<'py, PyAny>>,
        seed: u64,
        on_round: Py<PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let State { mcts, evaluator, arimaa, jungle } = &mut *sole_use(&self.0, "Mcts")?;
        let search = Search { mcts, evaluator, seed, ticker: Ticker::new(on_round) };
        if games.first().is_some_and(|game| game.is_instance_of::<jungle::Game>()) {
            search.run(py, jungle, &any_game::all_as(&games)?)
        } else {
            search.run(py, arimaa, &any_game::all_as(&games)?)
        }
    }
}

struct Search<'a> {
    mcts: &'a Mcts,
    evaluator: &'a mut Evaluator,
    seed: u64,
    ticker: Ticker,
}

impl Search<'_> {
    fn run<'py, G: Playable>(
        mut self,
        py: Python<'py>,
        forest: &mut learning::Forest<G>,
        games: &[G],
    ) -> PyResult<Bound<'py, PyTuple>> {
        let Self { mcts, evaluator, seed, ticker } = &mut self;
        let searched = py.detach(|| {
            let trees = forest.trees_for(games, |index| seed.wrapping_add(index as u64));
            mcts.search_with(trees, *evaluator, |round| ticker.tick(round as usize))?;
            Ok::<_, Error>(trees)
        });
        let trees = self.ticker.finish(searched)?;

        let shape = [trees.len(), G::ACTIONS];
        let (mut policy, mut visits) =
            (vec![0.0; shape[0] * shape[1]], vec![0; shape[0] * shape[1]]);
        for (tree, row) in trees.iter().zip((0..).step_by(G::ACTIONS)) {
            tree.policy().for_each(|(action, share)| policy[row + action] = share);
            tree.visits().for_each(|(action, count)| visits[row + action] = i64::from(count));
        }
        let choose = |tree: &mut Tree<G>| {
            let moves = tree.game().moves().len();
            self.mcts.choose(tree, moves).map_or(-1, |action| action as i64)
        };
        (
            PyArray1::from_iter(py, trees.iter_mut().map(choose)),
            PyArray1::from_vec(py, policy).reshape(shape)?,
            PyArray1::from_vec(py, visits).reshape(shape)?,
            PyArray1::from_iter(py, trees.iter().map(Tree::value)),
            PyArray1::from_iter(py, trees.iter().map(|tree| tree.proven().is_some())),
        )
            .into_pyobject(py)
    }
}
