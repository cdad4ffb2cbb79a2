//! Keeps one path to each board.
//!
//! A path is looked up by the Zobrist hash of what it changes. A match is always confirmed on the
//! changes themselves, so no turn is ever lost to a collision.

use alloc::vec::Vec;

use super::step::Path;
use super::{Capture, Piece, Square, trap};
use crate::hash::salt;
use crate::table::table;

/// A slot holds a path's index plus one in these low bits, and part of its hash above them. A board
/// has at most 64 single steps and 192 pushes and pulls, which make under 2^25 paths of four steps.
const INDEX_BITS: u32 = 25;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

/// A full slot that is not the one sought costs a mispredicted branch, so the table is kept sparse.
const SLOTS_PER_PATH: usize = 4;

/// An open-addressed table of indices into a list of paths. Its memory can be used again.
#[derive(Default)]
pub(super) struct Distinct {
    /// Its length is a power of two, and over twice the number of paths. Zero is a free slot.
    slots: Vec<u32>,
}

impl Distinct {
    pub(super) fn clear(&mut self) {
        self.slots.clear();
    }

    /// Removes those of `paths[known..]` that leave the same board as an earlier path. The first
    /// `known` have been through this before.
    #[inline(always)]
    pub(super) fn retain_new(&mut self, paths: &mut Vec<Path>, mut known: usize) {
        if 2 * paths.len() >= self.slots.len() {
            self.slots.clear();
            self.slots.resize((SLOTS_PER_PATH * paths.len()).next_power_of_two(), 0);
            known = 0;
        }
        let (slots, list) = (&mut self.slots[..], &mut paths[..]);
        let mask = slots.len() - 1;
        let mut kept = known;
        'paths: for index in known..list.len() {
            let path = list[index];
            let hash = hash(path);
            let tag = hash & !INDEX_MASK;
            let mut place = hash as usize & mask;
            while slots[place] != 0 {
                let number = slots[place] ^ tag;
                if number <= INDEX_MASK && same_result(list[number as usize - 1], path) {
                    continue 'paths;
                }
                place = (place + 1) & mask;
            }
            list[kept] = path;
            kept += 1;
            slots[place] = tag | kept as u32;
        }
        paths.truncate(kept);
    }
}

const fn zobrist(piece: Piece, square: Square) -> u32 {
    salt(64 * (8 * piece.side as usize + piece.role as usize) + square.index()) as u32
}

// The tables below are indexed by parts of a step's code, whose bits are, from the lowest: square
// (6), direction (2), role (3), side (1) and lost role (3).

#[inline(always)]
fn hash(path: Path) -> u32 {
    static STEPS: [u32; 1 << 12] = table!(1 << 12, 0, |code| match Path::decode(code) {
        Some(played) => {
            let step = played.step();
            zobrist(step.piece(), step.from()) ^ zobrist(step.piece(), step.to())
        }
        None => 0,
    });
    static LOSSES: [[u32; 64]; 16] = table!(16, [0; 64], |lost| table!(64, 0, |from| {
        match capture(lost << 11 | from) {
            Some(capture) => zobrist(capture.piece, capture.square),
            None => 0,
        }
    }));

    let mut hash = 0;
    for code in path.codes() {
        hash ^= STEPS[code % (1 << 12)] ^ LOSSES[code >> 11 & 15][code % 64];
    }
    hash
}

/// Whether two paths from one board leave the same one. Each step and each capture flips its
/// squares in the four planes that spell its piece, and the flips of the two paths must cancel.
#[inline(always)]
fn same_result(one: Path, other: Path) -> bool {
    static SQUARES: [u64; 256] = table!(256, 0, |code| match Path::decode(code) {
        Some(played) => played.step().squares(),
        None => 0,
    });
    static MOVED: [[u64; 4]; 16] = table!(16, [0; 4], |piece| planes(piece));
    static TRAP: [u64; 64] = table!(64, 0, |from| match trap::beside(Square::ALL[from]) {
        Some(trap) => trap.bitboard().0,
        None => 0,
    });
    static LOST: [[u64; 4]; 16] = table!(16, [0; 4], |lost| match lost >> 1 {
        0 => [0; 4],
        role => planes((lost & 1) << 3 | (role - 1)),
    });

    let mut flips = [0; 4];
    let mut flip = |squares: u64, planes: &[u64; 4]| {
        for (flipped, plane) in flips.iter_mut().zip(planes) {
            *flipped ^= squares & plane;
        }
    };
    for path in [one, other] {
        for code in path.codes() {
            flip(SQUARES[code % 256], &MOVED[code >> 8 & 15]);
        }
    }
    if one.captures_any() {
        for path in [one, other] {
            for code in path.codes() {
                flip(TRAP[code % 64], &LOST[code >> 11 & 15]);
            }
        }
    }
    flips[0] | flips[1] | flips[2] | flips[3] == 0 && one.captures_any() == other.captures_any()
}

const fn capture(code: usize) -> Option<Capture> {
    match Path::decode(code) {
        Some(played) => played.capture(),
        None => None,
    }
}

/// A piece's side and role bits plus one, so that no piece is all zeros, each widened to a plane.
const fn planes(piece: usize) -> [u64; 4] {
    table!(4, 0, |bit| ((piece as u64 + 1) >> bit & 1).wrapping_neg())
}
