//! The transposition table, which all threads share.
//!
//! An entry is one word, so it can be read and written without a lock and is never torn. It holds
//! only part of its key, so the move in it must be checked before it is played.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{pages, score};

/// The entries that a key may use. They share a cache line.
const BUCKET: usize = 4;
/// A search takes a bucket for this many of its nodes, but a megabyte at least.
const NODES_PER_BUCKET: u64 = 2;
const FEWEST_BUCKETS: usize = (1 << 20) / (BUCKET * size_of::<u64>());

// The fields of an entry, as ranges of bits.
const SCORE: Range<u32> = 0..16;
const CHOICE: Range<u32> = 16..28;
const DEPTH: Range<u32> = 28..35;
const BOUND: Range<u32> = 35..37;
const AGE: Range<u32> = 37..40;
const CHECK: Range<u32> = 40..64;

/// In choosing what to overwrite, each search since an entry was written costs it this much depth.
const DEPTH_PER_AGE: i32 = 4;
/// A bound does not replace an entry of its own position that is more than this much deeper.
const DEPTH_TO_KEEP: i32 = 3;

/// What a score says about the true one. No variant is zero, which marks an empty entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    #[inline]
    pub(crate) const fn of(score: i32, alpha: i32, beta: i32) -> Self {
        if score >= beta {
            Self::Lower
        } else if score > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The best choice in twelve bits of the game's own code, or 0 for none.
    pub(crate) choice: u16,
    pub(crate) score: i32,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
}

impl Entry {
    /// Whether the score tells on which side of `threshold` the true one lies.
    #[inline]
    pub(crate) const fn settles(&self, threshold: i32) -> bool {
        let needed = if self.score >= threshold { Bound::Lower } else { Bound::Upper };
        self.bound as u8 & needed as u8 != 0
    }
}

pub(crate) struct Table {
    words: Box<[AtomicU64]>,
    /// The index of the first word that starts a bucket's alignment.
    first: usize,
    /// How many buckets are in use. The rest have not been written since the table was cleared.
    buckets: usize,
    age: u64,
}

impl Table {
    /// The system supplies the memory as it is first touched, so this is quick at any size.
    pub(crate) fn new(megabytes: usize) -> Option<Self> {
        let buckets = (megabytes.checked_mul(1 << 20)? / (BUCKET * size_of::<u64>())).max(1);
        let words = bytemuck::try_zeroed_slice_box((buckets + 1) * BUCKET).ok()?;
        Some(Self::on(words))
    }

    /// A table of one bucket.
    pub(crate) fn tiny() -> Self {
        Self::on(Box::new([const { AtomicU64::new(0) }; 2 * BUCKET]))
    }

    fn on(words: Box<[AtomicU64]>) -> Self {
        pages::prefer_large(&words);
        let first = words.as_ptr().align_offset(BUCKET * size_of::<u64>()).min(BUCKET);
        Self { first, buckets: 0, words, age: 0 }
    }

    pub(crate) fn clear(&mut self) {
        let used = &mut self.words[self.first..][..self.buckets * BUCKET];
        used.iter_mut().for_each(|word| *word.get_mut() = 0);
        (self.buckets, self.age) = (0, 0);
    }

    /// Makes room for a search of about this many nodes. A short one keeps to a small part of the
    /// table: that stays in the cache, and the system's time to supply it stays a small share of the
    /// search's. Taking more moves every key's bucket, so it is done seldom and by large steps.
    pub(crate) fn start_search(&mut self, nodes: u64) {
        let needed = usize::try_from(nodes / NODES_PER_BUCKET).unwrap_or(usize::MAX);
        if needed / 2 >= self.buckets {
            self.buckets = needed.max(FEWEST_BUCKETS).min(self.words.len() / BUCKET - 1);
        }
        self.age = (self.age + 1) & mask(AGE);
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        let word = &self.bucket(key)[0];
        if cfg!(target_family = "wasm") {
            // WebAssembly has no prefetch, but a processor runs on past a load that nothing needs.
            std::hint::black_box(word.load(Relaxed));
        } else {
            trapline_core::prefetch(word);
        }
    }

