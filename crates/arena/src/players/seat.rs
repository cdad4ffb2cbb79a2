//! What the runner asks of every kind of player.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use trapline_core::Playable;
use trapline_search::Stopwatch;

use crate::Fault;
use crate::runner::clocks::Running;

/// How long a wait may go without a look at the stop signal.
pub(crate) const TICK: Duration = Duration::from_millis(20);
/// A player's thread gets the stack of a main thread: it may run an interpreter or a deep search.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// A player at one board. It carries nothing from a game to the next, so that a game's result does
/// not depend on which board it was dealt to.
pub(crate) trait Seat<G: Playable>: Send {
    /// Gets ready to play on from `opening`.
    fn begin(&mut self, opening: &G, seed: u64, stop: &Stop) -> Result<(), Halt>;

    /// Thinks of a move, which the caller checks.
    fn choose(
        &mut self,
        game: &G,
        clock: Option<Running<'_>>,
        stop: &Stop,
    ) -> Result<Choice<G::Move>, Halt>;

    /// Lets go of what the game needed. It follows every `begin`, even one that failed.
    fn end(&mut self) {}
}

pub(crate) struct Choice<M> {
    pub(crate) chosen: M,
    /// Zero if the player does not say.
    pub(crate) nodes: u64,
}

/// Why a seat gave no answer.
pub(crate) enum Halt {
    Fault(Fault),
    /// The match was stopped, which is nobody's fault.
    Stopped,
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// The signal to drop the games under way.
#[derive(Default)]
pub(crate) struct Stop(AtomicBool);

impl Stop {
    pub(crate) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// A clock for a search, which this signal stops.
    pub(crate) fn stopwatch(&self) -> Stopwatch<'_> {
        Stopwatch::start().with_stop(&self.0)
    }
}

/// A wait for a player's answer, which its timeout or the stop signal cuts short.
pub(crate) struct Wait<'a> {
    started: Instant,
    timeout: Duration,
    stop: &'a Stop,
}

impl<'a> Wait<'a> {
    pub(crate) fn new(timeout: Duration, stop: &'a Stop) -> Self {
        Self { started: Instant::now(), timeout, stop }
    }

    /// Waits for a message for one [`TICK`] at most.
    pub(crate) fn poll<T>(&self, from: &Receiver<T>) -> Result<Result<T, RecvTimeoutError>, Halt> {
        let received = from.recv_timeout(TICK);
        if self.stop.is_raised() {
            Err(Halt::Stopped)
        } else if self.started.elapsed() > self.timeout {
            Err(Fault::Hang(self.timeout).into())
        } else {
            Ok(received)
        }
    }
}
