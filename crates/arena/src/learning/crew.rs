//! Threads that help the caller's with short bursts of work.

use std::collections::VecDeque;
use std::process;
use std::sync::{Mutex, PoisonError};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

pub(super) struct Crew {
    helpers: usize,
    /// It is started on first use. Its threads exist only in the process with this id, not in a fork.
    pool: Option<(u32, ThreadPool)>,
}

impl Crew {
    pub(super) const fn new(threads: usize) -> Self {
        Self { helpers: threads.saturating_sub(1), pool: None }
    }

    pub(super) const fn threads(&self) -> usize {
        self.helpers + 1
    }

    /// Does the work on each part. If the system refuses threads, the caller does it all.
    pub(super) fn share<P: Send>(
        &mut self,
        parts: impl Iterator<Item = P>,
        work: impl Fn(P) + Sync,
    ) {
        let Some(pool) = self.pool() else { return parts.for_each(work) };
        // The caller and the helpers start from opposite ends, so a part tends to stay in one cache.
        let parts = Mutex::new(VecDeque::from_iter(parts));
        let drain = |take: fn(&mut VecDeque<P>) -> Option<P>| {
            let next = || take(&mut parts.lock().unwrap_or_else(PoisonError::into_inner));
            std::iter::from_fn(next).for_each(&work);
        };
        pool.in_place_scope(|scope| {
            (0..pool.current_num_threads())
                .for_each(|_| scope.spawn(|_| drain(VecDeque::pop_back)));
            drain(VecDeque::pop_front);
        });
    }

    fn pool(&mut self) -> Option<&ThreadPool> {
        self.forget_inherited_pool();
        if self.helpers > 0 && self.pool.is_none() {
            let pool = ThreadPoolBuilder::new().num_threads(self.helpers).build();
            self.pool = pool.ok().map(|pool| (process::id(), pool));
        }
        self.pool.as_ref().map(|(_, pool)| pool)
    }

    /// Even to drop it could wait for a lock that one of the parent's threads held.
    fn forget_inherited_pool(&mut self) {
        std::mem::forget(self.pool.take_if(|(owner, _)| *owner != process::id()));
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.forget_inherited_pool();
    }
}
