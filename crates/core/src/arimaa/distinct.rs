//! Keeps one path to each board.
//!
//! A path is looked up by the Zobrist hash of what it changes. A match is always confirmed on the
//! changes themselves, so no turn is ever lost to a collision.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::step::{Mailbox, Path, Played};
use super::{Bitboard, Capture, Piece, Square, trap};
use crate::Direction;
use crate::hash::salt;
use crate::table::table;

/// A slot holds a path's index plus one in these low bits, and part of its hash above them. A board
/// has at most 64 single steps and 192 pushes and pulls, which make under 2^25 paths of four steps.
const INDEX_BITS: u32 = 25;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

/// A path whose slot is taken costs mispredicted branches, so the table is kept sparse.
const SLOTS_PER_PATH: usize = 4;
/// Paths are taken in runs, with a bit of a word for each.
const RUN: usize = 64;

/// The most single steps on a board: four for each of a side's sixteen pieces.
const MOST_STEPS: usize = 64;

/// Paths with their hashes. Its memory can be used again.
#[derive(Default)]
pub(super) struct Distinct {
    /// Only the first `len` of each count. The rest is room, so that adding needs few checks.
    paths: Vec<Path>,
    hashes: Vec<u32>,
    len: usize,
    /// An open-addressed table of indices into the paths. Its length is a power of two, and over twice
    /// their number. Zero is a free slot.
    slots: Vec<u32>,
    /// For each run, the paths that are duplicates.
    duplicates: Vec<u64>,
}

impl Distinct {
    /// Leaves only the empty path, so that any way back to the start counts as a duplicate.
    pub(super) fn reset(&mut self) {
        self.len = 0;
        self.reserve(1);
        (self.paths[0], self.hashes[0], self.len) = (Path::EMPTY, 0, 1);
    }

    #[inline(always)]
    pub(super) fn paths(&self) -> &[Path] {
        &self.paths[..self.len]
    }

