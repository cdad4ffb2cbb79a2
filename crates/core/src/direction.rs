use core::fmt;

/// A direction along a file or rank. North is away from the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward higher ranks.
    North,
    /// Toward later files.
    East,
    /// Toward rank 1.
    South,
    /// Toward the a-file.
    West,
}

impl Direction {
    /// The four directions, in the order that actions number them.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction that undoes this one.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_bits(self as usize + 2)
    }

    /// `n`, `e`, `s` or `w`.
    pub const fn letter(self) -> char {
        b"nesw"[self as usize] as char
    }

    /// The direction that [`letter`](Self::letter) writes.
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        // Without a branch for each letter, which the processor could not predict.
        let is = |direction: Self| usize::from(direction.letter() == letter);
        let found = Self::from_bits(is(Self::East) + 2 * is(Self::South) + 3 * is(Self::West));
        (found.letter() == letter).then_some(found)
    }

    /// Reads the low two bits.
    #[inline]
    pub(crate) const fn from_bits(bits: usize) -> Self {
        match bits & 3 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    /// As seen with the files reversed.
    #[inline]
    pub(crate) const fn mirrored(self) -> Self {
        [Self::North, Self::West, Self::South, Self::East][self as usize]
    }

    /// As seen with the ranks reversed.
    #[inline]
    pub(crate) const fn flipped(self) -> Self {
        [Self::South, Self::East, Self::North, Self::West][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["north", "east", "south", "west"][*self as usize])
    }
}
