//! A set of choices held as one word for each direction, with a bit for each square that a piece
//! may leave that way. Jungle moves, Arimaa steps and actions are all lists in this form: nothing
//! is written out, and no buffer can be too small.

use core::hint::select_unpredictable;

use crate::cpu::{Cpu, seldom};

const BYTE_ONES: u64 = 0x0101_0101_0101_0101;
const BYTE_TOPS: u64 = BYTE_ONES << 7;

/// `NTH_BIT[byte][n]` is the place of the `n`th set bit of `byte`.
static NTH_BIT: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut n) = (byte as u8, 0);
        while rest != 0 {
            table[byte][n] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            n += 1;
        }
        byte += 1;
    }
    table
};

/// Choices as (word, bit) pairs, in four or five words. Iterating removes them, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origins<const N: usize = 4>(pub(crate) [u64; N]);

impl<const N: usize> Origins<N> {
    pub(crate) const NONE: Self = Self([0; N]);

    #[inline]
    pub(crate) fn total(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn union(&self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    #[inline]
    pub(crate) fn has(&self, word: usize, bit: usize) -> bool {
        self.0.get(word).is_some_and(|word| word >> bit & 1 != 0)
    }

    /// How many choices there are up to the end of each word.
    #[inline(always)]
    pub(crate) fn running_totals(&self) -> [usize; N] {
        let mut totals = [0; N];
        let mut total = 0;
        for (bits, so_far) in self.0.iter().zip(&mut totals) {
            total += bits.count_ones() as usize;
            *so_far = total;
        }
        totals
    }

    /// The `index`th choice, given the running totals. A random index defeats branch prediction,
    /// so only a fifth word, which is seldom chosen, has a branch.
    #[inline(always)]
    pub(crate) fn get(&self, cpu: Cpu, totals: &[usize; N], index: usize) -> Option<(usize, u32)> {
        if index >= totals[N - 1] {
            return None;
        }
        // One number serves for a word and for the choices before it, which saves a selection.
        let of = |word: usize| (self.0[word], totals[word - 1].wrapping_sub(64 * word));
        let either = |last: usize, [low, high]: [(u64, usize); 2]| {
            let is_past = totals[last] <= index;
            (
                select_unpredictable(is_past, high.0, low.0),
                select_unpredictable(is_past, high.1, low.1),
            )
        };
        let (bits, before) = if N > 4 && totals[3] <= index {
            seldom();
            of(N - 1)
        } else {
            either(1, [either(0, [(self.0[0], 0), of(1)]), either(2, [of(2), of(3)])])
        };
        let place = index.wrapping_sub(before);
        let bit =
            cpu.nth_bit(bits, place as u32).unwrap_or_else(|| nth_bit(bits, place as u64 % 64));
        Some((place / 64, bit))
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(usize, u32)> {
        let (word, bits) = self.0.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let bit = bits.trailing_zeros();
        *bits &= *bits - 1;
        Some((word, bit))
    }
}

/// The place of the `n`th set bit, which must exist.
#[inline]
fn nth_bit(bits: u64, n: u64) -> u32 {
    let pairs = bits - (bits >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let bytes = (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
    let running_totals = bytes.wrapping_mul(BYTE_ONES);
    let not_passed = !(((n * BYTE_ONES) | BYTE_TOPS) - running_totals) & BYTE_TOPS;
    let shift = not_passed.trailing_zeros() & 56;
    let within = n - (running_totals << 8 >> shift & 0xff);
    shift + u32::from(NTH_BIT[(bits >> shift & 0xff) as usize][within as usize & 7])
}

/// Gives a struct with an `origins` field and an `item(word, bit)` method the interface of a list.
/// One that keeps its instruction set and its running totals says where they are.
macro_rules! list_of_origins {
    ($list:ident, $iter:ident, $item:ty) => {
        list_of_origins!($list, $iter, $item, |list| (
            $crate::cpu::Cpu::PORTABLE,
            list.origins.running_totals()
        ));

        /// For bindings, where the compiler cannot share the counting between `len` and `get`.
        #[doc(hidden)]
        impl $list {
            /// How many there are up to the end of each direction.
            #[inline]
            pub fn totals(&self) -> [usize; 4] {
                self.origins.running_totals()
            }

            #[inline]
            pub fn get_by_totals(&self, totals: &[usize; 4], index: usize) -> Option<$item> {
                let found = self.origins.get($crate::cpu::Cpu::detect(), totals, index);
                found.map(|(word, bit)| self.item(word, bit))
            }
        }
    };
    ($list:ident, $iter:ident, $item:ty, |$this:ident| ($cpu:expr, $totals:expr)) => {
        impl $list {
            /// How many there are.
            #[inline]
            pub fn len(&self) -> usize {
                let $this = self;
                let [.., total] = $totals;
                total
            }

            /// Whether there are none.
            #[inline]
            pub fn is_empty(&self) -> bool {
                self.origins.union() == 0
            }

            /// The one at `index`, in constant time.
            #[inline]
            pub fn get(&self, index: usize) -> Option<$item> {
                let $this = self;
                self.origins.get($cpu, &$totals, index).map(|(word, bit)| self.item(word, bit))
            }

            /// All of them, in the order of [`get`](Self::get).
            #[inline]
            pub fn iter(&self) -> $iter {
                $iter(*self)
            }
        }

        #[doc = concat!("The iterator of [`", stringify!($list), "`].")]
        #[derive(Clone, Debug)]
        pub struct $iter($list);

        impl Iterator for $iter {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.0.origins.pop().map(|(word, bit)| self.0.item(word, bit))
            }

            #[inline]
            fn fold<B, F: FnMut(B, $item) -> B>(self, mut folded: B, mut add: F) -> B {
                for (word, mut bits) in self.0.origins.0.into_iter().enumerate() {
                    while bits != 0 {
                        folded = add(folded, self.0.item(word, bits.trailing_zeros()));
                        bits &= bits - 1;
                    }
                }
                folded
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.origins.total(), Some(self.0.origins.total()))
            }
        }

        impl ExactSizeIterator for $iter {}
        impl core::iter::FusedIterator for $iter {}

        impl IntoIterator for $list {
            type Item = $item;
            type IntoIter = $iter;

            #[inline]
            fn into_iter(self) -> $iter {
                self.iter()
            }
        }

        impl IntoIterator for &$list {
            type Item = $item;
            type IntoIter = $iter;

            #[inline]
            fn into_iter(self) -> $iter {
                self.iter()
            }
        }

        impl core::fmt::Debug for $list {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_list().entries(self).finish()
            }
        }
    };
}

pub(crate) use list_of_origins;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Cpu, Origins};

    fn word() -> impl Strategy<Value = u64> {
        prop_oneof![
            Just(0),
            Just(u64::MAX),
            any::<u64>(),
            any::<[u64; 3]>().prop_map(|[a, b, c]| a & b & c)
        ]
    }

    proptest! {
        #[test]
        fn indexing_agrees_with_iterating(words in [word(), word(), word(), word()]) {
            let all = Origins(words);
            for cpu in [Cpu::PORTABLE, Cpu::detect()] {
                let mut rest = all;
                for index in 0..=all.total() {
                    prop_assert_eq!(all.get(cpu, &all.running_totals(), index), rest.pop());
                }
                prop_assert_eq!(all.get(cpu, &all.running_totals(), usize::MAX), None);
            }
        }
    }
}
