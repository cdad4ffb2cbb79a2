use super::{Bitboard, Piece, Role, Side, Square};

/// Any placement of pieces, valid or not.
///
/// ```
/// use trapline_core::arimaa::{Position, Role, Side};
///
/// let board = *Position::opening().board();
/// assert_eq!((board.by_side(Side::Gold) & board.by_role(Role::Rabbit)).len(), 8);
/// assert!(board.frozen().is_empty());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) sides: [Bitboard; 2],
    /// The three bits of each piece's strength, lowest first. Rabbits are 0, like empty squares.
    /// In this form the strengths of all neighbours can be compared at once.
    pub(super) strength: [Bitboard; 3],
}

impl Board {
    /// The board with no pieces.
    pub const EMPTY: Self = Self { sides: [Bitboard::EMPTY; 2], strength: [Bitboard::EMPTY; 3] };

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.occupied().contains(square).then(|| self.piece_on(square))
    }

    /// Every piece with its square, from a1.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        let board = *self;
        self.occupied().into_iter().map(move |square| (square, board.piece_on(square)))
    }

    /// The squares of all pieces.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    /// The squares of a side's pieces. Its `len` counts them.
    #[inline]
    pub const fn by_side(&self, side: Side) -> Bitboard {
        self.sides[side as usize]
    }

    /// The squares of an animal, of both sides.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        let matching =
            |bit: usize| self.strength[bit] ^ !Bitboard::full_if(role as usize >> bit & 1 != 0);
        self.occupied() & matching(0) & matching(1) & matching(2)
    }

    /// The squares of one side's animals of one kind.
    #[inline]
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.by_side(piece.side) & self.by_role(piece.role)
    }

    /// Puts a piece on a square, or empties it.
    #[inline]
    pub fn set(&mut self, square: Square, piece: Option<Piece>) -> &mut Self {
        *self = self.mapped(|plane| plane & !square.bitboard());
        if let Some(piece) = piece {
            self.sides[piece.side as usize] |= square.bitboard();
            for (bit, plane) in self.strength.iter_mut().enumerate() {
                *plane |=
                    square.bitboard() & Bitboard::full_if(piece.role as usize >> bit & 1 != 0);
            }
        }
        self
    }

    /// The board with the files reversed.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        self.mapped(Bitboard::mirrored)
    }

    /// The board with the colours swapped and the ranks reversed.
    #[inline]
    #[must_use]
    pub fn flipped(&self) -> Self {
        let Self { sides: [gold, silver], strength } = self.mapped(Bitboard::flipped);
        Self { sides: [silver, gold], strength }
    }

    /// The piece on an occupied square.
    #[inline(always)]
    pub(super) fn piece_on(&self, square: Square) -> Piece {
        let side =
            if self.by_side(Side::Silver).contains(square) { Side::Silver } else { Side::Gold };
        Piece::new(side, self.role_on(square))
    }

    /// The animal on an occupied square.
    #[inline(always)]
    pub(super) fn role_on(&self, square: Square) -> Role {
        let [low, middle, high] = self.strength.map(|plane| usize::from(plane.contains(square)));
        Role::from_bits(low + 2 * middle + 4 * high)
    }

    /// A board with the piece of an occupied square on every square.
    #[inline(always)]
    pub(super) fn filled_with(&self, square: Square) -> Self {
        let fill = |plane: Bitboard| {
            Bitboard(((plane.0.wrapping_shl(!(square as u32))) as i64 >> 63) as u64)
        };
        let (silver, [low, middle, high]) = (fill(self.sides[1]), self.strength);
        Self { sides: [!silver, silver], strength: [fill(low), fill(middle), fill(high)] }
    }

    /// The same for the one square of `from`. An empty square gives an empty board.
    #[inline(always)]
    pub(super) fn filled_from(&self, from: Bitboard) -> Self {
        self.mapped(|plane| Bitboard::full_if(plane.intersects(from)))
    }

    /// The pieces that are not rabbits.
    #[inline(always)]
    pub(super) fn officers(&self) -> Bitboard {
        self.strength[0] | self.strength[1] | self.strength[2]
    }

    /// The squares on which two boards differ.
    #[inline(always)]
    pub(super) fn differences(&self, other: &Self) -> Bitboard {
        let side = |index: usize| self.sides[index] ^ other.sides[index];
        let strength = |bit: usize| self.strength[bit] ^ other.strength[bit];
        side(0) | side(1) | strength(0) | strength(1) | strength(2)
    }

    #[inline(always)]
    pub(super) fn key(&self, side_to_move: Side) -> u64 {
        let ([gold, silver], [low, middle, high]) = (self.sides, self.strength);
        crate::hash::key([gold.0, silver.0, low.0, middle.0, high.0], side_to_move == Side::Silver)
    }

    #[inline(always)]
    pub(super) fn mapped(&self, map: impl Fn(Bitboard) -> Bitboard) -> Self {
        let Self { sides: [gold, silver], strength: [low, middle, high] } = *self;
        Self { sides: [map(gold), map(silver)], strength: [map(low), map(middle), map(high)] }
    }
}
