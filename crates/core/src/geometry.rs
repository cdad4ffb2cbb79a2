//! Squares and bitboards. They are a macro because the two boards differ in size, and `const`
//! tables cannot call the methods of a trait.

/// Defines `Square` and `Bitboard` for a board whose squares are numbered rank by rank from a1.
macro_rules! geometry {
    (files: $files:literal, ranks: $ranks:literal, expected: $expected:literal, $($name:ident)+) => {
        /// A square of the board, numbered rank by rank from a1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        #[repr(u8)]
        pub enum Square { $($name),+ }

        impl Square {
            /// The number of files.
            pub const FILES: u8 = $files;
            /// The number of ranks.
            pub const RANKS: u8 = $ranks;
            /// Every square, from a1.
            pub const ALL: [Self; $files * $ranks] = [$(Self::$name),+];

            /// The square on a file and rank, both counted from 0.
            #[inline]
            pub const fn new(file: u8, rank: u8) -> Option<Self> {
                if file < $files && rank < $ranks {
                    Self::from_index((rank * $files + file) as usize)
                } else {
                    None
                }
            }

            /// The square with this [`index`](Self::index).
            #[inline]
            pub const fn from_index(index: usize) -> Option<Self> {
                // Compiles to one comparison, where indexing `ALL` would be a load.
                $(const $name: usize = Square::$name as usize;)+
                match index {
                    $($name => Some(Self::$name),)+
                    _ => None,
                }
            }

            /// The square of a bit that is known to be on the board. Any other gives a1.
            #[inline]
            pub(crate) const fn from_bit(bit: u32) -> Self {
                match Self::from_index(bit as usize & 63) {
                    Some(square) => square,
                    None => Self::A1,
                }
            }

            /// `rank * FILES + file`, which is also the square's bit in a [`Bitboard`].
            #[inline]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The file, where 0 is the a-file.
            #[inline]
            pub const fn file(self) -> u8 {
                self as u8 % $files
            }

            /// The rank, where 0 is rank 1.
            #[inline]
            pub const fn rank(self) -> u8 {
                self as u8 / $files
            }

            /// The set of this square alone.
            #[inline]
            pub const fn bitboard(self) -> Bitboard {
                Bitboard(1 << self as u8)
            }

            /// The next square in a direction, unless this one is on that edge.
            #[inline]
            pub const fn neighbor(self, direction: $crate::Direction) -> Option<Self> {
                static NEIGHBORS: [[Option<Square>; 4]; $files * $ranks] =
                    $crate::table::table!($files * $ranks, [None; 4], |from| {
                        $crate::table::table!(4, None, |way| {
                            Bitboard(1 << from).shift($crate::Direction::ALL[way]).first()
                        })
                    });
                NEIGHBORS[self as usize][direction as usize]
            }

            /// The two to four squares beside this one.
            #[inline]
            pub const fn neighbors(self) -> Bitboard {
                self.bitboard().neighbors()
            }

            /// The square with the files reversed.
            #[inline]
            #[must_use]
            pub const fn mirrored(self) -> Self {
                Self::from_bit((self.rank() * $files + ($files - 1 - self.file())) as u32)
            }

            /// The squares of each rank, from the top of a diagram.
            pub(crate) fn rows() -> impl Iterator<Item = &'static [Self]> {
                Self::ALL.chunks($files).rev()
            }

            pub(crate) fn from_ascii(file: u8, rank: u8) -> Option<Self> {
                Self::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
            }
        }

        impl core::fmt::Display for Square {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
            }
        }

        impl core::str::FromStr for Square {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match *text.as_bytes() {
                    [file, rank] => Self::from_ascii(file.to_ascii_lowercase(), rank),
                    _ => None,
                }
                .ok_or_else(|| $crate::ParseError::new($expected, text))
            }
        }

        /// A set of squares, with the usual set operators. It iterates from a1.
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct Bitboard(pub(crate) u64);

        impl Bitboard {
            /// No square.
            pub const EMPTY: Self = Self(0);
            /// Every square.
            pub const FULL: Self = Self(u64::MAX >> (64 - $files * $ranks));

            const FIRST_FILE: u64 = Self::FULL.0 / ((1 << $files) - 1);
            const LAST_FILE: u64 = Self::FIRST_FILE << ($files - 1);

            /// The set with a bit for each [`Square::index`]. Bits off the board are dropped.
            #[inline]
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits & Self::FULL.0)
            }

            /// A bit for each [`Square::index`].
            #[inline]
            pub const fn bits(self) -> u64 {
                self.0
            }

            /// The set of the given squares.
            pub const fn of(squares: &[Square]) -> Self {
                match squares {
                    [] => Self::EMPTY,
                    [first, rest @ ..] => Self(first.bitboard().0 | Self::of(rest).0),
                }
            }

            /// Whether the square is in the set.
            #[inline]
            pub const fn contains(self, square: Square) -> bool {
                self.0 >> square as u8 & 1 != 0
            }

            /// Whether the sets share a square.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// Whether the set has no square.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// The number of squares.
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// The square with the lowest index.
            #[inline]
            pub const fn first(self) -> Option<Square> {
                if self.is_empty() { None } else { Some(Square::from_bit(self.0.trailing_zeros())) }
            }

            /// Every square moved one step. Those on that edge drop off.
            #[inline]
            #[must_use]
            pub const fn shift(self, direction: $crate::Direction) -> Self {
                Self(match direction {
                    $crate::Direction::North => (self.0 << $files) & Self::FULL.0,
                    $crate::Direction::East => (self.0 & !Self::LAST_FILE) << 1,
                    $crate::Direction::South => self.0 >> $files,
                    $crate::Direction::West => (self.0 & !Self::FIRST_FILE) >> 1,
                })
            }

            /// The squares beside any of these.
            #[inline]
            #[must_use]
            pub const fn neighbors(self) -> Self {
                use $crate::Direction::{East, North, South, West};
                let along_files = self.shift(North).0 | self.shift(South).0;
                Self(along_files | self.shift(East).0 | self.shift(West).0)
            }

            /// These squares, and those beside them.
            #[inline]
            #[must_use]
            pub const fn widened(self) -> Self {
                Self(self.0 | self.neighbors().0)
            }

            /// The squares from which one step in `direction` lands in the set.
            #[inline]
            pub(crate) const fn behind(self, direction: $crate::Direction) -> Self {
                self.shift(direction.opposite())
            }
        }

        $crate::geometry::set_operator!(BitAnd bitand BitAndAssign bitand_assign &);
        $crate::geometry::set_operator!(BitOr bitor BitOrAssign bitor_assign |);
        $crate::geometry::set_operator!(BitXor bitxor BitXorAssign bitxor_assign ^);

        impl core::ops::Not for Bitboard {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                Self::from_bits(!self.0)
            }
        }

        impl From<Square> for Bitboard {
            #[inline]
            fn from(square: Square) -> Self {
                square.bitboard()
            }
        }

        impl FromIterator<Square> for Bitboard {
            fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
                squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bitboard())
            }
        }

        impl IntoIterator for Bitboard {
            type Item = Square;
            type IntoIter = Squares;

            #[inline]
            fn into_iter(self) -> Squares {
                Squares(self)
            }
        }

        impl core::fmt::Debug for Bitboard {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_set().entries(*self).finish()
            }
        }

        /// The squares of a [`Bitboard`], from a1.
        #[derive(Clone, Debug)]
        pub struct Squares(Bitboard);

        impl Iterator for Squares {
            type Item = Square;

            #[inline]
            fn next(&mut self) -> Option<Square> {
                let square = self.0.first()?;
                self.0.0 &= self.0.0 - 1;
                Some(square)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl ExactSizeIterator for Squares {}
        impl core::iter::FusedIterator for Squares {}
    };
}

macro_rules! set_operator {
    ($op:ident $method:ident $assign:ident $assign_method:ident $symbol:tt) => {
        impl core::ops::$op for Bitboard {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0 $symbol other.0)
            }
        }

        impl core::ops::$assign for Bitboard {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = *self $symbol other;
            }
        }
    };
}

pub(crate) use {geometry, set_operator};
