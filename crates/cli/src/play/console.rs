//! The player's keyboard and screen, or the pipes that stand for them.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use anstream::ColorChoice;
use trapline_records::printable;

use super::board::Picture;
use crate::failure::{self, Failure};

/// Far longer than a setup or a file's name.
const MAX_LINE_BYTES: u64 = 8192;

pub(super) struct Console<W> {
    out: W,
    in_colour: bool,
    has_keyboard: bool,
}

impl<W: Write> Console<W> {
    /// `out` leads to standard output.
    pub(super) fn new(out: W) -> Self {
        let in_colour = anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi;
        Self { out, in_colour, has_keyboard: io::stdin().is_terminal() }
    }

    pub(super) const fn has_keyboard(&self) -> bool {
        self.has_keyboard
    }

    pub(super) fn say(&mut self, text: impl Display) -> Result<(), Failure> {
        writeln!(self.out, "{text}")?;
        Ok(self.out.flush()?)
    }

    pub(super) fn complain(&mut self, why: &impl Display) -> Result<(), Failure> {
        self.out.flush()?;
        failure::report(why);
        Ok(())
    }

    pub(super) fn draw(&mut self, picture: &Picture, is_flipped: bool) -> Result<(), Failure> {
        self.say(format_args!("\n{}", picture.drawn(is_flipped, self.in_colour)))
    }

    /// The next line, trimmed, or `None` at the end of the input.
    pub(super) fn ask(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        write!(self.out, "{prompt} ")?;
        self.out.flush()?;
        let mut bytes = Vec::new();
        let read = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes);
        let len = read.map_err(|why| Failure::Input(format!("cannot read the input: {why}")))?;
        if len as u64 == MAX_LINE_BYTES {
            return Err(Failure::Input(format!("a line of input has {len} bytes or more")));
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        // A terminal shows what is typed by itself.
        if !self.has_keyboard || len == 0 {
            self.say(printable(line))?;
        }
        Ok((len > 0).then(|| line.to_owned()))
    }

    /// Whether the answer is yes.
    pub(super) fn confirm(&mut self, question: &str) -> Result<bool, Failure> {
        let answer = self.ask(&format!("{question} [y/n]"))?.unwrap_or_default();
        Ok(matches!(answer.to_ascii_lowercase().as_str(), "y" | "yes"))
    }
}
