//! Long work on several threads, which the caller watches and may stop.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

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

    /// Runs work of so many tables and cells, and calls `watch` on this thread meanwhile.
    pub(crate) fn watched(
        (tables, cells): (usize, u64),
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
        run: impl Fn(&Self) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let work = Self::default();
        let mut tell = || {
            let share = work.cells.load(Relaxed) as f64 / cells.max(1) as f64;
            let progress =
                Progress { done: work.tables.load(Relaxed), tables, share: share.min(1.0) };
            if watch(progress).is_break() {
                work.is_stopped.store(true, Relaxed);
            }
        };
        let (sender, ended) = mpsc::channel::<()>();
        let (work, run) = (&work, &run);
        let result = thread::scope(|scope| {
            tell();
            let job = move || {
                let _hangs_up_at_the_end = sender;
                run(work)
            };
            let Ok(worker) = thread::Builder::new().spawn_scoped(scope, job) else {
                return run(work);
            };
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                tell();
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        tell();
        result
    }

    /// Does each item on one of so many threads, or fewer if the system refuses them. The first
    /// error stops the rest.
    pub(crate) fn each<T: Send>(
        &self,
        threads: usize,
        items: impl Iterator<Item = T> + Send,
        task: impl Fn(T) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let threads = threads.min(items.size_hint().1.unwrap_or(threads));
        let (items, failure) = (Mutex::new(items), Mutex::new(None));
        let next = || items.lock().ok()?.next();
        let serve = || {
            let result = std::iter::from_fn(next)
                .try_for_each(|item| self.check().and_then(|()| task(item)));
            if let (Err(why), Ok(mut first)) = (result, failure.lock()) {
                if matches!(*first, None | Some(Error::Stopped)) {
                    *first = Some(why);
                }
                self.is_stopped.store(true, Relaxed);
            }
        };
        thread::scope(|scope| {
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, serve)));
            serve();
        });
        failure.into_inner().ok().flatten().map_or(Ok(()), Err)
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
