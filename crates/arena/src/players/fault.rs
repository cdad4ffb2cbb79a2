use std::any::Any;
use std::fmt;
use std::time::Duration;

use trapline_records::Termination;

/// Why a player gave no legal move, and so lost the game.
///
/// Any error converts to a [`Crash`](Self::Crash), so `?` works in a [`Bot`](crate::Bot).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It failed, panicked or exited, for this reason. Recorded as `forfeit`.
    Crash(String),
    /// It did not answer within this time. Recorded as `time`.
    Hang(Duration),
    /// Its clock ran out, after this long on one move. Recorded as `time`.
    Flag(Duration),
    /// It wrote far more than any engine has to say. Recorded as `forfeit`.
    Flood,
    /// Its answer is not a legal move. Recorded as `illegal_move`.
    IllegalMove {
        /// What it answered.
        answer: String,
        /// Why that was refused.
        why: String,
    },
    /// It gave up. This is an ordinary loss, recorded as `resignation`.
    Resignation,
}

impl Fault {
    pub(crate) fn illegal(answer: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self::IllegalMove { answer: answer.to_string(), why: why.to_string() }
    }

    pub(crate) fn panicked(payload: &(dyn Any + Send)) -> Self {
        let message = (payload.downcast_ref::<&str>().copied())
            .or_else(|| payload.downcast_ref::<String>().map(String::as_str));
        Self::Crash(format!("it panicked: {}", message.unwrap_or("no message")))
    }

    pub(crate) const fn termination(&self) -> Termination {
        match self {
            Self::Crash(_) | Self::Flood => Termination::Forfeit,
            Self::Hang(_) | Self::Flag(_) => Termination::Time,
            Self::IllegalMove { .. } => Termination::IllegalMove,
            Self::Resignation => Termination::Resignation,
        }
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(why: E) -> Self {
        Self::Crash(why.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash(why) => write!(f, "crash: {}", excerpt(why)),
            Self::Hang(waited) => write!(f, "hang: no answer in {waited:?}"),
            Self::Flag(allowed) => write!(f, "flag: no move in the {allowed:.2?} on its clock"),
            Self::Flood => f.write_str("flood: too much output without an answer"),
            Self::IllegalMove { answer, why } => {
                write!(f, "illegal move \"{}\": {}", excerpt(answer), excerpt(why))
            }
            Self::Resignation => f.write_str("resignation"),
        }
    }
}

/// Another program's words, made fit for one line of a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 400;
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(LENGTH).collect();
    if letters.next().is_some() { start + "..." } else { start }
}
