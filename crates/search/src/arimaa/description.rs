//! What the network is told about a side: the things that players look at.
//!
//! A piece counts by its class, the number of enemies that outrank it, and not by its name. Threats
//! are judged roughly, from distances. The network learns how far to trust each sign.

use trapline_core::Direction::{East, South, West};
use trapline_core::arimaa::{Bitboard, Board, Role, Side, Square, TRAPS};

use super::captures::{guarded_twice, last_guards, widened};
use super::features::layout::{CODES, PIECE_PLANES, PLANES};

const CLASSES: usize = PIECE_PLANES - 1;
const HOME_TRAPS: [Square; 2] = [Square::C3, Square::F3];

/// A side's planes and codes, in its own frame.
#[derive(Clone, Debug)]
pub(super) struct Description {
    pub(super) planes: [u64; PLANES],
    pub(super) codes: [u8; CODES],
}

/// One side's pieces, by what they are and by what is near them.
#[derive(Clone, Copy)]
struct Army {
    all: Bitboard,
    /// The classes, then the rabbits.
    kinds: [Bitboard; PIECE_PLANES],
    /// Beside a stronger enemy.
    dominated: Bitboard,
    /// Those that a stronger, unfrozen enemy is beside, or can come beside in one step, and in two.
    hunted: [Bitboard; 3],
}

#[inline(always)]
pub(super) fn of_both_sides(board: &Board) -> [Description; 2] {
    let (mut gold, mut silver) = (Army::of(board, Side::Gold), Army::of(board, Side::Silver));
    gold.find_hunted(board, &silver);
    silver.find_hunted(board, &gold);
    [describe(&gold, &silver), describe(&silver.flipped(), &gold.flipped())]
}

impl Army {
    #[inline(always)]
    fn of(board: &Board, side: Side) -> Self {
        let (all, enemy) = (board.by_side(side), board.by_side(side.opponent()));
        let [mut dominated, mut stronger] = [Bitboard::EMPTY; 2];
        let mut kinds = [Bitboard::EMPTY; PIECE_PLANES];
        for role in Role::ALL.into_iter().rev() {
            let of_role = board.by_role(role);
            let class = stronger.len().min(CLASSES - 1);
            kinds[if role == Role::Rabbit { CLASSES } else { class }] |= all & of_role;
            dominated |= all & of_role & stronger.neighbors();
            stronger |= enemy & of_role;
        }
        Self { all, kinds, dominated, hunted: [Bitboard::EMPTY; 3] }
    }

    #[inline(always)]
    fn frozen(&self) -> Bitboard {
        self.dominated & !self.all.neighbors()
    }

    #[inline(always)]
    fn find_hunted(&mut self, board: &Board, enemy: &Self) {
        let (free, empty) = (enemy.all & !enemy.frozen(), !board.occupied());
        let mut stronger = Bitboard::EMPTY;
        for rank in (1..Role::ALL.len()).rev() {
            stronger |= free & board.by_role(Role::ALL[rank]);
            let (prey, mut beside) =
                (self.all & board.by_role(Role::ALL[rank - 1]), stronger.neighbors());
            for hunted in &mut self.hunted {
                *hunted |= prey & beside;
                beside |= (beside & empty).neighbors();
            }
        }
    }

    #[inline(always)]
    fn flipped(mut self) -> Self {
        let flip =
            |squares: &mut Bitboard| *squares = Bitboard::from_bits(squares.bits().swap_bytes());
        flip(&mut self.all);
        flip(&mut self.dominated);
        self.kinds.iter_mut().for_each(flip);
        self.hunted.iter_mut().for_each(flip);
        self
    }

    /// Up to three guards, and whether one of them cannot be dislodged.
    #[inline(always)]
    fn hold_on(&self, trap: Square) -> u8 {
        let beside = trap.bitboard().neighbors();
        (beside & self.all).len().min(3) as u8 + 4 * u8::from(beside.intersects(self.kinds[0]))
    }

