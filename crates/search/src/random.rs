//! SplitMix64. It is written out because a seed must give the same choices on every machine,
//! whatever versions of other crates a program has.

#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

impl Random {
    pub(crate) fn new(seeds: &[u64]) -> Self {
        Self(seeds.iter().fold(0, |state, seed| Self(state ^ seed).word()))
    }

    pub(crate) const fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }

    pub(crate) const fn below(&mut self, bound: usize) -> usize {
        ((self.word() as u128 * bound as u128) >> 64) as usize
    }

    /// A number above 0, up to 1.
    pub(crate) const fn fraction(&mut self) -> f64 {
        ((self.word() >> 11) + 1) as f64 / (1_u64 << 53) as f64
    }
}

/// A word to mix into a key, which is 0 for 0 and scattered for other small numbers.
#[inline]
pub(crate) const fn salt(number: u64) -> u64 {
    number.wrapping_mul(GOLDEN_RATIO)
}

/// A word to mix into a key, by a set of other keys.
pub(crate) fn salt_of_keys(keys: &[u64]) -> u64 {
    keys.iter().fold(0, |salt, &key| salt ^ Random(key).word())
}

/// A word to mix into a key, by a value's text. `Hash` would differ between machines.
pub(crate) fn salt_of_text(value: impl ToString) -> u64 {
    value.to_string().bytes().fold(0, |state, byte| Random(state ^ u64::from(byte)).word())
}
