use core::fmt;

use super::{
    Chase, ChaseHistory, Error, IllegalMove, Move, MoveList, Outcome, Piece, Position, Rules, Side,
};
use crate::UndoError;
use crate::cpu::{Cpu, dispatch};
use crate::history::{GameHistory, Repeatable};

/// A position with its history: the moves so far, undo, repetition and chasing.
///
/// A call that fails changes nothing. A move costs the same however long the game is. Games are
/// equal when their starts and moves are. `Display` draws the board.
///
/// ```
/// use trapline_core::jungle::Game;
///
/// let mut game = Game::from_position("7/3C3/7/7/7/7/7/7/l6 w".parse()?);
/// game.push("d8d9".parse()?)?;
/// assert_eq!(game.outcome().unwrap().to_string(), "red wins by den");
/// game.pop()?;
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    history: GameHistory<Position, Move>,
    // These two follow from `history`. The outcome needs the moves, so both are kept.
    legal: MoveList,
    outcome: Option<Outcome>,
}

crate::game::shared_game_items!();

impl Game {
    /// A game from any position, under that position's rules.
    pub fn from_position(start: Position) -> Self {
        let mut game =
            Self { history: GameHistory::new(start), legal: MoveList::EMPTY, outcome: None };
        game.refresh();
        game
    }

    /// A game from a [FEN](Position::from_text), under the given rules.
    ///
    /// # Errors
    ///
    /// As for [`Position::from_text`].
    pub fn from_text(text: &str, rules: Rules) -> Result<Self, Error> {
        Position::from_text(text, rules).map(Self::from_position)
    }

    /// The position now.
    #[inline]
    pub const fn position(&self) -> &Position {
        self.history.current()
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        self.history.moves()
    }

    /// The piece that the last move took.
    pub fn last_capture(&self) -> Option<Piece> {
        self.history.last().and_then(|(before, last)| before.captured_by(last))
    }

    /// The last moves, from which a search can go on applying the [`chase`](Rules::chase) rules.
    pub fn chase_history(&self) -> ChaseHistory {
        let first = self.moves().len().saturating_sub(ChaseHistory::PLIES);
        let mut history = ChaseHistory::new();
        for (before, &played) in self.positions()[first..].iter().zip(&self.moves()[first..]) {
            history.push(before, played);
        }
        history
    }

    /// The legal moves. A finished game has none.
    #[inline]
    pub const fn legal_moves(&self) -> MoveList {
        self.legal
    }

    /// The legal moves that take a piece.
    pub fn captures(&self) -> MoveList {
        let mut captures = self.position().captures();
        for (origins, legal) in captures.origins.0.iter_mut().zip(self.legal.origins.0) {
            *origins &= legal;
        }
        captures
    }

    /// How often this board has occurred with this side to move, now included. It counts under any
    /// rules.
    pub fn repetitions(&self) -> usize {
        let now = self.position();
        let since_capture = self
            .positions()
            .iter()
            .rev()
            .take(self.moves().len().min(now.quiet_plies as usize) + 1);
        since_capture.filter(|earlier| earlier.repeats(now)).count()
    }

    /// Checks that a move is legal now.
    ///
    /// # Errors
    ///
    /// The game is over, or the move breaks a rule. The [`IllegalMove`] says which.
    #[inline]
    pub fn check(&self, candidate: Move) -> Result<(), IllegalMove> {
        self.check_not_over()?;
        self.position().check(candidate)?;
        if self.rules().chase() == Chase::None { Ok(()) } else { self.check_chasing(candidate) }
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check). The game is then unchanged.
    #[inline]
    pub fn push(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        self.check(chosen).map(|()| self.push_legal(chosen))
    }

    pub(super) fn push_legal(&mut self, chosen: Move) {
        dispatch!(Cpu::detect(), |_set| {
            let next = self.position().play_unchecked(chosen);
            self.history.push(chosen, next, next.quiet_plies() == 0);
            self.refresh_for(&next);
        });
    }

    /// Takes back the last move, and returns it.
    ///
    /// # Errors
    ///
    /// The game is at its start.
    pub fn pop(&mut self) -> Result<Move, UndoError> {
        let last = self.history.pop().ok_or(UndoError::AtStart)?;
        self.refresh();
        Ok(last)
    }

    /// It is false where the rules ignore repetition.
    #[inline]
    pub(super) fn has_occurred_before(&self) -> bool {
        self.history.earlier_occurrences() > 0
    }

    #[inline]
    const fn is_move_near_end(&self) -> bool {
        true
    }

    #[inline]
    fn go_back_to(&mut self, earlier: &Self) {
        self.history.truncate(earlier.moves().len());
        (self.legal, self.outcome) = (earlier.legal, earlier.outcome);
    }

    #[cold]
    fn check_chasing(&self, candidate: Move) -> Result<(), IllegalMove> {
        if self.legal.contains(candidate) {
            return Ok(());
        }
        self.chase_history().check(self.position(), candidate)
    }

    #[cold]
    fn refresh_despite_chasing(&mut self) {
        let position = *self.position();
        self.settle(&position, self.chase_history().allowed(&position, position.moves_on_board()));
    }

    fn refresh(&mut self) {
        self.refresh_for(&{ *self.position() });
    }

    /// `position` is the current one.
    #[inline(always)]
    fn refresh_for(&mut self, position: &Position) {
        match position.rules.chase() {
            Chase::None => self.settle(position, position.moves_on_board()),
            _ => self.refresh_despite_chasing(),
        }
    }

    /// Sets the outcome and the legal moves, given those that the pieces have.
    #[inline(always)]
    fn settle(&mut self, position: &Position, moves: MoveList) {
        self.legal = moves;
        self.outcome =
            position.outcome_given(!moves.is_empty(), self.history.earlier_occurrences());
        if self.outcome.is_some() {
            self.legal = MoveList::EMPTY;
        }
    }
}

impl Repeatable for Position {
    #[inline]
    fn counts_repetitions(&self) -> bool {
        self.rules.repetition_draw()
    }

    #[inline]
    fn repetition_key(&self) -> u64 {
        self.key()
    }

    #[inline]
    fn repeats(&self, other: &Self) -> bool {
        (self.us, self.them, self.side) == (other.us, other.them, other.side)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (self.start(), self.moves()) == (other.start(), other.moves())
    }
}

impl Eq for Game {}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.position().diagram())?;
        match self.outcome {
            Some(outcome) => write!(f, "{outcome}"),
            None => write!(f, "{} to move", self.side_to_move()),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("start", self.start()).field("moves", &self.moves()).finish()
    }
}
