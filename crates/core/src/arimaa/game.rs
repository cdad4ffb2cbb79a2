use core::fmt;

use super::action::{seen_by, step_action, way_of};
use super::step::{MAX_STEPS, Path, Played};
use super::{
    Board, Capture, IllegalMove, Move, MoveList, Outcome, PhaseError, Position, Rules, Side,
    Square, Step, StepList, Turn,
};
use crate::cpu::{Cpu, dispatch};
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
    // These three follow from the rest. The outcome needs the steps, so the actions are kept. But
    // where a repetition threatens, each step costs a look at the history, so the list is left empty,
    // to be made when it is asked for.
    actions: Actions,
    outcome: Option<Outcome>,
    pub(super) defers_lists: bool,
    pub(super) cpu: Cpu,
}

crate::game::shared_game_items!();

impl Game {
    /// A game from any position, under that position's rules. It counts as a first occurrence.
    pub fn from_position(start: Position) -> Self {
        let mut game = Self {
            history: GameHistory::new(start),
            turn: Turn::new(start),
            actions: Actions::NONE,
            outcome: None,
            defers_lists: false,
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
        let steps = Origins(self.legal_actions().by_direction());
        StepList::new(self.turn.board, seen_by(self.side_to_move(), steps))
    }

    /// The legal next steps, the end of the turn, or the next placements, as actions.
    #[inline(always)]
    pub fn legal_actions(&self) -> Actions {
        // By way of a reference, the list is read a word at a time, as it was written.
        let deferred;
        let mut actions = &self.actions;
        if self.defers_lists {
            deferred = self.deferred_actions();
            actions = &deferred;
        }
        actions.on_squares(Square::ALL.len())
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
        let listed = self.lists(step_action(self.side_to_move(), step))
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
        Ok(self.take(step_action(self.side_to_move(), step)).capture())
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

    /// Plays a legal step's action. There is code for each side and each step of a turn, without what
    /// that cannot need. WebAssembly is downloaded, so it has one copy for all.
    pub(super) fn take(&mut self, action: usize) -> Played {
        if cfg!(target_family = "wasm") {
            return self.take_as(self.side_to_move(), self.turn.path.steps(), action);
        }
        dispatch!(self.cpu, |_set| match (self.side_to_move(), self.turn.path.steps()) {
            (Side::Gold, 0) => self.take_as(Side::Gold, 0, action),
            (Side::Gold, 1) => self.take_as(Side::Gold, 1, action),
            (Side::Gold, 2) => self.take_as(Side::Gold, 2, action),
            (Side::Gold, _) => self.take_as(Side::Gold, 3, action),
            (Side::Silver, 0) => self.take_as(Side::Silver, 0, action),
            (Side::Silver, 1) => self.take_as(Side::Silver, 1, action),
            (Side::Silver, 2) => self.take_as(Side::Silver, 2, action),
            (Side::Silver, _) => self.take_as(Side::Silver, 3, action),
        })
    }

    #[inline(always)]
    fn take_as(&mut self, side: Side, taken: usize, action: usize) -> Played {
        self.turn.start.side = side;
        let way = way_of(side, action);
        if taken + 1 < MAX_STEPS {
            let played = self.turn.advance_from(taken, way);
            self.refresh(taken + 1);
            return played;
        }
        // A copy stays in registers, and nothing is worked out that only a further step would need.
        let mut turn = self.turn;
        let played = turn.advance_from(taken, way);
        self.record(Move::turn(turn.path), turn.result());
        self.refresh(0);
        played
    }

    /// Whether an action is in the list that is kept. Where that is deferred, none is.
    #[inline]
    pub(super) fn lists(&self, action: usize) -> bool {
        self.actions.has(action / Square::ALL.len(), action % Square::ALL.len())
    }

    /// Ends a turn that may end.
    pub(super) fn end_early(&mut self) {
        dispatch!(self.cpu, |_set| {
            self.record(Move::turn(self.turn.path), self.turn.result());
            self.refresh(0);
        });
    }

    /// Makes the last whole move the move in progress again.
    pub(super) fn reopen(&mut self) {
        if let Some(last) = self.history.pop() {
            let start = *self.history.current();
            self.resume(Turn { board: self.turn.start.board, ..Turn::replay(start, last.path()) });
        }
    }

    #[inline]
    const fn is_move_near_end(&self) -> bool {
        self.turn.steps_left() == 1
    }

    #[inline]
    fn go_back_to(&mut self, earlier: &Self) {
        self.history.truncate(earlier.moves().len());
        Self {
            turn: self.turn,
            actions: self.actions,
            outcome: self.outcome,
            defers_lists: self.defers_lists,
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
        self.defers_lists = self.turn.start.is_limited_by(&self.history);
        dispatch!(self.cpu, |_set| self.refresh(self.turn.path.steps()));
    }

    #[cold]
    fn deferred_actions(&self) -> Actions {
        let is_over = self.outcome.is_some();
        let steps = if is_over { Origins::NONE } else { self.turn.continuations(&self.history) };
        self.turn.actions(self.cpu, steps, &self.history)
    }

    /// Brings the actions and the outcome up to date with the turn, which has
    /// `taken` steps.
    #[inline(always)]
    fn refresh(&mut self, taken: usize) {
        let (turn, history) = (&self.turn, &self.history);
        self.outcome = None;
        if taken == 0 {
            self.defers_lists = turn.start.is_limited_by(history);
        }
        if self.defers_lists || turn.start.is_setup() {
            return self.refresh_unusual(taken);
        }
        let mut legal = turn.continuations_without_history(taken);
        if taken == 0 {
            let stuck = turn.start.immobilization(legal.union() == 0);
            if let Some(outcome) = turn.start.win_before_moving(history).or(stuck) {
                (self.outcome, legal) = (Some(outcome), Origins::NONE);
            }
        }
        let ending = turn.can_finish_without_history(taken).into();
        self.actions = turn.actions_with(self.cpu, legal, ending);
    }

    /// The same in a setup, or where a repetition threatens.
    #[cold]
    fn refresh_unusual(&mut self, taken: usize) {
        self.actions = Actions::NONE;
        if self.turn.start.is_setup() {
            let (turn, history, cpu) = (&self.turn, &self.history, self.cpu);
            self.actions = dispatch!(cpu, |_set| turn.actions(cpu, Origins::NONE, history));
        } else if taken == 0 {
            self.outcome = self.turn.start.outcome_in(&self.history);
        }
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
