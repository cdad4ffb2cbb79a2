//! Arimaa's planes.

use super::push_pull::Grip;
use super::repetition::History;
use super::{Bitboard, Board, Game, Piece, Role, Side, Square, TRAPS, Turn};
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
    /// The squares that hold 1 in each plane.
    #[inline]
    pub(crate) fn plane_sets(&self) -> [u64; PLANES.len()] {
        let (turn, mover) = (&self.turn, self.side_to_move());
        let army =
            |board: &Board, side| Role::ALL.map(|role| board.by_piece(Piece::new(side, role)).0);
        let everywhere_if = |is_so| Bitboard::full_if(is_so).0;

        let mut sets = [0; PLANES.len()];
        sets[..6].copy_from_slice(&army(&turn.board, mover));
        sets[6..12].copy_from_slice(&army(&turn.board, mover.opponent()));
        sets[12..18].copy_from_slice(&army(&turn.start.board, mover));
        sets[18..24].copy_from_slice(&army(&turn.start.board, mover.opponent()));
        let frozen = turn.board.frozen();
        sets[24..26].copy_from_slice(&[TRAPS.0, frozen.0]);
        sets[26..29].copy_from_slice(&[1, 2, 3].map(|n| everywhere_if(turn.path.steps() >= n)));
        sets[29..32].copy_from_slice(&turn.grip_sets(frozen));
        if turn.start.is_setup() {
            let next = Square::from_bit(turn.board.by_side(mover).len() as u32).seen_by(mover);
            sets[32..34].copy_from_slice(&[u64::MAX, next.bitboard().0]);
        }
        if self.history.may_repeat() {
            sets[34] = everywhere_if(self.history.earlier_occurrences() > 0);
            sets[35] = everywhere_if(self.history.occurrences(&turn.result()) >= 2);
            sets[36..].copy_from_slice(&self.barred_steps());
        }

        sets.iter_mut().for_each(|set| *set = Bitboard(*set).seen_by(mover).0);
        sets
    }
}

impl Turn {
    /// The square that a push must fill, the one that a pull may, and the pieces that can do so.
    #[inline]
    fn grip_sets(&self, frozen: Bitboard) -> [u64; 3] {
        let Grip { vacated, pushing, followers } = self.grip;
        let beside = vacated.neighbors() & followers;
        if pushing {
            [vacated.0, 0, (beside & !frozen).0]
        } else {
            [0, (vacated & Bitboard::full_if(!beside.is_empty())).0, beside.0]
        }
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
        let (possible, legal) =
            (turn.continuations(no_history), turn.continuations(&self.history));
        let [north, east, south, west] =
            core::array::from_fn(|way| possible.0[way] & !legal.0[way]);
        let (forward, backward) =
            if self.side_to_move() == Side::Gold { (north, south) } else { (south, north) };
        let by_half = |in_west: u64, in_east: u64| in_west & WEST_HALF | in_east & !WEST_HALF;
        [forward, backward, by_half(east, west), by_half(west, east)]
    }
}
