//! What `trapline.VecEnv` stands on.

use std::sync::Mutex;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use trapline_arena::Error;
use trapline_arena::learning::{EnvGame, EnvState, StepBuffers, VecEnv};
use trapline_core::Playable;

use super::form::{Dtype, Form, in_form};
use super::starts;
use crate::either::{either, either_for, either_of, sole_use};
use crate::errors::{self, Raise, no_such_action};
use crate::{any_game, arrays};

/// The games of a `VecEnv`.
#[pyclass(frozen, module = "trapline._native")]
pub(crate) struct EnvBatch {
    env: Mutex<either_of!(VecEnv)>,
    dtype: Dtype,
}

/// The observations, masks, players, rewards, and the two kinds of ending.
type Out<'py> = [Bound<'py, PyAny>; 6];
/// The actions as the caller gave them, and as int64.
type Actions<'py> = (Bound<'py, PyAny>, PyReadonlyArray1<'py, i64>);
/// The places of the games that ended, with their last observations and players.
type Ended<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyAny>, Bound<'py, PyArray1<i64>>);
/// The seed, the count of samples, and each game with its moves and its episode.
type State<'py> = (u64, u64, Vec<(Bound<'py, PyAny>, usize, u64)>);

#[pymethods]
impl EnvBatch {
    #[new]
    fn new(
        game: &str,
        games: Vec<Bound<'_, PyAny>>,
        max_moves: Option<usize>,
        size: usize,
        seed: u64,
        threads: usize,
        dtype: Dtype,
    ) -> PyResult<Self> {
        let mut env = either_for!(
            any_game::named(game)?,
            VecEnv::new(starts(&games, max_moves)?, size, seed).map_err(errors::of_arena)?
        );
        either!(&mut env, |env| env.set_threads(threads)).map_err(errors::of_arena)?;
        Ok(Self { env: Mutex::new(env), dtype })
    }

    /// Plays the actions, if there are any, and writes what follows.
    fn step<'py>(&self, actions: Option<Actions<'py>>, out: Out<'py>) -> PyResult<Ended<'py>> {
        either!(&mut *sole_use(&self.env, "VecEnv")?, |env| {
            in_form!(self.dtype, step(env, actions, &out))
        })
    }

    fn reset(&self, seed: Option<u64>) -> PyResult<()> {
        either!(&mut *sole_use(&self.env, "VecEnv")?, |env| env.reset(seed));
        Ok(())
    }

    fn sample_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let actions = either!(&mut *sole_use(&self.env, "VecEnv")?, |env| env.sample_actions());
        Ok(PyArray1::from_iter(py, actions.into_iter().map(|action| action as i64)))
    }

    fn ended<'py>(&self, py: Python<'py>) -> PyResult<Vec<(usize, Bound<'py, PyAny>)>> {
        either!(&*sole_use(&self.env, "VecEnv")?, |env| {
            any_game::copy_each(env.ended(), |(index, game)| {
                Ok((index, any_game::copy_to_python(py, game)?))
            })
        })
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<State<'py>> {
        either!(&*sole_use(&self.env, "VecEnv")?, |env| {
            let state = env.state();
            let games = any_game::copy_each(state.games.iter(), |one| {
                Ok((any_game::copy_to_python(py, &one.game)?, one.moves, one.episode))
            })?;
            Ok((state.seed, state.samples, games))
        })
    }

    fn set_state(&self, given: State<'_>) -> PyResult<()> {
        let (seed, samples, games) = given;
        either!(&mut *sole_use(&self.env, "VecEnv")?, |env| {
            let games = any_game::copy_each(games.into_iter(), |(game, moves, episode)| {
                Ok(EnvGame::new(any_game::copy_as(&game)?, moves, episode))
            })?;
            env.set_state(EnvState::new(seed, samples, games)).map_err(errors::of_arena)
        })
    }
}

fn step<'py, G: Playable<Error: Raise>, F: Form<G>>(
    env: &mut VecEnv<G>,
    actions: Option<Actions<'py>>,
    [observation, action_mask, player, rewards, terminated, truncated]: &Out<'py>,
) -> PyResult<Ended<'py>> {
    let (py, size) = (observation.py(), env.state().games.len());
    let as_index = |&action: &i64| usize::try_from(action).unwrap_or(usize::MAX);
    let (given, actions) = (actions)
        .map(|(given, numbers)| {
            PyResult::Ok((given, Vec::from_iter(numbers.as_slice()?.iter().map(as_index))))
        })
        .transpose()?
        .unzip();
    macro_rules! borrow {
        ($($name:ident: $type:ty = $shape:expr),+) => {$(
            let mut $name = arrays::target::<$type>(concat!("out.", stringify!($name)), $name, &$shape)?;
            let $name = $name.as_slice_mut()?;
        )+};
    }
    borrow!(observation: F::Value = F::shape(size), action_mask: bool = [size, G::ACTIONS]);
    borrow!(player: i64 = [size], rewards: f32 = [size, 2]);
    borrow!(terminated: bool = [size], truncated: bool = [size]);
    let out = StepBuffers { observation, action_mask, player, rewards, terminated, truncated };
    let stepped = py.detach(|| F::step(env, actions.as_deref(), out));
    if let (Err(Error::IllegalAction { index, action, .. }), Some(given)) = (&stepped, &given) {
        let context = format!("game {index}: ");
        let why = match env.state().games[*index].game.clone().apply(*action) {
            Err(why) if *action < G::ACTIONS => {
                why.raise_in(format!("{context}action {action} is illegal"))
            }
            _ => no_such_action::<G>(&context, &given.get_item(index)?),
        };
        return why.value(py).setattr("index", index).and(Err(why));
    }
    stepped.map_err(errors::of_arena)?;

    let ended = Vec::from_iter(env.ended().filter(|_| actions.is_some()));
    let observations = F::stack(py, &Vec::from_iter(ended.iter().map(|&(_, game)| game)))?;
    let places = PyArray1::from_iter(py, ended.iter().map(|&(index, _)| index as i64));
    let players = PyArray1::from_iter(py, ended.iter().map(|(_, game)| game.player() as i64));
    Ok((places, observations, players))
}
