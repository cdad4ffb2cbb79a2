//! What the worker does for the module. The other end is `js/src/engine/serve.ts`.

use std::time::Duration;

use trapline_search::{Monitor, Report};

use crate::channel::Json;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn progress(json: *const u8, length: usize);
}

/// Passes a result so far on to the page.
pub(super) fn tell(Json(text): &Json) {
    progress(text.as_ptr(), text.len());
}

/// A monitor on the worker's clock.
pub(super) struct Watch<M> {
    started: f64,
    pub(super) root_moves: Vec<M>,
    pub(super) on_progress: fn(&Report<M>),
}

impl<M> Watch<M> {
    pub(super) fn start() -> Self {
        Self { started: milliseconds(), root_moves: Vec::new(), on_progress: |_| {} }
    }
}

impl<M> Monitor<M> for Watch<M> {
    fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64((milliseconds() - self.started) / 1000.0).unwrap_or_default()
    }

    fn progress(&mut self, report: &Report<M>) {
        (self.on_progress)(report);
    }

    fn root_moves(&self) -> &[M] {
        &self.root_moves
    }
}
