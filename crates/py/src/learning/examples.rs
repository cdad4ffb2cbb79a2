//! What `trapline.examples` stands on.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use trapline_arena::learning::{self, Episode};
use trapline_core::{Playable, Verdict};

use super::form::{Dtype, Form, in_form};
use crate::either::{either, either_for, either_of};
use crate::{any_game, errors, records};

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
        py: Python<'py>,
        most: usize,
        dtype: Dtype,
    ) -> PyResult<Bound<'py, PyDict>> {
        either!(&mut self.0, |queue| in_form!(dtype, take(py, queue, most)))
    }
}

/// The arrays of all of the episodes' examples.
pub(super) fn arrays_of<G: Playable>(
    py: Python<'_>,
    episodes: Vec<Episode<G>>,
    dtype: Dtype,
) -> PyResult<Bound<'_, PyDict>> {
    let mut queue = learning::ExampleQueue::new();
    episodes.into_iter().for_each(|episode| queue.push(episode));
    in_form!(dtype, take(py, &mut queue, usize::MAX))
}

fn take<'py, G: Playable, F: Form<G>>(
    py: Python<'py>,
    queue: &mut learning::ExampleQueue<G>,
    most: usize,
) -> PyResult<Bound<'py, PyDict>> {
    let examples = py.detach(|| F::take(queue, most)).map_err(errors::of_arena)?;
    let (rows, arrays) = (examples.action.len(), PyDict::new(py));
    macro_rules! set {
        ($($field:ident: $shape:expr),+) => {$(
            arrays.set_item(stringify!($field), PyArray1::from_vec(py, examples.$field).reshape($shape)?)?;
        )+};
    }
    set!(observation: F::shape(rows), action_mask: [rows, G::ACTIONS], policy: [rows, G::ACTIONS]);
    set!(result: [rows], value: [rows], action: [rows], player: [rows]);
    set!(truncated: [rows], game_id: [rows]);
    Ok(arrays)
}
