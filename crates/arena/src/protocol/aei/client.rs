//! The controller's end of AEI.

use std::fmt::Display;
use std::time::Duration;

use trapline_core::Playable;
use trapline_core::arimaa::{GameLimit, Side, TimeControl};

use crate::players::entrant::Settings;
use crate::players::seat::{Halt, Wait};
use crate::protocol::client::{Answer, best_move, set_option, set_options};
use crate::protocol::process::Process;
use crate::runner::clocks::Running;

pub(crate) fn begin<G: Playable>(
    process: &mut Process,
    settings: &Settings,
    opening: &G,
    wait: &Wait<'_>,
) -> Result<(), Halt> {
    process.send("aei");
    process.listen(wait, |word, _| (word == "aeiok").then_some(()))?;
    if let Some(time) = settings.time {
        // A turn can last no longer than it is given, so nothing is banked.
        for name in ["tcmove", "tcturntime"] {
            set_time(process, name, time);
        }
    }
    if let Some(control) = settings.clock {
        set_control(process, control);
    }
    if let Some(depth) = settings.depth {
        set_option(process, "depth", &depth.to_string());
    }
    set_options(process, settings, ["threads", "hash"]);
    process.send("newgame");
    // Sharp ignores the side in `setposition`, so a game that has its setups is sent as moves.
    if let Some(start) = opening.unusual_start() {
        process.send(format!("setposition {}", start.to_string().replace('.', " ")));
    }
    Ok(())
}

/// `news` are the moves since the last `go`. The engine's own is among them.
pub(crate) fn go(
    process: &mut Process,
    news: &[impl Display],
    clock: Option<Running<'_>>,
    wait: &Wait<'_>,
) -> Result<Answer, Halt> {
    for played in news {
        process.send(format!("makemove {played}"));
    }
    if let Some(Running { clock, .. }) = clock {
        for (name, side) in ["greserve", "sreserve"].into_iter().zip(Side::ALL) {
            // Whole seconds, as the reference controller sends: some engines read nothing else.
            set_option(process, name, &clock.reserve(side).as_secs().to_string());
        }
        set_option(process, "moveused", "0");
    }
    process.send("go");
    best_move(process, wait)
}

fn set_control(process: &Process, control: TimeControl) {
    let (total, turns) = match control.game_limit() {
        Some(GameLimit::Time(total)) => (total, 0),
        Some(GameLimit::Turns(turns)) => (Duration::ZERO, turns),
        None => (Duration::ZERO, 0),
    };
    set_time(process, "tcmove", control.move_time());
    set_time(process, "tcreserve", control.reserve());
    set_option(process, "tcpercent", &control.percent().to_string());
    set_time(process, "tcmax", control.max_reserve().unwrap_or_default());
    set_time(process, "tctotal", total);
    set_option(process, "tcturns", &turns.to_string());
    set_time(process, "tcturntime", control.max_move_time().unwrap_or_default());
}

fn set_time(process: &Process, name: &str, time: Duration) {
    set_option(process, name, &time.as_secs_f64().to_string());
}
