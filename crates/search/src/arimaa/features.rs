//! The network's inputs, and how they change from one board to another.
//!
//! Each side is described in its own frame, with its home at the bottom. A *plane* is a set of its
//! pieces, and each square of it is an input. A *code* is a number under 64, and each value is one.

use arrayvec::ArrayVec;
use trapline_core::arimaa::{Bitboard, Position, Square};

use super::description::{self, Description};
use super::goals;
use crate::network::Input;

#[allow(unreachable_pub, reason = "the `training` feature exports these")]
pub(crate) mod layout {
    /// The planes of a side. Input `(2 * plane + is_enemy) * 64 + square` is on for each member.
    pub const PLANES: usize = 32;
    /// The first planes hold each piece once: the classes, then the rabbits.
    pub const PIECE_PLANES: usize = 7;
    /// The codes of a side, whose inputs follow those of the planes in the same way.
    pub const CODES: usize = 8;
    /// The first codes come in pairs, for the left and the right home trap.
    #[cfg(feature = "training")]
    pub const TRAP_CODES: usize = 4;
    /// The number of inputs.
    pub const INPUTS: usize = 2 * (PLANES + CODES) * 64;
    /// There is an output for each quarter of the 32 pieces.
    pub const OUTPUTS: usize = 4;
}

use layout::{CODES, OUTPUTS, PLANES};

/// No piece is in more than twelve planes.
pub(crate) type Inputs = ArrayVec<Input, { 32 * 12 + 2 * CODES }>;

#[derive(Clone, Debug)]
pub(crate) struct Features([Description; 2]);

#[inline(always)]
pub(crate) fn output(position: &Position) -> usize {
    position.board().occupied().len().saturating_sub(1) / 8 % OUTPUTS
}

impl Features {
    #[inline(always)]
    pub(crate) fn of(position: &Position) -> Self {
        let mut features = Self(description::of_both_sides(position.board()));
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
