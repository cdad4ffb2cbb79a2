//! Where Sharp, the usual opponent, parts from the protocol.

use trapline_core::arimaa::{Game, Move, Side};
use trapline_core::{AnyGame, Playable};
use trapline_search::{Fault, Limits, Monitor, Report};

/// Its score for a game that is won now. Each step on the way there costs one.
const WIN: i64 = 1_000_000;
const LONGEST_WIN: i64 = 10_000;

pub(crate) fn is_named(id: &[String]) -> bool {
    id.iter().any(|line| line.eq_ignore_ascii_case("name sharp"))
}

/// It sends no `info`, but logs `Depth 8 Eval 350 Time ...` with a score in thousandths of a rabbit.
/// This is that line as the text of an `info`.
pub(crate) fn info_in_log(text: &str) -> Option<String> {
    let ["Depth", depth, "Eval", score, ..] = *Vec::from_iter(text.split_whitespace()) else {
        return None;
    };
    let score = i64::from(score.parse::<i32>().ok()?);
    let steps = WIN - score.abs();
    let turns = (steps + 3) / 4;
    Some(match steps {
        ..LONGEST_WIN if score > 0 => format!("depth {depth} win_in {}", turns / 2 + 1),
        ..LONGEST_WIN => format!("depth {depth} win_in -{}", (turns + 1) / 2),
        _ => format!("depth {depth} score {}", score / 10),
    })
}

/// It says nothing until a search ends. So one with no limit is made as a search to each depth.
pub(crate) fn deepen<M>(
    monitor: &mut dyn Monitor<M>,
    mut search: impl FnMut(u32, &mut dyn Monitor<M>) -> Result<Report<M>, Fault>,
) -> Result<Report<M>, Fault> {
    let mut found = search(4, monitor)?;
    for depth in 5..=Limits::MAX_DEPTH {
        if found.lines.is_empty() || found.win_in.is_some() || monitor.should_stop() {
            break;
        }
        monitor.progress(&found);
        match search(depth, monitor) {
            Err(Fault::Stopped) => break,
            deeper => found = deeper?,
        }
    }
    Ok(found)
}

/// It takes every `setposition` to have gold to move. So a game that starts with silver to move is
/// given to it with the colours swapped.
pub(crate) fn flipped_game<G: Playable>(game: &G) -> Option<G> {
    let AnyGame::Arimaa(start) = G::from_position(*game.start()).into() else { return None };
    let start = start.position().flipped().filter(|it| it.side_to_move() == Side::Gold)?;
    let mut flipped = Game::from_position(start);
    for played in game.moves() {
        flipped.push_text(&flipped_move(played.to_string())).ok()?;
    }
    G::from_any(&flipped.into()).cloned()
}

/// A text that is no move stays as it is.
pub(crate) fn flipped_move(text: String) -> String {
    text.parse::<Move>().map_or(text, |turn| turn.flipped().to_string())
}
