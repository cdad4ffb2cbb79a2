//! A position drawn in text.

use core::fmt;

use super::{Position, Side, Square, WATER, den, traps};

struct Diagram(Position);

impl Position {
    /// The board in text, with `~` for water, `#` for a trap and `*` for a den.
    ///
    /// ```
    /// assert_eq!(trapline_core::jungle::Position::new().diagram().to_string(), "\
    /// 9  l . # * # . t
    /// 8  . d . # . c .
    /// 7  r . p . w . e
    /// 6  . ~ ~ . ~ ~ .
    /// 5  . ~ ~ . ~ ~ .
    /// 4  . ~ ~ . ~ ~ .
    /// 3  E . W . P . R
    /// 2  . C . # . D .
    /// 1  T . # * # . L
    ///    a b c d e f g");
    /// ```
    pub fn diagram(&self) -> impl fmt::Display + use<> {
        Diagram(*self)
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in Square::rows() {
            write!(f, "{} ", row[0].rank() + 1)?;
            for &square in row {
                write!(
                    f,
                    " {}",
                    self.0.piece_at(square).map_or(terrain(square), |piece| piece.letter())
                )?;
            }
            writeln!(f)?;
        }
        f.write_str("   a b c d e f g")
    }
}

fn terrain(square: Square) -> char {
    if WATER.contains(square) {
        '~'
    } else if Side::ALL.into_iter().any(|side| traps(side).contains(square)) {
        '#'
    } else if Side::ALL.map(den).contains(&square) {
        '*'
    } else {
        '.'
    }
}
