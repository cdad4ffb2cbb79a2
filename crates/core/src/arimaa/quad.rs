//! Four bitboards at once, one for each direction. With AVX2 they share a register.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::Bitboard;
use crate::Direction;
use crate::cpu::Portable;
use crate::origins::Origins;

/// An instruction set, as a maker of quads.
pub(super) trait Simd: Copy {
    type Quad: Quad;

    /// The bitboards for north, east, south and west.
    fn quad(self, lanes: [Bitboard; 4]) -> Self::Quad;

    /// The same bitboard for every direction.
    #[inline(always)]
    fn splat(self, squares: Bitboard) -> Self::Quad {
        self.quad([squares; 4])
    }
}

pub(super) trait Quad:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Each bitboard moved one step in its direction.
    fn ahead(self) -> Self;

    /// The squares from which one step in each direction lands in its bitboard.
    fn behind(self) -> Self;

    /// The union of the four, in every lane.
    fn spread(self) -> Self;

    fn lanes(self) -> [Bitboard; 4];

    #[inline(always)]
    fn origins(self) -> Origins {
        let [north, east, south, west] = self.lanes();
        Origins([north.0, east.0, south.0, west.0])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scalars([Bitboard; 4]);

impl Simd for Portable {
    type Quad = Scalars;

    #[inline(always)]
    fn quad(self, lanes: [Bitboard; 4]) -> Scalars {
        Scalars(lanes)
    }
}

impl Scalars {
    #[inline(always)]
    fn each(lane: impl Fn(usize) -> Bitboard) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3)])
    }
}

impl Quad for Scalars {
    #[inline(always)]
    fn ahead(self) -> Self {
        Self::each(|lane| self.0[lane].shift(Direction::ALL[lane]))
    }

    #[inline(always)]
    fn behind(self) -> Self {
        Self::each(|lane| self.0[lane].behind(Direction::ALL[lane]))
    }

    #[inline(always)]
    fn spread(self) -> Self {
        Self([self.0[0] | self.0[1] | self.0[2] | self.0[3]; 4])
    }

    #[inline(always)]
    fn lanes(self) -> [Bitboard; 4] {
        self.0
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Scalars {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::each(|lane| self.0[lane].$method(other.0[lane]))
            }
        }
    )+};
}

lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Scalars {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::each(|lane| !self.0[lane])
    }
}
