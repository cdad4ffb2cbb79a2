//! Which pieces an ending has.

use std::fmt;
use std::str::FromStr;

use trapline_core::jungle::{Piece, Position, Role, Side};

use crate::Error;

/// The most pieces of a table.
pub(crate) const MAX_PIECES: usize = 5;

/// The pieces of an ending: two to five, with at least one on each side.
///
/// Its text is red's letters, `v`, and blue's, in any case and order. If case tells the sides
/// apart, the `v` may be left out.
///
/// ```
/// let ending: trapline_tablebase::Material = "le v R".parse()?;
/// assert_eq!((ending.to_string().as_str(), ending.pieces().count()), ("ELvr", 3));
/// # Ok::<(), trapline_tablebase::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material {
    /// For each side, a bit for each role.
    sets: [u8; 2],
}

impl Material {
    pub(crate) fn from_sets(sets: [u8; 2]) -> Option<Self> {
        let material = Self { sets };
        (!sets.contains(&0) && material.len() <= MAX_PIECES).then_some(material)
    }

    pub(crate) const fn sets(self) -> [u8; 2] {
        self.sets
    }

    /// The material of a position, if it is one that can have a table.
    pub fn of(position: &Position) -> Option<Self> {
        let set = |side| {
            let has = |&role: &Role| !position.by_piece(Piece::new(side, role)).is_empty();
            Role::ALL.into_iter().filter(has).fold(0, |set, role| set | 1 << role as u8)
        };
        Self::from_sets(Side::ALL.map(set))
    }

    /// Every ending of this many pieces.
    pub fn all(pieces: usize) -> impl Iterator<Item = Self> {
        (0..=u16::MAX)
            .filter(move |sets| sets.count_ones() as usize == pieces)
            .filter_map(|sets| Self::from_sets(sets.to_le_bytes()))
    }

    /// Red's pieces and then blue's, each from the elephant to the rat.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        Side::ALL.into_iter().flat_map(move |side| {
            let has = move |&role: &Role| self.sets[side as usize] >> role as u8 & 1 == 1;
            Role::ALL.into_iter().rev().filter(has).map(move |role| Piece::new(side, role))
        })
    }

    /// The ending with the colours swapped.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self { sets: [self.sets[1], self.sets[0]] }
    }

    /// The ending with the colours such that this side's pieces are red.
    pub(crate) fn seen_by(self, side: Side) -> Self {
        if side == Side::Red { self } else { self.flipped() }
    }

    pub(crate) const fn len(self) -> usize {
        self.index().count_ones() as usize
    }

    pub(crate) const fn index(self) -> usize {
        u16::from_le_bytes(self.sets) as usize
    }

    /// What a capture leaves, unless it ends the game.
    pub(crate) fn without(mut self, piece: Piece) -> Option<Self> {
        self.sets[piece.side as usize] &= !(1 << piece.role as u8);
        Self::from_sets(self.sets)
    }
}

impl FromStr for Material {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let wrong = || Error::Material(text.chars().take(40).collect());
        let letters = || text.chars().filter_map(trapline_core::plain_char);
        let is_divider = |letter: char| letter.eq_ignore_ascii_case(&'v');
        let mut side = letters().any(is_divider).then_some(Side::Red);
        let mut sets = [0_u8; 2];
        for letter in letters().filter(|letter| !letter.is_whitespace()) {
            if is_divider(letter) && side == Some(Side::Red) {
                side = Some(Side::Blue);
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or_else(wrong)?;
            let (set, bit) =
                (&mut sets[side.unwrap_or(piece.side) as usize], 1 << piece.role as u8);
            if *set & bit != 0 {
                return Err(wrong());
            }
            *set |= bit;
        }
        Self::from_sets(sets).ok_or_else(wrong)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::from_iter(self.pieces().map(Piece::letter));
        text.insert(self.sets[0].count_ones() as usize, 'v');
        f.pad(&text)
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Material({self})")
    }
}
