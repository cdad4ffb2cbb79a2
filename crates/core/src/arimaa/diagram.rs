//! The long form of a position: a label line over a framed board.

use core::fmt;

use super::one_line::{read_cell, read_label, side_letter};
use super::{Builder, Piece, Position, Square, TRAPS, Turn};
use crate::ParseError;

const FRAME: &str = " +-----------------+";
const FILES: &str = "   a b c d e f g h";

/// The characters between a row's bars: a space before each square, and one at the end.
const ROW_WIDTH: usize = 17;

struct Diagram(Turn);

impl Position {
    /// The long form, which `FromStr` also reads.
    ///
    /// ```
    /// assert_eq!(trapline_core::arimaa::Position::opening().diagram().to_string(), "2g
    ///  +-----------------+
    /// 8| r r r d d r r r |
    /// 7| r h c e m c h r |
    /// 6| . . x . . x . . |
    /// 5| . . . . . . . . |
    /// 4| . . . . . . . . |
    /// 3| . . x . . x . . |
    /// 2| R H C M E C H R |
    /// 1| R R R D D R R R |
    ///  +-----------------+
    ///    a b c d e f g h");
    /// ```
    pub fn diagram(&self) -> impl fmt::Display + use<> {
        Diagram(Turn::new(*self))
    }
}

impl Turn {
    /// The live board in the long form, with the steps so far after the label.
    pub fn diagram(&self) -> impl fmt::Display + use<> {
        Diagram(*self)
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.0.start();
        write!(f, "{}{}", start.move_number, side_letter(start.side))?;
        if let Some(so_far) = self.0.so_far() {
            write!(f, " {so_far}")?;
        }
        writeln!(f, "\n{FRAME}")?;
        for row in Square::rows() {
            write!(f, "{}|", row[0].rank() + 1)?;
            for &square in row {
                let empty = if TRAPS.contains(square) { 'x' } else { '.' };
                write!(f, " {}", self.0.board().piece_at(square).map_or(empty, Piece::letter))?;
            }
            writeln!(f, " |")?;
        }
        write!(f, "{FRAME}\n{FILES}")
    }
}

pub(super) fn read(text: &str) -> Result<Builder, ParseError> {
    let is_decoration = |line: &str| {
        line.chars().all(|mark| matches!(mark, '+' | '-'))
            || line.split_whitespace().eq(FILES.split_whitespace())
    };
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !is_decoration(line));
    let mut builder = read_label(lines.next().unwrap_or_default())?;
    for row in Square::rows() {
        let line = lines.next().unwrap_or_default();
        let wrong =
            || ParseError::new("the next of the rows 8 to 1, such as `6| . r x . . x . . |`", line);
        let cells = (line.strip_prefix(char::from(b'1' + row[0].rank())))
            .and_then(|rest| rest.trim_start().strip_prefix('|')?.strip_suffix('|'))
            .filter(|cells| {
                cells.chars().count() == ROW_WIDTH && cells.chars().step_by(2).all(|gap| gap == ' ')
            })
            .ok_or_else(wrong)?;
        for (&square, cell) in row.iter().zip(cells.chars().skip(1).step_by(2)) {
            builder.set(square, read_cell(square, cell)?);
        }
    }
    lines
        .next()
        .map_or(Ok(builder), |extra| Err(ParseError::new("nothing after the diagram", extra)))
}
