//! A result as people put it in a table.

use trapline_core::Player::{First, Second};

use super::codes;
use super::column::is_blank;
use crate::pgn::Score;
use crate::text::plain;
use crate::{Tags, Termination};

/// The words for each result, in lower case and without spaces.
const WORDS: [(&[&str], Score); 4] = [
    (&["w", "g", "r", "red", "gold", "white", "1:0"], Score::Win(First)),
    (&["b", "s", "blue", "silver", "black", "0:1"], Score::Win(Second)),
    (&["d", "draw", "drawn", "tie", "nowinner,", "1/2", "½", "0.5-0.5", "½:½"], Score::Draw),
    (&["u", "?", "unknown", "unfinished", "ongoing", "noresult", "abandoned"], Score::Unfinished),
];

/// The columns that may name each side's player.
const PLAYERS: [([&str; 4], Score); 2] = [
    (["red", "gold", "white", "wusername"], Score::Win(First)),
    (["blue", "silver", "black", "busername"], Score::Win(Second)),
];

/// Reads `1-0`, a side, a player's name, or words such as `red wins by den`.
pub(super) fn read(cell: &str, tags: &Tags) -> Option<(Score, Option<Termination>)> {
    let text = plain(cell).to_lowercase();
    let (side, stated) =
        text.split_once(" by ").map_or((&*text, None), |(side, why)| (side, reason(why)));
    let side = side.replace([' ', '_'], "");
    let side =
        ["wins", "win", "won"].iter().find_map(|end| side.strip_suffix(end)).unwrap_or(&side);
    let word = WORDS.iter().find(|(words, _)| words.contains(&side)).map(|&(_, score)| score);
    let player = || {
        let is_player = |name: &&str| tags.get(name) == Some(cell);
        let mut sides = PLAYERS.iter().filter(|(columns, _)| columns.iter().any(is_player));
        sides.next().filter(|_| sides.next().is_none()).map(|&(_, score)| score)
    };
    match Score::read(side).or(word).or_else(player) {
        _ if is_blank(cell) => Some((Score::Unfinished, None)),
        Some(score) => Some((score, stated)),
        None => Termination::from_name(&text).map(|reason| (Score::Unfinished, Some(reason))),
    }
}

/// Reads the archive's letter for a reason, or the reason's name.
pub(super) fn reason(cell: &str) -> Option<Termination> {
    let coded = Some(codes::termination(cell)).filter(|&reason| reason != Termination::Unknown);
    coded.or_else(|| Termination::from_name(&plain(cell)))
}
