//! The long form of a position: a label line over a framed board.

use core::fmt;

use arrayvec::{ArrayString, ArrayVec};

use super::one_line::{read_cell, read_label, side_letter};
use super::{Builder, Move, Piece, Position, Side, Square, TRAPS, Turn};
use crate::{ParseError, display, plain};

const FRAME: &str = " +-----------------+";
const FILES: &str = "   a b c d e f g h";

/// The characters between a row's bars: a space before each square, and one at the end.
const ROW_WIDTH: usize = 17;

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
        Turn::new(*self).diagram()
    }
}

impl Turn {
    /// The live board in the long form, with the steps so far after the label.
    pub fn diagram(&self) -> impl fmt::Display + use<> {
        let turn @ Self { start, .. } = *self;
        display::from_fn(move |f| {
            write!(f, "{}{}", start.move_number, side_letter(start.side))?;
            if let Some(so_far) = turn.so_far() {
                write!(f, " {so_far}")?;
            }
            writeln!(f, "\n{FRAME}")?;
            for row in Square::rows() {
                write!(f, "{}|", row[0].rank() + 1)?;
                for &square in row {
                    let empty = if TRAPS.contains(square) { 'x' } else { '.' };
                    write!(f, " {}", turn.board().piece_at(square).map_or(empty, Piece::letter))?;
                }
                writeln!(f, " |")?;
            }
            write!(f, "{FRAME}\n{FILES}")
        })
    }
}

/// The board, and what follows the label. Lines above the label are a title, and those below the
/// board a note.
pub(super) fn read(text: &str) -> Result<(Builder, &str), ParseError> {
    let mut lines =
        text.split(['\n', '\r']).map(str::trim).filter(|line| !is_decoration(line)).peekable();
    let is_row = |line: &&str| {
        line.strip_prefix(char::is_numeric).is_some_and(|rest| rest.trim_start().starts_with('|'))
    };
    let label = core::iter::from_fn(|| lines.next_if(|line| !is_row(line))).last();
    let (mut builder, steps) = match label.unwrap_or_default() {
        line if line.starts_with('P') && line.contains('=') => (read_sharp_label(line)?, ""),
        line => read_label(line)?,
    };
    let mut pieces = ArrayString::<{ Square::ALL.len() }>::new();
    for row in Square::rows() {
        let line = lines.next().unwrap_or_default();
        let cells = cells(line, row[0].rank()).ok_or_else(|| {
            ParseError::new("the next of the rows 8 to 1, such as `6| . r x . . x . . |`", line)
        })?;
        for (&square, cell) in row.iter().zip(cells) {
            let piece = read_cell(square, cell)?;
            builder.set(square, piece);
            pieces.push(piece.map_or('.', Piece::letter));
        }
    }
    plain::check_case(label.unwrap_or_default(), &pieces)?;
    // Moves or a second board are no note: to pass over them would give the wrong position.
    let is_play = |line: &&str| {
        let is_label = line.starts_with(char::is_numeric) && read_label(line).is_ok();
        is_row(line) || is_label || line.parse::<Move>().is_ok()
    };
    match lines.find(is_play) {
        Some(extra) => Err(ParseError::new("no move and no board after the diagram", extra)),
        None => Ok((builder, steps)),
    }
}

/// Reads what the engine Sharp writes for a label: `P = 1, S = 0, T = 31g, H = 42`. These are the
/// player (1 is gold), the steps taken, the turn and a hash.
fn read_sharp_label(line: &str) -> Result<Builder, ParseError> {
    let field = |name| {
        let mut fields = line.split(',').filter_map(|field| field.split_once('='));
        fields.find_map(|(key, value)| (key.trim() == name).then(|| value.trim()))
    };
    let side = match field("P") {
        Some("1") => Side::Gold,
        Some("0") => Side::Silver,
        other => read_label(other.unwrap_or_default())?.0.side_to_move,
    };
    let turn = field("T").and_then(|turn| read_label(turn).ok()).map(|(turn, _)| turn);
    let builder = turn.unwrap_or(Builder { side_to_move: side, ..Builder::new() });
    if builder.side_to_move != side || field("S").is_some_and(|steps| steps != "0") {
        return Err(ParseError::new("the start of a turn: S = 0, and one side in P and T", line));
    }
    Ok(builder)
}

/// Whether the line is blank, the frame or the names of the files.
fn is_decoration(line: &str) -> bool {
    let marks = || line.chars().filter(|mark| !mark.is_whitespace());
    marks().all(|mark| matches!(mark, '+' | '-'))
        || marks().map(|mark| mark.to_ascii_lowercase()).eq('a'..='h')
}

/// The squares of a row. Spaces can stand for empty squares only if the row has its full width.
fn cells(line: &str, rank: u8) -> Option<[char; 8]> {
    let number = char::from(b'1' + rank);
    let rest = line.strip_prefix(number)?.trim_start().strip_prefix('|')?;
    let (inside, after) = rest.split_once('|').unwrap_or((rest, ""));
    if !after.trim_end_matches(number).trim().is_empty() {
        return None;
    }
    let is_aligned =
        inside.chars().count() == ROW_WIDTH && inside.chars().step_by(2).all(|gap| gap == ' ');
    let mut marks = (inside.chars().enumerate())
        .filter(|(place, mark)| if is_aligned { place % 2 == 1 } else { !mark.is_whitespace() })
        .map(|(_, mark)| mark);
    let cells: ArrayVec<char, 8> = marks.by_ref().take(8).collect();
    cells.into_inner().ok().filter(|_| marks.next().is_none())
}
