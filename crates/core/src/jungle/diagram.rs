//! A position drawn in text.

use core::fmt;

use super::{DENS, Piece, Position, Square, TRAPS, WATER};
use crate::display;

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
        let position = *self;
        display::from_fn(move |f| {
            for row in Square::rows() {
                write!(f, "{} ", row[0].rank() + 1)?;
                for &square in row {
                    let sign = position.piece_at(square).map_or(terrain(square), Piece::letter);
                    write!(f, " {sign}")?;
                }
                writeln!(f)?;
            }
            f.write_str("   a b c d e f g")
        })
    }
}

fn terrain(square: Square) -> char {
    if WATER.contains(square) {
        '~'
    } else if TRAPS.contains(square) {
        '#'
    } else if DENS.contains(square) {
        '*'
    } else {
        '.'
    }
}
