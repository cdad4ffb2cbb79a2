//! Who outranks a neighbour, and so who is frozen.

use core::ops::{BitAnd, BitOr, BitXor};

use super::quad::{Quad, Simd};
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
}

impl<S: Simd> Contacts<S> {
    #[inline(always)]
    pub(super) fn frozen(&self) -> Bitboard {
        (self.dominated & !self.free).lanes()[0]
    }
}

impl Board {
    /// The pieces of both sides that stand beside a stronger enemy with no friend beside them.
    pub fn frozen(&self) -> Bitboard {
        self.contacts(Portable, Side::Gold).frozen()
            | self.contacts(Portable, Side::Silver).frozen()
    }

    #[inline(always)]
    pub(super) fn contacts<S: Simd>(&self, simd: S, side: Side) -> Contacts<S> {
        let own = self.by_side(side);
        let facing_enemy = simd.splat(own) & simd.splat(self.by_side(side.opponent())).behind();
        let [low, middle, high] = self.strength;
        let [low, middle, high] = [simd.splat(low), simd.splat(middle), simd.splat(high)];
        let (stronger, weaker) =
            compare([low, middle, high], [low.behind(), middle.behind(), high.behind()]);

        let dominated = (facing_enemy & weaker).spread();
        let free = simd.splat(own) & (simd.splat(own.neighbors()) | !dominated);
        Contacts { dominated, free, pushers: facing_enemy & stronger & free }
    }

    /// The squares that are stronger than a role, and those that are weaker. An empty one counts as
    /// a rabbit.
    #[inline(always)]
    pub(super) fn compare_with_role(&self, role: Role) -> (Bitboard, Bitboard) {
        let bit = |place: usize| Bitboard::full_if(role as usize >> place & 1 != 0);
        compare(self.strength, [bit(0), bit(1), bit(2)])
    }
}

/// Where the strengths `ours` are greater than `theirs`, and where less. Each is three planes of
/// bits, lowest first.
#[inline(always)]
fn compare<T>(ours: [T; 3], theirs: [T; 3]) -> (T, T)
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>,
{
    let mut unequal = ours[0] ^ theirs[0];
    let mut greater = ours[0] & unequal;
    for place in 1..3 {
        // A higher bit that differs overrules the lower ones.
        let differs = ours[place] ^ theirs[place];
        greater = greater ^ ((greater ^ ours[place]) & differs);
        unequal = unequal | differs;
    }
    (greater, unequal ^ greater)
}
