//! What `trapline.examples` and `trapline.self_play` stand on.

use numpy::{Element, PyArray1, PyArrayDescr, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use trapline_arena::learning::{self, Episode, SelfPlay};
use trapline_core::{Playable, Verdict};

use super::{Settings, stacked, starts};
use crate::either::{either, either_for, either_of};
use crate::ticker::Ticker;
use crate::{any_game, arrays, errors, records};

/// Games that wait to become examples. The stream that owns it lets in one thread at a time.
#[pyclass(module = "trapline._native")]
pub(crate) struct ExampleQueue(either_of!(learning::ExampleQueue));

#[pymethods]
impl ExampleQueue {
    #[new]
    fn new(game: &str) -> PyResult<Self> {
        Ok(Self(either_for!(any_game::named(game)?, learning::ExampleQueue::new())))
    }

    /// Adds a game, unless it is of the other kind or actions cannot play it.
    fn push(
        &mut self,
        id: u64,
        game: &Bound<'_, PyAny>,
        result: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<bool> {
        errors::check_memory(id as usize)?;
        let game = any_game::from_python(game)?;
        let result = result.map(|result| records::result_of(result, &game)).transpose()?;
        let verdict = result.map(|result| result.winner.map_or(Verdict::Draw, Verdict::Win));
        either!(&mut self.0, |queue| {
            let episode =
                Playable::from_any(&game).and_then(|game| Episode::of_game(id, game, verdict));
            Ok(episode.map(|episode| queue.push(episode)).is_some())
        })
    }

    fn pending(&self) -> usize {
        either!(&self.0, |queue| queue.pending())
    }

    /// The arrays of so many examples, or of all.
    fn take<'py>(
        &mut self,
        most: usize,
        dtype: &Bound<'py, PyArrayDescr>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let is_bytes = arrays::has_byte_planes(dtype)?;
        either!(&mut self.0, |queue| {
            let take = if is_bytes { take::<_, u8> } else { take::<_, f32> };
            take(dtype.py(), queue, most)
        })
    }
}

/// The settings of `trapline.self_play` that are not the search's.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Plan<'py> {
    game: String,
    starts: Vec<Bound<'py, PyAny>>,
    max_moves: Option<usize>,
    batch_size: usize,
    seed: u64,
}

/// The arrays of the games from `first` up to `end`. Use `trapline.self_play`.
#[pyfunction]
pub(crate) fn play_games<'py>(
    py: Python<'py>,
    plan: Plan<'py>,
    settings: Settings,
    first: u64,
    end: u64,
    on_ended: Py<PyAny>,
) -> PyResult<Bound<'py, PyDict>> {
    let ((mcts, mut evaluator), mut ticker) = (settings.split()?, Ticker::new());
    let self_play: either_of!(SelfPlay) = either_for!(any_game::named(&plan.game)?, {
        let self_play = SelfPlay::new(starts(&plan.starts, plan.max_moves)?, mcts);
        self_play.with_seed(plan.seed).with_batch_size(plan.batch_size)
    });
    let tell = |ended| ticker.tick(|py| on_ended.call1(py, (ended,)));
    either!(self_play, |self_play| {
        let played = py.detach(|| self_play.play(first..end, &mut evaluator, tell));
        let mut queue = learning::ExampleQueue::new();
        ticker.finish(played.map_err(errors::of_arena))?.into_iter().for_each(|it| queue.push(it));
        take::<_, u8>(py, &mut queue, usize::MAX)
    })
}

fn take<'py, G: Playable, T: Element + From<u8> + Copy>(
    py: Python<'py>,
    queue: &mut learning::ExampleQueue<G>,
    most: usize,
) -> PyResult<Bound<'py, PyDict>> {
    let examples = py.detach(|| queue.take::<T>(most)).map_err(errors::of_arena)?;
    let (rows, arrays) = (examples.action.len(), PyDict::new(py));
    macro_rules! set {
        ($($field:ident: $shape:expr),+) => {$(
            arrays.set_item(stringify!($field), PyArray1::from_vec(py, examples.$field).reshape($shape)?)?;
        )+};
    }
    set!(observation: stacked::<G>(rows), action_mask: [rows, G::ACTIONS], policy: [rows, G::ACTIONS]);
    set!(result: [rows], action: [rows], player: [rows], truncated: [rows], game_id: [rows]);
    Ok(arrays)
}
