//! What the UCI and AEI servers have in common.

mod inbox;
mod ours;
mod server;

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};

use trapline_core::Playable;
use trapline_search::{Bot, BotOption, Fault, Limits, Monitor, Report, Stopwatch, excerpt};

pub(crate) use self::inbox::{Inbox, News, command, serve};
pub use self::ours::our_server;
pub(crate) use self::server::Id;
pub use self::server::Server;
use crate::protocol::lines::{Line, MAX_LINE};

/// Where the answers go. The first failure ends the session, and nothing is written after it.
pub(crate) struct Outbox<W> {
    pub(crate) output: W,
    /// What the line of a refusal starts with.
    pub(crate) prefix: &'static str,
    pub(crate) failure: Option<io::Error>,
}

impl<W: Write> Outbox<W> {
    pub(crate) fn say(&mut self, lines: impl Display) {
        if self.failure.is_none() {
            self.failure =
                writeln!(self.output, "{lines}").and_then(|()| self.output.flush()).err();
        }
    }

    /// Tells the controller why a command was not carried out.
    pub(crate) fn refuse(&mut self, why: &str) {
        self.say(format!("{} {}", self.prefix, excerpt(why)));
    }
}

pub(crate) fn text_of(line: &Line) -> Result<&str, String> {
    match line {
        Line::Text(text) => Ok(text),
        Line::TooLong(_) => Err(format!("a line is longer than {MAX_LINE} bytes")),
    }
}

/// The name and the value that follow `setoption`. A missing value is empty.
pub(crate) fn read_option(text: &str) -> Result<(String, String), String> {
    let mut words = text.split_whitespace();
    if words.next() != Some("name") {
        return Err("expected setoption name NAME value VALUE".to_owned());
    }
    let name = Vec::from_iter(words.by_ref().take_while(|&word| word != "value")).join(" ");
    Ok((name, Vec::from_iter(words).join(" ")))
}

/// The listed name of an option and its checked value, or `None` if there is no such option.
pub(crate) fn find_option(
    options: &[BotOption],
    name: &str,
    value: &str,
) -> Result<Option<(&'static str, String)>, String> {
    let Some(option) = options.iter().find(|it| it.name().eq_ignore_ascii_case(name)) else {
        return Ok(None);
    };
    let checked = match *option {
        BotOption::Number { name, min, max, .. } => {
            let number = value.parse::<i64>().ok().filter(|number| (min..=max).contains(number));
            number
                .ok_or_else(|| format!("{name} must be from {min} to {max}, not {value:?}"))?
                .to_string()
        }
        BotOption::Switch { name, .. } => {
            let switch = value.to_ascii_lowercase().parse::<bool>();
            switch.map_err(|_| format!("{name} must be true or false, not {value:?}"))?.to_string()
        }
        _ => value.to_owned(),
    };
    Ok(Some((option.name(), checked)))
}

/// Tells the bot of a new game.
pub(crate) fn new_game<G: Playable>(
    bot: &mut dyn Bot<G>,
    game: &G,
    limits: &Limits,
) -> Result<(), String> {
    guard(|| bot.new_game(game, limits, &mut Stopwatch::start())).map_err(|fault| fault.to_string())
}

/// What the bot finds, with a move that is legal and has its captures. The game is not over.
pub(crate) fn think<G: Playable>(
    bot: &mut dyn Bot<G>,
    game: &G,
    limits: &Limits,
    monitor: &mut dyn Monitor<G::Move>,
) -> Result<Report<G::Move>, Fault> {
    let mut report = match guard(|| bot.think(game, limits, monitor)) {
        // Both protocols answer `stop` with a move.
        Err(Fault::Stopped) => {
            monitor.log("the player was stopped before it had a move, so any legal one is sent");
            Report::of_move(game.random_move(|_| 0).ok_or(Fault::Stopped)?)
        }
        found => found?,
    };
    let mut after = game.clone();
    after.push(report.best).map_err(|why| Fault::illegal(report.best, why))?;
    report.best = after.pop()?;
    Ok(report)
}

/// A panic that got out would wait for the reading thread, and leave the controller unanswered.
fn guard<T>(call: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    panic::catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|why| Err(Fault::panicked(&*why)))
}
