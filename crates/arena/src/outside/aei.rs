//! The controller's end of AEI.

use std::fmt::Display;

use super::{Answer, Process, best_move, set_option, set_options};
use crate::Playable;
use crate::entrant::Settings;
use crate::seat::{Halt, Wait};

pub(super) fn begin<G: Playable>(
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
            set_option(process, name, &time.as_secs_f64().to_string());
        }
    }
    if let Some(depth) = settings.depth {
        set_option(process, "depth", &depth.to_string());
    }
    set_options(process, settings, ["threads", "hash"]);
    process.send("newgame");
    // Sharp ignores the side in `setposition`, so a game that has its setups is sent as moves.
    if let Some(start) = opening.unusual_start() {
        process.send(format!("setposition {}", start.replace('.', " ")));
    }
    Ok(())
}

/// `news` are the moves since the last `go`. The engine's own is among them.
pub(super) fn go(
    process: &mut Process,
    news: &[impl Display],
    wait: &Wait<'_>,
) -> Result<Answer, Halt> {
    for played in news {
        process.send(format!("makemove {played}"));
    }
    process.send("go");
    best_move(process, wait)
}
