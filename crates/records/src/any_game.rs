//! A game of either kind, and playing its moves from text.

use trapline_core::{Player, arimaa, jungle};

use crate::limits::MAX_MOVES;
use crate::move_list::Label;
use crate::text::plain;
use crate::{ErrorKind, GameResult};

/// A game of Arimaa or of Jungle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "either keeps far more than this on the heap")]
pub enum AnyGame {
    /// A game of Arimaa.
    Arimaa(arimaa::Game),
    /// A game of Jungle.
    Jungle(jungle::Game),
}

impl AnyGame {
    /// `arimaa` or `jungle`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Arimaa(_) => "arimaa",
            Self::Jungle(_) => "jungle",
        }
    }

    /// The game, if it is Arimaa.
    pub fn into_arimaa(self) -> Option<arimaa::Game> {
        if let Self::Arimaa(game) = self { Some(game) } else { None }
    }

    /// The game, if it is Jungle.
    pub fn into_jungle(self) -> Option<jungle::Game> {
        if let Self::Jungle(game) = self { Some(game) } else { None }
    }

    /// The number of whole moves so far.
    pub fn ply(&self) -> usize {
        match self {
            Self::Arimaa(game) => game.moves().len(),
            Self::Jungle(game) => game.moves().len(),
        }
    }

    /// How the game has ended on the board, if it has.
    pub fn outcome(&self) -> Option<GameResult> {
        match self {
            Self::Arimaa(game) => game.outcome().map(Into::into),
            Self::Jungle(game) => game.outcome().map(Into::into),
        }
    }

    /// What this game calls a player: `gold` or `silver`, `red` or `blue`.
    pub const fn side_name(&self, player: Player) -> &'static str {
        match self {
            Self::Arimaa(_) => arimaa::Side::ALL[player as usize].name(),
            Self::Jungle(_) => jungle::Side::ALL[player as usize].name(),
        }
    }

    /// The text of the rules that it is played under.
    pub fn rules_text(&self) -> String {
        match self {
            Self::Arimaa(game) => game.rules().to_string(),
            Self::Jungle(game) => game.rules().to_string(),
        }
    }

    /// The position that it started from with its move number, unless that is the usual start.
    pub(crate) fn start_text(&self) -> Option<String> {
        match self {
            Self::Arimaa(game) => {
                let start = game.start();
                (*start != arimaa::Position::new().with_rules(game.rules()))
                    .then(|| format!("{}{start}", start.move_number()))
            }
            Self::Jungle(game) => Some(game.start().to_string())
                .filter(|start| *start != jungle::Position::new().to_string()),
        }
    }

    pub(crate) fn move_texts(&self) -> Vec<String> {
        match self {
            Self::Arimaa(game) => game.moves().iter().map(ToString::to_string).collect(),
            Self::Jungle(game) => game.moves().iter().map(ToString::to_string).collect(),
        }
    }

    /// The Arimaa turn or setup in progress.
    pub(crate) fn so_far_text(&self) -> Option<String> {
        match self {
            Self::Arimaa(game) => game.turn().so_far().map(|so_far| so_far.to_string()),
            Self::Jungle(_) => None,
        }
    }

    /// What stands before the move that follows `ply` others: `12s`, or `12.` and `12...`.
    pub(crate) fn label(&self, ply: usize) -> String {
        match self {
            Self::Arimaa(game) => Label::of(&game.positions()[ply]).to_string(),
            Self::Jungle(game) => {
                let position = game.positions()[ply];
                let dots = if position.side_to_move() == jungle::Side::Red { "." } else { "..." };
                format!("{}{dots}", position.move_number())
            }
        }
    }

    /// The usual start of the game that has this name.
    pub(crate) fn named(name: &str) -> Result<Self, ErrorKind> {
        match plain(name).trim().to_ascii_lowercase().as_str() {
            "arimaa" => Ok(arimaa::Game::new().into()),
            "jungle" => Ok(jungle::Game::new().into()),
            _ => Err(ErrorKind::expected("the game arimaa or jungle", name)),
        }
    }

    /// Starts again from the usual start, under other rules.
    pub(crate) fn set_rules(&mut self, text: &str) -> Result<(), ErrorKind> {
        match self {
            Self::Arimaa(game) => *game = arimaa::Game::with_rules(text.parse()?),
            Self::Jungle(game) => *game = jungle::Game::with_rules(text.parse()?),
        }
        Ok(())
    }

    /// Starts again from another position, under the same rules.
    pub(crate) fn set_start(&mut self, text: &str) -> Result<(), ErrorKind> {
        match self {
            Self::Arimaa(game) => *game = arimaa::Game::from_text(text, game.rules())?,
            Self::Jungle(game) => *game = jungle::Game::from_text(text, game.rules())?,
        }
        Ok(())
    }

    pub(crate) fn play(&mut self, text: &str) -> Result<(), ErrorKind> {
        match self {
            _ if self.ply() == MAX_MOVES => Err(ErrorKind::TooManyMoves),
            Self::Arimaa(game) => Ok(game.push(text.parse()?)?),
            Self::Jungle(game) => Ok(game.push(text.parse()?)?),
        }
    }

    /// Plays part of an Arimaa turn or setup.
    pub(crate) fn play_so_far(&mut self, text: &str) -> Result<(), ErrorKind> {
        let Self::Arimaa(game) = self else {
            return Err(ErrorKind::expected("no move in progress in a game of Jungle", text));
        };
        let so_far: arimaa::Move = text.parse()?;
        for step in so_far.steps() {
            game.push_step(step)?;
        }
        for (_, piece) in so_far.placements() {
            game.push_action(arimaa::END_TURN + 1 + piece.role as usize)?;
        }
        let is_as_written = |played: arimaa::Move| {
            played == so_far && so_far.captures().all(|lost| played.captures().any(|is| is == lost))
        };
        if game.turn().so_far().is_some_and(is_as_written) {
            return Ok(());
        }
        let expected = "under four steps with their true captures, or a setup begun on the a-file";
        Err(ErrorKind::expected(expected, text))
    }
}

impl From<arimaa::Game> for AnyGame {
    fn from(game: arimaa::Game) -> Self {
        Self::Arimaa(game)
    }
}

impl From<jungle::Game> for AnyGame {
    fn from(game: jungle::Game) -> Self {
        Self::Jungle(game)
    }
}
