//! One side's pieces.

use super::{Bitboard, Role, Square};
use crate::table::table;

const BYTE_ONES: u64 = 0x0101_0101_0101_0101;
const BYTE_TOPS: u64 = BYTE_ONES << 7;

/// The place of a captured animal: the one bit of a word that is not a square.
const OFF_BOARD: u64 = 63;

/// A side has at most one of each animal, so one word says where all eight are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Army {
    /// A byte for each role: its square's index, or `OFF_BOARD`.
    places: u64,
    occupied: Bitboard,
}

impl Army {
    pub(super) const EMPTY: Self =
        Self { places: OFF_BOARD * BYTE_ONES, occupied: Bitboard::EMPTY };

    /// The army with these places, each under 64.
    #[inline]
    pub(super) fn from_places(places: [u8; 8]) -> Self {
        let occupied = places.iter().fold(0, |squares, place| squares | 1 << (place & 63));
        Self { places: u64::from_le_bytes(places), occupied: Bitboard::from_bits(occupied) }
    }

    #[inline(always)]
    pub(super) const fn places(self) -> u64 {
        self.places
    }

    #[inline(always)]
    pub(super) const fn occupied(self) -> Bitboard {
        self.occupied
    }

    /// The animal's square, or no square once it is captured.
    #[inline(always)]
    pub(super) const fn of(self, role: Role) -> Bitboard {
        Bitboard::from_bits(1 << (self.places >> (8 * role as u32) & 63))
    }

    /// The animal on a square that this army occupies.
    #[inline(always)]
    pub(super) const fn role_on(self, square: Square) -> Role {
        // Bytes are under 64, so only a zero byte, and those above it, can borrow their top bit.
        let differences = self.places ^ (square as u64 * BYTE_ONES);
        let zero_bytes = differences.wrapping_sub(BYTE_ONES) & BYTE_TOPS;
        Role::from_bits(zero_bytes.trailing_zeros() as usize / 8)
    }

    #[inline(always)]
    pub(super) const fn role_at(self, square: Square) -> Option<Role> {
        if self.occupied.contains(square) { Some(self.role_on(square)) } else { None }
    }

    /// Adds an animal that is not on the board, or removes one from its square.
    #[inline(always)]
    pub(super) const fn toggled(self, role: Role, square: Square) -> Self {
        Self {
            places: self.places ^ (square as u64 ^ OFF_BOARD) << (8 * role as u32),
            occupied: Bitboard(self.occupied.0 ^ square.bitboard().0),
        }
    }

    #[inline(always)]
    pub(super) const fn moved(self, from: Square, to: Square) -> Self {
        let role = self.role_on(from);
        self.toggled(role, from).toggled(role, to)
    }

    /// How many animals are on the board. Only `OFF_BOARD` carries into a byte's seventh bit.
    #[inline]
    pub(super) const fn count(self) -> usize {
        Role::ALL.len() - ((self.places + BYTE_ONES) & BYTE_ONES << 6).count_ones() as usize
    }

    #[inline]
    pub(super) fn mirrored(self) -> Self {
        static IMAGES: [u8; 64] = table!(64, 0, |place| match Square::from_index(place) {
            Some(square) => square.mirrored() as u8,
            None => OFF_BOARD as u8,
        });
        Self::from_places(self.places.to_le_bytes().map(|place| IMAGES[usize::from(place & 63)]))
    }

    /// Turned 180°. A place `p` becomes `62 - p` modulo 64, which leaves `OFF_BOARD` as it is.
    #[inline]
    pub(super) const fn flipped(self) -> Self {
        Self {
            places: ((64 + 62) * BYTE_ONES - self.places) & (63 * BYTE_ONES),
            occupied: Bitboard(self.occupied.0.reverse_bits() >> 1),
        }
    }
}
