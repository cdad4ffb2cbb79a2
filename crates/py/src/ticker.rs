//! Keeps Python in touch with long work that runs without the GIL.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Taking the GIL can wait on other threads, so signals are checked no more often than this.
pub(crate) const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// Raises what is waiting for this thread: a signal's exception, or the one by which a match ends a
/// function that has timed out. Python delivers the second only while it runs bytecode.
fn check_interrupts(py: Python<'_>) -> PyResult<()> {
    py.check_signals()?;
    py.import("trapline._errors")?.call_method0("raise_pending").map(drop)
}

/// Calls Python from the work. The first exception, also from a signal's handler, stops the work.
pub(crate) struct Ticker {
    ticked: Instant,
    raised: Option<PyErr>,
}

impl Ticker {
    pub(crate) fn new() -> Self {
        Self { ticked: Instant::now(), raised: None }
    }

    /// Runs the signal handlers, and then `call`.
    pub(crate) fn call<T>(
        &mut self,
        call: impl FnOnce(Python<'_>) -> PyResult<T>,
    ) -> ControlFlow<()> {
        if self.raised.is_none() {
            self.raised = Python::attach(|py| check_interrupts(py).and_then(|()| call(py)).err());
        }
        self.flow()
    }

    /// The same, but only now and then.
    pub(crate) fn tick<T>(
        &mut self,
        call: impl FnOnce(Python<'_>) -> PyResult<T>,
    ) -> ControlFlow<()> {
        if self.ticked.elapsed() >= SIGNAL_INTERVAL {
            let _ = self.call(call);
            self.ticked = Instant::now();
        }
        self.flow()
    }

    /// The work's result, unless an exception stopped it.
    pub(crate) fn finish<T>(self, result: PyResult<T>) -> PyResult<T> {
        self.raised.map_or(result, Err)
    }

    const fn flow(&self) -> ControlFlow<()> {
        if self.raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
