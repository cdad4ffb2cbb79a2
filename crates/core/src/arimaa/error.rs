use super::{Capture, Outcome, Piece, Side, Square};
use crate::Direction;

/// Any way in which reading Arimaa text can fail.
pub type Error = crate::Error<InvalidPosition, IllegalMove>;

crate::error::conversions!();

/// Why a placement is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum InvalidPosition {
    /// A side has more of an animal than a full army.
    #[error("there are {count} {piece}s, but an army has {} (gold's are upper case)", piece.role.per_side())]
    TooMany { piece: Piece, count: usize },
    /// A piece is on a trap with no friend beside it.
    #[error("the {piece} on the trap {square} has no friend beside it")]
    Unguarded { piece: Piece, square: Square },
}

/// Why the legal moves cannot be listed now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PhaseError {
    /// A side is to set up.
    #[error(
        "there are 64,864,800 setups, too many to list: place pieces with a game's legal_actions(), or play a whole setup"
    )]
    InSetup,
    /// Some steps of a turn have been taken.
    #[error("a turn is in progress: go on with legal_steps(), end it, or take it back")]
    MidTurn,
}

// In each variant, `step` counts the steps of the turn from 1.
crate::error::illegal_move! {
    /// The game has ended.
    #[error("the game is over: {outcome}")]
    GameOver "game_over" { outcome: Outcome },
    /// A step starts from an empty square.
    #[error("step {step}: there is no piece on {square}")]
    NoPiece "no_piece" { step: usize, square: Square },
    /// A step names another piece than the one on its square.
    #[error("step {step}: {square} holds a {found}, not a {named}{}",
        if named.role == found.role { " (gold's are upper case)" } else { "" })]
    WrongPiece "wrong_piece" { step: usize, square: Square, named: Piece, found: Piece },
    /// A step goes over the edge of the board.
    #[error("step {step}: there is no square {direction} of {square}")]
    OffBoard "off_board" { step: usize, square: Square, direction: Direction },
    /// A step goes to a square that holds a piece.
    #[error("step {step}: {square} is occupied")]
    Occupied "occupied" { step: usize, square: Square },
    /// The piece that would step, push or finish a push is frozen.
    #[error("step {step}: the piece on {square} is frozen: a stronger enemy is beside it, and no friend")]
    Frozen "frozen" { step: usize, square: Square },
    /// A rabbit steps toward its own side.
    #[error("step {step}: the rabbit on {square} cannot step backward")]
    RabbitBackward "rabbit_backward" { step: usize, square: Square },
    /// An enemy piece moves, but nothing pushes or pulls it.
    #[error("step {step}: the enemy on {square} has no stronger piece to push or pull it")]
    NoPusher "no_pusher" { step: usize, square: Square },
    /// A push takes two steps, and one is left.
    #[error("step 4: a push of the piece on {square} cannot start on the last step")]
    PushOnLastStep "push_on_last_step" { square: Square },
    /// The step after the start of a push does not finish it, or the turn ends there.
    #[error("step {step}: the push is unfinished: a stronger piece must step to {square}")]
    UnfinishedPush "unfinished_push" { step: usize, square: Square },
    /// The text names a capture that its step does not cause.
    #[error("step {step}: it does not capture a {} on {}", capture.piece, capture.square)]
    FalseCapture "false_capture" { step: usize, capture: Capture },
    /// A turn has five steps or more.
    #[error("a turn has at most four steps")]
    TooManySteps "too_many_steps",
    /// A move has no step and no placement.
    #[error("a move needs at least one step or placement")]
    EmptyMove "empty_move",
    /// The turn leaves the board as it found it, or could only end that way.
    #[error("the turn would leave the board unchanged")]
    NoChange "no_change",
    /// The turn brings a position about for the third time, or could only end that way.
    #[error("the turn would repeat a position for the third time")]
    Repetition "repetition",
    /// A whole move was given while part of another stands.
    #[error("a move is in progress: finish it, or take it back")]
    MidTurn "mid_turn",
    /// A step was given while a side is to set up.
    #[error("{side} must set up before any piece steps")]
    InSetup "in_setup" { side: Side },
    /// A placement was given after both setups.
    #[error("both sides have set up, so no piece can be placed")]
    SetupOver "setup_over",
    /// A setup places a piece of the side that is not setting up.
    #[error("{side} is setting up, and places only its own pieces (gold's are upper case)")]
    WrongSide "wrong_side" { side: Side },
    /// A setup places a piece off its two home ranks.
    #[error("the {piece} cannot start on {square}, outside its two home ranks (gold's are upper case)")]
    OutsideHome "outside_home" { piece: Piece, square: Square },
    /// A setup uses a square twice.
    #[error("two pieces are placed on {square}")]
    PlacedTwice "placed_twice" { square: Square },
    /// A setup has more of an animal than a full army.
    #[error("no {piece} is left to place: an army has {}", piece.role.per_side())]
    TooManyPieces "too_many_pieces" { piece: Piece },
    /// A setup is short, and the `handicap` switch is off.
    #[error("the setup has {placed} of the 16 pieces; a short one needs the rule handicap=true")]
    ShortSetup "short_setup" { placed: usize },
    /// A handicap setup has no rabbit.
    #[error("a setup needs a rabbit")]
    NoRabbit "no_rabbit",
    /// An action's number is too large.
    #[error("there is no action {action}: Arimaa's are 0 to 262")]
    NoSuchAction "no_such_action" { action: usize },
}
