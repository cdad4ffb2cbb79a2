//! What JavaScript does to a game.

use serde::Deserialize;
use trapline_core::{AnyGame, Playable, with_game};

use super::arimaa;
use super::question::{check_squares, choices, square};
use super::view::StepKind;
use crate::channel::{Json, json};
use crate::failure::Fallible;
use crate::line::Held;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Change {
    Push(String),
    Pop,
    Play(String, String),
    PushStep(String),
    PopStep,
    EndTurn,
    Arrange(Option<String>),
}

impl Change {
    /// Gives the change's result, and then what JavaScript needs to keep its own list of moves.
    pub(super) fn make(self, held: &mut Held) -> Fallible<Json> {
        let Json(result) = self.apply(held)?;
        let last = with_game!(&held.game, |game| game.moves().last().map(ToString::to_string));
        let Json(rest) = json((held.game.ply(), last, held.so_far()))?;
        Ok(Json(format!("[{result},{rest}]")))
    }

    fn apply(self, held: &mut Held) -> Fallible<Json> {
        match self {
            Self::Push(text) => {
                with_game!(&mut held.game, |game| game.push_text(&text)?);
                held.arranged = None;
            }
            Self::Pop => {
                return json(match held.arranged.take() {
                    Some(setup) => setup.to_string(),
                    None => with_game!(&mut held.game, |game| game.pop()?.to_string()),
                });
            }
            Self::Play(from, to) => return play(held, &from, &to),
            Self::PushStep(text) => {
                return json(held.arimaa()?.push_step(text.parse()?)?.map(arimaa::capture));
            }
            Self::PopStep => return json(held.arimaa()?.pop_step()?.to_string()),
            Self::EndTurn => match held.arranged {
                Some(setup) => return Self::Push(setup.to_string()).apply(held),
                None => held.arimaa()?.end_turn()?,
            },
            Self::Arrange(text) => {
                let usual = arimaa::usual_setup(held.arimaa()?)?;
                held.arrange(text.map_or(Ok(usual), |text| text.parse())?)?;
            }
        }
        json(())
    }
}

fn play(held: &mut Held, from: &str, to: &str) -> Fallible<Json> {
    check_squares(held, from, to)?;
    let squares = (&square(&held.game, from)?, &square(&held.game, to)?);
    let choice = choices(held).into_iter().find(|choice| (&choice.from, &choice.to) == squares);
    let choice = choice.expect("the squares have been checked");
    let change = match held.game {
        _ if choice.kind == StepKind::Swap => Change::Arrange(Some(choice.text.clone())),
        AnyGame::Arimaa(_) => Change::PushStep(choice.text.clone()),
        AnyGame::Jungle(_) => Change::Push(choice.text.clone()),
    };
    change.apply(held)?;
    json(choice)
}
