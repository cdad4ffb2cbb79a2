//! The controller's end of AEI. It has no increment, so that is sent as a move time, and taken off
//! the reserves.

use std::fmt::Display;
use std::time::Duration;

use trapline_core::{GameLimit, Playable, Player, TimeControl};
use trapline_search::Limits;

use crate::protocol::process::Process;

pub(crate) fn new_game(process: &Process, game: &impl Playable) {
    process.send("newgame");
    // Sharp ignores the side in `setposition`, so a game that has its setups is sent as moves.
    if let Some(start) = game.unusual_start() {
        process.send(format!("setposition {}", start.to_string().replace('.', " ")));
    }
}

pub(crate) fn limit_options(limits: &Limits) -> Vec<(&'static str, String)> {
    let seconds = |time: Duration| time.as_secs_f64().to_string();
    let mut options = Vec::new();
    if let Some(control) = limits.clock().map(|clock| clock.control) {
        let (total, turns) = match control.game_limit() {
            Some(GameLimit::Time(total)) => (total, 0),
            Some(GameLimit::Turns(turns)) => (Duration::ZERO, turns),
            None => (Duration::ZERO, 0),
        };
        options.extend([
            ("tcmove", seconds(control.move_time().max(increment(control)))),
            ("tcreserve", seconds(control.reserve() - increment(control))),
            ("tcpercent", control.percent().to_string()),
            ("tcmax", seconds(control.max_reserve().unwrap_or_default())),
            ("tctotal", seconds(total)),
            ("tcturns", turns.to_string()),
            ("tcturntime", seconds(control.max_move_time().unwrap_or_default())),
        ]);
    } else if let Some(time) = limits.time() {
        // A turn can last no longer than it is given, so nothing is banked.
        options.extend(["tcmove", "tcturntime"].map(|name| (name, seconds(time))));
    }
    options.extend(limits.depth().map(|depth| ("depth", depth.to_string())));
    options
}

/// `news` are the moves since the last `go`. The engine's own is among them.
pub(crate) fn go(process: &Process, news: &[impl Display], mover: Player, limits: &Limits) {
    for played in news {
        process.send(format!("makemove {played}"));
    }
    if let Some(clock) = limits.clock() {
        let mut reserves = [clock.reserve, clock.opponent_reserve];
        reserves.rotate_left(mover as usize);
        // Whole seconds, as the reference controller sends: some engines read nothing else.
        for (name, reserve) in ["greserve", "sreserve"].into_iter().zip(reserves) {
            process.set_option(name, reserve.saturating_sub(increment(clock.control)).as_secs());
        }
        process.set_option("moveused", clock.used.as_secs());
    }
    process.send("go");
}

fn increment(control: TimeControl) -> Duration {
    control.increment().unwrap_or_default().min(control.reserve())
}
