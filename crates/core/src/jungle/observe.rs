//! Jungle's planes.

use core::hint::select_unpredictable;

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
    /// Writes the squares that hold 1 in each plane, as a little-endian word.
    #[inline(always)]
    pub(crate) fn write_sets(&self, sets: &mut [[u8; 8]; PLANES.len()]) {
        let (position, is_red) = (self.position(), self.side_to_move() == Side::Red);
        let mut put = |plane: usize, set: Bitboard| sets[plane] = set.bits().to_le_bytes();
        let everywhere_if = |is_so: bool| Bitboard::from_bits(u64::from(is_so).wrapping_neg());
        let plies_left = self.rules().no_capture_limit().map_or(u8::MAX, |limit| {
            u8::try_from(limit.get().saturating_sub(position.quiet_plies())).unwrap_or(u8::MAX)
        });

        for (first, army) in [(0, position.us), (8, position.them)] {
            // In a batch of games no branch could foretell the side.
            let places = select_unpredictable(is_red, army.places(), army.flipped().places());
            for (role, place) in places.to_le_bytes().into_iter().enumerate() {
                put(first + role, Bitboard::from_bits(1 << (place & 63)));
            }
        }
        // The terrain looks the same from both sides.
        put(16, WATER);
        put(17, TRAPS);
        put(18, DENS);
        for bit in 0..8 {
            put(19 + bit, everywhere_if(plies_left >> bit & 1 == 1));
        }
        put(27, everywhere_if(self.has_occurred_before()));
    }
}
