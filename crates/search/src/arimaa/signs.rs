//! What players look at on a board, as sets of the pieces of both sides.
//!
//! Threats are judged roughly, from distances. The network learns how far to trust each sign.

use trapline_core::Direction::{East, North, South, West};
use trapline_core::arimaa::{Bitboard, Board, Role, Side, TRAPS};

/// A rabbit is a runner if this many empty squares, or fewer, lead it to its goal.
const RUN: usize = 5;

#[derive(Clone, Copy, Default)]
pub(super) struct Signs {
    /// Beside a stronger enemy.
    pub(super) dominated: Bitboard,
    /// Those that a stronger, unfrozen enemy is beside or can come beside in one step, and in two.
    pub(super) approached: Bitboard,
    pub(super) hunted: Bitboard,
    /// With no friend beside them.
    pub(super) alone: Bitboard,
    /// Those that the enemy seems able to capture in one turn.
    pub(super) at_risk: Bitboard,
    /// Rabbits with an open way to their goal, and other pieces with nowhere safe to step.
    pub(super) runner_or_stuck: Bitboard,
    /// For each side, the number of squares within three steps of its elephant.
    pub(super) elephant_room: [usize; 2],
}

impl Signs {
    #[inline(always)]
    pub(super) fn of(board: &Board) -> Self {
        let mut signs = Self::default();
        let (sides, empty) = (Side::ALL.map(|side| board.by_side(side)), !board.occupied());
        let roles = Role::ALL.map(|role| board.by_role(role));
        let supported = sides.map(Bitboard::neighbors);
        let twice = Side::ALL.map(|side| board.guarded_twice(side));
        signs.alone = sides[0] & !supported[0] | sides[1] & !supported[1];

        // From the strongest down, since whether a hunter is frozen depends on those above it.
        let [mut stronger, mut hunters] = [[Bitboard::EMPTY; 2]; 2];
        let mut held = Bitboard::EMPTY;
        for rank in (1..Role::ALL.len()).rev() {
            let free = roles[rank] & !(signs.dominated & signs.alone);
            for side in 0..2 {
                stronger[side] |= sides[side] & roles[rank];
                hunters[side] |= sides[side] & free;
                let (prey, beside) = (sides[1 - side] & roles[rank - 1], hunters[side].neighbors());
                let first = beside & empty & (!TRAPS | twice[side]);
                let after_one = beside | first.neighbors();
                let second = after_one & empty & (!TRAPS | supported[side]);
                signs.dominated |= prey & stronger[side].neighbors();
                held |= prey & beside;
                signs.approached |= prey & after_one;
                signs.hunted |= prey & (after_one | second.neighbors());
            }
        }

        let rabbits = roles[Role::Rabbit as usize];
        for side in 0..2 {
            let (own, last_guards) = (sides[side], board.last_guards(Side::ALL[side]));
            let two_from_a_bare_trap = (TRAPS & !supported[side]).neighbors().neighbors();
            let dislodged = own & (signs.hunted & last_guards | held & two_from_a_bare_trap);
            let on_traps = own & TRAPS & (dislodged & last_guards).neighbors();
            signs.at_risk |= dislodged & !on_traps.neighbors() | on_traps;

            let backward = if side == 0 { South } else { North };
            let before =
                |next: Bitboard| next.shift(backward) | next.shift(East) | next.shift(West);
            let mut way = Side::ALL[side].goal();
            for _ in 0..RUN {
                way |= before(way & empty);
            }
            let room = (empty & (!TRAPS | twice[side])).neighbors();
            signs.runner_or_stuck |= own & (rabbits & way | !rabbits & !room);

            let mut reach = own & roles[Role::Elephant as usize];
            let others = own ^ reach;
            let safe = empty & (!TRAPS | others.neighbors());
            // An elephant that alone guards a friend on a trap is pinned.
            let is_pinned = (last_guards & reach).intersects((own & TRAPS).neighbors());
            for _ in 0..3 {
                reach |= reach.neighbors() & safe;
            }
            signs.elephant_room[side] = if is_pinned { 0 } else { reach.len() };
        }
        signs
    }
}
