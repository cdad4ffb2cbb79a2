//! The controller's end of UCI.

use trapline_core::{Playable, Player};
use trapline_search::Limits;

use crate::protocol::process::Process;

pub(crate) fn new_game(process: &Process, options: &[(String, String)]) {
    process.send("ucinewgame");
    // jungine goes back to its usual size of table.
    for (name, value) in options.iter().filter(|(name, _)| name.eq_ignore_ascii_case("hash")) {
        process.set_option(name, value);
    }
}

pub(crate) fn limit_options(limits: &Limits) -> Vec<(&'static str, String)> {
    Vec::from_iter((limits.multipv() > 1).then(|| ("MultiPV", limits.multipv().to_string())))
}

/// The whole game is sent every time: a FEN has no history, and some engines ignore its counters.
pub(crate) fn set_position(process: &Process, game: &impl Playable, sends_moves: bool) {
    if !sends_moves {
        return process.send(format!("position fen {}", game.position()));
    }
    let start = game.unusual_start().map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
    process.send(format!("position {start}{}", listed("moves", game.moves())));
}

fn listed(word: &str, moves: &[impl ToString]) -> String {
    match moves {
        [] => String::new(),
        _ => moves.iter().fold(format!(" {word}"), |text, each| text + " " + &each.to_string()),
    }
}

pub(crate) fn go<G: Playable>(process: &Process, game: &G, limits: &Limits, among: &[G::Move]) {
    let clock = limits.clock().map(|clock| {
        // A move time is an increment that is paid before the move.
        let given = clock.control.move_time();
        let (own, other) = (clock.remaining, clock.opponent_reserve.saturating_add(given));
        let (red, blue) = if game.player() == Player::First { (own, other) } else { (other, own) };
        let (red, blue) = (red.as_millis(), blue.as_millis());
        let increment = clock.control.increment().unwrap_or(given).as_millis();
        format!(" wtime {red} btime {blue} winc {increment} binc {increment}")
    });
    let words = [
        clock,
        limits.clock().and_then(|clock| clock.moves_to_go).map(|left| format!(" movestogo {left}")),
        limits.time().map(|time| format!(" movetime {}", time.as_millis())),
        limits.nodes().map(|nodes| format!(" nodes {nodes}")),
        limits.depth().map(|depth| format!(" depth {depth}")),
    ];
    let words = words.into_iter().flatten().reduce(|text, word| text + &word);
    let words = words.as_deref().unwrap_or(" infinite");
    process.send(format!("go{words}{}", listed("searchmoves", among)));
}
