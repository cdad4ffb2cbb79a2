//! Perft without the GIL, which Ctrl-C stops.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use pyo3::prelude::*;
use trapline_core::{MoveTree, Perft};

use crate::convert::integer;
use crate::errors::{self, Raise};
use crate::ticker::Ticker;

pub(crate) fn count(
    position: &impl MoveTree,
    depth: &Bound<'_, PyAny>,
    threads: i64,
) -> PyResult<u64> {
    let plies = integer(depth, || {
        errors::general(format_args!("depth must be from 0 to 255, not {depth}"))
    })?;
    let most = Perft::MAX_THREADS;
    let threads = (usize::try_from(threads).ok().filter(|count| (1..=most).contains(count)))
        .ok_or_else(|| {
            errors::general(format!("threads must be from 1 to {most}, not {threads}"))
        })?;

    let (caller, ticker) = (thread::current().id(), Mutex::new(Ticker::new()));
    let is_stopped = AtomicBool::new(false);
    let should_stop = || {
        // Python runs signal handlers on its main thread alone.
        if thread::current().id() == caller
            && let Ok(mut ticker) = ticker.lock()
        {
            is_stopped.store(ticker.tick(|_| Ok(())).is_break(), Relaxed);
        }
        is_stopped.load(Relaxed)
    };
    let run = || Perft::new(plies).with_threads(threads).with_stop(&should_stop).run(position);
    let total = depth.py().detach(|| run().map(|counts| counts.total)).map_err(Raise::raise);
    ticker.into_inner().unwrap_or_else(PoisonError::into_inner).finish(total)
}
