//! The parts of a game as the formats write and read them.

use trapline_core::{AnyGame, Playable, arimaa, jungle, with_game};

use crate::ErrorKind;
use crate::limits::MAX_MOVES;

pub(crate) trait GameText {
    /// The position that it started from with its move number, unless that is the usual start.
    fn start_text(&self) -> Option<String>;
    fn move_texts(&self) -> Vec<String>;
    /// The Arimaa turn or setup in progress.
    fn so_far_text(&self) -> Option<String>;
    /// What stands before the move that follows `ply` others.
    fn label(&self, ply: usize) -> String;
    /// Starts again from the usual start, under other rules.
    fn set_rules(&mut self, text: &str) -> Result<(), ErrorKind>;
    /// Starts again from another position, under the same rules.
    fn set_start(&mut self, text: &str) -> Result<(), ErrorKind>;
    fn play(&mut self, text: &str) -> Result<(), ErrorKind>;
    /// Plays part of an Arimaa turn or setup.
    fn play_so_far(&mut self, text: &str) -> Result<(), ErrorKind>;
}

impl GameText for AnyGame {
    fn start_text(&self) -> Option<String> {
        match self {
            Self::Arimaa(game) => {
                game.unusual_start().map(|start| format!("{}{start}", start.move_number()))
            }
            Self::Jungle(game) => Some(game.start().to_string())
                .filter(|start| *start != jungle::Position::new().to_string()),
        }
    }

    fn move_texts(&self) -> Vec<String> {
        with_game!(self, |game| game.moves().iter().map(ToString::to_string).collect())
    }

    fn so_far_text(&self) -> Option<String> {
        arimaa::Game::from_any(self)?.turn().so_far().map(|so_far| so_far.to_string())
    }

    fn label(&self, ply: usize) -> String {
        match self {
            Self::Arimaa(game) => arimaa::Game::label_of(&game.positions()[ply]),
            Self::Jungle(game) => jungle::Game::label_of(&game.positions()[ply]),
        }
    }

    fn set_rules(&mut self, text: &str) -> Result<(), ErrorKind> {
        with_game!(self, |game| *game = Playable::with_rules(text.parse()?));
        Ok(())
    }

    fn set_start(&mut self, text: &str) -> Result<(), ErrorKind> {
        with_game!(self, |game| *game = Playable::from_text(text, game.rules())?);
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), ErrorKind> {
        if self.ply() == MAX_MOVES {
            return Err(ErrorKind::TooManyMoves);
        }
        with_game!(self, |game| Ok(game.push_text(text)?))
    }

    fn play_so_far(&mut self, text: &str) -> Result<(), ErrorKind> {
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
