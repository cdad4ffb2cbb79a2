use std::io::{self, BufRead, BufReader, Lines, PipeReader, PipeWriter, Write};
use std::thread::{self, JoinHandle};

use trapline_core::Playable;

/// A server whose input stays open.
pub(crate) struct Session {
    pub(crate) commands: PipeWriter,
    pub(crate) replies: Lines<BufReader<PipeReader>>,
    pub(crate) server: JoinHandle<io::Result<()>>,
}

impl Session {
    pub(crate) fn new(serve: fn(BufReader<PipeReader>, PipeWriter) -> io::Result<()>) -> Self {
        let ((input, commands), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let server = thread::spawn(move || serve(BufReader::new(input), output));
        Self { commands, replies: BufReader::new(replies).lines(), server }
    }

    /// The next line that is no `info`.
    pub(crate) fn ask(&mut self, commands: &str) -> String {
        writeln!(self.commands, "{commands}").unwrap();
        self.replies.by_ref().map(Result::unwrap).find(|line| !line.starts_with("info ")).unwrap()
    }

    /// Plays the move that the commands must give, and returns it.
    pub(crate) fn play(&mut self, commands: &str, game: &mut impl Playable) -> String {
        let reply = self.ask(commands);
        let text = reply.strip_prefix("bestmove ").unwrap_or_else(|| panic!("{reply}"));
        game.push_text(text).unwrap();
        text.to_owned()
    }
}
