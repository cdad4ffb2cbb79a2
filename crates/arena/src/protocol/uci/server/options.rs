//! What `setoption` sets.

use std::io::Write;

use trapline_search::BotOption;

use super::Session;
use crate::protocol::serving::{find_option, read_option};

/// How the protocol writes an empty text.
const EMPTY: &str = "<empty>";

impl<W: Write> Session<'_, W> {
    /// The server's own, then the bot's.
    fn options(&self) -> Vec<BotOption> {
        // No position has more than 32 moves: eight pieces go four ways.
        let mut options = vec![
            BotOption::Text { name: "Rules", default: "standard" },
            BotOption::Number { name: "MultiPV", default: 1, min: 1, max: 32 },
        ];
        options.extend(
            self.bot.ponders().then_some(BotOption::Switch { name: "Ponder", default: false }),
        );
        options.extend(self.bot.options());
        options
    }

    pub(super) fn list_options(&mut self) {
        for option in self.options() {
            let kind = match option {
                BotOption::Number { default, min, max, .. } => {
                    format!("spin default {default} min {min} max {max}")
                }
                BotOption::Switch { default, .. } => format!("check default {default}"),
                BotOption::Text { default: "", .. } => format!("string default {EMPTY}"),
                BotOption::Text { default, .. } => format!("string default {default}"),
                _ => "button".to_owned(),
            };
            self.outbox.say(format_args!("option name {} type {kind}", option.name()));
        }
    }

    pub(super) fn set_option(&mut self, text: &str) -> Result<(), String> {
        let (name, value) = read_option(text)?;
        let found = find_option(&self.options(), &name, if value == EMPTY { "" } else { &value })?;
        match found.ok_or_else(|| format!("unknown option {name:?}"))? {
            ("MultiPV", value) => self.lines = value.parse().unwrap_or(1),
            ("Ponder", value) => self.may_ponder = value == "true",
            ("Rules", value) => {
                self.rules = value.parse().map_err(|why| format!("{name}: {why}"))?;
                self.set_position(self.position.clone())?;
            }
            (name, value) => self.bot.set_option(name, &value)?,
        }
        Ok(())
    }
}
