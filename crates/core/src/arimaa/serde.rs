//! Stored forms. They are text inside, and reading one checks it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Builder, Move, Position, Role, Rules, Side, Square, Step, Turn};

crate::serde_text::serde_as_text! {
    Move: "an Arimaa move",
    Role: "an animal",
    Rules: "Arimaa rules",
    Side: "gold or silver",
    Square: "a square",
    Step: "an Arimaa step",
    OneLine: "an Arimaa position",
}

crate::serde_text::text_wrapper!(OneLine(Builder));

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position", deny_unknown_fields)]
struct StoredPosition {
    position: OneLine,
    rules: Rules,
    move_number: u32,
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { rules, move_number, .. } = *self;
        StoredPosition { position: OneLine((*self).into()), rules, move_number }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPosition { position, rules, move_number } =
            StoredPosition::deserialize(deserializer)?;
        Builder { rules, move_number, ..position.0 }.build().map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Turn", deny_unknown_fields)]
struct StoredTurn {
    start: Position,
    so_far: Option<Move>,
}

impl Serialize for Turn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredTurn { start: self.start, so_far: self.so_far() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Turn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredTurn { start, so_far } = StoredTurn::deserialize(deserializer)?;
        so_far.map_or(Ok(Self::new(start)), |so_far| resume(start, so_far, &[][..]))
    }
}

fn refusal<E: de::Error>(so_far: Move, why: impl core::fmt::Display) -> E {
    E::custom(format_args!("stored move in progress ({so_far}): {why}"))
}

/// Checks a stored move in progress.
fn resume<E: de::Error>(
    start: Position,
    so_far: Move,
    history: &(impl super::repetition::History + ?Sized),
) -> Result<Turn, E> {
    let turn = start.begin(so_far, history).map_err(|why| refusal(so_far, why))?;
    if turn.so_far() != Some(so_far) {
        return Err(refusal(
            so_far,
            "the mover's pieces must fill its home ranks in order, from the a-file",
        ));
    }
    Ok(turn)
}

#[cfg(feature = "alloc")]
mod game {
    use alloc::borrow::Cow;

    use super::{
        Deserialize, Deserializer, Move, Position, Serialize, Serializer, refusal, resume,
    };
    use crate::arimaa::Game;
    use crate::arimaa::from_text::is_whole;
    use crate::serde_text::replay;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Game", deny_unknown_fields)]
    struct StoredGame<'a> {
        start: Position,
        moves: Cow<'a, [Move]>,
        so_far: Option<Move>,
    }

    impl Serialize for Game {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            StoredGame {
                start: *self.start(),
                moves: self.moves().into(),
                so_far: self.turn().so_far(),
            }
            .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Game {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let stored = StoredGame::deserialize(deserializer)?;
            let mut game = Self::from_position(stored.start);
            replay(&stored.moves, |chosen| game.push(chosen))?;
            if let Some(so_far) = stored.so_far {
                if is_whole(so_far) {
                    return Err(refusal(so_far, "it is a whole move"));
                }
                game.resume(resume(*game.position(), so_far, &game.history)?);
            }
            Ok(game)
        }
    }
}
