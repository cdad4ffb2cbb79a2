//! Checks a step or a whole move, and says why it fails.

use super::moves::Kind;
use super::repetition::History;
use super::step::{MAX_STEPS, Path};
use super::{IllegalMove, Move, Position, Role, Step, Turn, setup};
use crate::cpu::Portable;

impl Position {
    /// Checks that a move is legal here, in the order of steps that it gives.
    ///
    /// # Errors
    ///
    /// The game is over, or the move breaks a rule. The [`IllegalMove`] says which.
    pub fn check(&self, candidate: Move) -> Result<(), IllegalMove> {
        self.play(candidate).map(drop)
    }

    /// Whether a move is legal here. Any legal order of steps is.
    pub fn is_legal(&self, candidate: Move) -> bool {
        self.check(candidate).is_ok()
    }

    /// A legal move with all its captures named.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check).
    pub fn annotate(&self, candidate: Move) -> Result<Move, IllegalMove> {
        self.play_in(candidate, &[][..]).map(|(annotated, _)| annotated)
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check).
    pub fn play(&self, chosen: Move) -> Result<Self, IllegalMove> {
        self.play_after(chosen, &[])
    }

    /// Like [`play`](Self::play), given the [keys](Self::key) of the game's earlier positions.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check), or the move is a forbidden repetition.
    pub fn play_after(&self, chosen: Move, earlier: &[u64]) -> Result<Self, IllegalMove> {
        self.play_in(chosen, earlier).map(|(_, next)| next)
    }

    /// The move with its captures named, and the position after it.
    pub(super) fn play_in(
        &self,
        chosen: Move,
        history: &(impl History + ?Sized),
    ) -> Result<(Move, Self), IllegalMove> {
        self.unless_over(history, || match chosen.0 {
            Kind::Turn(path) => self.walk(path)?.finish_in(history),
            Kind::Setup(_) if !self.is_setup() => Err(IllegalMove::SetupOver),
            Kind::Setup(placed) if placed.side != self.side => {
                Err(IllegalMove::WrongSide { side: self.side })
            }
            Kind::Setup(_) => {
                let next = self.play_unchecked(chosen);
                setup::check_complete(&next.board, self.side, self.rules).map(|()| (chosen, next))
            }
        })
    }

    /// The turn after part of a move. Placements go where actions put them, whatever they name.
    pub(super) fn begin(
        &self,
        so_far: Move,
        history: &(impl History + ?Sized),
    ) -> Result<Turn, IllegalMove> {
        self.unless_over(history, || {
            let mut turn = self.walk(so_far.path())?;
            for (_, piece) in so_far.placements() {
                turn.place(piece.role)?;
            }
            turn.check_can_finish(history).map(|()| turn)
        })
    }

    /// Makes an attempt to move, or reports that the game is over.
    #[inline]
    pub(super) fn unless_over<T>(
        &self,
        history: &(impl History + ?Sized),
        attempt: impl FnOnce() -> Result<T, IllegalMove>,
    ) -> Result<T, IllegalMove> {
        if let Some(outcome) = self.win_before_moving(history) {
            return Err(IllegalMove::GameOver { outcome });
        }
        // An attempt that succeeds proves that the side is not immobilized.
        attempt().map_err(|why| {
            self.outcome_in(history).map_or(why, |outcome| IllegalMove::GameOver { outcome })
        })
    }

    /// Takes the steps of a path, checking each and any capture that it names.
    #[inline]
    pub(super) fn walk(&self, path: Path) -> Result<Turn, IllegalMove> {
        let mut turn = Turn::new(*self);
        for claimed in path {
            turn.check_step(claimed.step())?;
            let played = turn.advance(claimed.step());
            if let Some(capture) = claimed.capture()
                && played.lost() != claimed.lost()
            {
                return Err(IllegalMove::FalseCapture { step: turn.path.steps(), capture });
            }
        }
        Ok(turn)
    }
}

impl Turn {
    /// Checks a step as far as the pieces are concerned: it may still be a dead end.
    pub(super) fn check_step(&self, candidate: Step) -> Result<(), IllegalMove> {
        let (board, side) = (&self.board, self.start.side);
        let (named, square, to) = (candidate.piece(), candidate.from(), candidate.to());
        let step = self.path.steps() + 1;
        if self.start.is_setup() {
            return Err(IllegalMove::InSetup { side });
        } else if step > MAX_STEPS {
            return Err(IllegalMove::TooManySteps);
        }
        let found = board.piece_at(square).ok_or(IllegalMove::NoPiece { step, square })?;
        if found != named {
            return Err(IllegalMove::WrongPiece { step, square, named, found });
        } else if board.occupied().contains(to) {
            return Err(IllegalMove::Occupied { step, square: to });
        }
        let follows = self.grip.is_followed(square.bitboard(), to.bitboard());
        if let Some(square) = self.pushed_from()
            && !follows
        {
            return Err(IllegalMove::UnfinishedPush { step, square });
        }

        let frozen = board.contacts(Portable, side).frozen();
        if named.side == side {
            if frozen.contains(square) {
                return Err(IllegalMove::Frozen { step, square });
            } else if named.role == Role::Rabbit && candidate.direction() == side.backward() {
                return Err(IllegalMove::RabbitBackward { step, square });
            }
        } else if !follows {
            let (stronger, _) = board.compare_with_role(named.role);
            let pushers = stronger & board.by_side(side) & square.bitboard().neighbors();
            let pusher = pushers.first().ok_or(IllegalMove::NoPusher { step, square })?;
            if (pushers & !frozen).is_empty() {
                return Err(IllegalMove::Frozen { step, square: pusher });
            } else if step == MAX_STEPS {
                return Err(IllegalMove::PushOnLastStep { square });
            }
        }
        Ok(())
    }

    /// Whether [`finish_in`](Self::finish_in) would succeed.
    #[inline]
    pub(super) fn can_finish_in(&self, history: &(impl History + ?Sized)) -> bool {
        if self.start.is_setup() {
            return setup::check_complete(&self.board, self.start.side, self.start.rules).is_ok();
        } else if self.start.is_limited_by(history) {
            return self.finish_in(history).is_ok();
        }
        self.can_finish_without_history(self.path.steps())
    }

    /// The same after `taken` steps of a turn. An odd number cannot have restored the board, and two
    /// that fill the same squares again have.
    #[inline(always)]
    pub(super) fn can_finish_without_history(&self, taken: usize) -> bool {
        let (now, before) = (&self.board, &self.start.board);
        let has_changed = match taken {
            0 => false,
            2 => now.occupied() != before.occupied(),
            MAX_STEPS => now != before,
            _ => true,
        };
        has_changed & !self.grip.pushing
    }

    /// Ends the move here, if it may end.
    #[inline]
    pub(super) fn finish_in(
        &self,
        history: &(impl History + ?Sized),
    ) -> Result<(Move, Position), IllegalMove> {
        let so_far = self.so_far().ok_or(IllegalMove::EmptyMove)?;
        if self.start.is_setup() {
            setup::check_complete(&self.board, self.start.side, self.start.rules)?;
        } else if let Some(square) = self.pushed_from() {
            return Err(IllegalMove::UnfinishedPush { step: self.path.steps(), square });
        } else {
            self.check_result(history)?;
        }
        Ok((so_far, self.result()))
    }
}
