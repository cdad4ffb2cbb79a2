//! A Python player as an `Entrant`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use trapline_arena::{Entrant, Fault, Protocol};
use trapline_search::Searchable;

use super::count;
use crate::clock::TimeControl;
use crate::convert::duration;
use crate::learning::Settings;
use crate::{any_game, errors};

/// The fields of `trapline.Player`, as a dict. For a callable, `kind` is a queue's `put`, and for
/// tree search a dict of its settings.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Fields<'py> {
    kind: Bound<'py, PyAny>,
    command: Vec<String>,
    name: Option<String>,
    seconds: Option<f64>,
    clock: Option<Bound<'py, PyAny>>,
    nodes: Option<Bound<'py, PyAny>>,
    depth: Option<Bound<'py, PyAny>>,
    threads: Option<Bound<'py, PyAny>>,
    hash_mb: Option<Bound<'py, PyAny>>,
    tablebase: Option<PathBuf>,
    timeout: Option<f64>,
    options: Vec<(String, String)>,
}

/// Reads a player's text or its fields.
pub(super) fn read<G: Searchable>(value: &Bound<'_, PyAny>) -> PyResult<Entrant<G>> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_string_lossy().parse().map_err(errors::of_arena);
    }
    let fields: Fields<'_> = value.extract()?;
    let mut player = match fields.kind.cast::<PyString>() {
        Ok(kind) => of_kind(&kind.to_string_lossy(), fields.command)?,
        Err(_) if fields.kind.is_instance_of::<PyDict>() => {
            let (mcts, evaluator) = fields.kind.extract::<Settings>()?.split()?;
            Entrant::mcts("", mcts, evaluator)
        }
        Err(_) => {
            let put = Arc::new(fields.kind.unbind());
            Entrant::bot("", move |_| {
                let put = Arc::clone(&put);
                move |game: &G| ask(&put, game)
            })
        }
    };
    macro_rules! set {
        ($($field:ident: $setter:ident($read:ident);)+) => {$(
            if let Some(value) = &fields.$field {
                player = player.$setter($read(stringify!($field), value)?);
            }
        )+};
    }
    set! {
        seconds: with_time(duration);
        nodes: with_nodes(count);
        depth: with_depth(count);
        threads: with_threads(count);
        hash_mb: with_hash_mb(count);
        timeout: with_timeout(duration);
    }
    if let Some(control) = &fields.clock {
        player = player.with_clock(TimeControl::read(control)?);
    }
    let player = fields.tablebase.into_iter().fold(player, Entrant::with_tablebase);
    let player = fields.name.into_iter().fold(player, Entrant::with_name);
    Ok(fields.options.into_iter().fold(player, |player, (name, to)| player.with_option(name, to)))
}

fn of_kind<G: Searchable>(kind: &str, command: Vec<String>) -> PyResult<Entrant<G>> {
    Ok(match kind {
        "uci" => Entrant::command(Protocol::Uci, command),
        "jcei" => Entrant::command(Protocol::Jcei, command),
        "aei" => Entrant::command(Protocol::Aei, command),
        "engine" => Entrant::engine(),
        level => Entrant::level(level.parse().map_err(errors::parse)?),
    })
}

/// Queues the game for a thread of Python's own, and waits for the reply without the GIL. A call
/// that hangs is abandoned, and only Python's own threads are safe to leave at its exit.
fn ask<G: Searchable>(put: &Py<PyAny>, game: &G) -> Result<G::Move, Fault> {
    let (reply, replies) = mpsc::channel();
    let queue = |py: Python<'_>| {
        let game = any_game::copy_to_python(py, game)?;
        put.call1(py, ((game, Reply(reply)),)).map(drop)
    };
    let queued = Python::try_attach(|py| queue(py).map_err(|why| why.to_string()));
    queued.unwrap_or_else(|| Err("Python is exiting".to_owned())).map_err(Fault::Crash)?;
    let answer = replies.recv()?.map_err(Fault::Crash)?;
    if answer == "resign" {
        return Err(Fault::Resignation);
    }
    answer.parse::<G::Move>().map_err(|why| Fault::IllegalMove { why: why.to_string(), answer })
}

/// Where a callable's answer goes.
#[pyclass(frozen, module = "trapline._native")]
struct Reply(Sender<Result<String, String>>);

#[pymethods]
impl Reply {
    /// Gives the text of the move.
    fn answer(&self, text: &Bound<'_, PyString>) {
        // Nobody listens to a late answer.
        let _ = self.0.send(Ok(text.to_string_lossy().into_owned()));
    }

    /// Says why there is no move.
    fn fail(&self, why: &Bound<'_, PyString>) {
        let _ = self.0.send(Err(why.to_string_lossy().into_owned()));
    }
}
