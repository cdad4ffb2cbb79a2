use core::fmt;

use super::quad::Simd;
use super::step::{MAX_STEPS, Path, Played};
use super::{
    Board, Capture, IllegalMove, Move, MoveList, Outcome, PhaseError, Position, Rules, Side, Step,
    StepList, Turn,
};
use crate::cpu::{Cpu, Portable, dispatch};
use crate::history::GameHistory;
use crate::origins::Origins;
use crate::{Actions, UndoError};

/// A position with its history: the moves so far, undo, repetition, and any move in progress.
///
/// Play whole moves with [`push`](Self::push), single steps with [`push_step`](Self::push_step),
/// or integers with [`push_action`](Self::push_action). A call that fails changes nothing. A move
/// costs the same however long the game is. Games are equal when their starts, moves and moves in
/// progress are. `Display` draws the live board.
///
/// ```
/// use trapline_core::arimaa::{Game, Position};
///
/// let mut game = Game::from_position(Position::opening());
/// game.push("Ee2n Ee3n".parse()?)?;
/// game.push_step("ed7s".parse()?)?;
/// assert_eq!(game.turn().steps_left(), 3);
/// game.end_turn()?;
/// assert_eq!(game.moves().len(), 2);
/// # Ok::<(), trapline_core::arimaa::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(super) history: GameHistory<Position, Move>,
    /// It starts from the history's current position.
    pub(super) turn: Turn,
    // These three follow from the rest. The outcome needs the steps, and the actions cost little
    // more. But where a repetition threatens, each step costs a look at the history, so both lists
    // are left empty, to be made when they are asked for.
    pub(super) legal: Origins,
    actions: Actions,
    outcome: Option<Outcome>,
    pub(super) cpu: Cpu,
}

crate::game::shared_game_items!();

impl Game {
    /// A game from any position, under that position's rules. It counts as a first occurrence.
    pub fn from_position(start: Position) -> Self {
        let mut game = Self {
            history: GameHistory::new(start),
            turn: Turn::new(start),
            legal: Origins::NONE,
            actions: Actions::new(Cpu::PORTABLE, [0; 4], 0, 1),
            outcome: None,
            cpu: Cpu::detect(),
        };
        game.update();
        game
    }

    /// The position after the last whole move. In the middle of a turn it is that turn's start.
    #[inline]
    pub const fn position(&self) -> &Position {
        self.turn.start()
    }

    /// The move in progress, which may have no step yet.
    #[inline]
    pub const fn turn(&self) -> &Turn {
        &self.turn
    }

    /// The live board, with the steps or placements of the move in progress.
    #[inline]
    pub const fn board(&self) -> &Board {
        self.turn.board()
    }

    /// The whole moves so far, in the order of steps that was played, with their captures.
    pub fn moves(&self) -> &[Move] {
        self.history.moves()
    }

    /// How often the current [position](Self::position) has occurred, now included.
    pub fn repetitions(&self) -> usize {
        self.history.earlier_occurrences() + 1
    }

    /// The legal turns, one for each board that can result. A finished game has none.
    ///
    /// # Errors
    ///
    /// A side is to set up, and there are too many setups to list. Or a turn is in progress.
    pub fn legal_moves(&self) -> Result<MoveList, PhaseError> {
        if self.turn.path != Path::EMPTY {
            return Err(PhaseError::MidTurn);
        }
        self.position().legal_moves_in(&self.history)
    }

    /// Checks that a whole move is legal now, in the order of steps that it gives.
    ///
    /// # Errors
    ///
    /// The game is over, a move is in progress, or the move breaks a rule. The [`IllegalMove`] says
    /// which, and at which step.
    pub fn check(&self, candidate: Move) -> Result<(), IllegalMove> {
        self.try_move(candidate).map(drop)
    }

    /// Plays a whole move.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check). The game is then unchanged.
    pub fn push(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        let (annotated, next) = self.try_move(chosen)?;
        self.commit(annotated, next);
        Ok(())
    }

    /// Takes back the move in progress or, if there is none, the last whole move. Returns it.
    ///
    /// # Errors
    ///
    /// The game is at its start.
    pub fn pop(&mut self) -> Result<Move, UndoError> {
        let last = self.turn.so_far().or_else(|| self.history.pop()).ok_or(UndoError::AtStart)?;
        self.resume(Turn::new(*self.history.current()));
        Ok(last)
    }

    /// The legal next steps. A finished game has none, and so has the setup phase.
    #[inline]
    pub fn legal_steps(&self) -> StepList {
        StepList::new(
            self.turn.board,
            if self.defers_lists() { self.deferred_steps() } else { self.legal },
        )
    }

    /// The legal next steps, the end of the turn, or the next placements, as actions.
    #[inline]
    pub fn legal_actions(&self) -> Actions {
        if self.defers_lists() {
            self.turn.actions(self.cpu, self.deferred_steps(), &self.history)
        } else {
            self.actions
        }
    }

