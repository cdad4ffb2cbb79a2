//! Our Jungle engine as a UCI server.

mod go;
mod options;
mod position;
mod thinking;

use std::io::{self, BufRead, Write};

use trapline_core::jungle::Game;
use trapline_search::Engine;

use self::go::Go;
use crate::protocol::lines::split_word;
use crate::protocol::serving::{self, AUTHOR, Inbox, Trouble};

/// Plays Jungle over UCI until `quit` or the end of the input.
///
/// A wrong command is answered with `info string` and changes nothing. The only errors are those of
/// the two streams; after one of the output, the call returns once another line has been read.
///
/// ```
/// let mut output = Vec::new();
/// let input = "position fen l6/3C3/7/7/7/7/7/7/7 w\ngo depth 3\n";
/// trapline_arena::serve_uci(input.as_bytes(), &mut output)?;
/// assert!(output.ends_with(b"bestmove d8d9\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn serve_uci(input: impl BufRead + Send, output: impl Write) -> io::Result<()> {
    serving::serve(
        input,
        |word| word == "quit",
        |inbox| {
            Server { inbox, output, engine: Engine::new(), game: Game::new(), lines: 1 }.serve()
        },
    )
}

struct Server<W> {
    inbox: Inbox,
    output: W,
    engine: Engine<Game>,
    /// It carries the rules too.
    game: Game,
    /// `MultiPV`.
    lines: usize,
}

impl<W: Write> Server<W> {
    fn serve(mut self) -> io::Result<()> {
        while let Some(line) = self.inbox.next() {
            let done = serving::text_of(&line).and_then(|text| self.obey(text));
            serving::conclude(done, "info string error:", &mut self.output)?;
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<(), Trouble> {
        match split_word(line) {
            (greeting @ ("uci" | "jcei"), _) => {
                writeln!(self.output, "id name trapline {}", env!("CARGO_PKG_VERSION"))?;
                writeln!(self.output, "id author {AUTHOR}")?;
                options::list(&mut self.output)?;
                writeln!(self.output, "{greeting}ok")?;
            }
            ("isready", _) => writeln!(self.output, "readyok")?,
            ("setoption", rest) => self.set_option(rest)?,
            // The second word is jungine's.
            ("ucinewgame" | "newgame", _) => {
                self.engine.clear();
                self.game = Game::with_rules(self.game.rules());
            }
            ("position", rest) => self.game = position::read(rest, self.game.rules())?,
            ("go", rest) => self.think(Go::read(rest, self.game.side_to_move())?)?,
            // The inbox has seen to `stop` and `quit`.
            ("" | "stop" | "quit" | "debug" | "register", _) => {}
            (other, _) => return Err(format!("unknown command {other:?}").into()),
        }
        Ok(())
    }
}
