//! Stops work on many games before memory runs out.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many games are handled between two questions to the system.
const INTERVAL: usize = 512;
/// More than that many games take, when they are copied or their histories grow.
const HEADROOM: usize = 128 << 20;

/// Whether a loop over many games should stop with an error before the one at `index`.
///
/// If the system refuses the memory to copy a game or to add a move to it, the process aborts. So at
/// every 512th index this reserves 128 MB, and frees them untouched. Other indices cost nothing.
///
/// ```
/// let mut games = Vec::new();
/// while games.len() < 1000 && !trapline_search::is_memory_short(games.len()) {
///     games.push(trapline_core::jungle::Game::new());
/// }
/// ```
#[inline]
pub fn is_memory_short(index: usize) -> bool {
    (index + 1).is_multiple_of(INTERVAL) && is_headroom_refused()
}

/// The same question for work in which few games take memory. Asking the system empties the
/// processor's cache of addresses, so this asks only once 512 games have grown or been made.
#[derive(Debug, Default)]
pub struct MemoryWatch(AtomicUsize);

impl MemoryWatch {
    /// Counts so many games that took memory.
    #[inline]
    pub fn count(&self, games: usize) {
        if games > 0 {
            self.0.fetch_add(games, Relaxed);
        }
    }

    /// Whether the work should stop with an error before the game at `index`. A small batch never does.
    #[inline]
    pub fn is_short(&self, index: usize) -> bool {
        if (index + 1).min(self.0.load(Relaxed)) < INTERVAL {
            return false;
        }
        let is_refused = is_headroom_refused();
        if !is_refused {
            self.0.store(0, Relaxed);
        }
        is_refused
    }
}

#[cold]
fn is_headroom_refused() -> bool {
    let mut room = Vec::<u8>::new();
    let is_refused = room.try_reserve_exact(HEADROOM).is_err();
    // The compiler may drop an allocation that nothing uses.
    std::hint::black_box(&room);
    is_refused
}
