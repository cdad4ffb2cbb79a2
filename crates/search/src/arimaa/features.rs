//! What the network is told about a board: the things that players look at.
//!
//! Each side is described in its own frame, with its home at the bottom. A *plane* is a set of its
//! pieces, and each square of it is an input. A *code* is a number under 64, and each value is one.
//! A piece counts by its class, the number of enemies that outrank it, and not by its name.

use arrayvec::ArrayVec;
use trapline_core::Direction::{East, South, West};
use trapline_core::arimaa::{Bitboard, Board, Position, Role, Side, Square, TRAPS};

use super::captures::{last_guards, widened};
use super::goals;
use crate::network::Input;

#[allow(unreachable_pub, reason = "the `training` feature exports these")]
pub(crate) mod layout {
    /// The planes of a side. Input `(2 * plane + is_enemy) * 64 + square` is on for each member.
    pub const PLANES: usize = 26;
    /// The first planes hold each piece once: the classes, then the rabbits.
    pub const PIECE_PLANES: usize = 7;
    /// The codes of a side, whose inputs follow those of the planes in the same way.
    pub const CODES: usize = 7;
    /// The first codes come in pairs, for the left and the right home trap.
    #[cfg(feature = "training")]
    pub const TRAP_CODES: usize = 4;
    /// The number of inputs.
    pub const INPUTS: usize = 2 * (PLANES + CODES) * 64;
    /// There is an output for each quarter of the 32 pieces.
    pub const OUTPUTS: usize = 4;
}

use layout::{CODES, OUTPUTS, PIECE_PLANES, PLANES};

const CLASSES: usize = PIECE_PLANES - 1;
const HOME_TRAPS: [Square; 2] = [Square::C3, Square::F3];

/// No piece is in more than eight planes.
pub(crate) type Inputs = ArrayVec<Input, { 32 * 8 + 2 * CODES }>;

#[derive(Clone, Debug)]
pub(crate) struct Features([Description; 2]);

#[derive(Clone, Debug)]
struct Description {
    planes: [u64; PLANES],
    codes: [u8; CODES],
}

/// One side's pieces, by what they are and by what is near them.
#[derive(Clone, Copy)]
struct Army {
    all: Bitboard,
    rabbits: Bitboard,
    classes: [Bitboard; CLASSES],
    /// Beside a stronger enemy.
    dominated: Bitboard,
    /// Beside a stronger enemy, or one step of it from that.
    menaced: Bitboard,
}

#[inline(always)]
pub(crate) fn output(position: &Position) -> usize {
    position.board().occupied().len().saturating_sub(1) / 8 % OUTPUTS
}

impl Features {
    #[inline(always)]
    pub(crate) fn of(position: &Position) -> Self {
        let board = position.board();
        let (gold, silver) = (Army::of(board, Side::Gold), Army::of(board, Side::Silver));
        let mut features =
            Self([describe(&gold, &silver), describe(&silver.flipped(), &gold.flipped())]);
        let waiting = position.side_to_move().opponent();
        features.0[waiting as usize].codes[CODES - 1] = goals::is_threatened(position).into();
        features
    }

    pub(crate) fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::new();
        for (side, Description { planes, codes }) in self.0.iter().enumerate() {
            for (plane, &members) in planes.iter().enumerate() {
                push_members(&mut inputs, side, plane, members);
            }
            inputs.extend((0..CODES).map(|code| code_input(side, code, codes[code])));
        }
        inputs
    }

    /// Lists the inputs that only `self` has, and those that only `next` has.
    #[inline(always)]
    pub(super) fn compare(&self, next: &Self, old: &mut Inputs, new: &mut Inputs) {
        for (side, (before, after)) in self.0.iter().zip(&next.0).enumerate() {
            let (mut planes, mut codes) = (0_u32, 0_u32);
            for plane in 0..PLANES {
                planes |= u32::from(before.planes[plane] != after.planes[plane]) << plane;
            }
            for code in 0..CODES {
                codes |= u32::from(before.codes[code] != after.codes[code]) << code;
            }
            while planes != 0 {
                let plane = planes.trailing_zeros() as usize;
                planes &= planes - 1;
                push_members(old, side, plane, before.planes[plane] & !after.planes[plane]);
                push_members(new, side, plane, after.planes[plane] & !before.planes[plane]);
            }
            while codes != 0 {
                let code = codes.trailing_zeros() as usize;
                codes &= codes - 1;
                old.push(code_input(side, code, before.codes[code]));
                new.push(code_input(side, code, after.codes[code]));
            }
        }
    }
}

