//! The player's keyboard and screen, or the pipes that stand for them.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use trapline_core::Language;
use trapline_records::printable;
use trapline_search::Stopwatch;

use super::board::{Look, Picture};
use crate::failure::{self, Failure};
use crate::signals;

/// Far longer than a setup or a file's name.
const MAX_LINE_BYTES: u64 = 8192;

/// How long a signal or a fallen flag may go unnoticed at the prompt.
const SIGNAL_DELAY: Duration = Duration::from_millis(50);

pub(super) struct Console<W> {
    out: W,
    /// The language of names and moves, if one was asked for.
    pub(super) language: Option<Language>,
    in_colour: bool,
    has_keyboard: bool,
    signalled: Arc<AtomicBool>,
    /// The line that was still awaited when the last prompt's time ran out.
    awaited: Option<Receiver<io::Result<Vec<u8>>>>,
}

/// What comes of a prompt.
pub(super) enum Answer {
    /// It is trimmed.
    Line(String),
    OutOfTime,
    EndOfInput,
}

impl<W: Write> Console<W> {
    /// `out` leads to standard output. Signals are caught from now on.
    pub(super) fn new(out: W, language: Option<Language>) -> Result<Self, Failure> {
        let in_colour = anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi;
        let has_keyboard = io::stdin().is_terminal();
        Ok(Self {
            out,
            language,
            in_colour,
            has_keyboard,
            signalled: signals::catch()?,
            awaited: None,
        })
    }

    /// A monitor that ends a search on a signal.
    pub(super) fn stopwatch(&self) -> Stopwatch<'_> {
        Stopwatch::start().with_stop(&self.signalled)
    }

    /// Fails once a signal has come, with the cursor on a new line.
    pub(super) fn check_signals(&mut self) -> Result<(), Failure> {
        if !self.signalled.load(Ordering::Relaxed) {
            return Ok(());
        }
        // After a hangup there is no screen.
        self.say("").ok();
        Err(Failure::Interrupted("stopped".to_owned()))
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
        let look = Look { in_colour: self.in_colour, language: self.language.unwrap_or_default() };
        self.say(format_args!("\n{}", picture.drawn(is_flipped, look)))
    }

    /// Waits for the next line, for as long as `time` if that is given.
    pub(super) fn ask(&mut self, prompt: &str, time: Option<Duration>) -> Result<Answer, Failure> {
        write!(self.out, "{prompt} ")?;
        self.out.flush()?;
        let Some(bytes) = self.read_line(time)? else {
            return self.say("").map(|()| Answer::OutOfTime);
        };
        let len = bytes.len();
        if len as u64 == MAX_LINE_BYTES {
            return Err(Failure::Input(format!("a line of input has {len} bytes or more")));
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        // A terminal shows what is typed by itself.
        if !self.has_keyboard || len == 0 {
            self.say(printable(line))?;
        }
        Ok(if len > 0 { Answer::Line(line.to_owned()) } else { Answer::EndOfInput })
    }

    /// A signal does not end a read, so the line is awaited on a thread that can be left behind.
    fn read_line(&mut self, time: Option<Duration>) -> Result<Option<Vec<u8>>, Failure> {
        let failure = |why| Failure::Input(format!("cannot read the input: {why}"));
        let (asked, receiver) = (Instant::now(), self.awaited.take());
        let receiver = receiver.map_or_else(start_reading, Ok).map_err(failure)?;
        while time.is_none_or(|time| asked.elapsed() <= time) {
            let received = receiver.recv_timeout(SIGNAL_DELAY);
            self.check_signals()?;
            if let Ok(line) = received {
                return line.map(Some).map_err(failure);
            }
        }
        self.awaited = Some(receiver);
        Ok(None)
    }

    /// Whether the answer is yes.
    pub(super) fn confirm(&mut self, question: &str) -> Result<bool, Failure> {
        let is_yes = |line: &str| matches!(line.to_ascii_lowercase().as_str(), "y" | "yes");
        let answer = self.ask(&format!("{question} [y/n]"), None)?;
        Ok(matches!(answer, Answer::Line(line) if is_yes(&line)))
    }
}

fn start_reading() -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let (sender, receiver) = mpsc::channel();
    let read = move || {
        let mut bytes = Vec::new();
        let read = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes);
        sender.send(read.map(|_| bytes))
    };
    thread::Builder::new().spawn(read).map(|_| receiver)
}
