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

/// A hash that is never stored: the products of pairs of words, with their halves folded together.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(crate) fn quick(words: [u64; 6]) -> u64 {
    let product =
        |at: usize| u128::from(words[at] ^ salt(at)) * u128::from(words[at + 1] ^ salt(at + 1));
    let all = product(0) ^ product(2) ^ product(4);
    let folded = (all >> 64) as u64 ^ all as u64;
    folded ^ folded >> 32
}
