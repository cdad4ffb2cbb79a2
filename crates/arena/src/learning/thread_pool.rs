//! A thread pool for short bursts of work, whose workers spin between bursts.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use rayon_core::{ThreadPool, ThreadPoolBuilder, Yield};

/// How long a thread waits awake. To wake one takes about as long as its share of a burst.
const SPIN_TIME: Duration = Duration::from_micros(500);

#[derive(Debug)]
pub(super) struct SpinningPool {
    workers: usize,
    /// It is started on first use. Its threads exist only in the process with this id, not in a fork.
    pool: Option<(u32, ThreadPool)>,
}

impl SpinningPool {
    pub(super) const fn new(threads: usize) -> Self {
        Self { workers: threads.saturating_sub(1), pool: None }
    }

    /// Does the work on each chunk. If the system refuses threads, the caller does it all.
    pub(super) fn for_each<P: Send>(
        &mut self,
        chunks: impl Iterator<Item = P>,
        work: impl Fn(P) + Sync,
    ) {
        let Some(pool) = self.pool() else { return chunks.for_each(work) };
        // The caller and the workers start from opposite ends, so a chunk tends to stay in one cache.
        let chunks = Mutex::new(VecDeque::from_iter(chunks));
        let drain = |take: fn(&mut VecDeque<P>) -> Option<P>| {
            let next = || take(&mut chunks.lock().unwrap_or_else(PoisonError::into_inner));
            std::iter::from_fn(next).for_each(&work);
        };
        let busy = AtomicUsize::new(pool.current_num_threads());
        pool.in_place_scope(|scope| {
            for _ in 0..pool.current_num_threads() {
                scope.spawn(|_| {
                    drain(VecDeque::pop_back);
                    if !IS_SPINNING.get() {
                        rayon_core::spawn(spin);
                    }
                    busy.fetch_sub(1, Ordering::Relaxed);
                });
            }
            drain(VecDeque::pop_front);
            let since = Instant::now();
            while busy.load(Ordering::Relaxed) > 0 && since.elapsed() < SPIN_TIME {
                thread::yield_now();
            }
        });
    }

    fn pool(&mut self) -> Option<&ThreadPool> {
        self.forget_inherited_pool();
        if self.workers > 0 && self.pool.is_none() {
            let pool = ThreadPoolBuilder::new().num_threads(self.workers).build();
            self.pool = pool.ok().map(|pool| (process::id(), pool));
        }
        self.pool.as_ref().map(|(_, pool)| pool)
    }

    /// Even to drop it could wait for a lock that one of the parent's threads held.
    fn forget_inherited_pool(&mut self) {
        std::mem::forget(self.pool.take_if(|(owner, _)| *owner != process::id()));
    }
}

thread_local! {
    static IS_SPINNING: Cell<bool> = const { Cell::new(false) };
}

/// Keeps a worker awake, and doing what comes, until the bursts pause.
fn spin() {
    if IS_SPINNING.replace(true) {
        return;
    }
    let mut since = Instant::now();
    while since.elapsed() < SPIN_TIME {
        match rayon_core::yield_now() {
            Some(Yield::Executed) => since = Instant::now(),
            _ => thread::yield_now(),
        }
    }
    IS_SPINNING.set(false);
}

impl Drop for SpinningPool {
    fn drop(&mut self) {
        self.forget_inherited_pool();
    }
}
