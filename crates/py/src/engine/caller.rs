//! The Python code that is waiting for a search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use trapline_search::{Level, Limits, Monitor, Report};

use super::Exposed;
use crate::errors;
use crate::ticker::Ticker;

/// Over a century, and still safe to add to or multiply.
pub(super) const FOREVER: Duration = Duration::from_secs(1 << 32);

/// The limits of `trapline.search`, which has checked that each fits its type.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    seconds: Option<f64>,
    nodes: Option<u64>,
    depth: Option<u32>,
    level: Option<String>,
    contempt: Option<u32>,
    seed: u64,
    multipv: usize,
}

impl Options {
    pub(crate) fn limits(&self) -> PyResult<Limits> {
        let mut limits = match self.level.as_deref() {
            None => Limits::new(),
            Some("hint") => Limits::HINT,
            Some(name) => Limits::from(name.parse::<Level>().map_err(|_| {
                errors::general(format_args!(
                    r#"level must be "easy", "normal", "hard" or "hint", not {name:?}"#
                ))
            })?),
        };
        if let Some(seconds) = self.seconds {
            // It is not negative, so it can only be too long.
            limits = limits.with_time(Duration::try_from_secs_f64(seconds).unwrap_or(FOREVER));
        }
        limits = self.nodes.map_or(limits, |nodes| limits.with_nodes(nodes));
        limits = self.depth.map_or(limits, |depth| limits.with_depth(depth));
        limits = self.contempt.map_or(limits, |contempt| limits.with_contempt(contempt));
        limits = limits.with_multipv(self.multipv).with_seed(self.seed);
        limits.check().map(|()| limits).map_err(errors::general)
    }
}

/// A signal by which one thread ends the searches of others.
#[pyclass(frozen, module = "trapline._native")]
#[derive(Default)]
pub(crate) struct Stop(pub(super) AtomicBool);

#[pymethods]
impl Stop {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub(crate) struct Caller<'a, G: Exposed> {
    started: Instant,
    pub(crate) ticker: Ticker,
    /// Either ends the search.
    stops: [&'a AtomicBool; 2],
    on_info: Option<&'a Py<PyAny>>,
    moves: Vec<G::Move>,
}

impl<'a, G: Exposed> Caller<'a, G> {
    pub(super) fn new(stops: [&'a AtomicBool; 2], on_info: Option<&'a Py<PyAny>>) -> Self {
        Self { started: Instant::now(), ticker: Ticker::new(), stops, on_info, moves: Vec::new() }
    }

    /// One that only a signal stops.
    pub(crate) fn plain() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self::new([&NEVER; 2], None)
    }

    pub(super) fn among(self, moves: Vec<G::Move>) -> Self {
        Self { moves, ..self }
    }
}

impl<G: Exposed> Monitor<G::Move> for Caller<'_, G> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        self.stops.iter().any(|stop| stop.load(Ordering::Relaxed))
            || self.ticker.tick(|_| Ok(())).is_break()
    }

    fn progress(&mut self, report: &Report<G::Move>) {
        if let Some(on_info) = self.on_info {
            let _ = self.ticker.call(|py| on_info.call1(py, (parts::<G>(py, report)?,)));
        }
    }

    fn root_moves(&self) -> &[G::Move] {
        &self.moves
    }
}

/// A review owns its monitor, but the caller has an exception to raise afterwards.
impl<G: Exposed> Monitor<G::Move> for &mut Caller<'_, G> {
    fn elapsed(&self) -> Duration {
        (**self).elapsed()
    }

    fn should_stop(&mut self) -> bool {
        (**self).should_stop()
    }
}

pub(super) fn parts<G: Exposed>(py: Python<'_>, report: &Report<G::Move>) -> PyResult<Py<PyAny>> {
    let Report { best, lines, depth, nodes, elapsed, .. } = report;
    let moves = |pv: &[G::Move]| Vec::from_iter(pv.iter().copied().map(G::wrap_move));
    let lines = Vec::from_iter(lines.iter().map(|line| (line.score, line.win_in, moves(&line.pv))));
    (G::wrap_move(*best), lines, depth, nodes, elapsed.as_secs_f64()).into_py_any(py)
}
