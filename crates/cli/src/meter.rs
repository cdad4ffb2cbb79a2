//! The progress of long work, on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::Failure;
use crate::signals;

/// How often progress is logged where there is no terminal to draw a bar on.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub(crate) struct Meter {
    /// It clears itself when it is dropped.
    pub(crate) bar: ProgressBar,
    /// When a line was last logged, if lines take the place of the bar.
    logged: Option<Instant>,
    signalled: Arc<AtomicBool>,
}

impl Meter {
    /// Signals are caught from now on.
    pub(crate) fn new(is_quiet: bool, steps: u64, template: &str) -> Result<Self, Failure> {
        let bar = if is_quiet { ProgressBar::hidden() } else { ProgressBar::new(steps) };
        let style = ProgressStyle::with_template(template);
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let logged = (!is_quiet && !io::stderr().is_terminal()).then(Instant::now);
        Ok(Self { bar, logged, signalled: signals::catch()? })
    }

    /// Writes the line, if one is due.
    pub(crate) fn log(&mut self, line: &str) {
        if let Some(logged) = self.logged.as_mut().filter(|at| at.elapsed() >= LOG_INTERVAL) {
            *logged = Instant::now();
            let _ = writeln!(io::stderr(), "{line}");
        }
    }

    pub(crate) fn is_signalled(&self) -> bool {
        self.signalled.load(Ordering::Relaxed)
    }
}
