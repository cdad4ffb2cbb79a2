//! A Python function as a `Bot`.

use std::any::Any;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyString;
use trapline_core::Playable;
use trapline_search::{Bot, Fault, Limits, Monitor, Report, Stopwatch};

use crate::{any_game, arimaa, jungle};

/// How long a function that has been told to stop has to answer.
const GRACE: Duration = Duration::from_secs(1);
/// A server hears a command each time that its monitor is asked, so it is asked often.
const TICK: Duration = Duration::from_millis(10);

/// It queues each call for a thread of Python's own, and waits for the reply without the GIL. A
/// call that hangs is abandoned, and only Python's own threads are safe to leave at its exit.
pub(super) struct Function {
    put: Arc<Py<PyAny>>,
    /// The copy of the game that the function was last given, and its references while unused.
    lent: Option<(Py<PyAny>, usize)>,
}

impl Function {
    pub(super) const fn new(put: Arc<Py<PyAny>>) -> Self {
        Self { put, lent: None }
    }

    /// A copy of the game. A new one takes longer as the game grows, so the last one is brought up
    /// to date, unless the function has kept it or left other moves in it.
    fn lend(&mut self, py: Python<'_>, game: &impl Playable) -> PyResult<Py<PyAny>> {
        let count = py.import("sys")?.getattr("getrefcount")?;
        let references = |copy: &Py<PyAny>| count.call1((copy,))?.extract::<usize>();
        let is_up_to_date = |copy: &Bound<'_, PyAny>| match copy.cast::<jungle::Game>() {
            Ok(copy) => catch_up(&mut copy.try_borrow_mut().ok()?.0, game),
            Err(_) => {
                catch_up(&mut copy.cast::<arimaa::Game>().ok()?.try_borrow_mut().ok()?.0, game)
            }
        };
        let lent = match self.lent.take() {
            Some((copy, unused))
                if references(&copy)? == unused && is_up_to_date(copy.bind(py)).is_some() =>
            {
                (copy, unused)
            }
            _ => {
                let copy = any_game::copy_to_python(py, game)?.unbind();
                let unused = references(&copy)?;
                (copy, unused)
            }
        };
        Ok(self.lent.insert(lent).0.clone_ref(py))
    }
}

fn catch_up<G: Playable>(copy: &mut G, game: &dyn Any) -> Option<()> {
    let game = game.downcast_ref::<G>()?;
    let (known, news) = game.moves().split_at_checked(copy.moves().len())?;
    // With no early exit, the moves are compared a vector at a time.
    let is_same =
        known.iter().zip(copy.moves()).fold(true, |is_same, (one, other)| is_same & (one == other));
    (is_same && copy.start() == game.start() && !copy.is_mid_move()).then_some(())?;
    news.iter().try_for_each(|&played| copy.push(played).ok())
}

impl<G: Playable> Bot<G> for Function {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        Ok(self.think(game, &Limits::new(), &mut Stopwatch::start())?.best)
    }

    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        let ((reply, replies), stopped) = (mpsc::channel(), Arc::new(OnceLock::new()));
        let queue = |py: Python<'_>| {
            let game = Mutex::new(Some(self.lend(py, game)?));
            let seconds = limits.time_to_think().map(|time| time.as_secs_f64());
            let (limits, stopped) =
                ((seconds, limits.nodes(), limits.depth()), Arc::clone(&stopped));
            self.put.call1(py, (Call { game, limits, reply, stopped },)).map(drop)
        };
        let queued = Python::try_attach(|py| queue(py).map_err(|why| why.to_string()));
        queued.unwrap_or_else(|| Err("Python is exiting".to_owned())).map_err(Fault::System)?;
        let answer = loop {
            match replies.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout)
                    if stopped.get().is_some() || monitor.should_stop() =>
                {
                    if stopped.get_or_init(Instant::now).elapsed() > GRACE {
                        return Err(Fault::Stopped);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                received => break received?.map_err(Fault::Crash)?,
            }
        };
        if answer.trim().eq_ignore_ascii_case("resign") {
            return Err(Fault::Resignation);
        }
        answer.parse().map(Report::of_move).map_err(|why| Fault::illegal(answer, why))
    }
}

/// What a function is asked, and where its answer goes.
#[pyclass(frozen, module = "trapline._native")]
struct Call {
    game: Mutex<Option<Py<PyAny>>>,
    /// The seconds, the nodes and the depth.
    #[pyo3(get)]
    limits: (Option<f64>, Option<u64>, Option<u32>),
    reply: Sender<Result<String, String>>,
    /// When it was told to stop.
    stopped: Arc<OnceLock<Instant>>,
}

#[pymethods]
impl Call {
    /// Gives up the game, so that it has no reference to it once it is answered.
    fn take_game(&self) -> Option<Py<PyAny>> {
        self.game.lock().ok()?.take()
    }

    /// False once the game has given up waiting for the answer.
    fn is_wanted(&self) -> bool {
        self.stopped.get().is_none_or(|at| at.elapsed() <= GRACE)
    }

    /// Whether the move is wanted now.
    fn is_stopped(&self) -> bool {
        self.stopped.get().is_some()
    }

    /// Gives the text of the move.
    fn answer(&self, text: &Bound<'_, PyString>) {
        // Nobody listens to a late answer.
        let _ = self.reply.send(Ok(text.to_string_lossy().into_owned()));
    }

    /// Says why there is no move.
    fn fail(&self, why: &Bound<'_, PyString>) {
        let _ = self.reply.send(Err(why.to_string_lossy().into_owned()));
    }
}
