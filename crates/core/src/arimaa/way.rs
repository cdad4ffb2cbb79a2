//! A step without its piece.

use super::{Bitboard, Square, Step, trap};
use crate::Direction;
use crate::table::table;

/// `direction × 64 + square`, which is also the low byte of a step.
#[derive(Clone, Copy)]
pub(super) struct Way(pub(super) u8);

/// The squares that a step touches.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub(super) to: Bitboard,
    /// Both of its own squares.
    pub(super) ends: Bitboard,
    /// The trap on which it can capture. If there is none, every square.
    pub(super) trap: Bitboard,
    /// That trap and its guards' squares. If there is none, no square.
    pub(super) around_trap: Bitboard,
}

impl Way {
    #[inline(always)]
    pub(super) const fn from(self) -> Square {
        Square::from_bit(self.0 as u32)
    }

    #[inline(always)]
    pub(super) const fn direction(self) -> Direction {
        Direction::from_bits(self.0 as usize >> 6)
    }

    #[inline(always)]
    pub(super) fn footprint(self) -> &'static Footprint {
        static ALL: [Footprint; 256] =
            table!(256, Way(0).work_out(), |way| Way(way as u8).work_out());
        &ALL[usize::from(self.0)]
    }

    const fn work_out(self) -> Footprint {
        let from = self.from().bitboard().0;
        let to = from.rotate_left(Step::distance(self.direction()));
        let (trap, around_trap) = match trap::beside(self.from()) {
            Some(trap) => {
                (trap.bitboard(), Bitboard(trap.bitboard().0 | trap.bitboard().neighbors().0))
            }
            None => (Bitboard::FULL, Bitboard::EMPTY),
        };
        Footprint { to: Bitboard(to), ends: Bitboard(from | to), trap, around_trap }
    }
}
