//! What `trapline.Engine` stands on: searches and reviews without the GIL, which Ctrl-C stops.

mod caller;
mod exposed;
pub(crate) mod networks;
pub(crate) mod serve;
mod setup;

use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use trapline_core::with_game;
use trapline_search::review::{Assessment, JudgedMove, Review, Severity, annotate};
use trapline_search::{Bot, Error, Fault, Limits, Line};

use self::caller::parts;
pub(crate) use self::caller::{Caller, Options, Stop};
use self::exposed::Bots;
pub(crate) use self::exposed::Exposed;
use self::setup::{Setup, exception_of};
use crate::either::sole_use;
use crate::errors::{self, Raise};
use crate::{any_game, records};

/// An engine for either game. Use `trapline.Engine`.
#[pyclass(frozen, module = "trapline._native")]
pub(crate) struct Engine {
    setup: Setup,
    /// Each is made when it is first needed.
    bots: Mutex<Bots>,
    is_closed: AtomicBool,
}

#[pymethods]
impl Engine {
    /// An outside engine starts at once.
    #[new]
    fn new(settings: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (setup, (bots, is_closed)) = (Setup::read(settings)?, Default::default());
        let engine = Self { setup, bots, is_closed };
        if let Some(game) = engine.setup.only_game() {
            with_game!(&game, |game| engine.clear_for(settings.py(), game))?;
        }
        Ok(engine)
    }

    /// Another with the same settings and weights, and a table of its own.
    fn another(&self) -> Self {
        let (bots, is_closed) = Default::default();
        Self { setup: self.setup.clone(), bots, is_closed }
    }

    /// Returns the move, the lines, the depth, the nodes and the seconds, and gives `on_info` the
    /// same for each depth. It is None if `stop` came before an outside engine had a move.
    fn search(
        &self,
        game: &Bound<'_, PyAny>,
        options: Options,
        moves: Vec<Bound<'_, PyAny>>,
        on_info: Option<Py<PyAny>>,
        stop: &Stop,
    ) -> PyResult<Option<Py<PyAny>>> {
        let (py, limits) = (game.py(), options.limits()?);
        with_game!(any_game::from_python(game)?, |game| {
            let caller = self.caller(stop, on_info.as_ref()).among(root_moves(&game, &moves)?);
            self.think(py, &game, &limits, caller)
        })
    }

    /// Returns the judged moves and the fields of the annotated record. It calls `on_move` after
    /// each move.
    fn review<'py>(
        &self,
        record: &Bound<'py, PyAny>,
        options: Options,
        on_move: Py<PyAny>,
        stop: &Stop,
    ) -> PyResult<(Vec<Py<PyAny>>, records::Parts<'py>)> {
        let (py, limits, record) = (record.py(), options.limits()?, records::record_of(record)?);
        with_game!(&record.game, |game| {
            let judged = self.judge(py, game, limits, &on_move, stop)?;
            let annotated = annotate(&record, &judged).map_err(errors::general)?;
            let moves = judged.iter().map(|judged| judged_parts(py, game, judged));
            Ok((moves.collect::<PyResult<_>>()?, records::parts(py, annotated)?))
        })
    }

    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        match self.setup.only_game() {
            Some(game) => with_game!(&game, |game| self.clear_for(py, game)),
            None => sole_use(&self.bots, "Engine").map(|mut bots| *bots = Bots::default()),
        }
    }

    /// A call that is under way is stopped, and frees the bots when it ends.
    fn close(&self, py: Python<'_>) {
        self.is_closed.store(true, Ordering::SeqCst);
        py.detach(|| self.free());
    }
}

impl Engine {
    fn free(&self) {
        if let Ok(mut bots) = self.bots.try_lock() {
            *bots = Bots::default();
        }
    }

