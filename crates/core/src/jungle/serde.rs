//! Stored forms. They are text inside, and reading one checks it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Builder, Chase, Jumps, Move, Position, Role, Rules, Side, Square};

crate::serde_text::serde_as_text! {
    Chase: "none, 7-3, 17-5 or both",
    Jumps: "both, lengthwise, sideways or none",
    Move: "a Jungle move",
    Role: "an animal",
    Rules: "Jungle rules",
    Side: "red or blue",
    Square: "a square",
    Fen: "a Jungle FEN",
}

crate::serde_text::text_wrapper!(Fen(Builder));

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position", deny_unknown_fields)]
struct StoredPosition {
    position: Fen,
    rules: Rules,
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredPosition { position: Fen((*self).into()), rules: self.rules }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPosition { position: Fen(mut builder), rules } =
            StoredPosition::deserialize(deserializer)?;
        builder.rules = rules;
        builder.build().map_err(de::Error::custom)
    }
}

#[cfg(feature = "alloc")]
mod game {
    use alloc::borrow::Cow;

    use super::{Deserialize, Deserializer, Move, Position, Serialize, Serializer};
    use crate::jungle::Game;
    use crate::serde_text::replay;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Game", deny_unknown_fields)]
    struct StoredGame<'a> {
        start: Position,
        moves: Cow<'a, [Move]>,
    }

    impl Serialize for Game {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            StoredGame { start: *self.start(), moves: self.moves().into() }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Game {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let stored = StoredGame::deserialize(deserializer)?;
            let mut game = Self::from_position(stored.start);
            replay(&stored.moves, |chosen| game.push(chosen))?;
            Ok(game)
        }
    }
}
