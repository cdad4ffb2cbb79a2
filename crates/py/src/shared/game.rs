//! `Game`.

use super::*;

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (position=None, *, rules=None, moves=None))]
    fn new(
        position: Option<&Bound<'_, PyAny>>,
        rules: Option<&Bound<'_, PyAny>>,
        moves: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let mut game = Self(match position.and_then(|it| it.cast::<PyString>().ok()) {
            Some(text) => {
                let rules = Rules::read_optional(rules)?.unwrap_or_default();
                rules::Game::from_text(&text.to_string_lossy(), rules).map_err(Raise::raise)?
            }
            None => rules::Game::from_position(Position::read(position, rules)?),
        });
        if let Some(moves) = moves {
            if moves.is_instance_of::<PyString>() {
                return Err(errors::wrong_type(moves, "trapline", "a list of moves"));
            }
            moves.try_iter()?.try_for_each(|played| game.push(&played?))?;
        }
        Ok(game)
    }

    /// The position after the last whole move.
    #[getter]
    fn position(&self) -> Position {
        Position(*self.0.position())
    }

    /// The position that the game started from.
    #[getter]
    fn start(&self) -> Position {
        Position(*self.0.start())
    }

    /// A new list of the start, then the position after each move.
    #[getter]
    fn positions(&self) -> Vec<Position> {
        self.0.positions().iter().copied().map(Position).collect()
    }

    /// A new list of the moves so far.
    #[getter]
    fn moves(&self) -> Vec<Move> {
        self.0.moves().iter().copied().map(Move).collect()
    }

    /// The number of moves so far, without making their list.
    #[getter]
    pub(crate) fn ply(&self) -> usize {
        self.0.moves().len()
    }

    /// The last whole move, or None.
    #[getter]
    fn last_move(&self) -> Option<Move> {
        self.0.moves().last().copied().map(Move)
    }

    /// Plays a whole move, or its text. An illegal one raises IllegalMoveError and changes
    /// nothing.
    #[pyo3(signature = (r#move, /))]
    pub(crate) fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        let chosen = Move::read(r#move)?;
        self.0.push(chosen).map_err(|why| refusal(why, chosen, self.0.position()))
    }

    /// Takes back the last move, or an Arimaa move in progress, and returns it.
    pub(crate) fn pop(&mut self) -> PyResult<Move> {
        self.0.pop().map(Move).map_err(Raise::raise)
    }

    /// An independent copy, with the history and the rules.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let (game, moves) = (&self.0, self.ply());
        let to_move = || format!("{} to move", game.side_to_move());
        let status = game.outcome().map_or_else(to_move, |outcome| outcome.to_string());
        format!(
            "<{NAME}.Game at ply {moves}, {status}: '{}', rules='{}'>",
            game.position(),
            game.rules()
        )
    }
}
