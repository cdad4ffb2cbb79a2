//! Arimaa's planes.

use core::hint::select_unpredictable;

use super::push_pull::Grip;
use super::repetition::History;
use super::{Bitboard, Game, Role, Side, Square, TRAPS, Turn};
use crate::Observe;
use crate::cpu::Cpu;
use crate::planes::write_planes;

/// The names of an observation's planes, in order. `docs/learning.md` says what each holds.
#[rustfmt::skip]
pub const PLANES: [&str; 40] = [
    "own_rabbit", "own_cat", "own_dog", "own_horse", "own_camel", "own_elephant",
    "enemy_rabbit", "enemy_cat", "enemy_dog", "enemy_horse", "enemy_camel", "enemy_elephant",
    "start_own_rabbit", "start_own_cat", "start_own_dog",
    "start_own_horse", "start_own_camel", "start_own_elephant",
    "start_enemy_rabbit", "start_enemy_cat", "start_enemy_dog",
    "start_enemy_horse", "start_enemy_camel", "start_enemy_elephant",
    "traps", "frozen",
    "used_1_step", "used_2_steps", "used_3_steps",
    "push_square", "pull_square", "followers",
    "setup", "setup_square",
    "repeated", "third_time",
    "barred_forward", "barred_backward", "barred_inward", "barred_outward",
];

const SQUARES: usize = Square::ALL.len();
const WEST_HALF: u64 = 0x0f0f_0f0f_0f0f_0f0f;

impl Observe for Game {
    const SHAPE: [usize; 3] = [PLANES.len(), 8, 8];

    #[inline]
    fn observe<T: From<u8> + Copy>(&self, out: &mut [T]) {
        write_planes::<T, SQUARES>(Cpu::detect(), out, &self.plane_sets());
    }
}

impl Game {
    /// Writes the squares that hold 1 in each plane, as a little-endian word.
    #[inline(always)]
    pub(crate) fn write_sets(&self, sets: &mut [[u8; 8]; PLANES.len()]) {
        let (turn, mover) = (&self.turn, self.side_to_move());
        let mut put = |first: usize, some: &[Bitboard]| {
            sets[first..].iter_mut().zip(some).for_each(|(to, set)| *to = set.0.to_le_bytes());
        };
        // In a batch of games no branch could foretell the side.
        let seen = |set: Bitboard| select_unpredictable(mover == Side::Gold, set, set.flipped());

        for (first, board) in [(0, &turn.board), (12, &turn.start.board)] {
            let (own, board) = (seen(board.by_side(mover)), board.mapped(seen));
            for role in Role::ALL {
                put(first + role as usize, &[board.by_role(role) & own]);
                put(first + 6 + role as usize, &[board.by_role(role) & !own]);
            }
        }
        let frozen = turn.board.frozen();
        put(24, &[TRAPS, seen(frozen)]);
        put(26, &[1, 2, 3].map(|steps| Bitboard::full_if(turn.path.steps() >= steps)));
        put(29, &turn.grip_sets(frozen).map(seen));
        put(32, &[Bitboard::EMPTY; 8]);
        if turn.start.is_setup() {
            let next = Square::from_bit(turn.board.by_side(mover).len() as u32);
            put(32, &[Bitboard::FULL, next.bitboard()]);
        }
        // The first test saves a batch of games from loading each one's history.
        if (self.defers_lists || self.rules().is_pre_2008()) && self.history.may_repeat() {
            put(34, &[Bitboard::full_if(self.history.earlier_occurrences() > 0)]);
            put(35, &[Bitboard::full_if(self.history.occurrences(&turn.result()) >= 2)]);
            put(36, &self.barred_steps().map(|set| seen(Bitboard(set))));
        }
    }
}

impl Turn {
    /// The square that a push must fill, the one that a pull may, and the pieces that can do so.
    #[inline(always)]
    fn grip_sets(&self, frozen: Bitboard) -> [Bitboard; 3] {
        let Grip { vacated, pushing, followers } = self.grip;
        let (beside, pushing) = (vacated.neighbors() & followers, Bitboard::full_if(pushing));
        let may_pull = !pushing & Bitboard::full_if(!beside.is_empty());
        [vacated & pushing, vacated & may_pull, beside & !(frozen & pushing)]
    }
}

impl Game {
    /// Where the steps start that only repetition forbids. Sideways steps are told apart as toward
    /// the middle or the edge, which a mirror keeps.
    #[cold]
    fn barred_steps(&self) -> [u64; 4] {
        if self.outcome().is_some() {
            return [0; 4];
        }
        let (turn, no_history): (_, &[u64]) = (&self.turn, &[]);
        let (possible, legal) = (turn.continuations(no_history), turn.continuations(&self.history));
        let [north, east, south, west] =
            core::array::from_fn(|way| possible.0[way] & !legal.0[way]);
        let (forward, backward) =
            if self.side_to_move() == Side::Gold { (north, south) } else { (south, north) };
        let by_half = |in_west: u64, in_east: u64| in_west & WEST_HALF | in_east & !WEST_HALF;
        [forward, backward, by_half(east, west), by_half(west, east)]
    }
}
