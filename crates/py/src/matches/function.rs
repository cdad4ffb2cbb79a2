//! A Python function as a `Bot`.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Weak};

use pyo3::prelude::*;
use pyo3::types::PyString;
use trapline_core::Playable;
use trapline_search::{Bot, Fault, Limits, Monitor, Report, Stopwatch};

use crate::any_game;
use crate::ticker::SIGNAL_INTERVAL;

/// It queues each call for a thread of Python's own, and waits for the reply without the GIL. A
/// call that hangs is abandoned, and only Python's own threads are safe to leave at its exit.
pub(super) struct Function {
    put: Arc<Py<PyAny>>,
}

impl Function {
    pub(super) const fn new(put: Arc<Py<PyAny>>) -> Self {
        Self { put }
    }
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
        let ((reply, replies), waiting) = (mpsc::channel(), Arc::new(()));
        let queue = |py: Python<'_>| {
            let game = any_game::copy_to_python(py, game)?.unbind();
            let seconds = limits.time_to_think().map(|time| time.as_secs_f64());
            let (limits, waiting) =
                ((seconds, limits.nodes(), limits.depth()), Arc::downgrade(&waiting));
            self.put.call1(py, (Call { game, limits, reply, waiting },)).map(drop)
        };
        let queued = Python::try_attach(|py| queue(py).map_err(|why| why.to_string()));
        queued.unwrap_or_else(|| Err("Python is exiting".to_owned())).map_err(Fault::System)?;
        let answer = loop {
            match replies.recv_timeout(SIGNAL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) if monitor.should_stop() => {
                    return Err(Fault::Stopped);
                }
                Err(RecvTimeoutError::Timeout) => {}
                received => break received?.map_err(Fault::Crash)?,
            }
        };
        if answer == "resign" {
            return Err(Fault::Resignation);
        }
        answer.parse().map(Report::of_move).map_err(|why| Fault::illegal(answer, why))
    }
}

/// What a function is asked, and where its answer goes.
#[pyclass(frozen, module = "trapline._native")]
struct Call {
    #[pyo3(get)]
    game: Py<PyAny>,
    /// The seconds, the nodes and the depth.
    #[pyo3(get)]
    limits: (Option<f64>, Option<u64>, Option<u32>),
    reply: Sender<Result<String, String>>,
    waiting: Weak<()>,
}

#[pymethods]
impl Call {
    /// Whether the game still waits for the answer.
    fn is_wanted(&self) -> bool {
        self.waiting.strong_count() > 0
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
