//! An engine's settings, and the bots that they make.

use std::any::Any;
use std::marker::PhantomData;
use std::panic;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use trapline_arena::{OutsideEngine, Protocol};
use trapline_core::jungle::Endgames;
use trapline_core::{AnyGame, Playable, arimaa, jungle};
use trapline_search::mcts::TreeSearch;
use trapline_search::{Bot, Engine, Error, Evaluate, Fault, MAX_HASH_MB, MAX_THREADS};

use super::Exposed;
use super::caller::FOREVER;
use super::networks::Networks;
use crate::errors;
use crate::learning::Settings;
use crate::tablebase::Tablebase;

#[derive(Clone)]
pub(super) struct Setup {
    kind: Kind,
    /// Our engine's `evaluate`, or the settings of a tree search.
    python: Option<Arc<Py<PyAny>>>,
}

#[derive(Clone)]
enum Kind {
    Ours {
        threads: usize,
        hash_mb: usize,
        tables: Option<Arc<dyn Endgames>>,
        networks: Box<Networks>,
    },
    Outside(Protocol, Outside),
    TreeSearch,
}

/// The arguments of `trapline.Engine`, which has checked that each fits its type.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Ours {
    threads: usize,
    hash_mb: usize,
    tablebase: Option<Py<Tablebase>>,
    weights: Option<PathBuf>,
    evaluate: Option<Py<PyAny>>,
}

/// The same for `trapline.Engine.open`.
#[derive(Clone, FromPyObject)]
#[pyo3(from_item_all)]
struct Outside {
    command: Vec<String>,
    options: Vec<(String, String)>,
    timeout: Option<f64>,
    send_moves: bool,
}

impl Setup {
    pub(super) fn read(settings: &Bound<'_, PyAny>) -> PyResult<Self> {
        let outside = |protocol| settings.extract().map(|it| (Kind::Outside(protocol, it), None));
        let (kind, python) = match &*settings.get_item("kind")?.extract::<String>()? {
            "uci" => outside(Protocol::Uci)?,
            "jcei" => outside(Protocol::Jcei)?,
            "aei" => outside(Protocol::Aei)?,
            "mcts" => (Kind::TreeSearch, Some(settings.clone().unbind())),
            _ => {
                let Ours { threads, hash_mb, tablebase, weights, evaluate } = settings.extract()?;
                if threads > MAX_THREADS {
                    return Err(errors::general(Error::Threads(threads)));
                } else if hash_mb > MAX_HASH_MB {
                    return Err(errors::general(Error::HashSize(hash_mb)));
                }
                let tables = tablebase.map(|tables| tables.get().0.clone() as _);
                let networks = Networks::open(weights.as_deref())?.into();
                (Kind::Ours { threads, hash_mb, tables, networks }, evaluate)
            }
        };
        Ok(Self { kind, python: python.map(Arc::new) })
    }

    /// The game that an outside engine plays.
    pub(super) fn only_game(&self) -> Option<AnyGame> {
        match self.kind {
            Kind::Outside(Protocol::Aei, _) => Some(arimaa::Game::new().into()),
            Kind::Outside(..) => Some(jungle::Game::new().into()),
            _ => None,
        }
    }

    pub(super) fn bot<G: Exposed>(&self) -> PyResult<Box<dyn Bot<G> + Send>> {
        if let Some(game) = self.only_game().filter(|game| game.name() != G::NAME) {
            let message = format!("this engine plays {}, not {}", game.name(), G::NAME);
            return Err(errors::wrong_game(message));
        }
        match (&self.kind, &self.python) {
            (Kind::Ours { tables: Some(_), .. }, _) if G::NAME != jungle::Game::NAME => {
                Err(errors::general("tablebases are for jungle"))
            }
            (Kind::Ours { threads, hash_mb, tables, networks }, function) => match function {
                Some(function) => {
                    let function = Function::<G>(Arc::clone(function), PhantomData);
                    ours(function, *hash_mb, *threads, tables.clone())
                }
                None => ours(networks.of::<G>()?, *hash_mb, *threads, tables.clone()),
            },
            (Kind::Outside(protocol, outside), _) => Ok(Box::new(outside.engine(*protocol))),
            (Kind::TreeSearch, settings) => Python::attach(|py| {
                let settings = settings.as_deref().into_pyobject(py)?.extract::<Settings>()?;
                let (mcts, evaluator) = settings.split()?;
                Ok(Box::new(TreeSearch::new(mcts, evaluator)) as _)
            }),
        }
    }

    pub(super) fn error(&self, fault: Fault) -> PyErr {
        match (&self.kind, fault) {
            (Kind::Outside(_, outside), fault) => {
                let reason = match fault {
                    Fault::Hang(_) | Fault::Flag(_) => "hang",
                    Fault::Flood => "flood",
                    Fault::IllegalMove { .. } => "illegal_move",
                    Fault::Resignation => "resignation",
                    Fault::System(why) => {
                        return errors::engine(format!("cannot start {why}"), "start");
                    }
                    _ => "crash",
                };
                let program = outside.command.first().map_or("", String::as_str);
                errors::engine(format!("the engine {program:?} failed: {fault}"), reason)
            }
            (_, Fault::Crash(why) | Fault::System(why)) => errors::general(why),
            (_, fault) => errors::general(fault),
        }
    }
}

fn ours<G: Exposed>(
    evaluator: impl Evaluate<G::Position> + Send + 'static,
    hash_mb: usize,
    threads: usize,
    tables: Option<Arc<dyn Endgames>>,
) -> PyResult<Box<dyn Bot<G> + Send>> {
    let mut engine = Engine::from_evaluator(evaluator, hash_mb).map_err(errors::general)?;
    engine.set_threads(threads).map_err(errors::general)?;
    engine.set_endgames(tables);
    Ok(Box::new(engine))
}

impl Outside {
    fn engine<G: Playable>(&self, protocol: Protocol) -> OutsideEngine<G> {
        let engine = OutsideEngine::new(protocol, &self.command).with_send_moves(self.send_moves);
        let timeout = self.timeout.map(|it| Duration::try_from_secs_f64(it).unwrap_or(FOREVER));
        let engine = timeout.into_iter().fold(engine, OutsideEngine::with_timeout);
        self.options.iter().fold(engine, |engine, (name, value)| engine.with_option(name, value))
    }
}

/// A Python function as an evaluation. It has been wrapped so that it returns an int that fits.
struct Function<G>(Arc<Py<PyAny>>, PhantomData<fn(G)>);

impl<G: Exposed> Evaluate<G::Position> for Function<G> {
    type State = ();

    fn start(&self, _: &G::Position) {}

    /// An evaluation cannot fail, and a made-up score would stay in the table. So an exception
    /// unwinds the search.
    fn score(&self, position: &G::Position, (): &()) -> i32 {
        let call =
            |py: Python<'_>| self.0.bind(py).call1((G::wrap_position(*position),))?.extract();
        Python::attach(call).unwrap_or_else(|why| panic::resume_unwind(Box::new(Raised::from(why))))
    }
}

/// An exception on its way out of a search. A server reports it by its text.
type Raised = Box<dyn std::error::Error + Send + Sync>;

/// The exception that has unwound a search. Any other payload is a panic, which goes on.
pub(super) fn exception_of(payload: Box<dyn Any + Send>) -> PyErr {
    let raised = payload.downcast::<Raised>().unwrap_or_else(|panic| panic::resume_unwind(panic));
    raised.downcast().map_or_else(errors::general, |exception| *exception)
}
