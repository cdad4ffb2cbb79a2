use std::fmt::Display;
use std::io::{self, Write};

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Input(String),
    #[error("some input was skipped, each time with its own message")]
    Reported,
    #[error("{0}")]
    Interrupted(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<trapline_search::Error> for Failure {
    fn from(why: trapline_search::Error) -> Self {
        Self::input(why)
    }
}

impl Failure {
    pub(crate) fn input(why: impl Display) -> Self {
        Self::Input(why.to_string())
    }

    /// Blames an option's value.
    pub(crate) fn in_option(name: &str, why: impl Display) -> Self {
        Self::Input(format!("{name}: {why}"))
    }
}

/// Writes an error to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn report(why: &impl Display) {
    let _ = writeln!(io::stderr(), "error: {why}");
}
