use std::any::Any;
use std::fmt;
use std::time::Duration;

use crate::Error;

/// Why a player gave no legal move, which in a match usually loses the game.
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
    /// Its monitor stopped it before it had a move. A match drops the game.
    Stopped,
    /// The machine failed it, as the text says: there were no more files, threads or memory. A
    /// match ends with an error, and does not score the game.
    System(String),
}

impl Fault {
    /// An [`IllegalMove`](Self::IllegalMove).
    pub fn illegal(answer: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self::IllegalMove { answer: answer.to_string(), why: why.to_string() }
    }

    /// The [`Crash`](Self::Crash) of a player that panicked with this payload.
    pub fn panicked(payload: &(dyn Any + Send)) -> Self {
        if let Some(error) = payload.downcast_ref::<Box<dyn std::error::Error + Send + Sync>>() {
            return Self::Crash(error.to_string());
        }
        let message = (payload.downcast_ref::<&str>().copied())
            .or_else(|| payload.downcast_ref::<String>().map(String::as_str));
        Self::Crash(format!("it panicked: {}", message.unwrap_or("no message")))
    }

    /// A search that the system let down is not the engine's fault.
    pub(crate) fn of_search(why: Error) -> Self {
        match why {
            Error::OutOfMemory(_) | Error::Spawn(_) | Error::Endgames(_) => {
                Self::System(why.to_string())
            }
            _ => why.into(),
        }
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(why: E) -> Self {
        Self::Crash(why.to_string())
    }
}

/// A `Fault` is not itself an error, since every error converts to one. This lets `?` pass it on.
impl From<Fault> for Box<dyn std::error::Error> {
    fn from(fault: Fault) -> Self {
        fault.to_string().into()
    }
}

impl From<Fault> for Box<dyn std::error::Error + Send + Sync> {
    fn from(fault: Fault) -> Self {
        fault.to_string().into()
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
            Self::Stopped => f.write_str("stopped before it had a move"),
            Self::System(why) => f.write_str(&excerpt(why)),
        }
    }
}

/// Makes another program's words fit for a [`Fault`]'s message. Control characters become spaces,
/// and a long text is cut short.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 400;
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(LENGTH).collect();
    if letters.next().is_some() { start + "..." } else { start }
}
