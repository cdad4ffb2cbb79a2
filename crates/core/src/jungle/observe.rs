//! Jungle's planes.

use core::hint::select_unpredictable;

use super::army::Army;
use super::{Bitboard, DENS, Game, Side, Square, TRAPS, WATER};
use crate::Observe;
use crate::cpu::Cpu;
use crate::planes::write_planes;

/// The names of an observation's planes, in order. `docs/learning.md` says what each holds.
#[rustfmt::skip]
pub const PLANES: [&str; 28] = [
    "own_rat", "own_cat", "own_dog", "own_wolf",
    "own_leopard", "own_tiger", "own_lion", "own_elephant",
    "enemy_rat", "enemy_cat", "enemy_dog", "enemy_wolf",
    "enemy_leopard", "enemy_tiger", "enemy_lion", "enemy_elephant",
    "water", "traps", "dens",
    "plies_left_1", "plies_left_2", "plies_left_4", "plies_left_8",
    "plies_left_16", "plies_left_32", "plies_left_64", "plies_left_128",
    "repeated",
];

const SQUARES: usize = Square::ALL.len();

impl Observe for Game {
    const SHAPE: [usize; 3] = [PLANES.len(), 9, 7];

    #[inline]
    fn observe<T: From<u8> + Copy>(&self, out: &mut [T]) {
        write_planes::<T, SQUARES>(Cpu::detect(), out, &self.plane_sets());
    }
}

impl Game {
    /// The squares that hold 1 in each plane.
    #[inline(always)]
    pub(crate) fn plane_sets(&self) -> [u64; PLANES.len()] {
        let (position, mover) = (self.position(), self.side_to_move());
        let everywhere_if = |is_so: bool| if is_so { Bitboard::FULL.bits() } else { 0 };
        let plies_left = self.rules().no_capture_limit().map_or(u8::MAX, |limit| {
            u8::try_from(limit.get().saturating_sub(position.quiet_plies())).unwrap_or(u8::MAX)
        });

        let mut sets = [0; PLANES.len()];
        sets[..8].copy_from_slice(&position.us.sets_seen_by(mover));
        sets[8..16].copy_from_slice(&position.them.sets_seen_by(mover));
        sets[16..19].copy_from_slice(&[WATER, TRAPS, DENS].map(Bitboard::bits));
        for (bit, set) in sets[19..27].iter_mut().enumerate() {
            *set = everywhere_if(plies_left >> bit & 1 == 1);
        }
        sets[27] = everywhere_if(self.has_occurred_before());

        sets
    }
}

impl Army {
    /// A set for each role. The terrain looks the same from both sides, and needs no such turn.
    #[inline(always)]
    fn sets_seen_by(self, side: Side) -> [u64; 8] {
        let places =
            select_unpredictable(side == Side::Red, self.places(), self.flipped().places());
        places.to_le_bytes().map(|place| Bitboard::from_bits(1 << (place & 63)).bits())
    }
}
