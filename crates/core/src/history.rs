//! A game's history, in which counting a position's occurrences takes constant time.

use alloc::vec::Vec;

use crate::prefetch;

/// Room for most games, so that they never move in memory.
const FIRST_CAPACITY: usize = 128;

/// A lookup compares the hashes of so many of the latest positions at once. Only older ones are in
/// the table, and only if they can still come again. So a game with many captures needs no table.
const RECENT: usize = 16;
const FIRST_SLOTS: usize = 256;

/// What the history needs to know of a position.
pub(crate) trait Repeatable: Copy {
    /// Whether the rules ever ask how often this game's positions occurred.
    fn counts_repetitions(&self) -> bool;
    fn repetition_key(&self) -> u64;
    /// Whether board and side to move are the same. This, not the key, decides.
    fn repeats(&self, other: &Self) -> bool;
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// How often the position had occurred before. The rules keep it under three.
    earlier: u8,
    /// Whether any position has come twice since the last capture.
    repeats_since_capture: bool,
    /// The moves since that capture, up to `RECENT`. With so many, this position has put the one that
    /// many moves before it in the table.
    quiet: u8,
}

/// A place in an open-addressed table. Positions come and go like a stack, so the one removed is
/// always the newest, and no other was ever placed beyond it because of it.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    hash: u32,
    /// Which position, counted from 1, or 0 in a free slot.
    number: u32,
}

#[derive(Debug)]
pub(crate) struct GameHistory<P, M> {
    /// The start, then the position after each move. Never empty.
    positions: Vec<P>,
    moves: Vec<M>,
    /// One for each position, or none where the rules ignore repetition.
    entries: Vec<Entry>,
    /// A copy of the last of them, which a batch of games would otherwise wait for.
    latest: Entry,
    /// The low half of each entry's key, after `RECENT` that belong to no position.
    hashes: Vec<u32>,
    /// Its length is 0, or a power of two that is over four times `filled`.
    slots: Vec<Slot>,
    filled: usize,
}

/// A copy has room to go on, as a new history has.
impl<P: Copy, M: Copy> Clone for GameHistory<P, M> {
    fn clone(&self) -> Self {
        fn with_room<T: Copy>(items: &Vec<T>) -> Vec<T> {
            let mut copy =
                Vec::with_capacity(items.capacity().min(FIRST_CAPACITY).max(items.len()));
            copy.extend_from_slice(items);
            copy
        }
        Self {
            positions: with_room(&self.positions),
            moves: with_room(&self.moves),
            entries: with_room(&self.entries),
            latest: self.latest,
            hashes: with_room(&self.hashes),
            slots: self.slots.clone(),
            filled: self.filled,
        }
    }
}

