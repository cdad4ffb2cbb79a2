//! Choices as integers: `direction × 64 + square` for a step, with the ranks reversed for silver;
//! then one to end the turn, and one to place each animal on the next home square.

use super::setup::ARMY;
use super::step::MAX_STEPS;
use super::{Bitboard, Game, IllegalMove, Role, Side, Square, Step};
use crate::{Actions, Direction, UndoError};

const SQUARES: usize = Square::ALL.len();

/// The action that ends a turn of under four steps, or a short setup.
pub const END_TURN: usize = 4 * SQUARES;

/// The action that places a rabbit. The stronger animals follow in order.
const PLACE: usize = END_TURN + 1;

/// The number of Arimaa actions.
pub const ACTIONS: usize = PLACE + Role::ALL.len();

/// Changes between the board's frame and the mover's, either way.
#[inline]
fn in_frame(side: Side, from: Square, direction: Direction) -> (Square, Direction) {
    (from.seen_by(side), if side == Side::Gold { direction } else { direction.flipped() })
}

impl Game {
    /// The legal next steps, the end of the turn, or the next placements, as actions.
    #[inline]
    pub fn legal_actions(&self) -> Actions {
        let [north, east, south, west] = self.legal_origins().0;
        let steps = match self.side_to_move() {
            Side::Gold => [north, east, south, west],
            Side::Silver => [south, east, north, west].map(u64::swap_bytes),
        };
        let mut others = u64::from(self.can_end_turn());
        if self.position().is_setup() {
            for role in
                Role::ALL.into_iter().filter(|&role| self.turn().next_placement(role).is_ok())
            {
                others |= 1 << (PLACE - END_TURN + role as usize);
            }
        }
        Actions::new(steps, others, SQUARES)
    }

    /// The action that takes a legal step.
    pub fn action_of(&self, step: Step) -> Result<usize, IllegalMove> {
        self.check_step(step)?;
        let (from, direction) = in_frame(self.side_to_move(), step.from(), step.direction());
        Ok(direction as usize * SQUARES + from.index())
    }

    /// Takes a step, ends the turn or places a piece. A fourth step ends the turn, and a sixteenth
    /// placement the setup.
    #[inline]
    pub fn push_action(&mut self, action: usize) -> Result<(), IllegalMove> {
        self.check_not_over()?;
        match action {
            ..END_TURN => self.push_step(self.step_of(action)?).map(drop),
            END_TURN => self.end_turn(),
            PLACE..ACTIONS => self.place(Role::from_bits(action - PLACE)),
            _ => Err(IllegalMove::NoSuchAction { action }),
        }
    }

    /// Takes back one action: a step, a placement, or the end of a short move.
    pub fn pop_action(&mut self) -> Result<(), UndoError> {
        if self.turn().so_far().is_none() {
            let last = *self.moves().last().ok_or(UndoError::AtStart)?;
            let placed: Bitboard =
                last.placements().map(|(square, piece)| square.seen_by(piece.side)).collect();
            if !(placed.0 + 1).is_power_of_two() {
                return Err(UndoError::SetupWithGaps);
            }
            self.reopen();
            if last.steps().count() < MAX_STEPS && placed.len() < ARMY {
                return Ok(());
            }
        }
        match self.turn().so_far().and_then(|so_far| so_far.placements().last()) {
            Some((square, _)) => {
                let mut turn = *self.turn();
                turn.board.set(square, None);
                self.resume(turn);
                Ok(())
            }
            None => self.pop_step().map(drop),
        }
    }

    fn place(&mut self, role: Role) -> Result<(), IllegalMove> {
        let mut turn = *self.turn();
        turn.place(role)?;
        self.resume(turn);
        if turn.board.by_side(self.side_to_move()).len() == ARMY { self.end_turn() } else { Ok(()) }
    }

    #[inline]
    fn step_of(&self, action: usize) -> Result<Step, IllegalMove> {
        let side = self.side_to_move();
        if self.position().is_setup() {
            return Err(IllegalMove::InSetup { side });
        }
        let (square, direction) =
            in_frame(side, Square::from_bit(action as u32), Direction::from_bits(action / SQUARES));
        let step = self.turn().path.steps() + 1;
        let piece = self.board().piece_at(square).ok_or(IllegalMove::NoPiece { step, square })?;
        Step::new(piece, square, direction).ok_or(IllegalMove::OffBoard { step, square, direction })
    }
}

crate::action::impl_play!();
