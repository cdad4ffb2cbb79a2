//! A Python player as an `Entrant`.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use trapline_arena::{Entrant, Protocol};
use trapline_search::Searchable;

use super::count;
use super::function::Function;
use crate::clock::read_control;
use crate::convert::duration;
use crate::errors;
use crate::learning::Settings;

/// The fields of `trapline.Player`, as a dict. For a callable, `kind` is a queue's `put`, and for
/// tree search a dict of its settings.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Fields<'py> {
    kind: Bound<'py, PyAny>,
    command: Vec<String>,
    name: Option<String>,
    identity: Option<String>,
    seconds: Option<f64>,
    clock: Option<Bound<'py, PyAny>>,
    nodes: Option<Bound<'py, PyAny>>,
    depth: Option<Bound<'py, PyAny>>,
    contempt: Option<u32>,
    threads: Option<Bound<'py, PyAny>>,
    hash_mb: Option<Bound<'py, PyAny>>,
    tablebase: Option<PathBuf>,
    weights: Option<PathBuf>,
    send_moves: Option<bool>,
    timeout: Option<f64>,
    options: Vec<(String, String)>,
}

/// Reads a player's text or its fields.
pub(crate) fn read<G: Searchable>(value: &Bound<'_, PyAny>) -> PyResult<Entrant<G>> {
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
            Entrant::bot("", move |_| Function::new(Arc::clone(&put)))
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
        player = player.with_clock(read_control(control)?);
    }
    let player = fields.contempt.into_iter().fold(player, Entrant::with_contempt);
    let player = fields.tablebase.into_iter().fold(player, Entrant::with_tablebase);
    let player = fields.weights.into_iter().fold(player, Entrant::with_weights);
    let player = fields.send_moves.into_iter().fold(player, Entrant::with_send_moves);
    let player = fields.identity.into_iter().fold(player, Entrant::with_identity);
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
