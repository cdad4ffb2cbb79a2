use super::{Outcome, Piece, Role, Square};
use crate::Direction;

/// Any way in which reading Jungle text can fail.
pub type Error = crate::Error<InvalidPosition, IllegalMove>;

crate::error::conversions!();

/// Why a placement is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum InvalidPosition {
    /// A side has two of one animal.
    #[error("there is more than one {piece}: another is on {square} (red's are upper case)")]
    TooMany { piece: Piece, square: Square },
    /// An animal other than the rat is in a river.
    #[error("the {piece} on {square} is in water, which only rats enter")]
    InWater { piece: Piece, square: Square },
    /// A piece is in the den that it defends.
    #[error("the {piece} on {square} is in its own den")]
    InOwnDen { piece: Piece, square: Square },
    /// Both sides have won.
    #[error("both dens have been entered, but the game ends with the first")]
    BothDensEntered,
    /// Both sides have lost, which only `equals_both_die` allows.
    #[error("the board has no pieces")]
    NoPieces,
}

crate::error::illegal_move! {
    /// The game has ended.
    #[error("the game is over: {outcome}")]
    GameOver "game_over" { outcome: Outcome },
    /// The first square is empty.
    #[error("there is no piece on {square}")]
    NoPiece "no_piece" { square: Square },
    /// The piece belongs to the other side.
    #[error("{square} holds the {piece}, but it is {}'s move", piece.side.opponent())]
    WrongSide "wrong_side" { piece: Piece, square: Square },
    /// The squares are neither neighbours nor the two ends of a jump.
    #[error("{to} is neither one step nor one river jump from {from}")]
    OutOfReach "out_of_reach" { from: Square, to: Square },
    /// Only the rat enters water.
    #[error("the {role} cannot enter the water on {square}")]
    CannotSwim "cannot_swim" { role: Role, square: Square },
    /// This animal does not jump, or not in this direction under these rules.
    #[error("the {role} cannot jump from {from} to {to}")]
    CannotJump "cannot_jump" { role: Role, from: Square, to: Square },
    /// A rat is on a crossed square.
    #[error("the rat on {square} blocks the jump")]
    JumpBlocked "jump_blocked" { square: Square },
    /// No piece enters the den that it defends.
    #[error("a piece cannot enter its own den on {square}")]
    OwnDen "own_den" { square: Square },
    /// A friend is on the second square.
    #[error("{square} holds a piece of the same side")]
    Occupied "occupied" { square: Square },
    /// One of attacker and victim is in water, and the other on land.
    #[error("{from} cannot capture on {to}: one is water and the other land")]
    AcrossBank "across_bank" { from: Square, to: Square },
    /// `rats_fight_in_water` is off.
    #[error("the rat on {square} is safe: under these rules rats do not fight in water")]
    FightInWater "fight_in_water" { square: Square },
    /// `trapped_pieces_attack` is off.
    #[error("under these rules the piece on the enemy trap {square} captures nothing")]
    Trapped "trapped" { square: Square },
    /// `elephant_takes_rat` is off.
    #[error("the elephant cannot take the rat on {square}")]
    ElephantTakesRat "elephant_takes_rat" { square: Square },
    /// The victim has the higher rank.
    #[error("the {attacker} cannot take the stronger {victim} on {square}")]
    Outranked "outranked" { attacker: Role, victim: Role, square: Square },
    /// The `chase` rule `7-3` forbids it.
    #[error(
        "the chase rule 7-3 forbids it: the {role} has entered {square} three times in the last seven moves"
    )]
    ChaseSevenThree "chase_7_3" { role: Role, square: Square },
    /// The `chase` rule `17-5` forbids it.
    #[error(
        "the chase rule 17-5 forbids it: the {role} has made the last seventeen moves on five squares \
         or fewer, and {square} is one of them"
    )]
    ChaseSeventeenFive "chase_17_5" { role: Role, square: Square },
    /// An action points over the edge of the board.
    #[error("there is no square {direction} of {from}")]
    OffBoard "off_board" { from: Square, direction: Direction },
    /// An action's number is too large.
    #[error("there is no action {action}: Jungle's are 0 to 251")]
    NoSuchAction "no_such_action" { action: usize },
}