    #[inline(always)]
    pub(super) fn reserve(&mut self, more: usize) {
        if self.paths.len() < self.len + more {
            self.grow(more);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        let room = self.len + more.max(self.len / 8);
        self.paths.resize(room, Path::EMPTY);
        self.hashes.resize(room, 0);
    }

    /// Adds the path at `parent`, which has `taken` steps, followed by these.
    #[inline(always)]
    pub(super) fn push<const N: usize>(&mut self, parent: usize, taken: usize, steps: [Played; N]) {
        self.reserve(1);
        let (mut path, mut hash) = (self.paths[parent], self.hashes[parent]);
        for (index, played) in steps.into_iter().enumerate() {
            (path, hash) = (path.with_step_at(taken + index, played), hash ^ hash_of(played));
        }
        (self.paths[self.len], self.hashes[self.len]) = (path, hash);
        self.len += 1;
    }

    /// Adds the path at `parent`, which has `taken` steps, with each of some steps that capture nothing.
    /// `origins` has their squares for each direction.
    #[inline(always)]
    pub(super) fn extend(
        &mut self,
        parent: usize,
        taken: usize,
        start: &Mailbox,
        origins: [Bitboard; 4],
    ) {
        self.reserve(MOST_STEPS);
        let (path, hash) = (self.paths[parent], self.hashes[parent]);
        let mut pieces = *start;
        pieces.follow(path, taken);
        if let Some(paths) = self.paths[self.len..].first_chunk_mut::<MOST_STEPS>()
            && let Some(hashes) = self.hashes[self.len..].first_chunk_mut::<MOST_STEPS>()
        {
            let mut count = 0;
            for (direction, origins) in Direction::ALL.into_iter().zip(origins) {
                for from in origins {
                    let played = Played::new(pieces.step(from, direction), None);
                    paths[count % MOST_STEPS] = path.with_step_at(taken, played);
                    hashes[count % MOST_STEPS] = hash ^ STEPS[played.code() % STEPS.len()];
                    count += 1;
                }
            }
            self.len += count.min(MOST_STEPS);
        }
    }

    /// Removes the paths that leave the same board as an earlier one. Returns where the path at `mark`
    /// now belongs. Unless more are `to_come`, the hashes are left out of order.
    #[inline(always)]
    pub(super) fn retain(&mut self, mark: usize, to_come: bool) -> usize {
        let (paths, hashes) = (&mut self.paths[..self.len], &mut self.hashes[..self.len]);
        self.slots.clear();
        self.slots.resize((SLOTS_PER_PATH * paths.len()).next_power_of_two(), 0);
        self.duplicates.clear();
        for (run, start) in hashes.chunks(RUN).zip((0..).step_by(RUN)) {
            self.duplicates.push(place_run(&mut self.slots, paths, start, run));
        }
        self.len = close_gaps(paths, &self.duplicates);
        if to_come {
            close_gaps(hashes, &self.duplicates);
        }
        let before = |(gaps, start): (&u64, usize)| {
            (gaps & !u64::MAX.unbounded_shl((mark - start) as u32)).count_ones() as usize
        };
        mark - self.duplicates.iter().zip((0..mark).step_by(RUN)).map(before).sum::<usize>()
    }
}

/// Moves the items that have no bit among the gaps to the front, and counts them.
#[inline(always)]
fn close_gaps<T: Copy>(items: &mut [T], gaps: &[u64]) -> usize {
    let mut kept = 0;
    for (&gaps, start) in gaps.iter().zip((0..).step_by(RUN)) {
        let mut count = 0;
        if let Some(&run) = items[start..].first_chunk::<RUN>()
            && let Some(window) = items[kept..].first_chunk_mut::<RUN>()
        {
            for (at, item) in run.into_iter().enumerate() {
                window[count] = item;
                count += (!gaps >> at & 1) as usize;
            }
        } else {
            for at in start..items.len() {
                items[kept + count] = items[at];
                count += (!gaps >> (at - start) & 1) as usize;
            }
        }
        kept += count;
    }
    kept
}

/// Puts the paths of a run in the table, and gives those that are duplicates. Most find their slot
/// free. No branch asks whether one does, so that the loads can overlap.
#[inline(always)]
fn place_run(slots: &mut [u32], paths: &[Path], start: usize, hashes: &[u32]) -> u64 {
    let (run, mask) = (&paths[start..][..hashes.len()], slots.len() - 1);
    let entry = |at: usize| hashes[at] & !INDEX_MASK | (start + at + 1) as u32;

    let mut unplaced = 0;
    for at in 0..run.len() {
        let slot = &mut slots[hashes[at] as usize & mask];
        unplaced |= u64::from(*slot != 0) << at;
        *slot = select_unpredictable(*slot == 0, entry(at), *slot);
    }
    let mut duplicates = 0;
    'paths: for at in Bitboard(unplaced).into_iter().map(Square::index) {
        let (tag, mut place) = (hashes[at] & !INDEX_MASK, hashes[at] as usize & mask);
        while slots[place] != 0 {
            let number = slots[place] ^ tag;
            if number <= INDEX_MASK && same_result(paths[number as usize - 1], run[at]) {
                duplicates |= 1 << at;
                continue 'paths;
            }
            place = (place + 1) & mask;
        }
        slots[place] = entry(at);
    }
    duplicates
}

const fn zobrist(piece: Piece, square: Square) -> u32 {
    salt(64 * (8 * piece.side as usize + piece.role as usize) + square.index()) as u32
}

// The tables below are indexed by parts of a step's code, whose bits are, from the lowest: square
// (6), direction (2), role (3), side (1) and lost role (3).

static STEPS: [u32; 1 << 12] = table!(1 << 12, 0, |code| match Path::decode(code) {
    Some(played) => {
        let step = played.step();
        zobrist(step.piece(), step.from()) ^ zobrist(step.piece(), step.to())
    }
    None => 0,
});

#[inline(always)]
fn hash_of(played: Played) -> u32 {
    static LOSSES: [[u32; 64]; 16] = table!(16, [0; 64], |lost| table!(64, 0, |from| {
        match capture(lost << 11 | from) {
            Some(capture) => zobrist(capture.piece, capture.square),
            None => 0,
        }
    }));

    let code = played.code();
    STEPS[code % STEPS.len()] ^ LOSSES[code >> 11 & 15][code % 64]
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
