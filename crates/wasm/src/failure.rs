//! Errors as JavaScript gets them. `js/src/errors.ts` makes each kind a class.

use std::fmt::Display;

use serde::Serialize;
use trapline_core::arimaa::PhaseError;
use trapline_core::{ParseError, UndoError, arimaa, jungle};
use trapline_records::ErrorKind;

/// How the reader's advice names its options, and how it does in JavaScript.
const OPTION_NAMES: [(&str, &str); 3] = [
    ("--trust-board (in Python, trust_board=True)", "trustBoard: true"),
    ("--encoding NAME (in Python, encoding=\"NAME\")", "the option encoding"),
    ("--encoding utf-16le (in Python, encoding=\"utf-16le\")", "the encoding utf-16le"),
];

pub(crate) type Fallible<T> = Result<T, Failure>;

#[derive(Serialize)]
pub(crate) struct Failure(Box<Details>);

#[derive(Serialize)]
struct Details {
    kind: Kind,
    reason: &'static str,
    message: String,
    square: Option<String>,
    place: Option<Place>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Kind {
    Parse,
    Position,
    Move,
    /// An argument has the wrong type.
    Type,
    Other,
}

#[derive(Serialize)]
struct Place {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl Failure {
    pub(crate) fn new(kind: Kind, reason: &'static str, message: &dyn Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Details { kind, reason, message, square: None, place: None }))
    }

    pub(crate) fn on(mut self, square: Option<impl Display>) -> Self {
        self.0.square = square.map(|square| square.to_string());
        self
    }

    /// Says which of a list of moves is at fault, counting from 1.
    pub(crate) fn at_move(mut self, number: usize) -> Self {
        self.0.message = format!("move {number}: {}", self.0.message);
        self
    }

    pub(crate) fn reason(&self) -> &'static str {
        self.0.reason
    }
}

impl From<arimaa::IllegalMove> for Failure {
    fn from(why: arimaa::IllegalMove) -> Self {
        use arimaa::IllegalMove::*;
        Self::new(Kind::Move, why.reason(), &why).on(match why {
            NoPiece { square, .. }
            | WrongPiece { square, .. }
            | OffBoard { square, .. }
            | Occupied { square, .. }
            | Frozen { square, .. }
            | RabbitBackward { square, .. }
            | NoPusher { square, .. }
            | PushOnLastStep { square }
            | UnfinishedPush { square, .. }
            | OutsideHome { square, .. }
            | PlacedTwice { square } => Some(square),
            FalseCapture { capture, .. } => Some(capture.square),
            _ => None,
        })
    }
}

impl From<jungle::IllegalMove> for Failure {
    fn from(why: jungle::IllegalMove) -> Self {
        use jungle::IllegalMove::*;
        Self::new(Kind::Move, why.reason(), &why).on(match why {
            NoPiece { square }
            | WrongSide { square, .. }
            | CannotSwim { square, .. }
            | JumpBlocked { square }
            | OwnDen { square }
            | Occupied { square }
            | FightInWater { square }
            | Trapped { square }
            | ElephantTakesRat { square }
            | Outranked { square, .. }
            | ChaseSevenThree { square, .. }
            | ChaseSeventeenFive { square, .. } => Some(square),
            OutOfReach { to, .. } | CannotJump { to, .. } | AcrossBank { to, .. } => Some(to),
            _ => None,
        })
    }
}

impl From<arimaa::InvalidPosition> for Failure {
    fn from(why: arimaa::InvalidPosition) -> Self {
        let (reason, square) = match why {
            arimaa::InvalidPosition::TooMany { .. } => ("too_many", None),
            arimaa::InvalidPosition::Unguarded { square, .. } => ("unguarded", Some(square)),
            _ => ("invalid", None),
        };
        Self::new(Kind::Position, reason, &why).on(square)
    }
}

impl From<jungle::InvalidPosition> for Failure {
    fn from(why: jungle::InvalidPosition) -> Self {
        use jungle::InvalidPosition::*;
        let (reason, square) = match why {
            TooMany { square, .. } => ("too_many", Some(square)),
            InWater { square, .. } => ("in_water", Some(square)),
            InOwnDen { square, .. } => ("in_own_den", Some(square)),
            BothDensEntered => ("both_dens_entered", None),
            NoPieces => ("no_pieces", None),
            _ => ("invalid", None),
        };
        Self::new(Kind::Position, reason, &why).on(square)
    }
}

impl From<ParseError> for Failure {
    fn from(why: ParseError) -> Self {
        Self::new(Kind::Parse, "syntax", &why)
    }
}

impl<P: Into<Self>, M: Into<Self>> From<trapline_core::Error<P, M>> for Failure {
    fn from(why: trapline_core::Error<P, M>) -> Self {
        match why {
            trapline_core::Error::Parse(why) => why.into(),
            trapline_core::Error::InvalidPosition(why) => why.into(),
            trapline_core::Error::IllegalMove(why) => why.into(),
        }
    }
}

impl From<UndoError> for Failure {
    fn from(why: UndoError) -> Self {
        Self::new(Kind::Other, if why == UndoError::NoStep { "no_step" } else { "at_start" }, &why)
    }
}

/// The core's messages name calls that JavaScript has under other names.
impl From<PhaseError> for Failure {
    fn from(why: PhaseError) -> Self {
        let (reason, message) = match why {
            PhaseError::InSetup => (
                "in_setup",
                "there are too many setups to list: arrange() one, or push() a whole one",
            ),
            _ => {
                ("mid_turn", "a turn is in progress: go on with legalSteps(), end it, or pop() it")
            }
        };
        Self::new(Kind::Other, reason, &message)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(why: serde_json::Error) -> Self {
        // The user never saw the JSON, so a place in it would not help.
        let text = why.to_string();
        Self::new(Kind::Type, "type", &text.rsplit_once(" at line ").map_or(&*text, |it| it.0))
    }
}

impl From<&ErrorKind> for Failure {
    fn from(why: &ErrorKind) -> Self {
        use ErrorKind::*;
        let reason = match *why {
            IllegalArimaaMove(why) => return why.into(),
            IllegalJungleMove(why) => return why.into(),
            InvalidArimaaPosition(why) => return why.into(),
            InvalidJunglePosition(why) => return why.into(),
            NoGames(_) => "no_games",
            NotText => "not_text",
            NotInEncoding(_) => "not_in_encoding",
            Packed(_) => "packed",
            CutOff | GzipCutOff => "cut_off",
            GzipDamaged(_) => "damaged",
            GzipTooLarge | TooLong | TooManyMoves | TooManyNodes | TooDeep | TooManyTags => {
                "too_large"
            }
            Version(_) => "later_version",
            WrongResult { .. } => "wrong_result",
            _ => "syntax",
        };
        Self::new(Kind::Parse, reason, why)
    }
}

impl From<ErrorKind> for Failure {
    fn from(why: ErrorKind) -> Self {
        (&why).into()
    }
}

impl From<trapline_records::Error> for Failure {
    fn from(why: trapline_records::Error) -> Self {
        let mut failure = Self::from(why.kind());
        let text = why.text().map(str::to_owned);
        failure.0.place = Some(Place { line: why.line(), game: why.game(), text });
        failure.0.message = (OPTION_NAMES.iter())
            .fold(why.to_string(), |text, (theirs, ours)| text.replace(theirs, ours));
        failure
    }
}
