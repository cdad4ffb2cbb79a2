//! A position on one line, as the engine protocol AEI has it: `g [rrrrrrrr…RRRRRRRR]`.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::{Board, Builder, Error, Piece, Position, Rules, Side, Square, TRAPS, diagram};
use crate::ParseError;

impl Position {
    /// Reads the one-line form or a [diagram](Self::diagram) under the given rules.
    ///
    /// Empty squares may be dots or spaces, and empty traps `x` too. The side is `g` or `s`, or `w`
    /// or `b`, and may follow a move number.
    pub fn from_text(text: &str, rules: Rules) -> Result<Self, Error> {
        Ok(Builder { rules, ..text.parse()? }.build()?)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(text, Rules::STANDARD)
    }
}

impl FromStr for Builder {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let Some((label, rest)) = text.split_once('[') else {
            return if text.contains('|') {
                diagram::read(text)
            } else {
                Err(ParseError::new(
                    "an Arimaa position: g or s and 64 squares in [ ], or a diagram",
                    text,
                ))
            };
        };
        let mut builder = read_label(label)?;
        let cells =
            rest.strip_suffix(']').filter(|cells| cells.chars().count() == Square::ALL.len());
        let cells = cells.ok_or_else(|| ParseError::new("exactly 64 squares and then ]", rest))?;
        for (&square, cell) in Square::rows().flatten().zip(cells.chars()) {
            builder.set(square, read_cell(square, cell)?);
        }
        Ok(builder)
    }
}

/// Reads `g` or `12s` into an empty builder.
pub(super) fn read_label(label: &str) -> Result<Builder, ParseError> {
    let label = label.trim();
    let wrong = || ParseError::new("the side to move, g or s, perhaps after a move number", label);
    let (number, side) = label.split_at_checked(label.len().saturating_sub(1)).ok_or_else(wrong)?;
    let mut builder = Builder::new();
    builder.side_to_move = match side {
        "g" | "w" | "G" | "W" => Side::Gold,
        "s" | "b" | "S" | "B" => Side::Silver,
        _ => return Err(wrong()),
    };
    if !number.is_empty() {
        builder.move_number = number.parse().map_err(|_| wrong())?;
    }
    Ok(builder)
}

pub(super) fn read_cell(square: Square, cell: char) -> Result<Option<Piece>, ParseError> {
    let expected =
        "a piece (E, M, H, D, C or R; lower case for silver), a dot, a space, or x on a trap";
    match cell {
        '.' | ' ' => Ok(None),
        'x' | 'X' if TRAPS.contains(square) => Ok(None),
        _ => Piece::from_letter(cell).map(Some).ok_or_else(|| ParseError::at_char(expected, cell)),
    }
}

pub(super) const fn side_letter(side: Side) -> char {
    match side {
        Side::Gold => 'g',
        Side::Silver => 's',
    }
}

/// The 64 squares from a8 to h1, with dots for the empty ones.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |&square| self.piece_at(square).map_or('.', Piece::letter);
        Square::rows().flatten().map(cell).try_for_each(|cell| f.write_char(cell))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

impl fmt::Display for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]", side_letter(self.side_to_move), self.board)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Builder::from(*self).fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}{self}; {})", self.move_number, self.rules)
    }
}
