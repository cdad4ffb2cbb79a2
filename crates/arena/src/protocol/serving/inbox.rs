//! The commands, in order. A search looks ahead among them for those that cannot wait.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{panic, thread};

use crate::protocol::lines::{Line, read_line, split_word};

/// How many commands may wait for a search to end. Any more stay unread.
const MAX_WAITING: usize = 4096;

pub(crate) struct Inbox {
    arriving: Receiver<Line>,
    waiting: VecDeque<Line>,
    /// How many of those waiting the running search has looked at.
    seen: usize,
}

/// What a search finds by looking ahead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum News {
    Nothing,
    IsReady,
    PonderHit,
    Stop,
    /// No `stop` can come: the input has ended, or too many commands are waiting.
    Deaf,
}

/// Runs a server while another thread reads its commands, up to the first whose word `is_last`. A
/// read cannot be interrupted, so the reader itself must know where a session ends.
/// `find_command` gives the part of a line that counts.
pub(crate) fn serve(
    input: impl Read + Send,
    find_command: fn(&str) -> &str,
    is_last: fn(&str) -> bool,
    server: impl FnOnce(Inbox) -> io::Result<()>,
) -> io::Result<()> {
    let (post, arriving) = mpsc::sync_channel(64);
    let read = move || -> io::Result<()> {
        let mut input = BufReader::new(input);
        while let Some(mut line) = read_line(&mut input)? {
            if let Line::Text(text) = &mut line {
                *text = find_command(text).to_owned();
            }
            let is_cut = matches!(line, Line::TooLong(_));
            let is_last = !is_cut && is_last(command(&line));
            if post.send(line).is_err() || is_last {
                break;
            } else if is_cut {
                // Only now, since the line may never end.
                input.skip_until(b'\n')?;
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let reader = thread::Builder::new().spawn_scoped(scope, read)?;
        server(Inbox { arriving, waiting: VecDeque::new(), seen: 0 })?;
        reader.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

impl Inbox {
    pub(crate) fn next(&mut self) -> Option<Line> {
        self.seen = 0;
        self.waiting.pop_front().or_else(|| self.arriving.recv().ok())
    }

    /// The next command, for a search that takes them in order. With `block`, it is waited for.
    pub(crate) fn receive(&mut self, block: bool) -> Result<Line, TryRecvError> {
        self.waiting.pop_front().map_or_else(|| self.arrival(block), Ok)
    }

    /// Leaves a command that was received for after the search.
    pub(crate) fn put_back(&mut self, line: Line) {
        self.waiting.push_front(line);
    }

    fn arrival(&self, block: bool) -> Result<Line, TryRecvError> {
        if block { self.arriving.recv().map_err(Into::into) } else { self.arriving.try_recv() }
    }

    /// Looks past the commands that can wait. With `block`, the news is never `Nothing`.
    ///
    /// A `stop` stays in its place, so it ends every search that was asked for before it.
    pub(crate) fn look_ahead(&mut self, block: bool, is_pondering: bool) -> News {
        loop {
            match self.waiting.get(self.seen).map(command) {
                Some("isready") => {
                    self.waiting.remove(self.seen);
                    return News::IsReady;
                }
                Some("ponderhit") if is_pondering => {
                    self.waiting.remove(self.seen);
                    return News::PonderHit;
                }
                Some("stop" | "quit") => return News::Stop,
                Some(_) => self.seen += 1,
                None if self.waiting.len() == MAX_WAITING => return News::Deaf,
                None => match self.arrival(block) {
                    Ok(line) => self.waiting.push_back(line),
                    Err(TryRecvError::Empty) => return News::Nothing,
                    Err(TryRecvError::Disconnected) => return News::Deaf,
                },
            }
        }
    }
}

/// The first word of a line, even of one that is too long.
pub(crate) fn command(line: &Line) -> &str {
    let (Line::Text(text) | Line::TooLong(text)) = line;
    split_word(text).0
}
