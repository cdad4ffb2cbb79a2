//! The tactics that both games have.

use super::*;

#[pymethods]
impl Position {
    /// The legal moves that capture an enemy piece: what filtering `legal_moves` would give.
    fn captures(&self) -> Vec<Move> {
        self.0.captures().into_iter().map(Move).collect()
    }

    /// The squares of a side's pieces that the enemy could capture, if it moved now.
    fn threatened(&self, side: &Bound<'_, PyString>) -> PyResult<Vec<String>> {
        Ok(square_names(self.0.threatened(convert::parse(side)?)))
    }

    /// The rank of the piece on a square under these rules, from 1 for the weakest, or None.
    fn rank(&self, square: &Bound<'_, PyString>) -> PyResult<Option<u8>> {
        Ok(self.0.rank(convert::parse(square)?))
    }

    /// The same board with the other side to move: a null move. An Arimaa setup stays as
    /// it is.
    fn with_other_side_to_move(&self) -> Self {
        Self(self.0.with_other_side_to_move())
    }
}

#[pymethods]
impl Game {
    /// How often this board has occurred with this side to move, now included.
    fn repetitions(&self) -> usize {
        self.0.repetitions()
    }
}

#[pymethods]
impl Rules {
    /// The rank of an animal, from 1 for the weakest.
    fn rank(&self, role: &Bound<'_, PyString>) -> PyResult<u8> {
        Ok(self.0.rank(convert::parse(role)?))
    }

    /// Whether one animal takes another on plain land in Jungle, or pushes, pulls and
    /// freezes it in Arimaa.
    fn can_take(
        &self,
        attacker: &Bound<'_, PyString>,
        victim: &Bound<'_, PyString>,
    ) -> PyResult<bool> {
        Ok(self.0.can_take(convert::parse(attacker)?, convert::parse(victim)?))
    }
}

/// The squares beside a square.
#[pyfunction]
pub(crate) fn neighbours(square: &Bound<'_, PyString>) -> PyResult<Vec<String>> {
    Ok(square_names(convert::parse::<rules::Square>(square)?.neighbors()))
}
