//! The threads and the progress of long work on tables.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use trapline_tablebase::Progress;

use crate::failure::Failure;
use crate::signals;

/// How often progress is logged, where there is no terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// The steps of the progress bar.
const BAR_STEPS: f64 = 1000.0;

#[derive(Args)]
pub(crate) struct Working {
    /// How many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<usize>,
    /// Show no progress
    #[arg(long)]
    pub(super) quiet: bool,
}

impl Working {
    /// Shows progress, and stops the work on a signal.
    pub(super) fn watcher(
        &self,
    ) -> Result<impl FnMut(Progress) -> ControlFlow<()> + use<>, Failure> {
        let signalled = signals::catch()?;
        let bar =
            if self.quiet { ProgressBar::hidden() } else { ProgressBar::new(BAR_STEPS as u64) };
        let style = ProgressStyle::with_template("{bar:24} {msg}, {eta} left");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let mut logged = (!self.quiet && !io::stderr().is_terminal()).then(Instant::now);
        Ok(move |Progress { done, tables, share, .. }| {
            let message = format!("{done} of {tables} tables, {:.0}%", 100.0 * share);
            if logged.take_if(|last| last.elapsed() >= LOG_INTERVAL).is_some() {
                logged = Some(Instant::now());
                let _ = writeln!(io::stderr(), "{message}");
            }
            bar.set_position((share * BAR_STEPS) as u64);
            bar.set_message(message);
            if signalled.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}
