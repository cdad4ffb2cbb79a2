//! Steps, and the packed form in which a turn keeps them.

use super::way::Way;
use super::{Board, Capture, Piece, Role, Side, Square, trap};
use crate::Direction;

/// The most steps in a turn.
pub(super) const MAX_STEPS: usize = 4;

/// One piece going one square, written `Ed2n`. The piece may be either side's.
///
/// ```
/// use trapline_core::arimaa::{Role, Square, Step};
///
/// let step: Step = "Ed2n".parse()?;
/// assert_eq!((step.piece().role, step.from(), step.to()), (Role::Elephant, Square::D2, Square::D3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(
    /// From the lowest bit: square (6), direction (2), role (3), side (1).
    u16,
);

impl Step {
    const BITS: u32 = 12;

    /// A step, unless it would leave the board.
    #[inline]
    pub const fn new(piece: Piece, from: Square, direction: Direction) -> Option<Self> {
        match from.neighbor(direction) {
            Some(_) => Some(Self::on_board(piece, from, direction)),
            None => None,
        }
    }

    #[inline(always)]
    pub(super) const fn on_board(piece: Piece, from: Square, direction: Direction) -> Self {
        Self(
            from as u16
                | (direction as u16) << 6
                | (piece.role as u16) << 8
                | (piece.side as u16) << 11,
        )
    }

    /// The step of the piece on an occupied square. The code has the board's own bits for it.
    #[inline(always)]
    pub(super) const fn of_piece_on(board: &Board, from: Square, direction: Direction) -> Self {
        const fn bit(plane: super::Bitboard, square: Square) -> u16 {
            (plane.0 >> square as u32 & 1) as u16
        }
        let ([_, silver], [low, middle, high]) = (board.sides, board.strength);
        let piece =
            bit(low, from) + 2 * bit(middle, from) + 4 * bit(high, from) + 8 * bit(silver, from);
        Self(from as u16 | (direction as u16) << 6 | piece << 8)
    }

    /// The same for the piece that a board is [filled with](Board::filled_with).
    #[inline(always)]
    pub(super) const fn of_filling(board: &Board, way: Way) -> Self {
        let ([_, silver], [low, middle, high]) = (board.sides, board.strength);
        let piece = low.0 & 1 << 8 | middle.0 & 1 << 9 | high.0 & 1 << 10 | silver.0 & 1 << 11;
        Self(way.0 as u16 | piece as u16)
    }

    #[inline(always)]
    pub(super) const fn way(self) -> Way {
        Way(self.0 as u8)
    }

    /// The piece that moves.
    #[inline(always)]
    pub const fn piece(self) -> Piece {
        let side = if self.0 >> 11 & 1 == 0 { Side::Gold } else { Side::Silver };
        Piece::new(side, Role::from_bits(self.0 as usize >> 8))
    }

    /// Where it stands.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::from_bit(self.0 as u32)
    }

    /// The way that it goes.
    #[inline(always)]
    pub const fn direction(self) -> Direction {
        Direction::from_bits(self.0 as usize >> 6)
    }

    /// Where it arrives.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_bit(self.0 as u32 + Self::distance(self.direction()))
    }

    /// What a step adds to its square's index, modulo 64.
    #[inline(always)]
    pub(super) const fn distance(direction: Direction) -> u32 {
        u32::from_le_bytes([8, 1, 64 - 8, 64 - 1]) >> (8 * direction as u32) & 63
    }

    /// The step in the [mirrored](super::Position::mirrored) position.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self::on_board(self.piece(), self.from().mirrored(), self.direction().mirrored())
    }

    /// The step in the [flipped](super::Position::flipped) position.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self::on_board(self.piece().flipped(), self.from().flipped(), self.direction().flipped())
    }

    #[cfg(feature = "alloc")]
    pub(super) const fn squares(self) -> u64 {
        self.from().bitboard().0 | self.to().bitboard().0
    }
}

/// A step with the role of the piece that it cost. The step itself tells that piece's side and
/// trap.
#[derive(Clone, Copy)]
pub(super) struct Played(
    /// The step, then the lost role plus one (3 bits). The step is stored as its difference from
    /// `IMPOSSIBLE`, so that zero can mean no step.
    u16,
);

impl Played {
    const IMPOSSIBLE: Step =
        Step::on_board(Piece::new(Side::Gold, Role::Rabbit), Square::A1, Direction::South);
    const LOSS: u16 = 7 << Step::BITS;

