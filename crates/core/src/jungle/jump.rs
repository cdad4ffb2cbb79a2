//! River jumps.

use super::army::Army;
use super::terrain::BANKS;
use super::{Bitboard, Jumps, Role, Rules, Square, WATER};
use crate::Direction;
use crate::cpu::seldom;
use crate::table::table;

const SQUARES: usize = Square::ALL.len();

/// A straight line over one river.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub(super) direction: Direction,
    pub(super) to: Square,
    crossed: Bitboard,
}

/// The jumps from each square. Only the squares between the rivers have two.
static JUMPS: [[Option<Jump>; 2]; SQUARES] = {
    let mut jumps = [[None; 2]; SQUARES];
    let mut index = 0;
    while index < 4 * SQUARES {
        let from = Square::ALL[index / 4];
        if let Some(jump) = Jump::trace(from, Direction::ALL[index % 4]) {
            jumps[from.index()][jumps[from.index()][0].is_some() as usize] = Some(jump);
        }
        index += 1;
    }
    jumps
};

impl Jump {
    const fn trace(from: Square, direction: Direction) -> Option<Self> {
        let mut crossed = Bitboard::EMPTY;
        let mut next = from.bitboard().shift(direction);
        while next.intersects(WATER) {
            crossed.0 |= next.0;
            next = next.shift(direction);
        }
        match next.first() {
            Some(to) if !crossed.is_empty() && !WATER.contains(from) => {
                Some(Self { direction, to, crossed })
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn all_from(from: Square) -> impl Iterator<Item = &'static Self> {
        JUMPS[from.index()].iter().flatten()
    }

    /// Those that it crosses, and the one that it lands on.
    #[inline(always)]
    pub(super) fn squares(&self) -> Bitboard {
        self.crossed | self.to.bitboard()
    }

    /// The rats in the way. Only rats swim, so any piece on a crossed square is one.
    #[inline(always)]
    pub(super) fn blockers(&self, rules: &Rules, us: Army, them: Army) -> Bitboard {
        let own = if rules.own_rat_blocks_jump() { us.occupied() } else { Bitboard::EMPTY };
        self.crossed & (own | them.occupied())
    }
}

/// An army's pieces that stand beside a river, and whose kind may jump.
#[inline(always)]
pub(super) fn jumpers(rules: &Rules, army: Army) -> Bitboard {
    let mut jumpers = army.of(Role::Lion) | army.of(Role::Tiger);
    if rules.leopard_jumps() != Jumps::None {
        seldom();
        jumpers |= army.of(Role::Leopard);
    }
    jumpers & BANKS
}

/// Where a piece lands that leaves a square in a direction: `LANDINGS[jumps][direction][from]`,
/// with `jumps` set for a piece that leaps water in place of entering it.
static LANDINGS: [[[Option<Square>; SQUARES]; 4]; 2] = table!(2, [[None; SQUARES]; 4], |jumps| {
    table!(4, [None; SQUARES], |direction| table!(SQUARES, None, |from| {
        let (from, direction) = (Square::ALL[from], Direction::ALL[direction]);
        match Jump::trace(from, direction) {
            Some(jump) if jumps == 1 => Some(jump.to),
            _ => from.neighbor(direction),
        }
    }))
});

/// The square reached from `from`, unless it is on that edge of the board.
#[inline(always)]
pub(super) const fn landing(from: Square, direction: Direction, jumps: bool) -> Option<Square> {
    LANDINGS[jumps as usize][direction as usize][from.index()]
}
