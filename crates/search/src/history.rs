//! How well quiet choices have done lately, by which they are ordered and reduced.

use crate::corrections::Corrections;

const SLOTS: usize = 1 << 16;
/// The codes of choices have this many bits, and the first slots are theirs alone.
const CODE_BITS: u32 = 12;
/// No slot goes further from zero than this.
pub(crate) const MAX_MERIT: i32 = 8192;

/// One thread's record. Pairs of choices are hashed, and now and then share a slot.
pub(crate) struct History {
    merits: Box<[i16; SLOTS]>,
    /// They are kept from one search to the next along with the merits.
    pub(crate) corrections: Corrections,
}

/// The slots for the choices at one node: alone, and after each of the last two choices.
#[derive(Clone, Copy)]
pub(crate) struct Circumstances([u16; 3]);

impl Circumstances {
    #[inline]
    pub(crate) const fn after(last: u16, before_last: u16) -> Self {
        const fn scattered(code: u16, odd: u32) -> u16 {
            let hash = ((code as u32 + 1).wrapping_mul(odd) >> 16) as u16;
            // A piece's four directions stay side by side.
            (if hash >> CODE_BITS == 0 { !hash } else { hash }) & !3
        }
        Self([0, scattered(last, 0x9e37_79b9), scattered(before_last, 0x85eb_ca6b)])
    }
}

impl History {
    pub(crate) fn new() -> Self {
        Self { merits: bytemuck::zeroed_box(), corrections: Corrections::new() }
    }

    /// The sum of the choice's slots.
    #[inline]
    pub(crate) fn merit(&self, at: Circumstances, code: u16) -> i32 {
        at.0.iter().map(|base| i32::from(self.merits[usize::from(base ^ code)])).sum()
    }

    /// The merits of a piece's four directions, which are the two lowest bits of a code.
    #[inline]
    pub(crate) fn merits(&self, at: Circumstances, code: u16) -> [i16; 4] {
        let [a, b, c] =
            at.0.map(|base| self.merits.as_chunks::<4>().0[usize::from(base ^ code) / 4]);
        std::array::from_fn(|way| a[way] + b[way] + c[way])
    }

    /// Moves each slot toward the limit on the side of `bonus`, the less the nearer it is.
    #[inline]
    pub(crate) fn reward(&mut self, at: Circumstances, code: u16, bonus: i32) {
        for base in at.0 {
            let slot = &mut self.merits[usize::from(base ^ code)];
            *slot += (bonus - i32::from(*slot) * bonus.abs() / MAX_MERIT) as i16;
        }
    }
}
