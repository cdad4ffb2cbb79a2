//! Keeps Python in touch with long work that runs without the GIL.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::errors;

/// Taking the GIL can wait on other threads, so signals are checked no more often than this.
pub(crate) const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

/// Raises what is waiting for this thread: a signal's exception, or the one by which a match ends a
/// function that has timed out. Python delivers the second only while it runs bytecode.
pub(crate) fn check_interrupts(py: Python<'_>) -> PyResult<()> {
    py.check_signals()?;
    py.import("trapline._errors")?.call_method0("raise_pending").map(drop)
}

/// Now and then it runs the signal handlers, and tells a function how far the work is.
pub(crate) struct Ticker {
    tell: Py<PyAny>,
    ticked: Instant,
    raised: Option<PyErr>,
}

impl Ticker {
    pub(crate) fn new(tell: Py<PyAny>) -> Self {
        Self { tell, ticked: Instant::now(), raised: None }
    }

    pub(crate) fn tick(&mut self, done: usize) -> ControlFlow<()> {
        if self.raised.is_none() && self.ticked.elapsed() >= SIGNAL_INTERVAL {
            let call =
                |py: Python<'_>| py.check_signals().and_then(|()| self.tell.call1(py, (done,)));
            self.raised = Python::attach(|py| call(py).err());
            self.ticked = Instant::now();
        }
        if self.raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The work's result, unless an exception stopped it.
    pub(crate) fn finish<T>(
        self,
        result: Result<T, impl Into<trapline_arena::Error>>,
    ) -> PyResult<T> {
        self.raised.map_or_else(|| result.map_err(|why| errors::of_arena(why.into())), Err)
    }
}
