//! Long work on several threads, which the caller watches and may stop.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::Error;

/// The most threads of a build or a check.
pub const MAX_THREADS: usize = 1024;

/// How often the caller is told of progress.
const TICK: Duration = Duration::from_millis(50);

/// How far a build or a check is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// How many tables are done.
    pub done: usize,
    /// How many there are to do.
    pub tables: usize,
    /// The share of the work that is done, from 0 to 1.
    pub share: f64,
}

/// What the threads tell the caller, and the caller them.
#[derive(Default)]
pub(crate) struct Work {
    is_stopped: AtomicBool,
    tables: AtomicUsize,
    cells: AtomicU64,
}

impl Work {
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.is_stopped.load(Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }

    pub(crate) fn add_cells(&self, cells: u64) {
        self.cells.fetch_add(cells, Relaxed);
    }

    pub(crate) fn add_table(&self) {
        self.tables.fetch_add(1, Relaxed);
    }

    /// Runs work of so many tables and cells on a pool of threads, and calls `watch` on this thread
    /// meanwhile. The pool is its own, since a forked process has none of a shared one's threads.
    pub(crate) fn watched(
        threads: usize,
        (tables, cells): (usize, u64),
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
        run: impl FnOnce(&Self) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let (pool, work) = (pool.map_err(|why| Error::Thread(why.to_string()))?, &Self::default());
        let mut tell = || {
            let share = work.cells.load(Relaxed) as f64 / cells.max(1) as f64;
            let progress =
                Progress { done: work.tables.load(Relaxed), tables, share: share.min(1.0) };
            if watch(progress).is_break() {
                work.is_stopped.store(true, Relaxed);
            }
        };
        let (sender, receiver) = mpsc::channel();
        tell();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(run(work))));
            loop {
                let received = receiver.recv_timeout(TICK);
                tell();
                if !matches!(received, Err(RecvTimeoutError::Timeout)) {
                    // If the work has panicked, the scope passes that on.
                    return received.unwrap_or(Err(Error::Stopped));
                }
            }
        })
    }

    /// Does each item, on the pool or else on this thread alone. An error stops the rest.
    pub(crate) fn each<I: IndexedParallelIterator>(
        &self,
        is_parallel: bool,
        items: I,
        task: impl Fn(I::Item) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let items = items.with_max_len(1).with_min_len(if is_parallel { 1 } else { usize::MAX });
        items.try_for_each(|item| self.check().and_then(|()| task(item)))
    }
}

/// The number asked for, or else all of the machine's.
pub(crate) fn threads(asked: Option<usize>) -> Result<usize, Error> {
    match asked {
        None => Ok(thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS)),
        Some(threads @ 1..=MAX_THREADS) => Ok(threads),
        Some(other) => Err(Error::Threads(other)),
    }
}