    /// Checks that a step is legal now.
    ///
    /// # Errors
    ///
    /// The game is over, a side is to set up, or the step breaks a rule. A step is also illegal if
    /// the turn could not then end legally.
    #[inline]
    pub fn check_step(&self, step: Step) -> Result<(), IllegalMove> {
        // The list is faster, so the checker is asked only about what is not in it.
        let listed = self.legal.has(step.direction() as usize, step.from().index())
            && self.board().piece_on(step.from()) == step.piece();
        if listed { Ok(()) } else { self.turn.check_step_in(step, &self.history) }
    }

    /// Takes a step, and returns what it captured. A fourth step ends the turn.
    ///
    /// # Errors
    ///
    /// As for [`check_step`](Self::check_step). The game is then unchanged.
    #[inline]
    pub fn push_step(&mut self, step: Step) -> Result<Option<Capture>, IllegalMove> {
        self.check_step(step)?;
        Ok(self.take(step).capture())
    }

    /// Takes back the last step, and returns it. At the start of a turn this reopens the one
    /// before.
    ///
    /// # Errors
    ///
    /// The game is at its start, or the last thing played was a placement.
    pub fn pop_step(&mut self) -> Result<Step, UndoError> {
        if self.turn.so_far().is_none() {
            if self.moves().last().ok_or(UndoError::AtStart)?.is_setup() {
                return Err(UndoError::NoStep);
            }
            self.reopen();
        }
        let step = self.turn.pop_step()?;
        self.resume(self.turn);
        Ok(step)
    }

    /// Whether the move in progress may end here.
    #[inline]
    pub fn can_end_turn(&self) -> bool {
        self.turn.can_finish_in(&self.history)
    }

    /// Ends a turn of under four steps, or a short setup under the `handicap` rule.
    ///
    /// # Errors
    ///
    /// The move may not [end here](Self::can_end_turn). For example it has no step, a push is
    /// unfinished, or the board is unchanged.
    #[inline]
    pub fn end_turn(&mut self) -> Result<(), IllegalMove> {
        self.check_not_over()?;
        let (played, next) = self.turn.finish_in(&self.history)?;
        self.commit(played, next);
        Ok(())
    }

    /// Takes a legal step.
    #[inline]
    pub(super) fn take(&mut self, step: Step) -> Played {
        dispatch!(self.cpu, |simd| {
            let played = self.turn.advance(step);
            if self.turn.path.steps() == MAX_STEPS {
                self.record(Move::turn(self.turn.path), self.turn.result());
            }
            self.refresh(simd);
            played
        })
    }

    /// Makes the last whole move the move in progress again.
    pub(super) fn reopen(&mut self) {
        if let Some(last) = self.history.pop() {
            let start = *self.history.current();
            self.resume(Turn { board: self.turn.start.board, ..Turn::replay(start, last.path()) });
        }
    }

    #[inline]
    fn go_back_to(&mut self, earlier: &Self) {
        self.history.truncate(earlier.moves().len());
        Self {
            turn: self.turn,
            legal: self.legal,
            actions: self.actions,
            outcome: self.outcome,
            ..
        } = *earlier;
    }

    /// Replaces the move in progress.
    pub(super) fn resume(&mut self, turn: Turn) {
        self.turn = turn;
        self.update();
    }

    fn try_move(&self, candidate: Move) -> Result<(Move, Position), IllegalMove> {
        match self.turn.so_far() {
            Some(_) => Err(IllegalMove::MidTurn),
            None => self.position().play_in(candidate, &self.history),
        }
    }

    fn commit(&mut self, played: Move, next: Position) {
        self.record(played, next);
        self.update();
    }

    #[inline(always)]
    fn record(&mut self, played: Move, next: Position) {
        self.history.push(played, next, played.path().captures_any());
        self.turn = Turn::new(next);
    }

    pub(super) fn update(&mut self) {
        dispatch!(self.cpu, |simd| self.refresh(simd));
    }

    #[inline(always)]
    fn defers_lists(&self) -> bool {
        self.turn.start.is_limited_by(&self.history)
    }

    #[cold]
    fn deferred_steps(&self) -> Origins {
        if self.outcome.is_some() {
            Origins::NONE
        } else {
            self.turn.continuations(Portable, &self.history)
        }
    }

    /// Brings the legal steps, the actions and the outcome up to date with the turn.
    #[inline(always)]
    fn refresh(&mut self, simd: impl Simd) {
        let (turn, history) = (&self.turn, &self.history);
        if self.defers_lists() {
            self.legal = Origins::NONE;
            self.outcome =
                if turn.path == Path::EMPTY { turn.start.outcome_in(history) } else { None };
            return;
        }
        let mut legal = turn.continuations(simd, history);
        self.outcome = None;
        if turn.path == Path::EMPTY {
            self.outcome = turn
                .start
                .win_before_moving(history)
                .or(turn.start.immobilization(legal.union() == 0));
            if self.outcome.is_some() {
                legal = Origins::NONE;
            }
        }
        (self.legal, self.actions) = (legal, turn.actions(self.cpu, legal, history));
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (self.start(), self.moves(), self.turn) == (other.start(), other.moves(), other.turn)
    }
}

impl Eq for Game {}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.turn.diagram().fmt(f)?;
        self.outcome.map_or(Ok(()), |outcome| write!(f, "\n{outcome}"))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Game").field("start", self.start()).field("moves", &self.moves()))
            .field("so_far", &self.turn.so_far())
            .finish()
    }
}
