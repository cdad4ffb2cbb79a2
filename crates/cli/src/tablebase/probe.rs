use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use trapline_core::jungle::{Game, Value};
use trapline_tablebase::Tablebase;

use super::Common;
use crate::failure::{self, Failure};
use crate::games::{Reading, Source};
use crate::start;

#[derive(Args)]
pub(crate) struct ProbeOptions {
    #[command(flatten)]
    common: Common,
    /// Positions, or games for their last position: a FEN, a file, or - for standard input
    #[arg(value_name = "POSITION", required_unless_present = "position")]
    sources: Vec<PathBuf>,
    /// One position, as the other commands take it
    #[arg(long, value_name = "TEXT", conflicts_with = "sources")]
    position: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

impl ProbeOptions {
    pub(super) fn probe(&self, out: &mut impl Write) -> Result<(), Failure> {
        let tables = Tablebase::open(&self.common.folder)?;
        let mut reading = self.reading.clone();
        reading.rules.get_or_insert_with(|| tables.rules().to_string());
        if self.position.is_some() {
            return self.report(&tables, &start::game(self.position.as_deref(), &reading)?, out);
        }
        let mut result = Ok(());
        for source in self.sources.iter().map(|argument| Source::of(argument)) {
            for (record, number) in source.open(&reading)?.zip(1..) {
                let game = record
                    .map_err(Failure::input)
                    .and_then(|it| source.game_of::<Game>(&it, number));
                failure::go_on(
                    game.and_then(|game| self.report(&tables, &game, out)),
                    &mut result,
                )?;
            }
        }
        result
    }

    fn report(&self, tables: &Tablebase, game: &Game, out: &mut impl Write) -> Result<(), Failure> {
        let position = game.position();
        let found =
            tables.probe_game(game).map_err(|why| Failure::Input(format!("{position}: {why}")))?;
        let moves = Vec::from_iter(found.moves.iter().map(ToString::to_string));
        let (value, plies, side) = (found.value, found.plies, position.side_to_move());
        let line = match value {
            _ if self.common.json => {
                let (position, value) = (position.to_string(), value.name());
                json!({ "position": position, "value": value, "plies": plies, "moves": moves })
                    .to_string()
            }
            _ if moves.is_empty() => format!("{position}: {value} for {side}; the game is over"),
            Value::Draw => format!("{position}: draw; best {}", moves.join(" ")),
            _ => format!(
                "{position}: {value} for {side}, {plies} {} to a capture or the end; best {}",
                if plies == 1 { "ply" } else { "plies" },
                moves.join(" ")
            ),
        };
        Ok(writeln!(out, "{line}")?)
    }
}
