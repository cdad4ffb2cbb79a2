//! How long a player's answer is waited for.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use trapline_search::{Fault, Limits};

/// How long a wait may go without a look at the stop signal.
pub(crate) const TICK: Duration = Duration::from_millis(20);
/// A player with a move time has hung once it is this late.
const LATENESS: Duration = Duration::from_secs(10);

pub(crate) struct Wait {
    started: Instant,
    timeout: Duration,
}

impl Wait {
    pub(crate) fn new(timeout: Duration) -> Self {
        Self { started: Instant::now(), timeout }
    }

    /// The wait for a move, which never goes on after the flag has fallen.
    pub(crate) fn for_move(limits: &Limits, timeout: Option<Duration>) -> Self {
        let timeout = timeout.or(limits.time().map(|time| time.saturating_add(LATENESS)));
        let flag = limits.clock().map(|clock| clock.remaining);
        Self::new(timeout.into_iter().chain(flag).min().unwrap_or(Duration::MAX))
    }

    /// Waits for a message for one [`TICK`] at most.
    pub(crate) fn poll<T>(&self, from: &Receiver<T>) -> Result<Result<T, RecvTimeoutError>, Fault> {
        let received = from.recv_timeout(TICK);
        let is_late = self.started.elapsed() > self.timeout;
        if is_late { Err(Fault::Hang(self.timeout)) } else { Ok(received) }
    }
}
