use super::army::Army;
use super::{
    Bitboard, InvalidPosition, MoveList, Piece, Position, Role, Rules, Side, Square, WATER, den,
};

/// Any placement of pieces, valid or not. [`build`](Self::build) checks it.
///
/// Its text form is the FEN of a [`Position`].
///
/// ```
/// use trapline_core::jungle::{Builder, Piece, Role, Side, Square};
///
/// let mut builder = Builder::new();
/// builder.set(Square::B4, Some(Piece::new(Side::Red, Role::Lion)));
/// let why = builder.build().unwrap_err();
/// assert_eq!(why.to_string(), "the red lion on b4 is in water, which only rats enter");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Builder {
    squares: [Option<Piece>; Square::ALL.len()],
    /// Whose move it is.
    pub side_to_move: Side,
    /// The rules to play under.
    pub rules: Rules,
    /// The number of plies since the last capture.
    pub quiet_plies: u32,
    /// The move number.
    pub move_number: u32,
}

impl Builder {
    /// An empty board with red to move, under the standard rules.
    pub const fn new() -> Self {
        Self {
            squares: [None; Square::ALL.len()],
            side_to_move: Side::Red,
            rules: Rules::STANDARD,
            quiet_plies: 0,
            move_number: 1,
        }
    }

    /// The piece on a square.
    pub const fn piece_at(&self, square: Square) -> Option<Piece> {
        self.squares[square.index()]
    }

    /// Puts a piece on a square, or empties it.
    pub const fn set(&mut self, square: Square, piece: Option<Piece>) -> &mut Self {
        self.squares[square.index()] = piece;
        self
    }

    /// Where the piece on a square could go if its side moved now. The placement need not be valid,
    /// and may be one where the game is over, such as a lone lion.
    pub fn destinations(&self, from: Square) -> Bitboard {
        let Some(Piece { side, role }) = self.piece_at(from) else { return Bitboard::EMPTY };
        let alone = Army::EMPTY.toggled(role, from);
        let among = |us, them| MoveList::generate(&self.rules, side, us, them).destinations(from);
        // An army holds each animal once. But other pieces only ever forbid a move, each by itself,
        // so they can be tried one at a time. Any animal serves for a friend.
        let friend = if role == Role::Rat { Role::Cat } else { Role::Rat };
        let others = Square::ALL.into_iter().filter(|&square| square != from);
        others.fold(among(alone, Army::EMPTY), |open, square| match self.piece_at(square) {
            None => open,
            Some(own) if own.side == side => {
                open & among(alone.toggled(friend, square), Army::EMPTY)
            }
            Some(enemy) => open & among(alone, Army::EMPTY.toggled(enemy.role, square)),
        })
    }

    /// The position, if the placement is valid. A finished position is valid.
    ///
    /// # Errors
    ///
    /// The rules do not allow the placement. The [`InvalidPosition`] says why.
    pub fn build(&self) -> Result<Position, InvalidPosition> {
        let (mut us, mut them) = (Army::EMPTY, Army::EMPTY);
        for square in Square::ALL {
            let Some(piece) = self.piece_at(square) else { continue };
            let army = if piece.side == self.side_to_move { &mut us } else { &mut them };
            if !army.of(piece.role).is_empty() {
                return Err(InvalidPosition::TooMany { piece, square });
            } else if WATER.contains(square) && piece.role != Role::Rat {
                return Err(InvalidPosition::InWater { piece, square });
            } else if square == den(piece.side) {
                return Err(InvalidPosition::InOwnDen { piece, square });
            }
            *army = army.toggled(piece.role, square);
        }
        if Side::ALL.into_iter().all(|side| self.piece_at(den(side)).is_some()) {
            return Err(InvalidPosition::BothDensEntered);
        } else if (us.occupied() | them.occupied()).is_empty() && !self.rules.equals_both_die() {
            return Err(InvalidPosition::NoPieces);
        }
        let Self { side_to_move: side, rules, quiet_plies, move_number, .. } = *self;
        Ok(Position { us, them, side, rules, quiet_plies, move_number })
    }
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Position> for Builder {
    fn from(position: Position) -> Self {
        Self {
            squares: Square::ALL.map(|square| position.piece_at(square)),
            side_to_move: position.side,
            rules: position.rules,
            quiet_plies: position.quiet_plies,
            move_number: position.move_number,
        }
    }
}
