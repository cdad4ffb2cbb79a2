use super::position::{FIRST_TURN, SETUP_MOVE};
use super::{
    Bitboard, Board, InvalidPosition, Piece, Position, Role, Rules, Side, Square, Step, Turn, setup,
};
use crate::Direction;

/// Any placement of pieces, valid or not. [`build`](Self::build) checks it.
///
/// It reads and writes the text forms of a [`Position`].
///
/// ```
/// use trapline_core::arimaa::{Builder, Piece, Role, Side, Square};
///
/// let mut builder = Builder::new();
/// builder.set(Square::C3, Some(Piece::new(Side::Gold, Role::Cat)));
/// let why = builder.build().unwrap_err();
/// assert_eq!(why.to_string(), "the gold cat on the trap c3 has no friend beside it");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Builder {
    /// The pieces.
    pub board: Board,
    /// Whose move it is.
    pub side_to_move: Side,
    /// The rules to play under.
    pub rules: Rules,
    /// The move number. The setups are move 1, so 1 builds a position in the setup phase if the
    /// board is empty with gold to move, or holds gold's setup alone with silver to move. On any
    /// other board it becomes 2.
    pub move_number: u32,
}

impl Builder {
    /// An empty board with gold to move, under the standard rules.
    pub const fn new() -> Self {
        Self {
            board: Board::EMPTY,
            side_to_move: Side::Gold,
            rules: Rules::STANDARD,
            move_number: SETUP_MOVE,
        }
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board.piece_at(square)
    }

    /// Puts a piece on a square, or empties it.
    pub fn set(&mut self, square: Square, piece: Option<Piece>) -> &mut Self {
        self.board.set(square, piece);
        self
    }

    /// Where the piece on a square could step if its side moved now. The placement need not be
    /// valid, and may be one where the game is over, such as a lone rabbit.
    pub fn destinations(&self, from: Square) -> Bitboard {
        let Some(piece) = self.piece_at(from) else { return Bitboard::EMPTY };
        let Self { board, rules, .. } = *self;
        let turn = Turn::new(Position { board, side: piece.side, rules, move_number: FIRST_TURN });
        let steps = Direction::ALL.into_iter().filter_map(|way| Step::new(piece, from, way));
        steps.filter(|&step| turn.check_step(step).is_ok()).map(Step::to).collect()
    }

    /// The position, if the placement is valid. A finished position is valid.
    ///
    /// # Errors
    ///
    /// A side has too many of an animal, or a piece stands on a trap with no friend beside it.
    pub fn build(&self) -> Result<Position, InvalidPosition> {
        for piece in
            Side::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| Piece::new(side, role)))
        {
            let count = self.board.by_piece(piece).len();
            if count > piece.role.per_side() {
                return Err(InvalidPosition::TooMany { piece, count });
            }
        }
        match self.board.unguarded().first() {
            Some(square) => {
                Err(InvalidPosition::Unguarded { piece: self.board.piece_on(square), square })
            }
            None => Ok(self.build_valid()),
        }
    }

    pub(super) fn build_valid(&self) -> Position {
        let Self { board, side_to_move: side, rules, move_number } = *self;
        let in_setup = move_number <= SETUP_MOVE && setup::awaits(&board, side, rules);
        let move_number = if in_setup { SETUP_MOVE } else { move_number.max(FIRST_TURN) };
        Position { board, side, rules, move_number }
    }
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Position> for Builder {
    fn from(Position { board, side, rules, move_number }: Position) -> Self {
        Self { board, side_to_move: side, rules, move_number }
    }
}
