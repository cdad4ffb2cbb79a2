use super::Bitboard;
use crate::Direction;

crate::side::pieces! {
    sides: Gold "gold", Silver "silver";
    /// An animal. The order is by strength.
    #[derive(PartialOrd, Ord)]
    roles:
        Rabbit 'R' "rabbit",
        Cat 'C' "cat",
        Dog 'D' "dog",
        Horse 'H' "horse",
        Camel 'M' "camel",
        Elephant 'E' "elephant";
}

impl Role {
    /// How many of this animal a full army has.
    #[inline]
    pub const fn per_side(self) -> usize {
        match self {
            Self::Rabbit => 8,
            Self::Cat | Self::Dog | Self::Horse => 2,
            Self::Camel | Self::Elephant => 1,
        }
    }
}

impl Side {
    /// The two ranks on which this side sets up.
    #[inline]
    pub const fn home(self) -> Bitboard {
        Bitboard(0xffff).seen_by(self)
    }

    /// The rank that this side's rabbits run for.
    #[inline]
    pub const fn goal(self) -> Bitboard {
        Bitboard(0xff << 56).seen_by(self)
    }

    /// The way that this side's rabbits never step.
    #[inline]
    pub(super) const fn backward(self) -> Direction {
        match self {
            Self::Gold => Direction::South,
            Self::Silver => Direction::North,
        }
    }
}
