//! The module of the engines, which runs in a worker. It is given each game's weights as a file.

mod host;
mod review;
mod search;

use std::cell::RefCell;
use std::time::Duration;

use serde::Deserialize;
use trapline_core::{AnyGame, arimaa, jungle};
use trapline_search::{Engine, Limits, Searchable, Trained};

use crate::channel::{Json, serve};
use crate::failure::{Failure, Fallible, Kind};
use crate::line::Line;
use crate::record::Fields;

thread_local! {
    static ARIMAA: RefCell<Option<Engine<arimaa::Game>>> = const { RefCell::new(None) };
    static JUNGLE: RefCell<Option<Engine<jungle::Game>>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    line: Line,
    hash_mb: usize,
    limits: Bounds,
    task: Task,
}

#[derive(Deserialize)]
struct Bounds {
    seconds: Option<f64>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Task {
    Search(search::Options),
    Review(Box<Fields>),
}

/// Answers the [`Request`] in the buffer, and gives the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn think(request_length: usize) -> usize {
    serve(request_length, |request: Request, weights| match request.line.replay()?.game {
        AnyGame::Arimaa(mut game) => {
            let begun = search::take_back_steps(&mut game);
            ARIMAA.with_borrow_mut(|engine| work(engine, weights, &game, begun, request))
        }
        AnyGame::Jungle(game) => {
            JUNGLE.with_borrow_mut(|engine| work(engine, weights, &game, None, request))
        }
    })
}

/// `begun` holds the whole moves that go on from a move in progress.
fn work<G: Searchable>(
    engine: &mut Option<Engine<G>>,
    weights: &[u8],
    game: &G,
    begun: Option<Vec<G::Move>>,
    request: Request,
) -> Fallible<Json>
where
    Failure: From<G::TextError>,
{
    let engine = match engine {
        Some(engine) => engine,
        None => {
            engine.insert(Engine::from_evaluator(Trained::from_raw(weights)?, request.hash_mb)?)
        }
    };
    let limits = request.limits.limits();
    match request.task {
        Task::Search(options) => search::search(engine, game, begun, limits, &options),
        Task::Review(fields) => review::review(engine, game, limits, &fields.record()?),
    }
}

impl Bounds {
    fn limits(&self) -> Limits {
        let mut limits = Limits::new();
        if let Some(seconds) = self.seconds {
            limits = limits.with_time(Duration::from_secs_f64(seconds));
        }
        limits = self.nodes.map_or(limits, |nodes| limits.with_nodes(nodes));
        self.depth.map_or(limits, |depth| limits.with_depth(depth))
    }
}

impl From<trapline_search::Error> for Failure {
    fn from(why: trapline_search::Error) -> Self {
        let reason = match why {
            trapline_search::Error::GameOver(_) => "game_over",
            trapline_search::Error::Weights { .. } => "weights",
            _ => "search",
        };
        Self::new(Kind::Other, reason, &why)
    }
}
