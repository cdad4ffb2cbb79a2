//! What the commands ask of either game.

use std::fmt::Display;
use std::path::Path;

use clap::ValueEnum;
use trapline_arena::{Playable, open_tablebase};
use trapline_core::{Play, Player, arimaa, jungle};
use trapline_records::{AnyGame, GameResult};
use trapline_search::Engine;

use crate::failure::Failure;
use crate::games::{Reading, Source};

/// The argument that names a game.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Game {
    Jungle,
    Arimaa,
}

/// What the commands need of a game beyond what a match does.
pub(crate) trait Variant:
    Playable<Position: Clone + Display + PartialEq> + Into<AnyGame>
{
    /// The game that `--position` and `--rules` ask for.
    fn from_options(position: Option<&str>, reading: &Reading) -> Result<Self, Failure> {
        let rules = reading.rules.as_deref().map(str::parse).transpose();
        let rules = rules.map_err(|why| Failure::in_option("--rules", why))?.unwrap_or_default();
        let Some(text) = position else { return Ok(Self::new_under(rules)) };
        Self::read_start(text, rules)
            .or_else(|why| {
                // A position may also come as it would in a file: with a title, or as the moves to it.
                let source =
                    if text == "-" { Source::StandardInput } else { Source::Text(text.into()) };
                let mut records = source.open(reading)?;
                match (records.next(), records.next()) {
                    (Some(Ok(record)), None) => source.game_of(&record, 1),
                    (Some(Ok(_)), Some(Ok(_))) => Err(Failure::input("there is more than one")),
                    (Some(Err(fault)), _) | (_, Some(Err(fault))) if text == "-" => {
                        Err(Failure::input(fault))
                    }
                    _ => Err(Failure::Input(why)),
                }
            })
            .map_err(|why| Failure::in_option("--position", why))
    }

    /// Gives the engine the tables that `--tablebase` names.
    fn use_tablebase(engine: &mut Engine<Self>, folder: Option<&Path>) -> Result<(), Failure> {
        let tables = folder.map(open_tablebase::<Self>).transpose();
        if let Some(tables) = tables.map_err(|why| Failure::in_option("--tablebase", why))? {
            engine.set_endgames(Some(tables));
        }
        Ok(())
    }

    fn side_name(player: Player) -> &'static str {
        Self::SIDES[player as usize]
    }

    fn outcome(&self) -> Option<GameResult> {
        self.ending().map(Into::into)
    }

    fn push(&mut self, chosen: Self::Move) -> Result<(), Failure> {
        self.make(chosen).map_err(Failure::Input)
    }

    /// What a record writes before the next move: `12.` and `12...`, or `12g` and `12s`.
    fn label(&self) -> String;

    /// Whether the next move places pieces.
    fn is_setup(&self) -> bool;

    fn position(&self) -> &Self::Position;

    fn pop(&mut self) -> Option<Self::Move>;
}

impl Variant for jungle::Game {
    fn position(&self) -> &Self::Position {
        self.position()
    }

    fn pop(&mut self) -> Option<Self::Move> {
        self.pop().ok()
    }

    fn label(&self) -> String {
        format!("{}{}", self.position().move_number(), [".", "..."][self.player() as usize])
    }

    fn is_setup(&self) -> bool {
        false
    }
}

impl Variant for arimaa::Game {
    fn position(&self) -> &Self::Position {
        self.position()
    }

    fn pop(&mut self) -> Option<Self::Move> {
        self.pop().ok()
    }

    fn label(&self) -> String {
        format!("{}{}", self.position().move_number(), ['g', 's'][self.player() as usize])
    }

    fn is_setup(&self) -> bool {
        self.position().is_setup()
    }
}
