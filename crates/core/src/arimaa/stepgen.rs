//! Finds the next steps of all pieces at once, one direction at a time.

use super::quad::{Quad, Simd};
use super::step::MAX_STEPS;
use super::{Bitboard, Board, Side, Square, Step, Turn};
use crate::Direction;
use crate::origins::{Origins, list_of_origins};
use crate::table::table;

/// The legal next steps of a turn, those of pushed and pulled enemies included.
///
/// It is a few words that hold, for each direction, the squares that a piece may leave that way.
/// The order is the same on every processor, but may change between releases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StepList {
    origins: Origins,
    board: Board,
}

list_of_origins!(StepList, StepListIter, Step);

impl StepList {
    #[inline]
    pub(super) const fn new(board: Board, origins: Origins) -> Self {
        Self { origins, board }
    }

    /// Whether the step is in the list.
    #[inline]
    pub fn contains(&self, step: Step) -> bool {
        self.origins.has(step.direction() as usize, step.from().index())
            && self.board.piece_on(step.from()) == step.piece()
    }

    /// The squares of the pieces that can step, or be pushed or pulled.
    #[inline]
    pub fn movable(&self) -> Bitboard {
        Bitboard(self.origins.union())
    }

    /// Where the piece on a square may go in one step.
    pub fn destinations(&self, from: Square) -> Bitboard {
        self.iter().filter(|step| step.from() == from).map(Step::to).collect()
    }

    #[inline(always)]
    fn item(&self, direction: usize, from: u32) -> Step {
        Step::of_piece_on(&self.board, Square::from_bit(from), Direction::from_bits(direction))
    }
}

impl Board {
    /// For each direction, those of the `movable` pieces that `side` can move that way.
    #[inline(always)]
    pub(super) fn single_steps<S: Simd>(&self, simd: S, side: Side, movable: S::Quad) -> S::Quad {
        simd.splat(!self.occupied()).behind() & !self.barred(simd, side) & movable
    }

    /// For each direction, the pieces of `side` that may not step that way.
    #[inline(always)]
    fn barred<S: Simd>(&self, simd: S, side: Side) -> S::Quad {
        const BACKWARD: &[[Bitboard; 4]; 2] = &table!(2, [Bitboard::EMPTY; 4], |side| {
            table!(4, Bitboard::EMPTY, |way| Bitboard::full_if(
                way == Side::ALL[side].backward() as usize
            ))
        });
        simd.splat(self.by_side(side) & !self.officers()) & simd.quad(BACKWARD[side as usize])
    }
}

impl Turn {
    /// The next steps as far as the pieces are concerned: dead ends are still among them. `taken` is
    /// the number of steps so far, which a caller that knows it gives as a constant.
    #[inline(always)]
    pub(super) fn steps_on_board<S: Simd>(&self, simd: S, taken: usize) -> S::Quad {
        let (board, side, grip) = (&self.board, self.start.side, self.grip);
        if taken == MAX_STEPS || self.start.is_setup() {
            return simd.splat(Bitboard::EMPTY);
        }
        let contacts = board.contacts(simd, side);
        let enemy = simd.splat(board.by_side(side.opponent()));
        let mut movable = contacts.free;
        if taken + 2 <= MAX_STEPS {
            movable = movable | enemy & (contacts.free.behind() & contacts.weaker).spread();
        }
        if taken == 0 {
            return board.single_steps(simd, side, movable);
        }
        let movable = movable & simd.splat(Bitboard::full_if(!grip.pushing));
        let followers = (contacts.free | enemy) & simd.splat(grip.followers);
        board.single_steps(simd, side, movable) | followers & simd.splat(grip.vacated).behind()
    }
}
