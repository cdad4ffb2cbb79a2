//! The game, position and tables that a command starts with.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use trapline_arena::open_tablebase;
use trapline_core::{AnyGame, Playable, arimaa, jungle};
use trapline_search::{Engine, Searchable};

use crate::failure::Failure;
use crate::games::{Reading, Source};

/// Reads the argument that names a game.
pub(crate) fn game_parser() -> impl TypedValueParser<Value = AnyGame> {
    PossibleValuesParser::new([jungle::Game::NAME, arimaa::Game::NAME])
        .try_map(|name| AnyGame::named(&name))
}

/// The text of the game's usual position after any setups.
pub(crate) fn opening(game: &AnyGame) -> String {
    match game {
        AnyGame::Arimaa(_) => arimaa::Position::opening().to_string(),
        AnyGame::Jungle(_) => jungle::Position::new().to_string(),
    }
}

/// The game that `--position` and `--rules` ask for.
pub(crate) fn game<G: Playable>(position: Option<&str>, reading: &Reading) -> Result<G, Failure> {
    let rules = reading.rules.as_deref().map(str::parse).transpose();
    let rules = rules.map_err(|why| Failure::in_option("--rules", why))?.unwrap_or_default();
    let Some(text) = position else { return Ok(G::with_rules(rules)) };
    G::from_text(text, rules)
        .or_else(|why| {
            // A position may also come as it would in a file: with a title, or as the moves to it.
            let source = match Source::of(Path::new(text)) {
                Source::File(path) if !path.exists() => Source::Text(text.into()),
                source => source,
            };
            let is_text = matches!(source, Source::Text(_));
            let mut records = source.open(reading)?;
            match (records.next(), records.next()) {
                (Some(Ok(record)), None) => source.game_of(&record, 1),
                (Some(Ok(_)), Some(Ok(_))) => Err(Failure::input("there is more than one")),
                (Some(Err(fault)), _) | (_, Some(Err(fault))) if !is_text => {
                    Err(Failure::input(fault))
                }
                _ => Err(Failure::input(why)),
            }
        })
        .map_err(|why| Failure::in_option("--position", why))
}

/// Gives the engine the tables that `--tablebase` names.
pub(crate) fn use_tablebase<G: Searchable>(
    engine: &mut Engine<G>,
    folder: Option<&Path>,
) -> Result<(), Failure> {
    let tables = folder.map(open_tablebase::<G>).transpose();
    if let Some(tables) = tables.map_err(|why| Failure::in_option("--tablebase", why))? {
        engine.set_endgames(Some(tables));
    }
    Ok(())
}
