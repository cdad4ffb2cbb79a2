//! A game's history, in which counting a position's occurrences takes constant time.

use alloc::vec::Vec;

/// Room for most games, so that they never move in memory.
const FIRST_CAPACITY: usize = 128;

/// Most lookups find an empty chain at this load, which keeps their branch predictable.
const BUCKETS_PER_ENTRY: usize = 8;

/// What the history needs to know of a position.
pub(crate) trait Repeatable: Copy {
    /// Whether the rules ever ask how often this game's positions occurred.
    fn counts_repetitions(&self) -> bool;
    fn repetition_key(&self) -> u64;
    /// Whether board and side to move are the same. This, not the key, decides.
    fn repeats(&self, other: &Self) -> bool;
}

/// One position's place in a chained hash table. Entries come and go like a stack, so the newest
/// is always the head of its chain. The rules end or forbid a fourth occurrence, so chains stay
/// short however long the game is.
#[derive(Clone, Copy, Debug)]
struct Entry {
    key: u64,
    /// The next entry in the chain, counted from 1, or 0 at its end.
    older: u32,
    occurrence: u8,
    /// Whether any position has come twice since the last capture.
    repeats_since_capture: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Line<P, M> {
    /// The start, then the position after each move. Never empty.
    positions: Vec<P>,
    moves: Vec<M>,
    /// One for each position, or none where the rules ignore repetition.
    entries: Vec<Entry>,
    /// The newest entry of each chain, counted from 1. Its length is a power of two.
    buckets: Vec<u32>,
}

impl<P: Repeatable, M: Copy> Line<P, M> {
    pub(crate) fn new(start: P) -> Self {
        let mut line = Self {
            positions: Vec::with_capacity(FIRST_CAPACITY),
            moves: Vec::with_capacity(FIRST_CAPACITY),
            entries: Vec::with_capacity(if start.counts_repetitions() {
                FIRST_CAPACITY
            } else {
                0
            }),
            buckets: Vec::new(),
        };
        line.record(start, true);
        line
    }

    #[inline]
    pub(crate) fn positions(&self) -> &[P] {
        &self.positions
    }

    #[inline]
    pub(crate) fn moves(&self) -> &[M] {
        &self.moves
    }

    #[inline]
    pub(crate) fn current(&self) -> &P {
        &self.positions[self.moves.len()]
    }

    /// The last move, and the position that it was played in.
    pub(crate) fn last(&self) -> Option<(&P, M)> {
        self.moves.last().map(|&last| (&self.positions[self.moves.len() - 1], last))
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, played: M, result: P, captured: bool) {
        self.moves.push(played);
        self.record(result, captured);
    }

    pub(crate) fn pop(&mut self) -> Option<M> {
        let played = self.moves.pop()?;
        self.positions.pop();
        if let Some(entry) = self.entries.pop() {
            let bucket = self.bucket(entry.key);
            self.buckets[bucket] = entry.older;
        }
        Some(played)
    }

    /// How often the current position occurred before now.
    #[inline]
    pub(crate) fn earlier_occurrences(&self) -> usize {
        self.entries.last().map_or(0, |entry| usize::from(entry.occurrence) - 1)
    }

    /// While this is false, no move can bring a position about for the third time.
    #[inline]
    pub(crate) fn has_repeats(&self) -> bool {
        self.entries.last().is_some_and(|entry| entry.repeats_since_capture)
    }

    pub(crate) fn occurrences(&self, position: &P) -> usize {
        usize::from(self.find(position, position.repetition_key()))
    }

    #[inline]
    fn find(&self, position: &P, key: u64) -> u8 {
        let mut link = self.buckets.get(self.bucket(key)).copied().unwrap_or(0);
        while let Some(index) = (link as usize).checked_sub(1) {
            let entry = &self.entries[index];
            if entry.key == key && self.positions[index].repeats(position) {
                return entry.occurrence;
            }
            link = entry.older;
        }
        0
    }

    #[inline]
    fn bucket(&self, key: u64) -> usize {
        key as usize & self.buckets.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn record(&mut self, position: P, captured: bool) {
        if position.counts_repetitions() {
            if self.entries.len() * BUCKETS_PER_ENTRY >= self.buckets.len() {
                self.grow();
            }
            let key = position.repetition_key();
            let occurrence = self.find(&position, key).saturating_add(1);
            let repeats_since_capture = occurrence > 1 || (!captured && self.has_repeats());
            let bucket = self.bucket(key);
            let older =
                core::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32 + 1);
            self.entries.push(Entry { key, older, occurrence, repeats_since_capture });
        }
        self.positions.push(position);
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets =
            alloc::vec![0; (self.buckets.len() * 2).max(FIRST_CAPACITY * BUCKETS_PER_ENTRY)];
        for index in 0..self.entries.len() {
            let bucket = self.bucket(self.entries[index].key);
            self.entries[index].older =
                core::mem::replace(&mut self.buckets[bucket], index as u32 + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;

    use super::{Line, Repeatable};

    std::thread_local!(static COMPARISONS: Cell<usize> = const { Cell::new(0) });

    /// A position with the given key, whatever its number.
    #[derive(Clone, Copy)]
    struct Numbered(u64, u64);

    impl Repeatable for Numbered {
        fn counts_repetitions(&self) -> bool {
            true
        }

        fn repetition_key(&self) -> u64 {
            self.1
        }

        fn repeats(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }

    #[test]
    fn positions_that_share_a_key_are_counted_apart() {
        let mut line = Line::new(Numbered(0, 7));
        for number in [1, 0, 2] {
            line.push((), Numbered(number, 7), false);
        }
        assert_eq!([0, 1, 2, 3].map(|number| line.occurrences(&Numbered(number, 7))), [2, 1, 1, 0]);
    }

    #[test]
    fn a_lookup_is_as_short_after_100_000_moves_as_after_ten() {
        let position = |number| Numbered(number, crate::hash::mix(number));
        let mut line = Line::new(position(0));
        for number in 1..=100_000 {
            line.push((), position(number % 50_000), false);
        }
        assert_eq!(COMPARISONS.get(), 50_001, "only true repetitions are compared");

        let chain_length = |head: &u32| {
            let older =
                |link: &u32| link.checked_sub(1).map(|index| line.entries[index as usize].older);
            core::iter::successors(Some(*head), older).count() - 1
        };
        assert!(line.buckets.iter().map(chain_length).max() < Some(16));

        while line.pop().is_some() {}
        assert_eq!((line.occurrences(&position(0)), line.occurrences(&position(1))), (1, 0));
    }
}
