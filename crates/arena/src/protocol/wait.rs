//! How long a player's answer is waited for.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use trapline_search::{Fault, Limits};

/// How long a wait may go without a look at the stop signal.
pub(crate) const TICK: Duration = Duration::from_millis(20);
/// A player with a move time has hung once it is this late.
const LATENESS: Duration = Duration::from_secs(10);
/// A player with neither a move time nor a clock has hung after this long.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) struct Wait {
    started: Instant,
    timeout: Duration,
    /// The search has no limit, so only silence counts, from `started` on.
    is_open_ended: bool,
}

impl Wait {
    pub(crate) fn new(timeout: Duration) -> Self {
        Self { started: Instant::now(), timeout, is_open_ended: false }
    }

    /// The wait for a move, which never goes on after the flag has fallen.
    pub(crate) fn for_move(limits: &Limits, timeout: Option<Duration>) -> Self {
        let timeout = timeout.or(limits.time().map(|time| time.saturating_add(LATENESS)));
        let flag = limits.clock().map(|clock| clock.remaining);
        Self::new(timeout.into_iter().chain(flag).min().unwrap_or(Duration::MAX))
    }

    /// The wait for a search outside a match. `patience` is how long it may go on past its time,
    /// take over its depth or its nodes, or be silent if it has no limit.
    pub(crate) fn for_search(limits: &Limits, patience: Option<Duration>) -> Self {
        if limits.time_to_think().is_some() {
            let late = limits.time().zip(patience).map(|(time, more)| time.saturating_add(more));
            return Self::for_move(limits, late);
        }
        let is_open_ended = limits.depth().is_none() && limits.nodes().is_none();
        Self { is_open_ended, ..Self::new(patience.unwrap_or(TIMEOUT)) }
    }

    /// Notes that the player has spoken.
    pub(crate) fn renew(&mut self) {
        if self.is_open_ended {
            self.started = Instant::now();
        }
    }

    /// Whether the player has been silent for so long that it should be asked for a sign of life.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.is_open_ended && self.started.elapsed() > self.timeout / 2
    }

    /// Waits for a message for one [`TICK`] at most.
    pub(crate) fn poll<T>(&self, from: &Receiver<T>) -> Result<Result<T, RecvTimeoutError>, Fault> {
        let received = from.recv_timeout(TICK);
        let is_late = self.started.elapsed() > self.timeout;
        if is_late { Err(Fault::Hang(self.timeout)) } else { Ok(received) }
    }
}
