//! A game as the page keeps it, and what the page can do with one.

use serde::{Deserialize, Serialize};
use trapline_core::arimaa::Move;
use trapline_core::{AnyGame, Playable, with_game};

use crate::view::View;
use crate::{Fallible, arimaa, jungle};

/// A game as plain data.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SavedGame {
    game: String,
    rules: String,
    moves: Vec<String>,
    /// Arimaa: the steps of a turn in progress, or a whole setup that is still being arranged.
    so_far: Option<String>,
}

impl SavedGame {
    /// The game after its whole moves. The error names the move that fails.
    pub(crate) fn replay(&self) -> Fallible<AnyGame> {
        let mut any = AnyGame::named(&self.game)?;
        with_game!(&mut any, |game| {
            *game = Playable::with_rules(self.rules.parse()?);
            for (text, number) in self.moves.iter().zip(1..) {
                game.push_text(text).map_err(|why| format!("move {number}: {why}"))?;
            }
        });
        Ok(any)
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

pub(crate) struct State {
    pub(crate) game: AnyGame,
    /// A legal Arimaa setup that is shown, and not yet played.
    arranged: Option<Move>,
}

impl State {
    pub(crate) fn load(json: &str) -> Fallible<Self> {
        let saved: SavedGame = serde_json::from_str(json)?;
        let mut game = saved.replay()?;
        let arranged = match (&mut game, saved.so_far) {
            (_, None) => None,
            (AnyGame::Arimaa(game), Some(text)) => arimaa::resume(game, text.parse()?)?,
            (AnyGame::Jungle(_), Some(_)) => return Err("Jungle has no move in progress".into()),
        };
        Ok(Self { game, arranged })
    }

    pub(crate) fn save(&self) -> SavedGame {
        let begun = self.as_arimaa().and_then(|game| game.turn().so_far());
        SavedGame {
            game: self.game.name().to_owned(),
            rules: self.game.rules_text(),
            moves: with_game!(&self.game, |game| {
                game.moves().iter().map(ToString::to_string).collect()
            }),
            so_far: self.arranged.or(begun).map(|part| part.to_string()),
        }
    }

    pub(crate) fn act(&mut self, action: Action) -> Fallible<()> {
        match (&mut self.game, action) {
            (AnyGame::Arimaa(game), action) => {
                self.arranged = arimaa::act(game, self.arranged, action)?;
            }
            (AnyGame::Jungle(game), Action::Move(text)) => game.push_text(&text)?,
            (AnyGame::Jungle(game), Action::Undo(moves)) => _ = undo(game, moves)?,
            (AnyGame::Jungle(_), _) => return Err("Jungle has whole moves only".into()),
        }
        Ok(())
    }

    pub(crate) fn view(&self) -> View {
        match &self.game {
            AnyGame::Arimaa(game) => arimaa::view(game, self.arranged),
            AnyGame::Jungle(game) => jungle::view(game),
        }
    }

    pub(crate) fn as_arimaa(&self) -> Option<&trapline_core::arimaa::Game> {
        Playable::from_any(&self.game)
    }
}

/// Takes back any move in progress, and so many whole ones. Returns the last that it took back.
pub(crate) fn undo<G: Playable>(game: &mut G, moves: usize) -> Fallible<Option<G::Move>> {
    let count = moves.saturating_add(game.is_mid_move().into());
    Ok((0..count).try_fold(None, |_, _| game.pop().map(Some))?)
}
