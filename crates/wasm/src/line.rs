//! A game as plain data, which is `GameJSON` in JavaScript.

use serde::{Deserialize, Serialize};
use trapline_core::arimaa::{self, IllegalMove};
use trapline_core::{AnyGame, Playable, with_game};

use crate::channel::texts;
use crate::failure::{Failure, Fallible, Kind};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Line {
    game: String,
    rules: Option<String>,
    start: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    so_far: Option<String>,
}

/// A game as a player has it in hand.
pub(crate) struct Held {
    pub(crate) game: AnyGame,
    /// An Arimaa setup that is on the board, and not yet played. The core's game can hold one too,
    /// but only if it fills the home ranks in order.
    pub(crate) arranged: Option<arimaa::Move>,
}

impl Line {
    pub(crate) fn of(game: &AnyGame) -> Self {
        let is_usual = with_game!(game, |game| game.unusual_start().is_none());
        Self {
            game: game.name().to_owned(),
            rules: Some(game.rules_text()),
            start: (!is_usual).then(|| start_text(game)),
            moves: with_game!(game, |game| texts(game.moves())),
            so_far: begun(game).map(|part| part.to_string()),
        }
    }

    pub(crate) fn replay(&self) -> Fallible<Held> {
        let mut any = AnyGame::named(&self.game)?;
        with_game!(&mut any, |game| {
            let rules = self.rules.as_deref().map(str::parse).transpose()?.unwrap_or_default();
            *game = match &self.start {
                Some(start) => Playable::from_text(start, rules)?,
                None => Playable::with_rules(rules),
            };
            for (text, number) in self.moves.iter().zip(1..) {
                game.push_text(text).map_err(|why| Failure::from(why).at_move(number))?;
            }
        });
        let mut held = Held { game: any, arranged: None };
        // The text of a start may have placements after its label.
        if let Some(placed) = begun(&held.game).filter(arimaa::Move::is_setup) {
            held.arimaa()?.pop()?;
            held.arrange(placed)?;
        }
        if let Some(text) = &self.so_far {
            held.resume(text.parse()?)?;
        }
        Ok(held)
    }
}

impl Held {
    pub(crate) fn line(&self) -> Line {
        Line { so_far: self.so_far(), ..Line::of(&self.game) }
    }

    pub(crate) fn so_far(&self) -> Option<String> {
        self.arranged.or(begun(&self.game)).map(|part| part.to_string())
    }

    pub(crate) fn arimaa(&mut self) -> Fallible<&mut arimaa::Game> {
        match &mut self.game {
            AnyGame::Arimaa(game) => Ok(game),
            AnyGame::Jungle(_) => Err(only_in("Arimaa")),
        }
    }

    pub(crate) fn arrange(&mut self, setup: arimaa::Move) -> Fallible<()> {
        let game = self.arimaa()?;
        if !(game.is_setup() && setup.is_setup()) {
            let side = game.side_to_move();
            let why = if game.is_setup() {
                IllegalMove::InSetup { side }
            } else {
                IllegalMove::SetupOver
            };
            return Err(why.into());
        }
        match game.check(setup) {
            Ok(()) | Err(IllegalMove::ShortSetup { .. } | IllegalMove::NoRabbit) => {}
            Err(why) => return Err(why.into()),
        }
        self.arranged = Some(setup);
        Ok(())
    }

    fn resume(&mut self, so_far: arimaa::Move) -> Fallible<()> {
        if so_far.is_setup() {
            return self.arrange(so_far);
        }
        let game = self.arimaa()?;
        Ok(so_far.steps().try_for_each(|step| game.push_step(step).map(drop))?)
    }
}

/// The text of an Arimaa position does not usually have its move number.
pub(crate) fn start_text(game: &AnyGame) -> String {
    match game {
        AnyGame::Arimaa(game) => format!("{}{}", game.start().move_number(), game.start()),
        AnyGame::Jungle(game) => game.start().to_string(),
    }
}

pub(crate) fn only_in(game: &str) -> Failure {
    Failure::new(Kind::Other, "wrong_game", &format_args!("this is for {game} only"))
}

fn begun(game: &AnyGame) -> Option<arimaa::Move> {
    arimaa::Game::from_any(game)?.turn().so_far()
}
