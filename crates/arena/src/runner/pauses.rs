//! Notices that the runner was suspended, as by Ctrl-Z or a job scheduler. The players' time runs on
//! meanwhile, through no fault of theirs.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// No thread that is ready to run waits this long for a core.
const PAUSE: Duration = Duration::from_secs(2);

/// When it was last asked, and the pauses until then. A thread of its own must keep asking it.
pub(super) struct Pauses(Mutex<(Instant, u32)>);

impl Pauses {
    pub(super) fn new() -> Self {
        Self(Mutex::new((Instant::now(), 0)))
    }

    pub(super) fn count(&self) -> u32 {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *last = (Instant::now(), last.1 + u32::from(last.0.elapsed() > PAUSE));
        last.1
    }
}