    fn caller<'a, G: Exposed>(
        &'a self,
        stop: &'a Stop,
        on_info: Option<&'a Py<PyAny>>,
    ) -> Caller<'a, G> {
        Caller::new([&stop.0, &self.is_closed], on_info)
    }

    /// Lends the bot of a game to some work, without the GIL.
    fn with_bot<G: Exposed, T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut dyn Bot<G>) -> T + Send,
    ) -> PyResult<T> {
        let is_closed = || self.is_closed.load(Ordering::SeqCst);
        if is_closed() {
            return Err(errors::general("this Engine is closed"));
        }
        py.detach(|| {
            let mut bots = sole_use(&self.bots, "Engine")?;
            let bot = match G::slot(&mut bots) {
                Some(bot) => bot,
                empty => empty.insert(self.setup.bot()?),
            };
            let done = panic::catch_unwind(AssertUnwindSafe(|| work(&mut **bot)));
            drop(bots);
            is_closed().then(|| self.free());
            done.map_err(exception_of)
        })
    }

    fn clear_for<G: Exposed>(&self, py: Python<'_>, game: &G) -> PyResult<()> {
        let stop = Stop::default();
        let mut caller = self.caller::<G>(&stop, None);
        let begun = self.with_bot(py, |bot| bot.new_game(game, &Limits::new(), &mut caller))?;
        caller.ticker.finish(begun.map_err(|fault| self.setup.error(fault)))
    }

    fn think<G: Exposed>(
        &self,
        py: Python<'_>,
        game: &G,
        limits: &Limits,
        mut caller: Caller<'_, G>,
    ) -> PyResult<Option<Py<PyAny>>> {
        let found = self.with_bot(py, |bot| bot.think(game, limits, &mut caller))?;
        caller.ticker.finish(match found {
            Ok(report) => parts::<G>(py, &report).map(Some),
            Err(Fault::Stopped) => Ok(None),
            Err(fault) => Err(self.setup.error(fault)),
        })
    }

    fn judge<G: Exposed>(
        &self,
        py: Python<'_>,
        game: &G,
        limits: Limits,
        on_move: &Py<PyAny>,
        stop: &Stop,
    ) -> PyResult<Vec<JudgedMove<G::Move>>> {
        let (mut caller, mut told) = (self.caller::<G>(stop, None), Ok(()));
        let judged = self.with_bot(py, |bot| {
            // Under a node limit, a game is then judged alike whichever games came before it.
            bot.new_game(&game.restarted(game.rules()), &limits, &mut caller)?;
            let tell = |_: &_| {
                told = Python::attach(|py| on_move.call0(py).map(drop));
                told.is_ok()
            };
            Review::with_monitor(bot, game, limits, &mut caller).take_while(tell).collect()
        })?;
        let judged: Result<_, Fault> = judged;
        caller.ticker.finish(told.and_then(|()| judged.map_err(|fault| self.setup.error(fault))))
    }
}

/// The moves with their captures, each once. It also checks that there is a move to search for.
fn root_moves<G: Exposed>(game: &G, given: &[Bound<'_, PyAny>]) -> PyResult<Vec<G::Move>> {
    if let Some(outcome) = game.outcome() {
        return Err(errors::general(Error::GameOver(outcome.to_string())));
    } else if game.is_mid_move() {
        return Err(errors::general(Error::MidTurn));
    } else if given.is_empty() {
        return Ok(Vec::new());
    } else if game.is_setup() {
        return Err(errors::general("moves cannot be setups, which are not searched"));
    }
    let (mut after, mut seen, mut moves) = (game.clone(), HashSet::new(), Vec::new());
    for value in given {
        let chosen = G::read_move(value)?;
        after.push(chosen).map_err(|why| errors::refusal(why, chosen, game.position()))?;
        let is_new = seen.insert(*after.position());
        moves.extend(Some(after.pop().map_err(Raise::raise)?).filter(|_| is_new));
    }
    Ok(moves)
}

/// The fields of `trapline.JudgedMove`.
fn judged_parts<G: Exposed>(
    py: Python<'_>,
    game: &G,
    judged: &JudgedMove<G::Move>,
) -> PyResult<Py<PyAny>> {
    let JudgedMove { ply, label, mover, played, line, before, after, loss, .. } = judged;
    let fields = |it: &Assessment| (it.score, it.win_in, it.expected_result);
    let (position, line) = (game.positions()[ply - 1], line.iter().copied().map(G::wrap_move));
    (
        (ply, label, G::side_name(*mover), G::wrap_position(position), G::wrap_move(*played)),
        (Vec::from_iter(line), fields(before), fields(after)),
        (loss, judged.fault().map(Severity::name)),
    )
        .into_py_any(py)
}

/// The share of a point that a score promises the side to move.
#[pyfunction]
pub(crate) fn expected_result(score: i32) -> f64 {
    trapline_search::expected_result(score)
}

/// How many moves the winner needs, if the score is that of a forced result.
#[pyfunction]
pub(crate) fn win_in(score: i32) -> Option<i32> {
    Line::<()>::new(score, Vec::new()).win_in
}

/// How many threads can run at once.
#[pyfunction]
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
