//! What `setoption` sets.

use std::io::Write;
use std::time::Duration;

use trapline_core::arimaa::{Game, Rules, Side};
use trapline_search::{Bot, BotOption, Limits, excerpt};

use super::timing::Timing;
use crate::protocol::serving::{Outbox, find_option, read_option};

/// The protocol's options that make no difference to our play.
const IGNORED: [&str; 9] = [
    "tcsetup",
    "gused",
    "sused",
    "lastmoveused",
    "opponent",
    "opponent_rating",
    "rating",
    "rated",
    "event",
];

pub(super) struct Options {
    pub(super) timing: Timing,
    /// For the next `newgame` or `setposition`.
    pub(super) rules: Rules,
    depth: Option<u32>,
    seed: Option<u64>,
    /// The seed when none is set, so that each game has another setup.
    chance: u64,
    /// The bot's own options, and their new values, which wait here while it thinks.
    offered: Vec<BotOption>,
    waiting: Vec<(&'static str, String)>,
}

impl Options {
    pub(super) fn new(offered: Vec<BotOption>) -> Self {
        Self {
            timing: Timing::new(),
            rules: Rules::STANDARD,
            depth: None,
            seed: None,
            chance: fastrand::u64(..),
            offered,
            waiting: Vec::new(),
        }
    }

    pub(super) fn new_game(&mut self) {
        self.chance = self.chance.wrapping_add(1);
        self.timing.new_game();
    }

    /// The limits apart from the clock.
    pub(super) fn limits(&self) -> Limits {
        let limits = Limits::new().with_seed(self.seed.unwrap_or(self.chance));
        self.depth.map_or(limits, |depth| limits.with_depth(depth))
    }

    pub(super) fn set(
        &mut self,
        text: &str,
        outbox: &mut Outbox<impl Write>,
    ) -> Result<(), String> {
        let (name, value) = read_option(text)?;
        if let Some((name, value)) = find_option(&self.offered, &name, &value)? {
            self.waiting.retain(|earlier| earlier.0 != name);
            self.waiting.push((name, value));
            return Ok(());
        }
        let needs = |what: &str| format!("{name} needs {what}, not {value:?}");
        let number = value.parse::<f64>().ok().filter(|number| number.is_finite());
        // A controller that lets a flag fall sends a time below zero.
        let time = (number.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok()))
            .ok_or_else(|| needs("a number of seconds"));
        let timing = &mut self.timing;
        match name.to_ascii_lowercase().as_str() {
            "tcmove" => timing.move_time = time?,
            "tcreserve" => timing.reserve = time?,
            "tcpercent" => timing.percent = number.ok_or_else(|| needs("a number"))? as u8,
            "tcmax" => timing.max_reserve = time?,
            "tctotal" => timing.game_limit = time?,
            "tcturns" => timing.last_turn = number.ok_or_else(|| needs("a number"))? as u32,
            "tcturntime" => timing.max_move_time = time?,
            "greserve" => timing.set_reserve(Side::Gold, time?),
            "sreserve" => timing.set_reserve(Side::Silver, time?),
            "moveused" => timing.set_used(time?),
            "depth" => {
                let depth: i64 = value.parse().map_err(|_| needs("a whole number"))?;
                self.depth = (depth > 0).then(|| depth.min(Limits::MAX_DEPTH.into()) as u32);
            }
            "seed" => self.seed = Some(value.parse().map_err(|_| needs("a whole number"))?),
            "rules" => self.rules = value.parse().map_err(|why| format!("{name}: {why}"))?,
            known if IGNORED.contains(&known) => {}
            _ => outbox.say(format_args!("log Warning: unknown option \"{}\"", excerpt(&name))),
        }
        Ok(())
    }

    /// Hands the bot the options that are its own.
    pub(super) fn apply(&mut self, bot: &mut dyn Bot<Game>) -> Result<(), String> {
        let done = self.waiting.drain(..).map(|(name, value)| bot.set_option(name, &value));
        Vec::from_iter(done).into_iter().collect()
    }
}
