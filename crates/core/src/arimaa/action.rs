//! Choices as integers: `direction × 64 + square` for a step, with the ranks reversed for silver;
//! then one to end the turn, and one to place each animal on the next home square.

use super::repetition::History;
use super::setup::{self, ARMY};
use super::step::MAX_STEPS;
use super::way::Way;
use super::{Bitboard, Game, IllegalMove, Piece, Role, Side, Square, Step, Turn};
use crate::cpu::Cpu;
use crate::origins::Origins;
use crate::{Actions, UndoError};

const SQUARES: usize = Square::ALL.len();

/// The action that ends a turn of under four steps, or a short setup.
pub const END_TURN: usize = 4 * SQUARES;

/// The action that places a rabbit. The stronger animals follow in order.
pub(super) const PLACE: usize = END_TURN + 1;

/// The number of Arimaa actions.
pub const ACTIONS: usize = PLACE + Role::ALL.len();

/// Changes a step's number between the board's frame and the mover's, either way.
#[inline(always)]
const fn in_frame(side: Side, number: usize) -> usize {
    // North and south are 0 and 2, so they swap by the second bit where the first is clear.
    let swaps_direction = 2 * (!number & SQUARES);
    let swaps_rank = Square::A1.flipped().index();
    match side {
        Side::Gold => number,
        Side::Silver => number ^ swaps_direction ^ swaps_rank,
    }
}

/// The same for a list of steps.
#[inline(always)]
pub(super) const fn seen_by(side: Side, steps: Origins) -> Origins {
    let [north, east, south, west] = steps.0;
    match side {
        Side::Gold => steps,
        Side::Silver => {
            Origins([south.swap_bytes(), east.swap_bytes(), north.swap_bytes(), west.swap_bytes()])
        }
    }
}

#[inline(always)]
pub(super) const fn way_of(mover: Side, action: usize) -> Way {
    Way(in_frame(mover, action) as u8)
}

#[inline]
pub(super) const fn step_action(mover: Side, step: Step) -> usize {
    in_frame(mover, step.direction() as usize * SQUARES + step.from().index())
}

/// The same action in the [mirrored](super::Position::mirrored) game. Any but a step stays as it is.
/// Placements fill the home ranks from the a-file, so a setup in progress has no mirror image.
pub const fn mirrored_action(action: usize) -> usize {
    if action < END_TURN { crate::action::mirrored(action, SQUARES, 8) } else { action }
}

impl Turn {
    /// The actions for these legal steps, and for whatever else may come next.
    #[inline(always)]
    pub(super) fn actions(&self, cpu: Cpu, steps: Origins, history: &impl History) -> Actions {
        let placements = if self.start.is_setup() { self.placements() } else { 0 };
        self.actions_with(cpu, steps, u64::from(self.can_finish_in(history)) | placements)
    }

    /// `others` has a bit for each action from [`END_TURN`] on.
    #[inline(always)]
    pub(super) fn actions_with(&self, cpu: Cpu, steps: Origins, others: u64) -> Actions {
        Actions::new(cpu, seen_by(self.start.side, steps).0, others, SQUARES)
    }

    #[inline(always)]
    fn placements(&self) -> u64 {
        let is_left = |role| setup::is_left(&self.board, Piece::new(self.start.side, role));
        let bit = |role| u64::from(is_left(role)) << (PLACE - END_TURN + role as usize);
        Role::ALL.into_iter().map(bit).sum()
    }
}

impl Game {
    /// The action that takes a legal step.
    ///
    /// # Errors
    ///
    /// The step is not legal now.
    pub fn action_of(&self, step: Step) -> Result<usize, IllegalMove> {
        self.check_step(step)?;
        Ok(step_action(self.side_to_move(), step))
    }

    /// Takes a step, ends the turn or places a piece. A fourth step ends the turn, and a sixteenth
    /// placement the setup.
    ///
    /// # Errors
    ///
    /// The action is not among the [legal actions](Self::legal_actions). The game is then
    /// unchanged.
    #[inline]
    pub fn push_action(&mut self, action: usize) -> Result<(), IllegalMove> {
        match action {
            ..END_TURN if self.lists(action) => _ = self.take(action),
            END_TURN if self.lists(action) && !self.position().is_setup() => self.end_early(),
            _ => return self.push_other_action(action),
        }
        Ok(())
    }

    /// Anything but a part of a turn that is known to be legal.
    #[cold]
    fn push_other_action(&mut self, action: usize) -> Result<(), IllegalMove> {
        self.check_not_over()?;
        match action {
            ..END_TURN => self.push_step(self.step_of(action)?).map(drop),
            END_TURN => self.end_turn(),
            PLACE..ACTIONS => self.place(Role::from_bits(action - PLACE)),
            _ => Err(IllegalMove::NoSuchAction { action }),
        }
    }

    /// Takes back one action: a step, a placement, or the end of a short move.
    ///
    /// # Errors
    ///
    /// The game is at its start, or the last move is a handicap setup that actions cannot make.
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
        self.turn.place(role)?;
        if self.board().by_side(self.side_to_move()).len() == ARMY {
            return self.end_turn();
        }
        self.update();
        Ok(())
    }

    pub(super) fn step_of(&self, action: usize) -> Result<Step, IllegalMove> {
        let side = self.side_to_move();
        if self.position().is_setup() {
            return Err(IllegalMove::InSetup { side });
        }
        let way = way_of(side, action);
        let (square, direction) = (way.from(), way.direction());
        let step = self.turn().path.steps() + 1;
        let piece = self.board().piece_at(square).ok_or(IllegalMove::NoPiece { step, square })?;
        Step::new(piece, square, direction).ok_or(IllegalMove::OffBoard { step, square, direction })
    }
}