    #[inline(always)]
    pub(super) fn new(step: Step, lost: Option<Role>) -> Self {
        Self((step.0 ^ Self::IMPOSSIBLE.0) | lost.map_or(0, |role| role as u16 + 1) << Step::BITS)
    }

    #[inline(always)]
    pub(super) const fn step(self) -> Step {
        Step((self.0 & !Self::LOSS) ^ Self::IMPOSSIBLE.0)
    }

    /// Its bits, to index tables with.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(super) const fn code(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(super) const fn lost(self) -> Option<Role> {
        match self.0 >> Step::BITS {
            0 => None,
            role => Some(Role::from_bits(role as usize - 1)),
        }
    }

    #[inline]
    pub(super) const fn capture(self) -> Option<Capture> {
        let Some(role) = self.lost() else { return None };
        let Some(square) = trap::beside(self.step().from()) else { return None };
        Some(Capture { piece: Piece::new(self.step().piece().side, role), square })
    }
}

/// Up to four played steps in one word, the first in the lowest 16 bits. Iterating removes them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Path(u64);

impl Path {
    pub(super) const EMPTY: Self = Self(0);

    const LOSSES: u64 = Played::LOSS as u64 * 0x0001_0001_0001_0001;

    #[inline(always)]
    pub(super) const fn steps(self) -> usize {
        // The top bit of a step is never set, so the shift loses nothing and avoids a zero.
        ((self.0 << 1 | 1).ilog2() as usize).div_ceil(16)
    }

    /// Adds a step to a path that has exactly `index`, which is under four.
    #[inline(always)]
    pub(super) const fn with_step_at(self, index: usize, played: Played) -> Self {
        Self(self.0 | (played.0 as u64).wrapping_shl(16 * index as u32))
    }

    /// Adds a step to a path that has under four.
    #[inline(always)]
    pub(super) const fn then(self, played: Played) -> Self {
        self.with_step_at(self.steps(), played)
    }

    /// The steps of a path that has at least two.
    #[inline(always)]
    pub(super) const fn first_two(self) -> [Step; 2] {
        [Played(self.0 as u16).step(), Played((self.0 >> 16) as u16).step()]
    }

    #[inline(always)]
    pub(super) const fn captures_any(self) -> bool {
        self.0 & Self::LOSSES != 0
    }

    #[inline(always)]
    pub(super) const fn without_captures(self) -> Self {
        Self(self.0 & !Self::LOSSES)
    }
}

/// What the search for distinct turns needs.
#[cfg(feature = "alloc")]
impl Path {
    /// The first `steps` steps, which are under four, and the rest.
    #[inline(always)]
    pub(super) const fn split_at(self, steps: usize) -> (Self, Self) {
        (Self(self.0 & !(u64::MAX << (16 * steps))), Self(self.0 >> (16 * steps)))
    }

    /// The bits of each of the four places, to index tables with.
    #[inline(always)]
    pub(super) const fn codes(self) -> [usize; MAX_STEPS] {
        const fn code(bits: u64) -> usize {
            bits as u16 as usize
        }
        [code(self.0), code(self.0 >> 16), code(self.0 >> 32), code(self.0 >> 48)]
    }

    /// What a code stands for, or `None` for an empty place.
    pub(super) const fn decode(code: usize) -> Option<Played> {
        if code == 0 { None } else { Some(Played(code as u16)) }
    }
}

/// The piece on each occupied square, as the high byte of its steps. Other squares mean nothing.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy)]
pub(super) struct Mailbox([u8; 64]);

#[cfg(feature = "alloc")]
impl Mailbox {
    pub(super) fn new(board: &Board) -> Self {
        let step = |from| Step::of_piece_on(board, from, Direction::North);
        Self(Square::ALL.map(|from| (step(from).0 >> 8) as u8))
    }

    /// Takes the steps of a path that has `taken`, which is under four.
    #[inline(always)]
    pub(super) fn follow(&mut self, path: Path, taken: usize) {
        for (index, code) in path.codes().into_iter().take(MAX_STEPS - 1).enumerate() {
            if index < taken {
                let step = Played(code as u16).step();
                self.0[step.to().index()] = (step.0 >> 8) as u8;
            }
        }
    }

    #[inline(always)]
    pub(super) const fn step(&self, from: Square, direction: Direction) -> Step {
        Step(from as u16 | (direction as u16) << 6 | (self.0[from.index()] as u16) << 8)
    }
}

impl Iterator for Path {
    type Item = Played;

    #[inline(always)]
    fn next(&mut self) -> Option<Played> {
        let played = (self.0 != 0).then_some(Played(self.0 as u16));
        self.0 >>= 16;
        played
    }
}
