//! The rules and the engines, for the page. Games go in and out as JSON, and `src/rules.ts` has
//! their types. Every call replays its game, so the page keeps plain data and nothing can go stale.

mod arimaa;
mod engine;
mod jungle;
mod state;
mod view;

use serde::Serialize;
use trapline_core::Language;
use trapline_records::{Format, Record, Writer};
use wasm_bindgen::prelude::*;

pub use crate::engine::Engines;
use crate::state::State;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// JSON, or a JavaScript error.
fn answer<T: Serialize>(work: impl FnOnce() -> Fallible<T>) -> Result<String, JsError> {
    let json = work().and_then(|value| Ok(serde_json::to_string(&value)?));
    json.map_err(|why| JsError::new(&why.to_string()))
}

/// All that the page shows of a game. A game with an illegal move is an error.
#[wasm_bindgen]
pub fn view(line: &str) -> Result<String, JsError> {
    answer(|| Ok(State::load(line)?.view()))
}

/// The game after an action.
#[wasm_bindgen]
pub fn act(line: &str, action: &str) -> Result<String, JsError> {
    answer(|| {
        let mut state = State::load(line)?;
        state.act(serde_json::from_str(action)?)?;
        Ok(state.save())
    })
}

/// The views in the course of the last move, after each of its steps but the last.
#[wasm_bindgen]
pub fn stages(line: &str) -> Result<String, JsError> {
    answer(|| Ok(State::load(line)?.as_arimaa().map(arimaa::stages).unwrap_or_default()))
}

/// The name of a side or animal, in the language with this tag.
#[wasm_bindgen]
pub fn translate(name: &str, language: &str) -> Result<String, JsError> {
    Ok(language.parse::<Language>()?.translate(name).unwrap_or(name).to_owned())
}

/// The game as a tagged record, with tags from a list of pairs.
#[wasm_bindgen]
pub fn record(line: &str, tags: &str) -> Result<String, JsError> {
    answer(|| {
        let mut record = Record::new(State::load(line)?.game);
        for (name, value) in serde_json::from_str::<Vec<(String, String)>>(tags)? {
            record.tags.set(name, value);
        }
        let mut writer = Writer::new(Vec::new(), Format::Pgn);
        writer.write(&record)?;
        Ok(String::from_utf8(writer.into_inner())?)
    })
}
