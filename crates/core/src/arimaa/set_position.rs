//! A position as arimaa.com's puzzles give it: two setups that may use any squares.

use super::position::FIRST_TURN;
use super::{Builder, Piece, Side, Square};
use crate::ParseError;

/// Reads `1g Ra6 Eb5 1s rh7 dd8`. `2g pass` after that gives silver the move.
pub(super) fn read(text: &str) -> Result<Builder, ParseError> {
    let mut builder = Builder { move_number: FIRST_TURN, ..Builder::new() };
    let mut words = text.split_whitespace().peekable();
    let is_pass = |word: &&str| word.eq_ignore_ascii_case("pass");
    for (side, labels) in [(Side::Gold, ["1g", "1w"]), (Side::Silver, ["1s", "1b"])] {
        if words.next_if(|word| is_label(word, labels)).is_none() {
            let expected = "each side's pieces, after the labels 1g and 1s";
            return Err(ParseError::new(expected, words.next().unwrap_or_default()));
        }
        words.next_if(is_pass);
        while let Some(word) = words.next_if(|word| !word.starts_with(char::is_numeric)) {
            let (square, piece) = placement(word)
                .filter(|&(square, piece)| piece.side == side && builder.piece_at(square).is_none())
                .ok_or_else(|| ParseError::new("a piece of this side on a free square", word))?;
            builder.set(square, Some(piece));
        }
    }
    if words.next_if(|word| is_label(word, ["2g", "2w"])).is_some()
        && words.next_if(is_pass).is_some()
    {
        builder.side_to_move = Side::Silver;
        words.next_if(|word| is_label(word, ["2s", "2b"]));
    }
    words.next().map_or(Ok(builder), |word| Err(ParseError::new("no move after the setups", word)))
}

/// Whether the text starts as such a position does.
pub(super) fn starts(text: &str) -> bool {
    text.split_whitespace().next().is_some_and(|word| is_label(word, ["1g", "1w"]))
}

fn is_label(word: &str, labels: [&str; 2]) -> bool {
    labels.iter().any(|label| label.eq_ignore_ascii_case(word.trim_end_matches(['.', ':'])))
}

fn placement(word: &str) -> Option<(Square, Piece)> {
    let [letter, file, rank] = *word.as_bytes() else { return None };
    Some((Square::from_ascii(file, rank)?, Piece::from_letter(letter.into())?))
}
