//! What the commands ask of either game.

use std::fmt::Display;

use clap::ValueEnum;
use trapline_arena::Playable;
use trapline_core::{Play, Player, arimaa, jungle};
use trapline_records::{AnyGame, GameResult};

use crate::failure::Failure;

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
    fn from_options(position: Option<&str>, rules: &str) -> Result<Self, Failure> {
        let rules = rules.parse().map_err(|why| Failure::in_option("--rules", why))?;
        let Some(text) = position else { return Ok(Self::new_under(rules)) };
        Self::read_start(text, rules).map_err(|why| Failure::in_option("--position", why))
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

pub(crate) const fn opponent(player: Player) -> Player {
    match player {
        Player::First => Player::Second,
        Player::Second => Player::First,
    }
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
