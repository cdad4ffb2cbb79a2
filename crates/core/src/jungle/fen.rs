//! A position on one line: ranks from 9 down, the side, quiet plies and the move number.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::{Builder, Error, Piece, Position, Rules, Side, Square};
use crate::{ParseError, plain};

impl Position {
    /// Reads a FEN under the given rules.
    ///
    /// The counters may be left out, red may be `w` or `r`, and the leopard `P` or `J`. Chess's
    /// two further fields may stand before the counters, as `- -`.
    ///
    /// # Errors
    ///
    /// The text is not a FEN, or the rules do not allow its placement.
    pub fn from_text(text: &str, rules: Rules) -> Result<Self, Error> {
        let mut builder: Builder = text.parse()?;
        builder.rules = rules;
        Ok(builder.build()?)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(text, Rules::STANDARD)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Builder::from(*self).fmt(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self}; {})", self.rules)
    }
}

impl FromStr for Builder {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        plain::read(text, Self::read)
    }
}

impl Builder {
    fn read(text: &str) -> Result<Self, ParseError> {
        let mut builder = Self::new();
        let mut fields = text.split_whitespace();

        let board = fields.next().unwrap_or_default();
        if board.split('/').count() != usize::from(Square::RANKS) {
            return Err(ParseError::new(
                "a Jungle FEN, which has 9 ranks joined by /",
                text.trim(),
            ));
        }
        for (row, rank) in Square::rows().zip(board.split('/')) {
            read_rank(&mut builder, row, rank)?;
        }

        let side = fields.next().unwrap_or_default();
        plain::check_case(side, board)?;
        builder.side_to_move = match side {
            "w" | "r" | "W" | "R" => Side::Red,
            "b" | "B" => Side::Blue,
            other => {
                return Err(ParseError::new("the side to move: w or r for red, b for blue", other));
            }
        };
        let mut fields = fields.skip_while(|&field| field == "-");
        let counters = [
            (&mut builder.quiet_plies, "the plies since a capture, from 0 to 4294967295"),
            (&mut builder.move_number, "the move number, from 0 to 4294967295"),
        ];
        for ((counter, expected), field) in counters.into_iter().zip(&mut fields) {
            *counter = field.parse().map_err(|_| ParseError::new(expected, field))?;
        }
        match fields.next() {
            Some(extra) => Err(ParseError::new("nothing after the move number", extra)),
            None => Ok(builder),
        }
    }
}

fn read_rank(builder: &mut Builder, row: &[Square], rank: &str) -> Result<(), ParseError> {
    let wrong_length = || ParseError::new("a rank of 7 squares", rank);
    let mut squares = row.iter();
    for letter in rank.chars() {
        if let Some(empty @ 1..) = letter.to_digit(10) {
            squares.nth(empty as usize - 1).ok_or_else(wrong_length)?;
            continue;
        }
        let piece = Piece::from_letter(match letter {
            'J' => 'P',
            'j' => 'p',
            other => other,
        });
        let expected =
            "a piece (E, L, T, P, W, D, C or R; lower case for blue) or a digit from 1 to 7";
        let piece = piece.ok_or_else(|| ParseError::at_char(expected, letter))?;
        builder.set(*squares.next().ok_or_else(wrong_length)?, Some(piece));
    }
    if squares.next().is_some() { Err(wrong_length()) } else { Ok(()) }
}

impl fmt::Display for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in Square::rows().enumerate() {
            if index > 0 {
                f.write_char('/')?;
            }
            let both_empty =
                |a: &Square, b: &Square| self.piece_at(*a).or(self.piece_at(*b)).is_none();
            for run in row.chunk_by(both_empty) {
                match self.piece_at(run[0]) {
                    Some(piece) => f.write_char(piece.letter())?,
                    None => write!(f, "{}", run.len())?,
                }
            }
        }
        let side = if self.side_to_move == Side::Red { 'w' } else { 'b' };
        write!(f, " {side} {} {}", self.quiet_plies, self.move_number)
    }
}
