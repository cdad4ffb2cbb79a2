//! The controller's end of UCI.

use trapline_core::Playable;

use crate::players::entrant::{Protocol, Settings};
use crate::players::seat::{Halt, Wait};
use crate::protocol::client::{Answer, best_move, set_option, set_options};
use crate::protocol::lines::split_word;
use crate::protocol::process::Process;

pub(crate) fn begin<G: Playable>(
    process: &mut Process,
    protocol: Protocol,
    settings: &Settings,
    opening: &G,
    wait: &Wait<'_>,
) -> Result<(), Halt> {
    process.send(protocol.name());
    let mut is_trapline = false;
    process.listen(wait, |word, rest| {
        is_trapline |= word == "id" && rest.starts_with("name trapline");
        // jungine answers either greeting with its own word.
        matches!(word, "uciok" | "jceiok").then_some(())
    })?;
    // No other engine is known to read our text for the rules.
    if is_trapline {
        set_option(process, "Rules", &opening.rules().to_string());
    }
    set_options(process, settings, ["Threads", "Hash"]);
    process.send("ucinewgame");
    Ok(())
}

/// Sends the whole game every time: a FEN has no history, and some engines ignore its counters.
pub(crate) fn go<G: Playable>(
    process: &mut Process,
    settings: &Settings,
    game: &G,
    wait: &Wait<'_>,
) -> Result<Answer, Halt> {
    let mut position = match game.unusual_start() {
        Some(fen) => format!("position fen {fen}"),
        None => "position startpos".to_owned(),
    };
    if !game.moves().is_empty() {
        position += " moves";
        position.extend(game.moves().iter().map(|played| format!(" {played}")));
    }
    process.send(position);

    let limits = [
        settings.time.map(|time| format!(" movetime {}", time.as_millis())),
        settings.nodes.map(|nodes| format!(" nodes {nodes}")),
        settings.depth.map(|depth| format!(" depth {depth}")),
    ];
    process.send(format!("go{}", String::from_iter(limits.into_iter().flatten())));
    let answer = best_move(process, wait)?;
    // A move to ponder on may follow.
    Ok(Answer { text: split_word(&answer.text).0.to_owned(), ..answer })
}
