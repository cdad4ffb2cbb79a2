use core::hash::Hash;

use super::moves::Kind;
use super::{Bitboard, Board, Builder, Move, Piece, Role, Rules, Side, Square};
use crate::Symmetry;

/// The number of both setups.
pub(super) const SETUP_MOVE: u32 = 1;
/// The number of each side's first turn.
pub(super) const FIRST_TURN: u32 = 2;

/// A valid board between moves, the side to move and the rules.
///
/// Equality and hashing leave the move number out. `Display` writes the one-line form, which has
/// neither rules nor move number, and `FromStr` reads that or a [diagram](Self::diagram) under the
/// standard rules.
///
/// A position has no history, so it knows nothing of repetition. Use a `Game`, or give the methods
/// that end in `_after` the [keys](Self::key) of the earlier positions.
///
/// ```
/// use trapline_core::arimaa::{Position, Side, Square};
///
/// let position = Position::opening().play("Ee2n Ee3n".parse()?)?;
/// assert_eq!(position.side_to_move(), Side::Silver);
/// assert_eq!(position.board().piece_at(Square::E4).unwrap().to_string(), "gold elephant");
/// assert_eq!(position.to_string().parse(), Ok(position));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position {
    pub(super) board: Board,
    pub(super) side: Side,
    pub(super) rules: Rules,
    /// This also marks the setup phase. The board alone cannot: a capture can leave gold's army
    /// alone on its home ranks, and that game is over.
    pub(super) move_number: u32,
}

impl Position {
    /// The empty board, with gold to set up, under the standard rules.
    pub const fn new() -> Self {
        Self {
            board: Board::EMPTY,
            side: Side::Gold,
            rules: Rules::STANDARD,
            move_number: SETUP_MOVE,
        }
    }

    /// The position after both sides have made the common setup known as 99of9.
    pub fn opening() -> Self {
        use Role::{Camel as M, Cat as C, Dog as D, Elephant as E, Horse as H, Rabbit as R};
        let back_rank = [R, R, R, D, D, R, R, R];
        let front_ranks = [[R, H, C, M, E, C, H, R], [R, H, C, E, M, C, H, R]];
        let mut builder = Builder::new();
        for (side, front_rank) in Side::ALL.into_iter().zip(front_ranks) {
            for (square, role) in
                Square::ALL.into_iter().zip(back_rank.into_iter().chain(front_rank))
            {
                builder.set(square.seen_by(side), Some(Piece::new(side, role)));
            }
        }
        builder.build_valid()
    }

    /// The same position under other rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Builder { rules, ..self.into() }.build_valid()
    }

    /// The rules that it is played under.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The pieces, as bitboards.
    #[inline]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// The frozen pieces of both sides.
    pub fn frozen(&self) -> Bitboard {
        self.board.frozen()
    }

    /// Whose move it is.
    #[inline]
    pub const fn side_to_move(&self) -> Side {
        self.side
    }

    /// The move number, which is 1 for the setups and grows after each of silver's moves.
    #[inline]
    pub const fn move_number(&self) -> u32 {
        self.move_number
    }

    /// Whether the side to move has yet to place its pieces.
    #[inline]
    pub const fn is_setup(&self) -> bool {
        self.move_number == SETUP_MOVE
    }

    /// A hash of the board and the side to move alone, the same on every run and platform.
    #[inline]
    pub fn key(&self) -> u64 {
        self.board.key(self.side)
    }

    /// [`play`](Self::play) for a move known to be legal, such as one from `legal_moves`. Any other
    /// move gives a meaningless position, but no panic and no undefined behaviour.
    #[inline]
    #[must_use]
    pub fn play_unchecked(&self, chosen: Move) -> Self {
        self.followed_by(match chosen.0 {
            Kind::Turn(path) => self.board.after(path),
            Kind::Setup(setup) => setup.placed_on(self.board),
        })
    }

    /// The position with the files reversed.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self { board: self.board.mirrored(), ..*self }
    }

    /// The position with the colours swapped and the ranks reversed. The setup phase has none,
    /// because gold always sets up first.
    pub fn flipped(&self) -> Option<Self> {
        let flipped = Self { board: self.board.flipped(), side: self.side.opponent(), ..*self };
        (!self.is_setup()).then_some(flipped)
    }

    /// One position for this one and its [mirrored](Self::mirrored) and [flipped](Self::flipped)
    /// images, with the [`Symmetry`] that maps moves there and back.
    ///
    /// In it gold is to move, and the move number is 2. A position in the setup phase is only ever
    /// mirrored. Every release chooses the same image, so its [bytes](Self::to_bytes) can be a
    /// database key.
    ///
    /// ```
    /// use trapline_core::arimaa::Position;
    ///
    /// let left = Position::opening().play("Hb2n".parse()?)?;
    /// assert_eq!(left.canonical().0, left.mirrored().canonical().0);
    /// # Ok::<(), trapline_core::arimaa::Error>(())
    /// ```
    #[inline]
    pub fn canonical(&self) -> (Self, Symmetry) {
        let flipped = self.side == Side::Silver && !self.is_setup();
        let (turned, side) =
            if flipped { (self.board.flipped(), Side::Gold) } else { (self.board, self.side) };
        let order = |it: &Board| (it.sides.map(Bitboard::bits), it.strength.map(Bitboard::bits));
        let image = turned.mirrored();
        let mirrored = order(&image) < order(&turned);
        let board = if mirrored { image } else { turned };
        let move_number = self.move_number.min(FIRST_TURN);
        (Self { board, side, move_number, ..*self }, Symmetry { mirrored, flipped })
    }

    /// The position once the side to move has left this board.
    #[inline]
    pub(super) fn followed_by(&self, board: Board) -> Self {
        let move_number = self.move_number.saturating_add(u32::from(self.side == Side::Silver));
        Self { board, side: self.side.opponent(), rules: self.rules, move_number }
    }

    fn identity(&self) -> impl Eq + Hash + use<> {
        (self.board, self.side, self.rules, self.is_setup())
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new()
    }
}

crate::identity::compare_by_identity!(Position);
