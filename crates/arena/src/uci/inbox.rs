//! The commands, in order. A search looks ahead among them for those that cannot wait.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread::{self, Scope, ScopedJoinHandle};

use crate::lines::{Line, read_line, split_word};

/// How many commands may wait for a search to end. Any more stay unread.
const MAX_WAITING: usize = 4096;

pub(super) struct Inbox {
    arriving: Receiver<Line>,
    waiting: VecDeque<Line>,
    /// How many of those waiting the running search has looked at.
    seen: usize,
}

/// What a search finds by looking ahead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum News {
    Nothing,
    IsReady,
    Stop,
    /// No `stop` can come: the input has ended, or too many commands are waiting.
    Deaf,
}

impl Inbox {
    /// Starts a thread that reads up to `quit` or the end of the input.
    pub(super) fn open<'s>(
        input: impl BufRead + Send + 's,
        scope: &'s Scope<'s, '_>,
    ) -> io::Result<(Self, ScopedJoinHandle<'s, io::Result<()>>)> {
        let (post, arriving) = mpsc::sync_channel(64);
        let reader = thread::Builder::new().spawn_scoped(scope, move || read(input, &post))?;
        Ok((Self { arriving, waiting: VecDeque::new(), seen: 0 }, reader))
    }

    pub(super) fn next(&mut self) -> Option<Line> {
        self.seen = 0;
        self.waiting.pop_front().or_else(|| self.arriving.recv().ok())
    }

    /// Looks past the commands that can wait. With `block`, the news is never `Nothing`.
    ///
    /// A `stop` stays in its place, so it ends every search that was asked for before it.
    pub(super) fn look_ahead(&mut self, block: bool) -> News {
        loop {
            match self.waiting.get(self.seen).map(command) {
                Some("isready") => {
                    self.waiting.remove(self.seen);
                    return News::IsReady;
                }
                Some("stop" | "quit") => return News::Stop,
                Some(_) => self.seen += 1,
                None if self.waiting.len() == MAX_WAITING => return News::Deaf,
                None => {
                    let arrived = if block {
                        self.arriving.recv().map_err(Into::into)
                    } else {
                        self.arriving.try_recv()
                    };
                    match arrived {
                        Ok(line) => self.waiting.push_back(line),
                        Err(TryRecvError::Empty) => return News::Nothing,
                        Err(TryRecvError::Disconnected) => return News::Deaf,
                    }
                }
            }
        }
    }
}

fn command(line: &Line) -> &str {
    match line {
        Line::Text(text) => split_word(text).0,
        Line::TooLong => "",
    }
}

fn read(mut input: impl BufRead, post: &SyncSender<Line>) -> io::Result<()> {
    while let Some(line) = read_line(&mut input)? {
        if let Line::TooLong = line {
            input.skip_until(b'\n')?;
        }
        let is_last = command(&line) == "quit";
        if post.send(line).is_err() || is_last {
            break;
        }
    }
    Ok(())
}
