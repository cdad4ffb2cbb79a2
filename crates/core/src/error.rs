//! The errors that both games share.

use core::fmt;

use arrayvec::ArrayString;

/// How many bytes of the text at fault an error keeps.
const EXCERPT_BYTES: usize = 40;

/// Text that is not in the expected form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    expected: &'static str,
    found: ArrayString<EXCERPT_BYTES>,
    cut: bool,
}

impl ParseError {
    /// Says what was expected, in words, and what was found. A long text is cut short.
    #[cold]
    pub fn new(expected: &'static str, text: &str) -> Self {
        let mut found = ArrayString::new();
        let cut = text.chars().any(|letter| found.try_push(letter).is_err());
        Self { expected, found, cut }
    }

    /// Blames one character.
    #[cold]
    pub(crate) fn at_char(expected: &'static str, letter: char) -> Self {
        Self::new(expected, letter.encode_utf8(&mut [0; 4]))
    }

    /// What should have been there, in words.
    pub const fn expected(&self) -> &'static str {
        self.expected
    }

    /// The start of the text at fault. It is empty where the input ended too soon.
    pub fn found(&self) -> &str {
        &self.found
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, found ", self.expected)?;
        match (self.found(), self.cut) {
            ("", _) => f.write_str("nothing"),
            (found, false) => write!(f, "{found:?}"),
            (found, true) => write!(f, "{found:?}..."),
        }
    }
}

/// Any way in which reading text can fail. Each game has an alias, such as
/// [`jungle::Error`](crate::jungle::Error), that fills in its own two error types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error<P, M> {
    /// The text is not in the expected form.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The text is a placement that the rules do not allow.
    #[error(transparent)]
    InvalidPosition(P),
    /// The text is a move that the rules do not allow.
    #[error(transparent)]
    IllegalMove(M),
}

/// Why a game cannot take something back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UndoError {
    /// The game is at its start.
    #[error("nothing to undo: the game is at its start")]
    AtStart,
    /// Arimaa: a step was asked for, but the last thing played, if any, was a placement.
    #[error("no step to undo: none has been taken")]
    NoStep,
    /// Arimaa: actions fill the home ranks in order, so none leads to this handicap setup.
    #[error("no action to undo: the last setup leaves gaps, which actions cannot do")]
    SetupWithGaps,
    /// A clock was to take back a move that it did not play, so it cannot know its earlier times.
    #[error("cannot undo on the clock: the last move was not played through its push")]
    NotOnClock,
}

/// Lets `?` turn a game's `InvalidPosition` and `IllegalMove` into its `Error`.
macro_rules! conversions {
    () => {
        impl From<InvalidPosition> for Error {
            fn from(why: InvalidPosition) -> Self {
                Self::InvalidPosition(why)
            }
        }

        impl From<IllegalMove> for Error {
            fn from(why: IllegalMove) -> Self {
                Self::IllegalMove(why)
            }
        }
    };
}

/// Defines a game's `IllegalMove`, with each variant's name for programs beside its message.
macro_rules! illegal_move {
    ($($(#[$meta:meta])+ $variant:ident $name:literal $({ $($field:ident: $type:ty),+ })?,)+) => {
        /// Why a move or an action was refused.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant's message explains its fields")]
        pub enum IllegalMove {
            $($(#[$meta])+ $variant $({ $($field: $type),+ })?,)+
        }

        impl IllegalMove {
            /// The variant's name in snake case, for programs to match on or translate.
            pub const fn reason(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $name,)+ }
            }
        }
    };
}

pub(crate) use {conversions, illegal_move};