    /// The entry of a position that is `ply` moves from the root.
    #[inline]
    pub(crate) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut words = self.bucket(key).iter().map(|word| word.load(Relaxed));
        let word = words.find(|&word| matches(word, key))?;
        Some(Entry {
            choice: field(word, CHOICE) as u16,
            score: score::nearer(i32::from(field(word, SCORE) as i16), -(ply as i32)),
            depth: field(word, DEPTH) as i32,
            bound: [Bound::Exact, Bound::Upper, Bound::Lower, Bound::Exact]
                [field(word, BOUND) as usize],
        })
    }

    #[inline]
    pub(crate) fn put(&self, key: u64, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut place, mut least) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let word = slot.load(Relaxed);
            let age = (self.age.wrapping_sub(field(word, AGE)) & mask(AGE)) as i32;
            let worth = field(word, DEPTH) as i32 - DEPTH_PER_AGE * age;
            if matches(word, key) {
                if entry.bound != Bound::Exact && worth > entry.depth + DEPTH_TO_KEEP {
                    return;
                } else if entry.choice == 0 {
                    entry.choice = field(word, CHOICE) as u16;
                }
                place = slot;
                break;
            } else if word == 0 {
                place = slot;
                break;
            } else if worth < least {
                (place, least) = (slot, worth);
            }
        }
        let word = placed(score::nearer(entry.score, ply as i32) as u64, SCORE)
            | placed(entry.choice.into(), CHOICE)
            | placed(entry.depth.clamp(0, mask(DEPTH) as i32) as u64, DEPTH)
            | placed(entry.bound as u64, BOUND)
            | placed(self.age, AGE)
            | placed(key, CHECK);
        place.store(word, Relaxed);
    }

    /// The key's high bits choose the bucket, and its low bits are the check.
    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64] {
        let buckets = self.buckets as u64;
        let index = if usize::BITS <= 32 {
            // The same product by halves, since a wide one is a call there.
            (((key >> 32) * buckets + ((u64::from(key as u32) * buckets) >> 32)) >> 32) as usize
        } else {
            ((u128::from(key) * u128::from(buckets)) >> 64) as usize
        };
        &self.words[self.first + index * BUCKET..][..BUCKET]
    }
}

#[inline]
const fn matches(word: u64, key: u64) -> bool {
    field(word, CHECK) == key & mask(CHECK) && word != 0
}

#[inline]
const fn mask(bits: Range<u32>) -> u64 {
    (1 << (bits.end - bits.start)) - 1
}

#[inline]
const fn field(word: u64, bits: Range<u32>) -> u64 {
    word >> bits.start & mask(bits)
}

#[inline]
const fn placed(value: u64, bits: Range<u32>) -> u64 {
    let start = bits.start;
    (value & mask(bits)) << start
}

#[cfg(test)]
mod tests {
    use super::{Bound, Entry, Table, score};

    const fn entry(score: i32, depth: i32) -> Entry {
        Entry { choice: 0xabc, score, depth, bound: Bound::Lower }
    }

    #[test]
    fn a_forced_result_keeps_its_distance_from_the_position() {
        let mut table = Table::tiny();
        table.start_search(1);
        table.put(7, 3, entry(score::loss_at(9), 5));
        assert_eq!(table.get(7, 5), Some(entry(score::loss_at(11), 5)));
        assert_eq!((table.get(8, 5), table.get(0, 5)), (None, None));
    }

    #[test]
    fn short_searches_keep_to_a_part_that_grows_and_is_cleared_whole() {
        let mut table = Table::new(8).unwrap();
        let used = [10, 100_000, 200_000, 10, u64::MAX].map(|nodes| {
            table.start_search(nodes);
            table.put(u64::MAX, 0, entry(1, 1));
            table.buckets
        });
        assert_eq!(used, [32_768, 32_768, 100_000, 100_000, 262_144]);
        table.clear();
        assert!(table.words.iter_mut().all(|word| *word.get_mut() == 0));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let mut table = Table::tiny();
        table.start_search(1);
        for (key, depth) in [(1, 9), (2, 1), (3, 8), (4, 7), (5, 2)] {
            table.put(key, 0, entry(-40, depth));
        }
        let kept = [1, 2, 3, 4, 5].map(|key| table.get(key, 0).is_some());
        assert_eq!(kept, [true, false, true, true, true]);
    }
}
