//! A search without the GIL, which Ctrl-C stops. `trapline.search` stands on it.

use std::time::{Duration, Instant};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use trapline_records::AnyGame;
use trapline_search::{Engine, Level, Limits, Monitor, Report, Searchable};

use crate::tablebase::Tablebase;
use crate::ticker::Ticker;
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
        AnyGame::Arimaa(game) => run(py, &game, &options, on_info, arimaa::Move),
        AnyGame::Jungle(game) => run(py, &game, &options, on_info, jungle::Move),
    }
}

/// The share of a point that a score promises the side to move.
#[pyfunction]
pub(crate) fn expected_result(score: i32) -> f64 {
    trapline_search::expected_result(score)
}

fn run<G: Searchable, C: for<'py> IntoPyObject<'py>>(
    py: Python<'_>,
    game: &G,
    options: &Options,
    on_info: Option<&Py<PyAny>>,
    class: fn(G::Move) -> C,
) -> PyResult<Py<PyAny>> {
    let limits = options.limits()?;
    let mut caller = Caller { started: Instant::now(), ticker: Ticker::new(), on_info, class };
    let found = py.detach(|| {
        let mut engine = Engine::<G>::with_hash_mb(options.hash_mb)?;
        engine.set_threads(options.threads)?;
        engine.set_endgames(options.tablebase.as_ref().map(|tables| tables.get().0.clone() as _));
        engine.search_with(game, &limits, &mut caller)
    });
    parts(py, &caller.ticker.finish(found.map_err(errors::general))?, class)
}

/// The Python code that is waiting for a search. `class` wraps a move for it.
struct Caller<'a, M, C> {
    started: Instant,
    ticker: Ticker,
    on_info: Option<&'a Py<PyAny>>,
    class: fn(M) -> C,
}

impl<M: Copy, C: for<'py> IntoPyObject<'py>> Monitor<M> for Caller<'_, M, C> {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        self.ticker.tick(|_| Ok(())).is_break()
    }

    fn progress(&mut self, report: &Report<M>) {
        if let Some(on_info) = self.on_info {
            let _ = self.ticker.call(|py| on_info.call1(py, (parts(py, report, self.class)?,)));
        }
    }
}

fn parts<M: Copy, C: for<'py> IntoPyObject<'py>>(
    py: Python<'_>,
    report: &Report<M>,
    class: fn(M) -> C,
) -> PyResult<Py<PyAny>> {
    let moves = |pv: &[M]| Vec::from_iter(pv.iter().copied().map(class));
    let lines = report.lines.iter().map(|line| (line.score, line.win_in, moves(&line.pv)));
    (Vec::from_iter(lines), report.depth, report.nodes, report.elapsed.as_secs_f64())
        .into_py_any(py)
}
