//! Edits any placement of pieces, which JavaScript keeps as text.

use serde::{Deserialize, Serialize};
use trapline_core::{AnyGame, ParseError, arimaa, jungle};

use super::view::{Piece, placed};
use crate::channel::{Json, json};
use crate::failure::Fallible;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Edit {
    Read,
    Side(String),
    /// A square, and a piece's letter or none.
    Set(String, Option<char>),
    /// Checks the placement under these rules.
    Build(String),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Built {
    text: String,
    pieces: Vec<(String, Piece)>,
    side_to_move: &'static str,
}

impl Edit {
    pub(super) fn apply(self, game: &AnyGame, text: Option<&str>) -> Fallible<Json> {
        macro_rules! edited {
            ($game:ident, |$builder:ident| $text:expr) => {{
                let mut $builder: $game::Builder =
                    text.map(str::parse).transpose()?.unwrap_or_default();
                match self {
                    Self::Read => {}
                    Self::Side(side) => $builder.side_to_move = side.parse()?,
                    Self::Set(square, letter) => {
                        let piece = |it| $game::Piece::from_letter(it).ok_or_else(|| no_piece(it));
                        $builder.set(square.parse()?, letter.map(piece).transpose()?);
                    }
                    Self::Build(rules) => {
                        $builder.rules = rules.parse()?;
                        $builder.build()?;
                    }
                }
                let standing = |square| Some((square, $builder.piece_at(square)?));
                let pieces = placed($game::Square::ALL.into_iter().filter_map(standing));
                Built { text: $text, pieces, side_to_move: $builder.side_to_move.name() }
            }};
        }
        json(match game {
            AnyGame::Jungle(_) => edited!(jungle, |builder| builder.to_string()),
            // Text without a number is at move 1 if it is a setup, and else at move 2.
            AnyGame::Arimaa(_) => edited!(arimaa, |builder| match builder.move_number {
                ..=1 => builder.to_string(),
                number => format!("{number}{builder}"),
            }),
        })
    }
}

fn no_piece(letter: char) -> ParseError {
    ParseError::new("the letter of a piece of this game", &letter.to_string())
}
