//! Who outranks a neighbour, and so who is frozen.

use super::{Bitboard, Board, Side};
use crate::Direction;

/// Where one side's pieces touch enemies of another strength.
#[derive(Clone, Copy)]
pub(super) struct Contacts {
    /// Pieces beside a stronger enemy.
    pub(super) dominated: Bitboard,
    /// Pieces that are dominated and have no friend beside them.
    pub(super) frozen: Bitboard,
    /// For each direction, the pieces with a weaker enemy that way.
    pub(super) outranking: [Bitboard; 4],
}

impl Board {
    /// The pieces of both sides that stand beside a stronger enemy with no friend beside them.
    pub fn frozen(&self) -> Bitboard {
        self.contacts(Side::Gold).frozen | self.contacts(Side::Silver).frozen
    }

    #[inline(always)]
    pub(super) fn contacts(&self, side: Side) -> Contacts {
        let (own, enemy) = (self.by_side(side), self.by_side(side.opponent()));
        let mut dominated = Bitboard::EMPTY;
        let mut outranking = [Bitboard::EMPTY; 4];
        // One comparison serves both ends of each pair of neighbours.
        for (ahead, distance) in [(Direction::North, 8), (Direction::East, 1)] {
            let (stronger, weaker) = self.compare_with_square_at(distance);
            let (facing_enemy, facing_own) = (own & enemy.behind(ahead), enemy & own.behind(ahead));
            let far_end = |near_ends: Bitboard| Bitboard(near_ends.0 << distance);
            dominated |= (facing_enemy & weaker) | far_end(facing_own & stronger);
            outranking[ahead as usize] = facing_enemy & stronger;
            outranking[ahead.opposite() as usize] = far_end(facing_own & weaker);
        }
        Contacts { dominated, frozen: dominated & !own.neighbors(), outranking }
    }

    /// The squares that are stronger, and those that are weaker, than the one `distance` bits up.
    #[inline(always)]
    fn compare_with_square_at(&self, distance: u32) -> (Bitboard, Bitboard) {
        let (mut stronger, mut unequal) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for plane in self.strength {
            // A higher bit that differs overrules the lower ones.
            let differs = plane ^ Bitboard(plane.0 >> distance);
            stronger ^= (stronger ^ plane) & differs;
            unequal |= differs;
        }
        (stronger, unequal ^ stronger)
    }
}
