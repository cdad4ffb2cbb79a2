use core::{fmt, str::FromStr};

use super::Square;
use crate::{Direction, ParseError, plain};

/// A piece going from one square to another, written `g3g4`.
///
/// It also reads `g3-g4`, `g3xg4` and upper case. Any two squares make a `Move`; only a position
/// can say whether it is legal.
///
/// ```
/// use trapline_core::jungle::{Move, Square};
///
/// let step: Move = "G3-G4".parse()?;
/// assert_eq!(step, Move::new(Square::G3, Square::G4));
/// assert_eq!(step.to_string(), "g3g4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it goes.
    pub to: Square,
}

impl Move {
    /// The move between two squares.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to }
    }

    /// The move in the [mirrored](super::Position::mirrored) position.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self::new(self.from.mirrored(), self.to.mirrored())
    }

    /// The move in the [flipped](super::Position::flipped) position.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self::new(self.from.flipped(), self.to.flipped())
    }

    /// The move as a number under 4,096, for a table entry or a database column. No legal move
    /// has 0, and moves sort as their numbers do.
    ///
    /// ```
    /// use trapline_core::jungle::{Move, Square};
    ///
    /// let step = Move::new(Square::G3, Square::G4);
    /// assert_eq!(Move::unpack(step.pack()), Some(step));
    /// ```
    #[inline]
    pub const fn pack(self) -> u16 {
        (self.from as u16) << 6 | self.to as u16
    }

    /// The move that [`pack`](Self::pack) gives this number, if there is one.
    #[inline]
    pub const fn unpack(packed: u16) -> Option<Self> {
        match (Square::from_index(packed as usize >> 6), Square::from_index(packed as usize & 63)) {
            (Some(from), Some(to)) => Some(Self::new(from, to)),
            _ => None,
        }
    }

    /// The way that the piece goes, if the squares differ and share a file or rank.
    pub const fn direction(self) -> Option<Direction> {
        let files = self.to.file() as i8 - self.from.file() as i8;
        let ranks = self.to.rank() as i8 - self.from.rank() as i8;
        match (files, ranks) {
            (0, 1..) => Some(Direction::North),
            (1.., 0) => Some(Direction::East),
            (0, ..=-1) => Some(Direction::South),
            (..=-1, 0) => Some(Direction::West),
            _ => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)
    }
}

crate::display::debug_as_text!(Move);

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let square = |file: u8, rank| Square::from_ascii(file.to_ascii_lowercase(), rank);
        plain::read(text, |text| {
            match *text.trim().as_bytes() {
                [a, b, c, d] | [a, b, b'-' | b'x' | b'X', c, d] => square(a, b).zip(square(c, d)),
                _ => None,
            }
            .map(|(from, to)| Self::new(from, to))
            .ok_or_else(|| {
                ParseError::new("a Jungle move such as g3g4, with squares from a1 to g9", text)
            })
        })
    }
}
