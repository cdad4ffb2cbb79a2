//! Packs a few rows of a table, so that any cell can be read from its block alone.
//!
//! Each cell is guessed from its neighbours. The block holds the length of each run of right
//! guesses, and then by how much the next is wrong, in Elias's gamma code from the lowest bit.

use std::hint::select_unpredictable;

use crate::code::{self, Code, MAX_PLIES};

pub(crate) const ROWS: usize = 7;

/// The widest row is a rat's.
pub(crate) const MAX_CELLS: usize = ROWS * 61;

/// A cell takes at most 21 bits.
pub(super) const MAX_BYTES: usize = MAX_CELLS * 3;

/// The cell above, or the one on the left if the row above did not change here.
#[inline(always)]
fn guess(cells: &[Code], index: usize, column: usize, width: usize) -> Code {
    match (index.checked_sub(width), column) {
        (None, 0) => 0,
        (None, _) => cells[index - 1],
        (Some(above), 0) => cells[above],
        (Some(above), _) => {
            select_unpredictable(cells[above] == cells[above - 1], cells[index - 1], cells[above])
        }
    }
}

/// A cell that is no position. It is stored as its guess.
pub(crate) const UNUSED: Code = Code::MIN;

/// Adds the block to `out`.
pub(super) fn pack(cells: &mut [Code], width: usize, out: &mut Vec<u8>) {
    // The wrong guesses are listed first, since a branch on each guess would often be mispredicted.
    let (mut wrong, mut count) = ([(0_u16, 0); MAX_CELLS], 0);
    for first in (0..cells.len()).step_by(width) {
        for (column, index) in (first..first + width).enumerate() {
            let guess = guess(cells, index, column, width);
            cells[index] = select_unpredictable(cells[index] == UNUSED, guess, cells[index]);
            wrong[count] = (index as u16, cells[index] - guess);
            count += usize::from(cells[index] != guess);
        }
    }
    let (mut bits, mut done) = (BitWriter { out, pending: 0, count: 0 }, 0);
    for &(index, error) in &wrong[..count] {
        // A move and its answer take two plies, so most errors are even, and none is 0.
        let (half, is_odd) = (i32::from(error) >> 1, error as u32 & 1);
        bits.gamma(u32::from(index) - done + 1);
        bits.put(is_odd, 1);
        bits.gamma((half << 1 ^ half >> 31) as u32 + is_odd);
        done = u32::from(index) + 1;
    }
    bits.gamma(cells.len() as u32 - done + 1);
    bits.out.extend(&bits.pending.to_le_bytes()[..bits.count.div_ceil(8) as usize]);
}

/// Fills `cells` with the start of the block, unless the bytes are no block.
pub(super) fn unpack(bytes: &[u8], width: usize, cells: &mut [Code]) -> Option<()> {
    let mut bits = BitReader { bytes, position: 0 };
    let (mut run, mut column) = (bits.gamma()? - 1, 0);
    for index in 0..cells.len() {
        cells[index] = guess(cells, index, column, width);
        column = if column + 1 == width { 0 } else { column + 1 };
        if run > 0 {
            run -= 1;
            continue;
        }
        let is_odd = bits.bit();
        let folded = bits.gamma()? - is_odd;
        let half = (folded >> 1) as i32 ^ -((folded & 1) as i32);
        let cell = Code::try_from(i32::from(cells[index]) + 2 * half + is_odd as i32).ok();
        cells[index] =
            cell.filter(|cell| (code::loss(MAX_PLIES)..=code::win(MAX_PLIES)).contains(cell))?;
        run = bits.gamma()? - 1;
    }
    Some(())
}

struct BitWriter<'a> {
    out: &'a mut Vec<u8>,
    pending: u64,
    count: u32,
}

impl BitWriter<'_> {
    fn put(&mut self, bits: u32, count: u32) {
        self.pending |= u64::from(bits) << self.count;
        self.count += count;
        if self.count >= 32 {
            self.out.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> 32, self.count - 32);
        }
    }

    /// A zero for each bit below the highest, a one, and those bits.
    fn gamma(&mut self, number: u32) {
        let low = number.ilog2();
        self.put(((number ^ 1 << low) << 1 | 1) << low, 2 * low + 1);
    }
}

struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl BitReader<'_> {
    /// The next 25 bits or more, with zeros past the end.
    #[inline(always)]
    fn peek(&self) -> u32 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(&four) => u32::from_le_bytes(four),
            None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)),
        };
        word >> (self.position % 8)
    }

    #[inline(always)]
    fn bit(&mut self) -> u32 {
        let bit = self.peek() & 1;
        self.position += 1;
        bit
    }

    #[inline(always)]
    fn gamma(&mut self) -> Option<u32> {
        let bits = self.peek();
        let low = Some(bits.trailing_zeros()).filter(|&low| low <= 12)?;
        self.position += 2 * low as usize + 1;
        Some(1 << low | (bits >> (low + 1)) & ((1 << low) - 1))
    }
}
