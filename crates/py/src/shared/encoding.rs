//! What learning code asks of a `Game`.

use trapline_core::{Observe, Play};

use super::*;
use crate::arrays::{dtype_asked, has_byte_planes, is, written};

#[pymethods]
impl Game {
    /// The planes that `trapline.Encoding` names, from the mover's side, as zeros and ones.
    ///
    /// The dtype is float32, or uint8. The array is new, or else `out`.
    #[pyo3(signature = (*, dtype=None, out=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let shape = &rules::Game::SHAPE;
        match dtype_asked(dtype, out)? {
            Some(it) if has_byte_planes(&it)? => {
                written::<u8>(py, shape, out, |to| self.0.observe(to))
            }
            _ => written::<f32>(py, shape, out, |to| self.0.observe(to)),
        }
    }

    /// Whether each action is legal.
    ///
    /// The dtype is bool, or uint8, int8 or float32. The array is new, or else `out`.
    #[pyo3(signature = (*, dtype=None, out=None))]
    fn action_mask<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        out: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (game, shape) = (&self.0, &[rules::ACTIONS]);
        match dtype_asked(dtype, out)?.filter(|it| !is::<bool>(it)) {
            None => written::<bool>(py, shape, out, |to| game.action_mask(to)),
            Some(it) if is::<u8>(&it) => written::<u8>(py, shape, out, |to| game.action_mask(to)),
            Some(it) if is::<i8>(&it) => written::<i8>(py, shape, out, |to| game.action_mask(to)),
            Some(it) if is::<f32>(&it) => written::<f32>(py, shape, out, |to| game.action_mask(to)),
            Some(other) => Err(errors::general(format_args!(
                "the dtype must be bool, uint8, int8 or float32, not {other}"
            ))),
        }
    }

    /// The legal actions in increasing order: integers in the mover's frame, for learning
    /// code.
    fn legal_actions(&self) -> Vec<usize> {
        self.0.legal_actions().iter().collect()
    }

    /// Plays an action. An illegal one raises IllegalMoveError and changes nothing.
    #[pyo3(signature = (action, /))]
    fn push_action(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        let action = read_action(action)?;
        self.0
            .push_action(action)
            .map_err(|why| refusal(why, format_args!("action {action}"), self.0.position()))
    }

    /// A legal action in notation: a Jungle move, or an Arimaa step, placement or "pass".
    #[pyo3(signature = (action, /))]
    fn action_text(&self, action: &Bound<'_, PyAny>) -> PyResult<String> {
        let action = read_action(action)?;
        self.0
            .action_text(action)
            .map_err(|why| refusal(why, format_args!("action {action}"), self.0.position()))
    }

    /// The legal action that `action_text` writes so.
    #[pyo3(signature = (text, /))]
    fn parse_action(&self, text: &Bound<'_, PyString>) -> PyResult<usize> {
        self.0.parse_action(&text.to_string_lossy()).map_err(Raise::raise)
    }

    /// The actions that play a legal move, or its text. In Jungle there is one.
    #[pyo3(signature = (r#move, /))]
    fn actions_of(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        let mut after = self.clone();
        after.push(r#move)?;
        after
            .0
            .actions_since(self.ply())
            .ok_or_else(|| errors::general("the setup leaves gaps, which actions cannot do"))
    }
}

/// A number that is one of the game's actions, legal or not.
fn read_action(value: &Bound<'_, PyAny>) -> PyResult<usize> {
    let out_of_range = || errors::no_such_action::<rules::Game>("", value);
    let action = convert::integer(value, out_of_range)?;
    (action < rules::ACTIONS).then_some(action).ok_or_else(out_of_range)
}
