//! What the commands ask of either game.

use std::fmt::Display;

use clap::ValueEnum;
use trapline_core::{Play, Player, arimaa, jungle};
use trapline_records::{AnyGame, GameResult};
use trapline_search::Searchable;

use crate::failure::Failure;

/// The argument that names a game.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Game {
    Jungle,
    Arimaa,
}

/// `jungle::Game` or `arimaa::Game`. A method that is named after one of theirs is that one.
pub(crate) trait Variant:
    Searchable<Position: Clone + Display + PartialEq> + Play + Into<AnyGame>
{
    const NAME: &str;

    /// The game that `--position` and `--rules` ask for.
    fn from_options(position: Option<&str>, rules: &str) -> Result<Self, Failure>;

    /// The game, if it is of this kind.
    fn from_any(game: AnyGame) -> Option<Self>;

    /// The game before its first move.
    fn restarted(&self) -> Self;

    fn side_name(player: Player) -> &'static str;

    /// What a record writes before the next move: `12.` and `12...`, or `12g` and `12s`.
    fn label(&self) -> String;

    /// Whether the next move places pieces.
    fn is_setup(&self) -> bool;

    fn position(&self) -> &Self::Position;

    fn moves(&self) -> &[Self::Move];

    fn outcome(&self) -> Option<GameResult>;

    fn push(&mut self, chosen: Self::Move) -> Result<(), Failure>;

    fn pop(&mut self) -> Option<Self::Move>;
}

pub(crate) const fn opponent(player: Player) -> Player {
    match player {
        Player::First => Player::Second,
        Player::Second => Player::First,
    }
}

/// The methods that read the same for both games.
macro_rules! alike {
    ($game:ident, $from_any:ident) => {
        const NAME: &str = stringify!($game);

        fn from_options(position: Option<&str>, rules: &str) -> Result<Self, Failure> {
            let rules = rules.parse().map_err(|why| Failure::in_option("--rules", why))?;
            let Some(text) = position else { return Ok(Self::with_rules(rules)) };
            let start = $game::Position::from_text(text, rules);
            Ok(Self::from_position(start.map_err(|why| Failure::in_option("--position", why))?))
        }

        fn from_any(game: AnyGame) -> Option<Self> {
            game.$from_any()
        }

        fn restarted(&self) -> Self {
            Self::from_position(*self.start())
        }

        fn side_name(player: Player) -> &'static str {
            $game::Side::ALL[player as usize].name()
        }

        fn position(&self) -> &Self::Position {
            self.position()
        }

        fn moves(&self) -> &[Self::Move] {
            self.moves()
        }

        fn outcome(&self) -> Option<GameResult> {
            self.outcome().map(Into::into)
        }

        fn push(&mut self, chosen: Self::Move) -> Result<(), Failure> {
            self.push(chosen).map_err(Failure::input)
        }

        fn pop(&mut self) -> Option<Self::Move> {
            self.pop().ok()
        }
    };
}

impl Variant for jungle::Game {
    alike!(jungle, into_jungle);

    fn label(&self) -> String {
        format!("{}{}", self.position().move_number(), [".", "..."][self.player() as usize])
    }

    fn is_setup(&self) -> bool {
        false
    }
}

impl Variant for arimaa::Game {
    alike!(arimaa, into_arimaa);

    fn label(&self) -> String {
        format!("{}{}", self.position().move_number(), ['g', 's'][self.player() as usize])
    }

    fn is_setup(&self) -> bool {
        self.position().is_setup()
    }
}
