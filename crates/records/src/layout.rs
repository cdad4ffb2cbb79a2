//! Finds a file's format from its first lines.

use std::io::Read;

use crate::error::excerpt;
use crate::input::Lines;
use crate::limits::MAX_TITLE_LINES;
use crate::pgn::Shape;
use crate::table::Header;
use crate::text::SPELLED_BREAK;
use crate::{ErrorKind, json};

#[derive(Debug)]
pub(crate) enum Layout {
    Table(Header),
    JsonLines,
    /// Tagged records, move lists and positions, in any mix.
    Pgn,
}

impl Layout {
    /// Takes a table's header, and any title above that or above JSON.
    pub(crate) fn find(lines: &mut Lines<impl Read>) -> Result<Self, ErrorKind> {
        let mut may_hold_games = false;
        for distance in 0..=MAX_TITLE_LINES {
            let Some(line) = lines.peek(distance).map(|line| line.text().to_owned()) else {
                if !may_hold_games {
                    lines.check_before(distance)?;
                }
                break;
            };
            let shape = Shape::of(&line);
            let (layout, title_lines) = if json::starts_file(&line) {
                (Self::JsonLines, distance)
            } else if shape.is_game() {
                (Self::Pgn, 0)
            } else {
                let next = lines.peek(distance + 1).map_or("", |next| next.text());
                if !may_hold_games {
                    json::check_layout(&line, next)?;
                }
                let Some(header) = Header::read(&line, next)? else {
                    may_hold_games |= shape == Shape::Mixed || line.contains(SPELLED_BREAK);
                    continue;
                };
                (Self::Table(header), distance + 1)
            };
            lines.check_encoding(title_lines)?;
            (0..title_lines).try_for_each(|_| lines.take().map(drop))?;
            return Ok(layout);
        }
        let first = lines.peek(0).map(|line| excerpt(line.text()));
        if may_hold_games {
            Ok(Self::Pgn)
        } else {
            lines.check_encoding(MAX_TITLE_LINES)?;
            Err(ErrorKind::NoGames(first.unwrap_or_default()))
        }
    }
}

/// Whether the text is more likely games or positions themselves than the name of a file of them.
///
/// ```
/// use trapline_records::looks_like_games;
///
/// assert!(looks_like_games("1. g3g4 a7a6") && !looks_like_games("games/g3g4.pgn"));
/// ```
pub fn looks_like_games(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}');
    let is_json = json::starts_file(text) || json::check_layout(text, "").is_err();
    text.contains(['\n', '\r']) || is_json || Shape::of_name(text).is_game()
}
