//! A game as the page keeps it, and what the page can do with one.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use trapline_core::Playable;
use trapline_search::Searchable;

use crate::Fallible;
use crate::view::{Marks, View};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GameName {
    Jungle,
    Arimaa,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Line {
    pub(crate) game: GameName,
    pub(crate) rules: String,
    pub(crate) moves: Vec<String>,
    /// Arimaa: the steps of a turn in progress, or a whole setup that is still being arranged.
    pub(crate) so_far: Option<String>,
}

impl Line {
    pub(crate) fn read(json: &str) -> Fallible<Self> {
        Ok(serde_json::from_str(json)?)
    }

    pub(crate) fn new(game: GameName, rules: impl Display, moves: &[impl Display]) -> Self {
        let moves = moves.iter().map(ToString::to_string).collect();
        Self { game, rules: rules.to_string(), moves, so_far: None }
    }

    /// Plays each move, and names the one that fails.
    pub(crate) fn replay(&self, game: &mut impl Playing) -> Fallible<()> {
        self.moves.iter().zip(1..).try_for_each(|(text, number)| {
            let played = game.act(Action::Move(text.clone()));
            Ok(played.map_err(|why| format!("move {number}: {why}"))?)
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Action {
    /// A whole move.
    Move(String),
    /// Takes back any move in progress, and this many whole ones.
    Undo(usize),
    /// The rest are Arimaa's.
    Step(String),
    StepBack,
    /// Shows this setup, or a usual one, without playing it.
    Arrange(Option<String>),
    /// Plays the turn in progress, or the setup that is shown.
    End,
}

pub(crate) trait Playing: Sized {
    type Game: Searchable;

    fn load(line: &Line) -> Fallible<Self>;
    fn line(&self) -> Line;
    fn game(&self) -> &Self::Game;
    fn act(&mut self, action: Action) -> Fallible<()>;
    fn view(&self) -> View;
    fn marks(chosen: <Self::Game as Playable>::Move) -> Marks;

    fn stages(&self) -> Vec<View> {
        Vec::new()
    }
}

/// Evaluates `$body` with the line's game, whichever it is.
macro_rules! with_game {
    ($line:expr, |$game:pat_param| $body:expr) => {{
        let line = $line;
        match line.game {
            $crate::line::GameName::Jungle => {
                let $game = $crate::jungle::Jungle::load(&line)?;
                $body
            }
            $crate::line::GameName::Arimaa => {
                let $game = $crate::arimaa::Arimaa::load(&line)?;
                $body
            }
        }
    }};
}

pub(crate) use with_game;
