//! Perft without the GIL, which Ctrl-C stops.

use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Instant;

use pyo3::prelude::*;
use trapline_core::{MoveTree, Perft};

use crate::convert::integer;
use crate::errors::{self, Raise};
use crate::ticker::SIGNAL_INTERVAL;

pub(crate) fn count(
    position: &impl MoveTree,
    depth: &Bound<'_, PyAny>,
    threads: i64,
) -> PyResult<u64> {
    let plies = integer(depth, || {
        errors::general(format_args!("depth must be from 0 to 255, not {depth}"))
    })?;
    let threads =
        (usize::try_from(threads).ok().filter(|count| (1..=Perft::MAX_THREADS).contains(count)))
            .ok_or_else(|| {
                errors::general(format_args!(
                    "threads must be from 1 to {}, not {threads}",
                    Perft::MAX_THREADS
                ))
            })?;

    let caller = thread::current().id();
    let last_check = Mutex::new(Instant::now());
    let interruption = OnceLock::new();
    let should_stop = || {
        // Python runs signal handlers on its main thread alone.
        if thread::current().id() == caller
            && let Ok(mut last_check) = last_check.lock()
            && last_check.elapsed() >= SIGNAL_INTERVAL
        {
            *last_check = Instant::now();
            if let Err(signal) = Python::attach(crate::ticker::check_interrupts) {
                interruption.get_or_init(|| signal);
            }
        }
        interruption.get().is_some()
    };
    let run = || {
        Perft::new(plies)
            .with_threads(threads)
            .with_stop(&should_stop)
            .run(position)
            .map(|counts| counts.total)
    };
    let total = depth.py().detach(run);
    interruption.into_inner().map_or_else(|| total.map_err(Raise::raise), Err)
}
