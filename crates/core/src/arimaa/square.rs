use super::Side;

crate::geometry::geometry! {
    files: 8, ranks: 8, expected: "a square from a1 to h8",
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square with the ranks reversed.
    #[inline]
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self::from_bit(self as u32 ^ 56)
    }

    /// Changes between the board's frame and that of a side, either way.
    #[inline]
    pub(super) const fn seen_by(self, side: Side) -> Self {
        match side {
            Side::Gold => self,
            Side::Silver => self.flipped(),
        }
    }
}

impl Bitboard {
    #[inline]
    pub(super) const fn flipped(self) -> Self {
        Self(self.0.swap_bytes())
    }

    #[inline]
    pub(super) const fn mirrored(self) -> Self {
        Self(self.0.reverse_bits().swap_bytes())
    }

    /// Changes between the board's frame and that of a side, either way.
    #[inline]
    pub(super) const fn seen_by(self, side: Side) -> Self {
        match side {
            Side::Gold => self,
            Side::Silver => self.flipped(),
        }
    }

    /// Every square or none, without a branch.
    #[inline(always)]
    pub(super) const fn full_if(condition: bool) -> Self {
        Self((condition as u64).wrapping_neg())
    }

    /// The set without its lowest square.
    #[inline]
    pub(super) const fn rest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}
