//! Who outranks a neighbour, and so who is frozen.

use super::quad::{Quad, Simd, compare};
use super::{Bitboard, Board, Role, Side};
use crate::cpu::Portable;

/// Where one side's pieces touch enemies of another strength.
#[derive(Clone, Copy)]
pub(super) struct Contacts<S: Simd> {
    /// Pieces beside a stronger enemy, in every lane.
    pub(super) dominated: S::Quad,
    /// Pieces that are not frozen, in every lane.
    pub(super) free: S::Quad,
    /// For each direction, the unfrozen pieces with a weaker enemy that way.
    pub(super) pushers: S::Quad,
    /// For each direction, any squares that are weaker than their neighbour that way.
    pub(super) weaker: S::Quad,
}

impl<S: Simd> Contacts<S> {
    #[inline(always)]
    pub(super) fn frozen(&self) -> Bitboard {
        (self.dominated & !self.free).lanes()[0]
    }
}

impl Board {
    /// The pieces of both sides that stand beside a stronger enemy with no friend beside them.
    #[inline(always)]
    pub fn frozen(&self) -> Bitboard {
        self.contacts(Portable, Side::Gold).frozen()
            | self.contacts(Portable, Side::Silver).frozen()
    }

    #[inline(always)]
    pub(super) fn contacts<S: Simd>(&self, simd: S, side: Side) -> Contacts<S> {
        let (own, friends) = (self.by_side(side), self.by_side(side).neighbors());
        let facing_enemy = simd.splat(self.by_side(side.opponent())).behind();
        let (stronger, weaker) = simd.compare_with_neighbors(self.strength);

        let dominated = simd.splat(own) & (facing_enemy & weaker).spread();
        let free = simd.splat(own) & (simd.splat(friends) | !dominated);
        Contacts { dominated, free, pushers: facing_enemy & stronger & free, weaker }
    }

    /// The squares that are stronger than a role, and those that are weaker. An empty one counts as
    /// a rabbit.
    #[inline(always)]
    pub(super) fn compare_with_role(&self, role: Role) -> (Bitboard, Bitboard) {
        let bit = |place: usize| Bitboard::full_if(role as usize >> place & 1 != 0);
        compare(self.strength, [bit(0), bit(1), bit(2)])
    }
}
