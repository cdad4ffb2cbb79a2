use std::fmt::Display;
use std::io::{self, Write};

use trapline_records::printable;

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Usage(&'static str),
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

/// Reports bad input and notes it in `overall`, so that the rest can be done. Other failures pass.
pub(crate) fn go_on(
    result: Result<(), Failure>,
    overall: &mut Result<(), Failure>,
) -> Result<(), Failure> {
    let Err(Failure::Input(why)) = result else { return result };
    report(&why);
    *overall = Err(Failure::Reported);
    Ok(())
}

pub(crate) fn report(why: &impl Display) {
    tell("error", why);
}

pub(crate) fn warn(why: &impl Display) {
    tell("warning", why);
}

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn tell(kind: &str, why: &impl Display) {
    let text = why.to_string();
    let lines: Vec<_> = text.split('\n').map(printable).collect();
    let _ = writeln!(io::stderr(), "{kind}: {}", lines.join("\n"));
}
