//! What the UCI and AEI servers have in common.

mod inbox;

use std::io::{self, BufRead, Write};
use std::thread;

pub(crate) use self::inbox::{Inbox, News, command};
use crate::protocol::lines::{Line, MAX_LINE};

pub(crate) const AUTHOR: &str = "the trapline developers";

/// Runs a server while another thread reads its commands, up to the first whose word `is_last`. A
/// read cannot be interrupted, so the reader itself must know where a session ends.
/// `find_command` gives the part of a line that counts.
pub(crate) fn serve(
    input: impl BufRead + Send,
    find_command: fn(&str) -> &str,
    is_last: fn(&str) -> bool,
    server: impl FnOnce(Inbox) -> io::Result<()>,
) -> io::Result<()> {
    thread::scope(|scope| {
        let (inbox, reader) = Inbox::open(input, find_command, is_last, scope)?;
        server(inbox)?;
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Why a command was not carried out.
pub(crate) enum Trouble {
    Refused(String),
    /// The session cannot go on.
    Fatal(io::Error),
}

impl From<String> for Trouble {
    fn from(why: String) -> Self {
        Self::Refused(why)
    }
}

impl From<io::Error> for Trouble {
    fn from(why: io::Error) -> Self {
        Self::Fatal(why)
    }
}

pub(crate) fn text_of(line: &Line) -> Result<&str, Trouble> {
    match line {
        Line::Text(text) => Ok(text),
        Line::TooLong(_) => Err(format!("a line is longer than {MAX_LINE} bytes").into()),
    }
}

/// Tells the controller of a refusal, on a line that starts with `prefix`, and flushes.
pub(crate) fn conclude(
    done: Result<(), Trouble>,
    prefix: &str,
    output: &mut impl Write,
) -> io::Result<()> {
    match done {
        Ok(()) => {}
        Err(Trouble::Refused(why)) => {
            writeln!(output, "{prefix} {}", trapline_search::excerpt(&why))?
        }
        Err(Trouble::Fatal(why)) => return Err(why),
    }
    output.flush()
}

/// The name and the value that follow `setoption`. A missing value is empty.
pub(crate) fn read_option(text: &str) -> Result<(String, String), String> {
    let mut words = text.split_whitespace();
    if words.next() != Some("name") {
        return Err("expected setoption name NAME value VALUE".to_owned());
    }
    let name = Vec::from_iter(words.by_ref().take_while(|&word| word != "value")).join(" ");
    Ok((name, Vec::from_iter(words).join(" ")))
}

/// An option's value that counts something.
pub(crate) fn count_up_to(most: usize, name: &str, value: &str) -> Result<usize, String> {
    (value.parse().ok().filter(|number| (1..=most).contains(number)))
        .ok_or_else(|| format!("{name} must be from 1 to {most}, not {value:?}"))
}
