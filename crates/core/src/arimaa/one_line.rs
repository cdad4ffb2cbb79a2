//! A position on one line, as the engine protocol AEI has it: `g [rrrrrrrr…RRRRRRRR]`.

use core::fmt::{self, Write};

use super::{Board, Builder, Piece, Position, Side, Square, TRAPS};
use crate::{ParseError, plain};

/// The board, and what follows the label. `rest` is the text after the opening bracket.
pub(super) fn read<'a>(label: &'a str, rest: &str) -> Result<(Builder, &'a str), ParseError> {
    let (mut builder, steps) = read_label(label)?;
    let cells = rest.strip_suffix(']').filter(|cells| cells.chars().count() == Square::ALL.len());
    let cells = cells.ok_or_else(|| ParseError::new("exactly 64 squares and then ]", rest))?;
    for (&square, cell) in Square::rows().flatten().zip(cells.chars()) {
        builder.set(square, read_cell(square, cell)?);
    }
    plain::check_case(label, cells)?;
    Ok((builder, steps))
}

/// Reads `g` or `12s` into an empty builder, and returns the words after it.
pub(super) fn read_label(line: &str) -> Result<(Builder, &str), ParseError> {
    let line = line.trim();
    let (label, steps) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let label = label.trim_end_matches(['.', ':']);
    let wrong = || ParseError::new("the side to move, g or s, perhaps after a move number", line);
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
    Ok((builder, steps))
}

pub(super) fn read_cell(square: Square, cell: char) -> Result<Option<Piece>, ParseError> {
    let expected =
        "a piece (E, M, H, D, C or R; lower case for silver), a dot, a space, or x on a trap";
    match cell {
        '.' | ' ' => Ok(None),
        'x' | 'X' | '*' if TRAPS.contains(square) => Ok(None),
        _ => Piece::from_letter(cell).map(Some).ok_or_else(|| ParseError::at_char(expected, cell)),
    }
}

pub(super) const fn side_letter(side: Side) -> char {
    match side {
        Side::Gold => 'g',
        Side::Silver => 's',
    }
}

/// The 64 squares from a8 to h1, with dots for the empty ones. `{:#}` has spaces there.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let empty = if f.alternate() { ' ' } else { '.' };
        let cell = |&square| self.piece_at(square).map_or(empty, Piece::letter);
        Square::rows().flatten().map(cell).try_for_each(|cell| f.write_char(cell))
    }
}

crate::display::debug_as_text!(Board);

impl fmt::Display for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [", side_letter(self.side_to_move))?;
        self.board.fmt(f)?;
        f.write_char(']')
    }
}

/// One line, with dots for the empty squares. `{:#}` has spaces there, as AEI and pyrimaa need.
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
