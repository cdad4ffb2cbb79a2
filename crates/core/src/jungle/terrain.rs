//! Rivers, traps and dens.

use super::Square::{B4, B5, B6, C4, C5, C6, D1, D9, E4, E5, E6, F4, F5, F6};
use super::{Bitboard, Side, Square};

/// The two rivers.
pub const WATER: Bitboard = Bitboard::of(&[B4, C4, E4, F4, B5, C5, E5, F5, B6, C6, E6, F6]);

/// Both sides' [dens](den).
pub const DENS: Bitboard = Bitboard::of(&[den(Side::Red), den(Side::Blue)]);

/// Both sides' [traps].
pub const TRAPS: Bitboard = DENS.neighbors();

/// The land beside the rivers.
pub(super) const BANKS: Bitboard = Bitboard(WATER.neighbors().0 & !WATER.0);

/// The den that a side defends.
#[inline]
pub const fn den(side: Side) -> Square {
    match side {
        Side::Red => D1,
        Side::Blue => D9,
    }
}

/// The three traps around a side's den, which weaken its enemies.
#[inline]
pub const fn traps(side: Side) -> Bitboard {
    den(side).bitboard().neighbors()
}
