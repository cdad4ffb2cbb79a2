//! Four bitboards at once, one for each direction. They share one register of AVX2, or two of NEON.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::Bitboard;
use crate::Direction;
use crate::cpu::Portable;
use crate::origins::Origins;

/// For each direction, the squares that a shift for [`Quad::behind`] does not wrap into.
pub(super) const UNWRAPPED: [u64; 4] =
    [!0, Bitboard::FULL.shift(Direction::West).0, !0, Bitboard::FULL.shift(Direction::East).0];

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

    /// For each direction, the squares whose number is greater than that of the neighbour that way,
    /// and those where it is less. It means nothing where there is no such neighbour.
    #[inline(always)]
    fn compare_with_neighbors(
        self,
        [low, middle, high]: [Bitboard; 3],
    ) -> (Self::Quad, Self::Quad) {
        let [low, middle, high] = [self.splat(low), self.splat(middle), self.splat(high)];
        compare([low, middle, high], [low.behind(), middle.behind(), high.behind()])
    }
}

pub(super) trait Quad:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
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

/// Where the numbers `ours` are greater than `theirs`, and where less. Each is three planes of
/// bits, lowest first.
#[inline(always)]
pub(super) fn compare<T>(ours: [T; 3], theirs: [T; 3]) -> (T, T)
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>,
{
    let mut unequal = ours[0] ^ theirs[0];
    let mut greater = ours[0] & unequal;
    for place in 1..3 {
        // A higher bit that differs overrules the lower ones.
        let differs = ours[place] ^ theirs[place];
        greater = greater ^ ((greater ^ ours[place]) & differs);
        unequal = unequal | differs;
    }
    (greater, unequal ^ greater)
}

#[derive(Clone, Copy)]
pub(super) struct Scalars([Bitboard; 4]);

impl Simd for Portable {
    type Quad = Scalars;

    #[inline(always)]
    fn quad(self, lanes: [Bitboard; 4]) -> Scalars {
        Scalars(lanes)
    }

    /// South and west are north and east as the neighbour sees them.
    #[inline(always)]
    fn compare_with_neighbors(self, planes: [Bitboard; 3]) -> (Scalars, Scalars) {
        let [low, middle, high] = planes.map(Bitboard::bits);
        let along =
            |far: u32| compare([low, middle, high], [low >> far, middle >> far, high >> far]);
        let ((over_north, under_north), (over_east, under_east)) = (along(8), along(1));
        let quad = |lanes: [u64; 4]| Scalars::each(|lane| Bitboard(lanes[lane]));
        (
            quad([over_north, over_east, under_north << 8, under_east << 1]),
            quad([under_north, under_east, over_north << 8, over_east << 1]),
        )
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
    fn behind(self) -> Self {
        let [north, east, south, west] = self.0.map(Bitboard::bits);
        Self([north >> 8, east >> 1, south << 8, west << 1].map(Bitboard))
            & Self(UNWRAPPED.map(Bitboard))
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
