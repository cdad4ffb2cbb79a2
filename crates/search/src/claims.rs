//! Which positions the threads of a search are busy with, so that each can turn to another first.
//! This is the simple form of ABDADA. A claim may be lost to another, which only wastes work.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const SLOTS_PER_HELPER: usize = 256;

#[derive(Default)]
pub(crate) struct Claims(Box<[AtomicU64]>);

#[cfg_attr(not(feature = "arimaa"), allow(dead_code, reason = "Jungle's threads claim nothing"))]
impl Claims {
    /// With no helpers, nothing is ever claimed.
    pub(crate) fn new(helpers: usize) -> Self {
        Self((0..helpers * SLOTS_PER_HELPER).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    pub(crate) fn has(&self, key: u64) -> bool {
        self.slot(key).is_some_and(|slot| slot.load(Relaxed) == key)
    }

    /// Holds a claim while `work` runs.
    #[inline]
    pub(crate) fn hold<T>(&self, key: u64, work: impl FnOnce() -> T) -> T {
        self.slot(key).inspect(|slot| slot.store(key, Relaxed));
        let result = work();
        self.slot(key).map(|slot| slot.compare_exchange(key, 0, Relaxed, Relaxed));
        result
    }

    #[inline]
    fn slot(&self, key: u64) -> Option<&AtomicU64> {
        self.0.get((key as usize).checked_rem(self.0.len())?)
    }
}