    /// The best kind within two squares of a trap, apart from a lone piece of the top class, which
    /// its like would cancel.
    #[inline(always)]
    fn strength_near(&self, trap: Square) -> u8 {
        let near = widened(widened(trap.bitboard()));
        if (near & self.kinds[0]).len() > 1 { 0 } else { self.best_among(near) }
    }

    /// The best kind below the top class on these squares, or 7 for none.
    #[inline(always)]
    fn best_among(&self, squares: Bitboard) -> u8 {
        let mut present = 1_u32 << PIECE_PLANES;
        for kind in 1..PIECE_PLANES {
            present |= u32::from(squares.intersects(self.kinds[kind])) << kind;
        }
        present.trailing_zeros() as u8
    }
}

#[inline(always)]
fn describe(us: &Army, them: &Army) -> Description {
    let Army { all, kinds, dominated, hunted: [held, approached, hunted] } = *us;
    let [top, second, third, fourth, fifth, sixth, rabbits] = kinds;
    let (middle, weak, frozen) = (third | fourth, fifth | sixth, us.frozen());
    let (strong, empty, alone) = (second | middle, !(all | them.all), !all.neighbors());

    let last_guards = last_guards(all);
    let framed = all & TRAPS & last_guards.neighbors();
    let takeable = hunted & last_guards | held & (TRAPS & alone).neighbors().neighbors();
    let at_risk = takeable | framed & takeable.neighbors();
    // The enemy has a guard at these traps, and could come to capture there.
    let lost_traps = TRAPS & !guarded_twice(all) & !top.neighbors() & them.all.neighbors();
    let near_lost = widened(widened(lost_traps));
    let (exposed, draggable) = (approached & near_lost, hunted & widened(near_lost));

    let safe = empty & !(TRAPS & (alone | (last_guards & top).neighbors()));
    let mut reach = top;
    for _ in 0..3 {
        reach |= reach.neighbors() & safe;
    }
    let blockers =
        them.kinds[CLASSES] | them.kinds[CLASSES].shift(East) | them.kinds[CLASSES].shift(West);

    #[rustfmt::skip]
    let sets: [Bitboard; PLANES] = [
        top, second, third, fourth, fifth, sixth, rabbits,
        dominated & second, dominated & middle, dominated & weak, dominated & rabbits,
        frozen & strong, frozen & weak, frozen & rabbits,
        approached & !dominated & strong, approached & !dominated & weak,
        alone & (strong | weak), alone & rabbits,
        at_risk & strong, at_risk & weak, at_risk & rabbits,
        exposed & strong, exposed & weak, exposed & rabbits,
        draggable & strong, draggable & weak,
        // Hostages, frames and the elephant that a frame pins.
        frozen & strong & widened(widened(widened(TRAPS & guarded_twice(them.all)))),
        framed, top & framed.neighbors(),
        (top | strong) & !safe.neighbors(),
        rabbits & !shadow(them.all), rabbits & !shadow(blockers),
    ];
    let mut planes = [0; PLANES];
    for plane in 0..PLANES {
        planes[plane] = sets[plane].bits();
    }
    let ([left, right], officers) = (HOME_TRAPS, (all ^ rabbits).len());
    let codes = [
        8 * us.hold_on(left) + them.hold_on(left),
        8 * us.hold_on(right) + them.hold_on(right),
        8 * us.strength_near(left) + them.strength_near(left),
        8 * us.strength_near(right) + them.strength_near(right),
        (8 * officers.clamp(1, 8) + rabbits.len().clamp(1, 8) - 9) as u8,
        // Two threats at once cannot always be met.
        8 * us.best_among(at_risk) + takeable.len().min(3) as u8,
        // An elephant with little room is being blockaded.
        reach.len().min(20) as u8,
        // Whether this side waits with a threat to goal, which the board alone does not tell.
        0,
    ];
    Description { planes, codes }
}

/// The squares that have one of these ahead of them on their file.
#[inline(always)]
fn shadow(squares: Bitboard) -> Bitboard {
    let mut bits = squares.shift(South).bits();
    bits |= bits >> 8;
    bits |= bits >> 16;
    Bitboard::from_bits(bits | bits >> 32)
}
