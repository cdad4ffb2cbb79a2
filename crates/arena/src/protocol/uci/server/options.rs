//! What `setoption` sets.

use std::io::{self, Write};
use std::path::Path;

use trapline_core::jungle::{Game, Rules};
use trapline_search::{DEFAULT_HASH_MB, MAX_HASH_MB, MAX_THREADS};

use super::Session;
use crate::open_tablebase;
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
    writeln!(output, "option name Ponder type check default false")?;
    writeln!(output, "option name Rules type string default {}", Rules::STANDARD)?;
    writeln!(output, "option name TablebasePath type string default <empty>")?;
    writeln!(output, "option name Clear Hash type button")
}

impl<W: Write> Session<W> {
    pub(super) fn set_option(&mut self, text: &str) -> Result<(), Trouble> {
        let (name, value) = read_option(text)?;
        let up_to = |most| count_up_to(most, &name, &value);
        let refusal = |why: trapline_search::Error| why.to_string();
        match name.to_ascii_lowercase().as_str() {
            "hash" => self.engine.set_hash_mb(up_to(MAX_HASH_MB)?).map_err(refusal)?,
            "threads" => self.engine.set_threads(up_to(MAX_THREADS)?).map_err(refusal)?,
            "multipv" => self.lines = up_to(MAX_LINES)?,
            "ponder" => {
                self.may_ponder =
                    value.to_ascii_lowercase().parse().map_err(|why| format!("{name}: {why}"))?
            }
            "rules" => {
                self.rules = value.parse().map_err(|why| format!("{name}: {why}"))?;
                self.engine.clear();
                self.set_position(self.position.clone())?;
            }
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
}
