//! Placing the pieces.

use arrayvec::ArrayVec;

use super::{Board, IllegalMove, Piece, Role, Rules, Side, Square};

/// The pieces of a full army, and the squares of a side's home.
pub(super) const ARMY: usize = 16;

/// One side's placements, in the order given: distinct home squares, and no more than an army.
#[derive(Clone, Copy)]
pub(super) struct Setup {
    pub(super) side: Side,
    len: u8,
    /// The square as gold would see it, in four bits, then the role.
    placements: [u8; ARMY],
}

impl Setup {
    pub(super) fn new(
        placements: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, IllegalMove> {
        let mut placements = placements.into_iter().peekable();
        let side = placements.peek().ok_or(IllegalMove::EmptyMove)?.1.side;
        let mut board = Board::EMPTY;
        let mut checked = ArrayVec::<_, ARMY>::new();
        for (square, piece) in placements {
            // This also refuses a seventeenth piece, which has no home square left.
            check_placement(&board, side, square, piece)?;
            board.set(square, Some(piece));
            checked.push((square, piece));
        }
        Ok(Self::of_checked(checked))
    }

    pub(super) fn of_checked(placements: impl IntoIterator<Item = (Square, Piece)>) -> Self {
        let mut setup = Self { side: Side::Gold, len: 0, placements: [0; ARMY] };
        for (slot, (square, piece)) in setup.placements.iter_mut().zip(placements) {
            *slot = square.seen_by(piece.side) as u8 | (piece.role as u8) << 4;
            setup.side = piece.side;
            setup.len += 1;
        }
        setup
    }

    pub(super) fn placements(self) -> impl Iterator<Item = (Square, Piece)> {
        self.placements.into_iter().take(self.len.into()).map(move |packed| {
            let square = Square::from_bit(u32::from(packed & 15)).seen_by(self.side);
            (square, Piece::new(self.side, Role::from_bits(usize::from(packed >> 4))))
        })
    }

    pub(super) fn placed_on(self, mut board: Board) -> Board {
        for (square, piece) in self.placements() {
            board.set(square, Some(piece));
        }
        board
    }
}

/// Setting up piece by piece, as actions do: a1 to h2 in order, or a8 to h7.
impl super::Turn {
    pub(super) fn next_placement(&self, role: Role) -> Result<(Square, Piece), IllegalMove> {
        if !self.start.is_setup() {
            return Err(IllegalMove::SetupOver);
        }
        let side = self.start.side;
        let square = Square::from_bit(self.board.by_side(side).len() as u32).seen_by(side);
        let piece = Piece::new(side, role);
        check_placement(&self.board, side, square, piece).map(|()| (square, piece))
    }

    pub(super) fn place(&mut self, role: Role) -> Result<(), IllegalMove> {
        let (square, piece) = self.next_placement(role)?;
        self.board.set(square, Some(piece));
        Ok(())
    }
}

/// Checks that `side`, which is setting up on `board`, may add this piece.
fn check_placement(
    board: &Board,
    side: Side,
    square: Square,
    piece: Piece,
) -> Result<(), IllegalMove> {
    if piece.side != side {
        Err(IllegalMove::WrongSide { side })
    } else if !side.home().contains(square) {
        Err(IllegalMove::OutsideHome { piece, square })
    } else if board.occupied().contains(square) {
        Err(IllegalMove::PlacedTwice { square })
    } else if !is_left(board, piece) {
        Err(IllegalMove::TooManyPieces { piece })
    } else {
        Ok(())
    }
}

/// Whether an army has more of a piece than are on the board.
#[inline(always)]
pub(super) fn is_left(board: &Board, piece: Piece) -> bool {
    board.by_piece(piece).len() < piece.role.per_side()
}

/// Checks that what `side` has placed on `board` is a whole setup.
pub(super) fn check_complete(board: &Board, side: Side, rules: Rules) -> Result<(), IllegalMove> {
    let placed = board.by_side(side).len();
    if placed < ARMY && !rules.handicap() {
        Err(IllegalMove::ShortSetup { placed })
    } else if board.by_piece(Piece::new(side, Role::Rabbit)).is_empty() {
        Err(IllegalMove::NoRabbit)
    } else {
        Ok(())
    }
}

/// Whether the board is one that a side sets up on: empty for gold, gold's setup alone for silver.
pub(super) fn awaits(board: &Board, side: Side, rules: Rules) -> bool {
    match side {
        Side::Gold => board.occupied().is_empty(),
        Side::Silver => {
            board.occupied() == board.by_side(Side::Gold) & Side::Gold.home()
                && check_complete(board, Side::Gold, rules).is_ok()
        }
    }
}
