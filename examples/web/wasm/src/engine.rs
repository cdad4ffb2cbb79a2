//! The engines, for the worker.

use std::time::Duration;

use serde::Serialize;
use trapline_core::{AnyGame, arimaa, jungle};
use trapline_search::{Engine, Level, Limits, Monitor, Searchable};
use wasm_bindgen::prelude::*;

use crate::state::SavedGame;
use crate::view::Marks;
use crate::{Fallible, answer};

/// Enough for a search of 1.5 s, and little for a phone.
const HASH_MB: usize = 16;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// The browser's clock, from when it was started.
struct Clock(f64);

impl<M> Monitor<M> for Clock {
    fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64((milliseconds() - self.0) / 1000.0).unwrap_or_default()
    }
}

#[derive(Serialize)]
struct Found {
    marks: Marks,
    nodes: u64,
    seconds: f64,
}

/// An engine for each game, made when it is first needed.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Engines {
    jungle: Option<Engine<jungle::Game>>,
    arimaa: Option<Engine<arimaa::Game>>,
}

#[wasm_bindgen]
impl Engines {
    /// It has no engine yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a whole move, at a level or as a `hint`. Any move in progress is ignored.
    pub fn search(&mut self, line: &str, level: &str, seed: u32) -> Result<String, JsError> {
        answer(|| {
            let limits =
                if level == "hint" { Limits::HINT } else { level.parse::<Level>()?.into() };
            let limits = limits.with_seed(seed.into());
            match serde_json::from_str::<SavedGame>(line)?.replay()? {
                AnyGame::Jungle(game) => {
                    search(&mut self.jungle, &game, &limits, crate::jungle::marks)
                }
                AnyGame::Arimaa(game) => {
                    search(&mut self.arimaa, &game, &limits, crate::arimaa::marks)
                }
            }
        })
    }
}

fn search<G: Searchable>(
    engine: &mut Option<Engine<G>>,
    game: &G,
    limits: &Limits,
    marks: fn(G::Move) -> Marks,
) -> Fallible<Found> {
    let engine = match engine {
        Some(engine) => engine,
        None => engine.insert(Engine::with_hash_mb(HASH_MB)?),
    };
    let found = engine.search_with(game, limits, &mut Clock(milliseconds()))?;
    let (nodes, seconds) = (found.nodes, found.elapsed.as_secs_f64());
    Ok(Found { marks: marks(found.best), nodes, seconds })
}
