//! The engine's end of UCI.

mod go;
mod options;
mod position;
mod thinking;

use std::io::{self, BufRead, Read, Write};

use trapline_core::jungle::{Game, Rules};
use trapline_search::{Bot, Limits};

use crate::protocol::lines::split_word;
use crate::protocol::serving::{self, Id, Inbox, Outbox, Server, our_server};

const START: &str = "startpos";
const COMMANDS: [&str; 13] = [
    "uci",
    "jcei",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "newgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// Serves our Jungle engine over UCI, as [`Server::uci`] does any bot.
///
/// ```
/// let mut output = Vec::new();
/// let input = "position fen l6/3C3/7/7/7/7/7/7/7 w\ngo depth 3\n";
/// trapline_arena::serve_uci(input.as_bytes(), &mut output)?;
/// assert!(output.ends_with(b"bestmove d8d9\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// As for [`Server::uci`].
pub fn serve_uci(input: impl BufRead + Send, output: impl Write) -> io::Result<()> {
    our_server::<Game>(Default::default()).uci(input, output)
}

impl<B: Bot<Game>> Server<B> {
    /// Plays Jungle over UCI until `quit` or the end of the input.
    ///
    /// A wrong command is answered with `info string`. Every `go` gets exactly one `bestmove`.
    ///
    /// # Errors
    ///
    /// Those of the two streams. After one of the output, the call returns once another line is read.
    pub fn uci(mut self, input: impl Read + Send, output: impl Write) -> io::Result<()> {
        let session = |inbox| {
            Session {
                inbox,
                outbox: Outbox { output, prefix: "info string error:", failure: None },
                id: self.id,
                bot: &mut self.bot,
                rules: Rules::STANDARD,
                position: START.to_owned(),
                game: Ok(Game::new()),
                seed: fastrand::u64(..),
                lines: 1,
                may_ponder: false,
            }
            .serve()
        };
        serving::serve(input, find_command, |word| word == "quit", session)
    }
}

/// The protocol has an engine skip unknown words, and obey the rest of the line.
fn find_command(line: &str) -> &str {
    let mut rest = line.trim();
    while !rest.is_empty() && !COMMANDS.contains(&split_word(rest).0) {
        rest = split_word(rest).1;
    }
    if rest.is_empty() { line } else { rest }
}

struct Session<'a, W> {
    inbox: Inbox,
    outbox: Outbox<W>,
    id: Id,
    bot: &'a mut dyn Bot<Game>,
    rules: Rules,
    /// The arguments of the last `position`, to be read again if the rules change.
    position: String,
    /// Or why it was refused. To keep the game before would be to answer for the wrong position.
    game: Result<Game, String>,
    seed: u64,
    /// `MultiPV`.
    lines: usize,
    /// `Ponder`: whether `bestmove` names the reply to ponder on.
    may_ponder: bool,
}

impl<W: Write> Session<'_, W> {
    fn serve(mut self) -> io::Result<()> {
        while self.outbox.failure.is_none()
            && let Some(line) = self.inbox.next()
        {
            let text = serving::text_of(&line);
            if let (Err(why), "position") = (&text, serving::command(&line)) {
                (self.game, self.position) = (Err(why.clone()), String::new());
            }
            if let Err(why) = text.and_then(|text| self.obey(text)) {
                self.outbox.refuse(&why);
            }
        }
        self.outbox.failure.map_or(Ok(()), Err)
    }

    fn set_position(&mut self, text: String) -> Result<(), String> {
        (self.game, self.position) = (position::read(&text, self.rules), text);
        let rules = self.game.as_ref().map_err(String::clone)?.rules();
        if rules != self.rules {
            self.outbox
                .say(format_args!("info string the game goes on past a draw, under {rules}"));
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<(), String> {
        match split_word(line) {
            (greeting @ ("uci" | "jcei"), _) => {
                let Id { name, author, version } = &self.id;
                let version = version.as_ref().map_or(String::new(), |it| format!(" {it}"));
                self.outbox.say(format_args!("id name {name}{version}\nid author {author}"));
                self.list_options();
                self.outbox.say(format_args!("{greeting}ok"));
            }
            ("isready", _) => self.outbox.say("readyok"),
            ("setoption", rest) => self.set_option(rest)?,
            // The second word is jungine's.
            ("ucinewgame" | "newgame", _) => {
                self.seed = fastrand::u64(..);
                self.set_position(START.to_owned())?;
                let limits = Limits::new().with_seed(self.seed);
                serving::new_game(self.bot, &Game::with_rules(self.rules), &limits)?;
            }
            ("position", rest) => self.set_position(rest.to_owned())?,
            ("go", rest) => self.think(rest),
            // The inbox has seen to `stop`, `quit` and `ponderhit`.
            ("" | "stop" | "quit" | "ponderhit" | "debug" | "register", _) => {}
            (other, _) => return Err(format!("unknown command {other:?}")),
        }
        Ok(())
    }
}
