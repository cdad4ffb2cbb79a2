//! The hash behind every `key()`. Users store keys, so these numbers can never change.

/// The finaliser of SplitMix64: a bijection in which every input bit reaches every output bit.
#[inline]
pub(crate) const fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// The `index`th of an endless list of fixed random numbers.
#[inline]
pub(crate) const fn salt(index: usize) -> u64 {
    mix((index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// Zobrist hashing with a whole word for each feature. A board is so few words that this costs
/// about as much as an incremental update, and leaves no state to keep in step.
#[inline]
pub(crate) fn key<const N: usize>(words: [u64; N], second_player_to_move: bool) -> u64 {
    let mut key = if second_player_to_move { salt(N) } else { 0 };
    for (index, word) in words.into_iter().enumerate() {
        key ^= mix(word ^ salt(index));
    }
    key
}
