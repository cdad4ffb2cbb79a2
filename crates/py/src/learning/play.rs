//! What `trapline.self_play` and `trapline.engine_examples` stand on.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use trapline_arena::learning::{Episode, SelfPlay, Starts, Teacher};
use trapline_core::{Playable, Verdict};
use trapline_search::mcts::Mcts;

use super::examples::arrays_of;
use super::form::Dtype;
use super::{Settings, starts};
use crate::either::{either, either_for, either_of};
use crate::engine::{Caller, Exposed};
use crate::ticker::Ticker;
use crate::{any_game, errors};

/// The settings that the two calls share.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Plan<'py> {
    game: String,
    starts: Vec<Bound<'py, PyAny>>,
    varied_starts: bool,
    max_moves: Option<usize>,
    seed: u64,
    dtype: Dtype,
}

impl Plan<'_> {
    fn starts<G: Playable>(&self) -> PyResult<Starts<G>> {
        let starts = starts(&self.starts, self.max_moves)?;
        Ok(if self.varied_starts { starts.varied() } else { starts })
    }
}

/// The other settings of `trapline.self_play` that are not the search's.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Economies {
    batch_size: usize,
    cheap: Option<(u32, f32)>,
    resignation: Option<(f32, f32)>,
}

fn self_play<G: Playable>(plan: &Bound<'_, PyAny>, mcts: Mcts) -> PyResult<SelfPlay<G>> {
    let (Economies { batch_size, cheap, resignation }, plan) =
        (plan.extract()?, plan.extract::<Plan<'_>>()?);
    let mut play =
        SelfPlay::new(plan.starts()?, mcts).with_seed(plan.seed).with_batch_size(batch_size);
    if let Some((simulations, full_share)) = cheap {
        play = play.with_cheap_searches(simulations, full_share);
    }
    if let Some((below, played_out)) = resignation {
        play = play.with_resignation(below, played_out);
    }
    Ok(play)
}

/// The arrays of the games from `first` up to `end`, and their counts of resignations. Use
/// `trapline.self_play`.
#[pyfunction]
pub(crate) fn play_games<'py>(
    plan: &Bound<'py, PyAny>,
    settings: Settings,
    first: u64,
    end: u64,
    on_ended: Py<PyAny>,
) -> PyResult<(Bound<'py, PyDict>, [usize; 3])> {
    let (py, Plan { game, dtype, .. }) = (plan.py(), plan.extract()?);
    let ((mcts, mut evaluator), mut ticker) = (settings.split()?, Ticker::new());
    let play: either_of!(SelfPlay) = either_for!(any_game::named(&game)?, self_play(plan, mcts)?);
    let tell = |ended| ticker.tick(|py| on_ended.call1(py, (ended,)));
    either!(play, |play| {
        let played = py.detach(|| play.play(first..end, &mut evaluator, tell));
        let played = ticker.finish(played.map_err(errors::of_arena))?;
        let counts = resignations(&played);
        Ok((arrays_of(py, played, dtype)?, counts))
    })
}

/// The games that were resigned, those that were played out instead and ended, and those of them
/// that were not lost.
fn resignations<G>(episodes: &[Episode<G>]) -> [usize; 3] {
    let mut counts = [0; 3];
    for (wish, verdict) in episodes.iter().filter_map(|it| it.resignation.zip(it.verdict)) {
        counts[usize::from(wish.is_played_out)] += 1;
        counts[2] += usize::from(verdict != Verdict::Win(wish.player.opponent()));
    }
    counts
}

/// The arrays of the engine's games. Use `trapline.engine_examples`.
#[pyfunction]
pub(crate) fn teach<'py>(
    plan: Plan<'py>,
    games: u64,
    nodes: u64,
    on_ended: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyDict>> {
    let teacher: either_of!(Teacher) = either_for!(
        any_game::named(&plan.game)?,
        Teacher::new(plan.starts()?, nodes, plan.seed).map_err(errors::of_arena)?
    );
    either!(teacher, |teacher| taught(*teacher, games, plan.dtype, on_ended))
}

fn taught<'py, G: Exposed>(
    mut teacher: Teacher<G>,
    games: u64,
    dtype: Dtype,
    on_ended: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, mut episodes) = (on_ended.py(), Vec::new());
    for id in 0..games {
        let mut caller = Caller::<G>::plain();
        let played = py.detach(|| teacher.play(id, &mut caller));
        episodes.push(caller.ticker.finish(played.map_err(errors::of_arena))?);
        py.check_signals()?;
        on_ended.call1((id + 1,))?;
    }
    arrays_of(py, episodes, dtype)
}
