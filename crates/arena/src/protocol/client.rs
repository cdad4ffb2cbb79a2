//! An outside engine as a player. Each game gets a new process.

use trapline_core::Playable;

use super::aei::client as aei;
use super::process::Process;
use super::uci::client as uci;
use crate::Fault;
use crate::players::entrant::{Command, Protocol, Settings};
use crate::players::seat::{Choice, Halt, Seat, Stop, Wait};
use crate::runner::clocks::Running;

pub(crate) struct OutsideSeat {
    command: Command,
    settings: Settings,
    process: Option<Process>,
    /// How many of the game's moves the engine has been told.
    told: usize,
}

/// A `bestmove`, as text.
pub(crate) struct Answer {
    pub(super) text: String,
    pub(super) nodes: u64,
}

impl OutsideSeat {
    pub(crate) const fn new(command: Command, settings: Settings) -> Self {
        Self { command, settings, process: None, told: 0 }
    }
}

impl<G: Playable> Seat<G> for OutsideSeat {
    fn begin(&mut self, opening: &G, _: u64, stop: &Stop) -> Result<(), Halt> {
        let Command { protocol, words } = &self.command;
        let process = Process::start(words).map_err(|why| {
            Fault::Crash(format!("{}: {why}", words.first().map_or("", String::as_str)))
        })?;
        let process = self.process.insert(process);
        self.told = 0;
        let wait = Wait::new(self.settings.start_timeout(), stop);
        match protocol {
            Protocol::Uci | Protocol::Jcei => {
                uci::begin(process, *protocol, &self.settings, opening, &wait)?;
            }
            Protocol::Aei => aei::begin(process, &self.settings, opening, &wait)?,
        }
        process.send("isready");
        process.listen(&wait, |word, _| (word == "readyok").then_some(()))
    }

    fn choose(
        &mut self,
        game: &G,
        clock: Option<Running<'_>>,
        stop: &Stop,
    ) -> Result<Choice<G::Move>, Halt> {
        let process = self.process.as_mut().ok_or(Halt::Stopped)?;
        let wait =
            Wait::new(self.settings.timeout_within(clock.and_then(Running::allowance)), stop);
        let Answer { text, nodes } = match self.command.protocol {
            Protocol::Uci | Protocol::Jcei => uci::go(process, &self.settings, game, &wait)?,
            Protocol::Aei => aei::go(process, &game.moves()[self.told..], clock, &wait)?,
        };
        self.told = game.moves().len();
        if text == "resign" {
            return Err(Fault::Resignation.into());
        }
        let chosen = text.parse::<G::Move>().map_err(|why| Fault::illegal(&text, why))?;
        Ok(Choice { chosen, nodes })
    }

    fn end(&mut self) {
        self.process = None;
    }
}

/// Sends the options, in the words that both protocols use. `names` are the protocol's own for the
/// number of threads and the table's size.
pub(super) fn set_options(process: &Process, settings: &Settings, names: [&str; 2]) {
    for (name, value) in names.into_iter().zip([settings.threads, settings.hash_mb]) {
        if let Some(value) = value {
            set_option(process, name, &value.to_string());
        }
    }
    for (name, value) in &settings.options {
        set_option(process, name, value);
    }
}

pub(super) fn set_option(process: &Process, name: &str, value: &str) {
    process.send(match value {
        "" => format!("setoption name {name}"),
        _ => format!("setoption name {name} value {value}"),
    });
}

/// Waits for `bestmove`. In both protocols the last `nodes` in an `info` line is the total.
pub(super) fn best_move(process: &mut Process, wait: &Wait<'_>) -> Result<Answer, Halt> {
    let mut nodes = 0;
    process.listen(wait, |word, rest| {
        if word == "info" {
            let words = rest.split_whitespace().take_while(|&word| word != "string");
            let count = words.skip_while(|&word| word != "nodes").nth(1);
            nodes = count.and_then(|count| count.parse().ok()).unwrap_or(nodes);
        }
        (word == "bestmove").then(|| Answer { text: rest.to_owned(), nodes })
    })
}
