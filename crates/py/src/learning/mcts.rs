//! What `trapline.Mcts` stands on.

use std::sync::Mutex;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use trapline_arena::learning;
use trapline_core::Playable;
use trapline_search::TimeLeft;
use trapline_search::mcts::{Best, Error, Tree};

use super::Settings;
use crate::clock::read_clock;
use crate::either::sole_use;
use crate::engine::{Caller, Exposed, Options};
use crate::ticker::Ticker;
use crate::{any_game, arrays, errors, jungle};

/// The trees that a search keeps. It holds no Python object, which would hide a cycle from the
/// garbage collector, so each search is given the settings.
#[pyclass(frozen, module = "trapline._native")]
pub(crate) struct Forest(Mutex<Trees>);

#[derive(Default)]
struct Trees {
    arimaa: learning::Forest<trapline_core::arimaa::Game>,
    jungle: learning::Forest<trapline_core::jungle::Game>,
}

#[pymethods]
impl Forest {
    /// Only checks the settings.
    #[new]
    fn new(settings: Settings) -> PyResult<Self> {
        settings.split().map(|_| Self(Mutex::default()))
    }

    fn clear(&self) -> PyResult<()> {
        *sole_use(&self.0, "Mcts")? = Trees::default();
        Ok(())
    }

    /// The actions, policies, visits, values and proofs. New trees get the seeds from `seed` up.
    fn search<'py>(
        &self,
        games: Vec<Bound<'py, PyAny>>,
        as_game: &Bound<'py, PyAny>,
        settings: Settings,
        seed: u64,
        on_round: Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let Trees { arimaa, jungle } = &mut *sole_use(&self.0, "Mcts")?;
        let games = any_game::copy_each(games.iter(), |game| as_game.call1((game,)))?;
        if games.first().is_some_and(|game| game.is_instance_of::<jungle::Game>()) {
            search(jungle, &games, settings, seed, &on_round)
        } else {
            search(arimaa, &games, settings, seed, &on_round)
        }
    }

    /// The line, the value, the values along the line, the proof, the policy and the simulations.
    fn best<'py>(
        &self,
        game: Bound<'py, PyAny>,
        settings: Settings,
        limits: Options,
        clock: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let Trees { arimaa, jungle } = &mut *sole_use(&self.0, "Mcts")?;
        if game.is_instance_of::<jungle::Game>() {
            best(jungle, &game, settings, &limits, clock)
        } else {
            best(arimaa, &game, settings, &limits, clock)
        }
    }
}

fn best<'py, G: Exposed>(
    forest: &mut learning::Forest<G>,
    game: &Bound<'py, PyAny>,
    settings: Settings,
    limits: &Options,
    clock: Option<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyTuple>> {
    let (py, games) = (game.py(), [any_game::copy_as::<G>(game)?]);
    let ((mcts, mut evaluator), mut limits) = (settings.split()?, limits.limits()?);
    if let Some(clock) = clock {
        let left = TimeLeft::on(&read_clock(&clock)?, games[0].position());
        limits = left.map_or(limits, |left| limits.with_clock(left));
    }
    let mut caller = Caller::<G>::plain();
    let found = py.detach(|| {
        let tree = &mut forest.trees_for(&games, |_| limits.seed())?[0];
        mcts.best(tree, &mut evaluator, &limits, &mut caller)
    });
    let Best { pv, value, values, is_proven, policy, simulations, .. } =
        caller.ticker.finish(found.map_err(|why| errors::of_arena(why.into())))?;
    let mut shares = vec![0.0; G::ACTIONS];
    policy.into_iter().for_each(|(action, share)| shares[action] = share);
    let pv = Vec::from_iter(pv.into_iter().map(G::wrap_move));
    (pv, value, values, is_proven, PyArray1::from_vec(py, shares), simulations).into_pyobject(py)
}

fn search<'py, G: Playable>(
    forest: &mut learning::Forest<G>,
    games: &[Bound<'py, PyAny>],
    settings: Settings,
    seed: u64,
    on_round: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyTuple>> {
    let (py, on_round, mut ticker) = (on_round.py(), on_round.as_unbound(), Ticker::new());
    let ((mcts, mut evaluator), games) = (settings.split()?, any_game::all_as(games)?);
    let searched = py.detach(|| {
        let trees = forest.trees_for(&games, |index| seed.wrapping_add(index as u64))?;
        mcts.search_with(trees, &mut evaluator, |at| ticker.tick(|py| on_round.call1(py, (at,))))?;
        Ok::<_, Error>(trees)
    });
    let trees = ticker.finish(searched.map_err(|why| errors::of_arena(why.into())))?;

    let shape = [trees.len(), G::ACTIONS];
    let policy = arrays::written(py, &shape, None, |rows| {
        rows.fill(0.0);
        for (tree, row) in trees.iter().zip(rows.chunks_exact_mut(G::ACTIONS)) {
            tree.policy().for_each(|(action, share)| row[action] = share);
        }
    })?;
    let visits = arrays::written(py, &shape, None, |rows| {
        rows.fill(0);
        for (tree, row) in trees.iter().zip(rows.chunks_exact_mut(G::ACTIONS)) {
            tree.visits().for_each(|(action, count)| row[action] = i64::from(count));
        }
    })?;
    let choose = |tree: &mut Tree<G>| {
        let moves = tree.game().moves().len();
        mcts.choose(tree, moves).map_or(-1, |action| action as i64)
    };
    (
        PyArray1::from_iter(py, trees.iter_mut().map(choose)),
        policy,
        visits,
        PyArray1::from_iter(py, trees.iter().map(Tree::value)),
        PyArray1::from_iter(py, trees.iter().map(|tree| tree.proven().is_some())),
    )
        .into_pyobject(py)
}
