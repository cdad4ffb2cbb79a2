//! The engine's end of AEI.

mod options;
mod thinking;
mod timing;

use std::io::{self, BufRead, Read, Write};

use trapline_core::Playable;
use trapline_core::arimaa::Game;
use trapline_search::{Bot, excerpt};

use self::options::Options;
use crate::protocol::lines::split_word;
use crate::protocol::serving::{self, Id, Inbox, Outbox, Server, our_server};

const ERROR: &str = "log Error:";
/// Every command but `quit`, and the empty line.
const COMMANDS: [&str; 9] =
    ["", "aei", "isready", "newgame", "setposition", "setoption", "makemove", "go", "stop"];

/// Serves our Arimaa engine over AEI, as [`Server::aei`] does any bot.
///
/// ```
/// let mut output = Vec::new();
/// trapline_arena::serve_aei("aei\nnewgame\ngo\n".as_bytes(), &mut output)?;
/// let output = String::from_utf8(output)?;
/// let (_, setup) = output.split_once("bestmove ").unwrap();
/// assert_eq!(setup.split_whitespace().count(), 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`Server::aei`].
pub fn serve_aei(input: impl BufRead + Send, output: impl Write) -> io::Result<()> {
    our_server::<Game>(Default::default()).aei(input, output)
}

impl<B: Bot<Game>> Server<B> {
    /// Plays Arimaa over AEI, version 1, until `quit` or the end of the input.
    ///
    /// A command with wrong arguments is answered with `log Error:`. It changes nothing, except that
    /// a refused `setposition` leaves no game.
    ///
    /// # Errors
    ///
    /// An unknown command ends the session with [`InvalidData`](io::ErrorKind::InvalidData), as the
    /// protocol asks. The other errors are those of the two streams. After one of the output, the
    /// call returns once another line is read.
    pub fn aei(mut self, input: impl Read + Send, output: impl Write) -> io::Result<()> {
        let (id, game, options) = (self.id, Ok(Game::new()), Options::new(self.bot.options()));
        let outbox = Outbox { output, prefix: ERROR, failure: None };
        let session =
            |inbox| Session { inbox, outbox, id, bot: &mut self.bot, game, options }.serve();
        serving::serve(input, |line| line, |word| !COMMANDS.contains(&word), session)
    }
}

struct Session<'a, W> {
    inbox: Inbox,
    outbox: Outbox<W>,
    id: Id,
    bot: &'a mut dyn Bot<Game>,
    /// Or why `setposition` was refused. The game before is not the one that the controller means.
    game: Result<Game, String>,
    options: Options,
}

impl<W: Write> Session<'_, W> {
    fn serve(mut self) -> io::Result<()> {
        while self.outbox.failure.is_none()
            && let Some(line) = self.inbox.next()
        {
            let done = serving::text_of(&line).and_then(|text| self.obey(text));
            if let Err(why) = done.and_then(|()| self.options.apply(self.bot)) {
                self.outbox.refuse(&why);
            }
        }
        self.outbox.failure.map_or(Ok(()), Err)
    }

    fn obey(&mut self, line: &str) -> Result<(), String> {
        match split_word(line) {
            ("aei", _) => {
                let Id { name, author, version } = &self.id;
                self.outbox
                    .say(format_args!("protocol-version 1\nid name {name}\nid author {author}"));
                version.iter().for_each(|it| self.outbox.say(format_args!("id version {it}")));
                self.outbox.say("aeiok");
            }
            ("isready", _) => self.outbox.say("readyok"),
            ("setoption", rest) => self.options.set(rest, &mut self.outbox)?,
            ("newgame", _) => {
                let game = Game::with_rules(self.options.rules);
                self.game = Ok(game.clone());
                self.options.new_game();
                serving::new_game(self.bot, &game, &self.options.limits())?;
            }
            ("setposition", rest) => {
                let game = match Game::from_text(rest, self.options.rules) {
                    Ok(game) if game.is_mid_move() => Err("a turn is in progress".to_owned()),
                    read => read.map_err(|why| why.to_string()),
                };
                self.game = game.map_err(|why| format!("setposition was refused: {why}"));
                self.options.timing.new_turn();
                self.game.as_ref().map_err(String::clone)?;
            }
            ("makemove", rest) => {
                let game = self.game.as_mut().map_err(|why| why.clone())?;
                game.push_text(rest).map_err(|why| format!("illegal move {rest:?}: {why}"))?;
                self.options.timing.new_turn();
            }
            ("go", how @ ("" | "ponder")) => self.think(how.is_empty()),
            ("go", other) => return Err(format!("go takes only ponder, not {other:?}")),
            // A `stop` that gets here has crossed the `bestmove` that answers it.
            ("" | "stop" | "quit", _) => {}
            (other, _) => {
                let why = format!("unknown command \"{}\"", excerpt(other));
                self.outbox.refuse(&why);
                self.outbox.failure.get_or_insert(io::Error::new(io::ErrorKind::InvalidData, why));
            }
        }
        Ok(())
    }
}
