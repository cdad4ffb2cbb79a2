//! What `setoption` sets.

use std::io::{self, Write};
use std::path::Path;

use trapline_core::Playable;
use trapline_core::jungle::{Game, Rules};
use trapline_search::{DEFAULT_HASH_MB, MAX_HASH_MB, MAX_THREADS};

use super::Server;
use crate::open_tablebase;
use crate::openings::replayed;
use crate::protocol::serving::{Trouble, count_up_to, read_option};

/// No position has more moves: eight pieces go four ways.
const MAX_LINES: usize = 32;

pub(super) fn list(output: &mut impl Write) -> io::Result<()> {
    let numbers = [
        ("Hash", DEFAULT_HASH_MB, MAX_HASH_MB),
        ("Threads", 1, MAX_THREADS),
        ("MultiPV", 1, MAX_LINES),
    ];
    for (name, default, most) in numbers {
        writeln!(output, "option name {name} type spin default {default} min 1 max {most}")?;
    }
    writeln!(output, "option name Rules type string default {}", Rules::STANDARD)?;
    writeln!(output, "option name TablebasePath type string default <empty>")?;
    writeln!(output, "option name Clear Hash type button")
}

impl<W: Write> Server<W> {
    pub(super) fn set_option(&mut self, text: &str) -> Result<(), Trouble> {
        let (name, value) = read_option(text)?;
        let up_to = |most| count_up_to(most, &name, &value);
        let refusal = |why: trapline_search::Error| why.to_string();
        match name.to_ascii_lowercase().as_str() {
            "hash" => self.engine.set_hash_mb(up_to(MAX_HASH_MB)?).map_err(refusal)?,
            "threads" => self.engine.set_threads(up_to(MAX_THREADS)?).map_err(refusal)?,
            "multipv" => self.lines = up_to(MAX_LINES)?,
            "rules" => self.set_rules(value.parse().map_err(|why| format!("{name}: {why}"))?)?,
            "tablebasepath" => {
                let folder = Some(Path::new(&value)).filter(|_| !matches!(&*value, "" | "<empty>"));
                let tables = folder.map(open_tablebase::<Game>).transpose();
                self.engine.set_endgames(tables.map_err(|why| format!("{name}: {why}"))?);
            }
            "clear hash" => self.engine.clear(),
            _ => return Err(format!("unknown option {name:?}").into()),
        }
        Ok(())
    }

    fn set_rules(&mut self, rules: Rules) -> io::Result<()> {
        self.engine.clear();
        self.game = match replayed(&self.game, usize::MAX, rules) {
            Ok(game) => game,
            Err(why) => {
                writeln!(self.output, "info string the game is back at its start: {why}")?;
                self.game.restarted(rules)
            }
        };
        Ok(())
    }
}
