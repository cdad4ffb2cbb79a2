//! A search without the GIL, which Ctrl-C stops. `trapline.search` stands on it.

use std::time::{Duration, Instant};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use trapline_records::AnyGame;
use trapline_search::{Engine, Level, Limits, Monitor, Report, Searchable};

use crate::tablebase::Tablebase;
use crate::ticker::SIGNAL_INTERVAL;
use crate::values::{arimaa, jungle};
use crate::{any_game, errors};

/// The options of `trapline.search`, which has checked that each fits its type.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    seconds: Option<f64>,
    nodes: Option<u64>,
    depth: Option<u32>,
    level: Option<String>,
    threads: usize,
    seed: u64,
    multipv: usize,
    hash_mb: usize,
    tablebase: Option<Py<Tablebase>>,
}

impl Options {
    fn limits(&self) -> PyResult<Limits> {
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
        Ok(limits.with_multipv(self.multipv).with_seed(self.seed))
    }
}

/// Over a century, and still safe to add to or multiply.
const FOREVER: Duration = Duration::from_secs(1 << 32);

/// Returns the lines, the depth, the nodes and the seconds, and gives `on_info` the same for each
/// depth. Use `trapline.search`.
#[pyfunction]
pub(crate) fn search(
    game: &Bound<'_, PyAny>,
    options: Options,
    on_info: Option<Py<PyAny>>,
) -> PyResult<Py<PyAny>> {
    let (py, on_info) = (game.py(), on_info.as_ref());
    match any_game::from_python(game)? {
        AnyGame::Arimaa(_) if options.tablebase.is_some() => {
            Err(errors::general("tablebases are for jungle"))
        }
        AnyGame::Arimaa(game) => run(py, &game, &options, on_info),
        AnyGame::Jungle(game) => run(py, &game, &options, on_info),
    }
}

/// The share of a point that a score promises the side to move.
#[pyfunction]
pub(crate) fn expected_result(score: i32) -> f64 {
    trapline_search::expected_result(score)
}

fn run<G: Searchable<Move: PythonMove>>(
    py: Python<'_>,
    game: &G,
    options: &Options,
    on_info: Option<&Py<PyAny>>,
) -> PyResult<Py<PyAny>> {
    let limits = options.limits()?;
    let started = Instant::now();
    let mut caller = Caller { started, last_check: started, on_info, exception: None };
    let found = py.detach(|| {
        let mut engine = Engine::<G>::with_hash_mb(options.hash_mb)?;
        engine.set_threads(options.threads)?;
        engine.set_endgames(options.tablebase.as_ref().map(|tables| tables.get().0.clone() as _));
        engine.search_with(game, &limits, &mut caller)
    });
    caller.exception.map_or_else(|| parts(py, &found.map_err(errors::general)?), Err)
}

/// The Python code that is waiting for a search.
struct Caller<'a> {
    started: Instant,
    last_check: Instant,
    on_info: Option<&'a Py<PyAny>>,
    /// What a signal handler or `on_info` raised.
    exception: Option<PyErr>,
}

impl<M: PythonMove> Monitor<M> for Caller<'_> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        if self.exception.is_none() && self.last_check.elapsed() >= SIGNAL_INTERVAL {
            self.exception = Python::attach(crate::ticker::check_interrupts).err();
            self.last_check = Instant::now();
        }
        self.exception.is_some()
    }

    fn progress(&mut self, report: &Report<M>) {
        if let (Some(on_info), None) = (self.on_info, &self.exception) {
            self.exception = Python::attach(|py| on_info.call1(py, (parts(py, report)?,))).err();
        }
    }
}

fn parts<M: PythonMove>(py: Python<'_>, report: &Report<M>) -> PyResult<Py<PyAny>> {
    let lines = report.lines.iter().map(|line| {
        (line.score, line.win_in, Vec::from_iter(line.pv.iter().map(|&each| each.wrapped())))
    });
    (Vec::from_iter(lines), report.depth, report.nodes, report.elapsed.as_secs_f64())
        .into_py_any(py)
}

/// A move of the core that has a Python class.
trait PythonMove: Copy {
    type Class: for<'py> IntoPyObject<'py>;

    fn wrapped(self) -> Self::Class;
}

impl PythonMove for trapline_core::arimaa::Move {
    type Class = arimaa::Move;

    fn wrapped(self) -> Self::Class {
        arimaa::Move(self)
    }
}

impl PythonMove for trapline_core::jungle::Move {
    type Class = jungle::Move;

    fn wrapped(self) -> Self::Class {
        jungle::Move(self)
    }
}
