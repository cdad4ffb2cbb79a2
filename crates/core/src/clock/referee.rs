//! Moves that are played on the clock, and taken back.

use core::time::Duration;

use super::{Clock, TimeUp};
use crate::{Playable, UndoError};

/// The times before a move.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Before {
    /// How many moves the game had.
    ply: usize,
    reserves: [Duration; 2],
    elapsed: Duration,
}

/// Why [`Clock::push`] did not play a move. `E` is the game's `IllegalMove`, and `S` its `Side`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal<E, S> {
    /// The rules forbid the move. The game goes on.
    #[error(transparent)]
    IllegalMove(E),
    /// The move came too late, which [ends the game](TimeUp::verdict).
    #[error(transparent)]
    TimeUp(TimeUp<S>),
}

impl Clock {
    /// Checks a move that took this long, charges the mover's time, and plays the move.
    ///
    /// ```
    /// use core::time::Duration;
    /// use trapline_core::jungle::{Clock, Game, Side};
    ///
    /// let (mut game, mut clock) = (Game::new(), Clock::new("5m+3s".parse()?));
    /// clock.push(&mut game, "g3g4".parse()?, Duration::from_secs(10))?;
    /// assert_eq!(clock.reserve(Side::Red), Duration::from_secs(293));
    ///
    /// clock.pop(&mut game)?;
    /// assert_eq!((game, clock.reserve(Side::Red)), (Game::new(), Duration::from_secs(300)));
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The move is late or illegal. One that is both counts as late. Neither the game nor the clock
    /// changes, so the time of the next attempt is again counted from the start of the move.
    pub fn push<G: Playable>(
        &mut self,
        game: &mut G,
        chosen: G::Move,
        taken: Duration,
    ) -> Result<(), Refusal<G::Error, G::Side>> {
        let (position, ply) = (*game.position(), game.moves().len());
        // Nobody's time runs in a finished game.
        if game.outcome().is_none() {
            self.check(&position, taken).map_err(Refusal::TimeUp)?;
        }
        game.push(chosen).map_err(Refusal::IllegalMove)?;
        self.history.truncate(self.history.partition_point(|before| before.ply < ply));
        self.history.push(Before { ply, reserves: self.reserves, elapsed: self.elapsed });
        self.charge(&position, taken).map_err(Refusal::TimeUp)
    }

    /// Takes back the game's last move, and puts the clock back to its times before that move. An
    /// Arimaa move in progress is dropped instead, and the clock stays as it is. Returns the move.
    ///
    /// # Errors
    ///
    /// The game is at its start, or its last move was not played by [`push`](Self::push). Neither
    /// the game nor the clock changes.
    pub fn pop<G: Playable>(&mut self, game: &mut G) -> Result<G::Move, UndoError> {
        if let Some(ply) = game.moves().len().checked_sub(1).filter(|_| !game.is_mid_move()) {
            let place = self.history.iter().rposition(|before| before.ply == ply);
            let place = place.ok_or(UndoError::NotOnClock)?;
            Before { reserves: self.reserves, elapsed: self.elapsed, .. } = self.history[place];
            self.history.truncate(place);
        }
        game.pop()
    }
}