impl<P: Repeatable, M: Copy> GameHistory<P, M> {
    pub(crate) fn new(start: P) -> Self {
        let room = if start.counts_repetitions() { FIRST_CAPACITY } else { 0 };
        let mut history = Self {
            positions: Vec::with_capacity(FIRST_CAPACITY),
            moves: Vec::with_capacity(FIRST_CAPACITY),
            entries: Vec::with_capacity(room),
            latest: Entry::default(),
            hashes: Vec::with_capacity(room),
            slots: Vec::new(),
            filled: 0,
        };
        history.hashes.resize(room.min(RECENT), 0);
        history.record(start, true);
        history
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
    pub(crate) const fn current(&self) -> &P {
        &self.positions.as_slice()[self.moves.len()]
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

    /// Starts to load the current position, and the places of the next one and its move.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        let next = self.positions.as_ptr_range().end;
        prefetch(next.wrapping_sub(1));
        prefetch(next);
        prefetch(next.wrapping_add(1).wrapping_byte_sub(1));
        prefetch(self.moves.as_ptr_range().end);
        if !self.entries.is_empty() {
            prefetch(self.entries.as_ptr_range().end);
            prefetch(self.hashes.as_ptr_range().end.wrapping_sub(RECENT));
            prefetch(self.hashes.as_ptr_range().end);
        }
    }

    /// Whether a push allocates nothing.
    #[inline(always)]
    pub(crate) fn has_room(&self) -> bool {
        fn fits<T>(items: &Vec<T>) -> bool {
            items.len() < items.capacity()
        }
        let fits_table = usize::from(self.latest.quiet) + 1 < RECENT || self.is_table_sparse();
        let fits_entry = self.entries.is_empty() || fits(&self.entries) & fits(&self.hashes);
        fits(&self.positions) & fits(&self.moves) & fits_entry & fits_table
    }

    #[inline(always)]
    const fn is_table_sparse(&self) -> bool {
        4 * self.filled < self.slots.len()
    }

    pub(crate) fn pop(&mut self) -> Option<M> {
        let played = self.moves.pop()?;
        self.positions.pop();
        self.hashes.pop();
        if self.entries.pop().is_some_and(|entry| usize::from(entry.quiet) == RECENT) {
            let old = self.entries.len() - RECENT;
            let place = self.probe(self.hashes[RECENT + old], |index| index == old);
            (self.slots[place], self.filled) = (Slot::default(), self.filled - 1);
        }
        self.latest = self.entries.last().copied().unwrap_or_default();
        Some(played)
    }

    /// Takes back all but so many moves.
    #[inline]
    pub(crate) fn truncate(&mut self, moves: usize) {
        while self.moves.len() > moves {
            self.pop();
        }
    }

    /// How often the current position occurred before now.
    #[inline]
    pub(crate) fn earlier_occurrences(&self) -> usize {
        self.latest.earlier.into()
    }

    /// While this is false, no move can bring a position about for the third time.
    #[inline]
    pub(crate) fn has_repeats(&self) -> bool {
        self.latest.repeats_since_capture
    }

    /// How often a position has occurred that play could still lead to.
    pub(crate) fn occurrences(&self, position: &P) -> usize {
        self.count(position, position.repetition_key() as u32)
    }

    #[inline(always)]
    fn count(&self, position: &P, hash: u32) -> usize {
        let Some(recent) = self.hashes.last_chunk::<RECENT>() else { return 0 };
        let mut count = 0;
        if recent.iter().fold(false, |any, &other| any | (other == hash)) {
            let latest = recent.iter().rev().zip(self.positions.iter().rev());
            count = latest.filter(|&(&other, it)| other == hash && it.repeats(position)).count();
        }
        if usize::from(self.latest.quiet) == RECENT {
            self.probe(hash, |index| {
                count += usize::from(self.positions[index].repeats(position));
                false
            });
        }
        count
    }

    /// The first slot that is free, or has this hash and a position's index that `stop` accepts.
    #[inline(always)]
    fn probe(&self, hash: u32, mut stop: impl FnMut(usize) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        while let Some(index) = (self.slots[place].number as usize).checked_sub(1)
            && !(self.slots[place].hash == hash && stop(index))
        {
            place = (place + 1) & mask;
        }
        place
    }

    #[inline(always)]
    fn record(&mut self, position: P, captured: bool) {
        if position.counts_repetitions() {
            let hash = position.repetition_key() as u32;
            let earlier = self.count(&position, hash) as u8;
            let (repeats, quiet) = match captured {
                false => (self.latest.repeats_since_capture, self.latest.quiet + 1),
                true => (false, 0),
            };
            let quiet = quiet.min(RECENT as u8);
            if usize::from(quiet) == RECENT {
                self.insert(self.entries.len() - RECENT);
            }
            let entry = Entry { earlier, repeats_since_capture: repeats | (earlier > 0), quiet };
            self.entries.push(entry);
            self.latest = entry;
            self.hashes.push(hash);
        }
        self.positions.push(position);
    }

    fn insert(&mut self, index: usize) {
        if !self.is_table_sparse() {
            self.grow();
        }
        self.place(index);
        self.filled += 1;
    }

    fn place(&mut self, index: usize) {
        let hash = self.hashes[RECENT + index];
        let place = self.probe(hash, |_| false);
        self.slots[place] = Slot { hash, number: index as u32 + 1 };
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = alloc::vec![Slot::default(); (self.slots.len() * 2).max(FIRST_SLOTS)];
        for later in RECENT..self.entries.len() {
            if usize::from(self.entries[later].quiet) == RECENT {
                self.place(later - RECENT);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;

    use super::{GameHistory, Repeatable};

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
        let mut history = GameHistory::new(Numbered(0, 7));
        for number in [1, 0, 2] {
            history.push((), Numbered(number, 7), false);
        }
        assert_eq!(
            [0, 1, 2, 3].map(|number| history.occurrences(&Numbered(number, 7))),
            [2, 1, 1, 0]
        );
    }

    #[test]
    fn counts_agree_with_a_plain_list_through_captures_and_takebacks() {
        let mut random = fastrand::Rng::with_seed(0);
        // The hundreds count the captures, so that no position comes again after one.
        let position = |number: u64| Numbered(number, number % 61);
        let mut history = GameHistory::new(position(0));
        for _ in 0..5000 {
            let era = history.current().0 / 100 * 100;
            match random.u8(..100) {
                0 => history.push((), position(era + 100), true),
                1..40 => _ = history.pop(),
                _ => history.push((), position(era + random.u64(..100)), false),
            }
            let wanted = position(history.current().0 / 100 * 100 + random.u64(..100));
            let plainly =
                |it: &Numbered| history.positions().iter().filter(|old| old.0 == it.0).count();
            assert_eq!(history.occurrences(&wanted), plainly(&wanted));
            assert_eq!(history.earlier_occurrences() + 1, plainly(history.current()));
        }
    }

    #[test]
    fn a_history_has_room_exactly_when_a_quiet_move_allocates_nothing() {
        let capacities = |it: &GameHistory<Numbered, u8>| {
            let lists = [it.positions.capacity(), it.moves.capacity(), it.entries.capacity()];
            (lists, it.hashes.capacity(), it.slots.capacity())
        };
        let mut history = GameHistory::new(Numbered(0, 0));
        for number in 1..3000 {
            let (had_room, before) = (history.has_room(), capacities(&history));
            history.push(0, Numbered(number, crate::hash::mix(number)), false);
            assert_eq!(had_room, capacities(&history) == before, "move {number}");
        }
    }

    #[test]
    fn a_lookup_is_as_short_after_100_000_moves_as_after_ten() {
        let position = |number| Numbered(number, crate::hash::mix(number));
        let mut history = GameHistory::new(position(0));
        for number in 1..=100_000 {
            history.push((), position(number % 50_000), false);
        }
        // Two of these positions can share the half of the key that is kept, but hardly more.
        assert!((50_001..50_020).contains(&COMPARISONS.get()), "only repetitions are compared");
        let longest_run = history.slots.split(|slot| slot.number == 0).map(<[_]>::len).max();
        assert!(longest_run < Some(64));

        while history.pop().is_some() {}
        assert_eq!((history.occurrences(&position(0)), history.occurrences(&position(1))), (1, 0));
    }
}