#[inline(always)]
fn push_members(inputs: &mut Inputs, side: usize, plane: usize, members: u64) {
    for square in Bitboard::from_bits(members) {
        let own = 2 * plane * 64 + square.index();
        inputs.push(seen_by_both(side, own, (own + 64) ^ Square::A1.flipped().index()));
    }
}

#[inline(always)]
fn code_input(side: usize, code: usize, value: u8) -> Input {
    let own = 2 * (PLANES + code) * 64 + usize::from(value);
    seen_by_both(side, own, own + 64)
}

#[inline(always)]
const fn seen_by_both(side: usize, by_owner: usize, by_enemy: usize) -> Input {
    if side == 0 { [by_owner as u16, by_enemy as u16] } else { [by_enemy as u16, by_owner as u16] }
}

impl Army {
    #[inline(always)]
    fn of(board: &Board, side: Side) -> Self {
        let (all, enemy) = (board.by_side(side), board.by_side(side.opponent()));
        let [mut dominated, mut menaced, mut stronger] = [Bitboard::EMPTY; 3];
        let mut classes = [Bitboard::EMPTY; CLASSES];
        for role in Role::ALL.into_iter().rev() {
            let (of_role, beside) = (board.by_role(role), stronger.neighbors());
            dominated |= all & of_role & beside;
            menaced |= all & of_role & (beside | (beside & !board.occupied()).neighbors());
            if role != Role::Rabbit {
                classes[stronger.len().min(CLASSES - 1)] |= all & of_role;
            }
            stronger |= enemy & of_role;
        }
        Self { all, rabbits: all & board.by_role(Role::Rabbit), classes, dominated, menaced }
    }

    #[inline(always)]
    fn flipped(&self) -> Self {
        let flip = |squares: Bitboard| Bitboard::from_bits(squares.bits().swap_bytes());
        let mut classes = self.classes;
        for class in &mut classes {
            *class = flip(*class);
        }
        Self {
            all: flip(self.all),
            rabbits: flip(self.rabbits),
            classes,
            dominated: flip(self.dominated),
            menaced: flip(self.menaced),
        }
    }

    /// Up to three guards, and whether one of them cannot be dislodged.
    #[inline(always)]
    fn hold_on(&self, trap: Square) -> u8 {
        let beside = trap.bitboard().neighbors();
        (beside & self.all).len().min(3) as u8 + 4 * u8::from(beside.intersects(self.classes[0]))
    }

    /// The best class within two squares of a trap, apart from a lone piece of the top class, which
    /// its like would cancel. 7 is for none.
    #[inline(always)]
    fn strength_near(&self, trap: Square) -> u8 {
        let near = widened(widened(trap.bitboard()));
        let mut present = 1 << 7 | u32::from((near & self.classes[0]).len() > 1);
        for class in 1..CLASSES {
            present |= u32::from(near.intersects(self.classes[class])) << class;
        }
        (present | u32::from(near.intersects(self.rabbits)) << CLASSES).trailing_zeros() as u8
    }
}

#[inline(always)]
fn describe(us: &Army, them: &Army) -> Description {
    let Army { all, rabbits, classes, dominated, menaced } = *us;
    let (top, second, middle, weak) =
        (classes[0], classes[1], classes[2] | classes[3], classes[4] | classes[5]);
    let (strong, empty, alone) = (second | middle, !(all | them.all), !all.neighbors());
    let (frozen, approached) = (dominated & alone, menaced & !dominated);

    let (last_guards, bare_traps) = (last_guards(all), TRAPS & alone);
    let at_risk = menaced & last_guards | dominated & bare_traps.neighbors().neighbors();
    let framed = all & TRAPS & last_guards.neighbors();
    let safe = empty & !(TRAPS & (alone | (last_guards & top).neighbors()));
    let mut reach = top;
    for _ in 0..3 {
        reach |= reach.neighbors() & safe;
    }
    let blockers = them.rabbits | them.rabbits.shift(East) | them.rabbits.shift(West);

    #[rustfmt::skip]
    let sets: [Bitboard; PLANES] = [
        top, second, classes[2], classes[3], classes[4], classes[5], rabbits,
        // With their squares, these tell hostages and pieces that are about to be dragged.
        dominated & second, dominated & middle, dominated & weak, dominated & rabbits,
        frozen & strong, frozen & weak, frozen & rabbits,
        approached & strong, approached & weak,
        alone & (strong | weak), alone & rabbits,
        at_risk & strong, at_risk & weak, at_risk & rabbits,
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
        // An elephant with little room is being blockaded.
        reach.len().min(20) as u8,
        // Whether this side waits with a threat to goal.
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
