//! What a cell of a table is for, by the name of its column and by its own look.

use trapline_core::{arimaa, jungle};

use super::result;
use crate::move_list::Label;
use crate::pgn::{self, Score, Shape};
use crate::text::{SPELLED_BREAK, plain};
use crate::{Tags, jungle_moves};

/// The archive's own names, which a header in another case is taken back to.
const ARCHIVE_COLUMNS: &str = "id wplayerid bplayerid wusername busername wtitle btitle wcountry \
    bcountry wrating brating wratingk bratingk wtype btype event site timecontrol postal startts \
    endts result termination plycount mode rated corrupt events";

/// What people and programs put in a cell that has no value.
const BLANKS: [&str; 9] = ["", "-", "n/a", "na", "nan", "none", "null", "[]", "startpos"];

/// How much of a cell's start tells what it holds.
const SAMPLE_CHARS: usize = 96;

/// A Jungle FEN has eight slashes, and a time control at most five.
const MIN_FEN_SLASHES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Moves,
    Start,
    Rules,
    Result,
    Reason,
}

/// What a column's name says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Named(Role),
    /// The name may mean this, if the cell looks like it at all.
    Likely(Role),
    /// The cell counts only if it is plainly moves, a position or a result.
    Other,
    Tag,
}

#[derive(Debug)]
pub(super) struct Column {
    pub(super) name: String,
    pub(super) kind: Kind,
}

impl Column {
    pub(super) fn new(name: String, is_archive: bool) -> Self {
        let key = plain(&name).to_ascii_lowercase().replace([' ', '_', '-'], "");
        let has = |parts: &[&str]| parts.iter().any(|part| key.contains(part));
        let usual = ARCHIVE_COLUMNS.split(' ').find(|usual| is_named(&name, usual));
        let kind = match key.as_str() {
            "movelist" | "moves" => Kind::Named(Role::Moves),
            "position" | "fen" => Kind::Named(Role::Start),
            "rules" => Kind::Named(Role::Rules),
            "result" | "winner" | "outcome" | "gameresult" | "finalresult" => {
                Kind::Named(Role::Result)
            }
            "termination" | "reason" | "endreason" => Kind::Named(Role::Reason),
            _ if is_archive && usual.is_some() => Kind::Tag,
            _ if has(&["note", "comment", "stated", "expected", "final", "after"]) => Kind::Tag,
            _ if key.starts_with("end") || key.starts_with("last") => Kind::Tag,
            "game" | "record" | "uci" | "line" | "solution" | "pv" | "history" => {
                Kind::Likely(Role::Moves)
            }
            _ if has(&["moves", "movetext", "pgn"]) => Kind::Likely(Role::Moves),
            _ if key == "res" || has(&["result", "winner", "outcome", "won"]) => {
                Kind::Likely(Role::Result)
            }
            _ if has(&["start", "initial", "fen", "pos", "setup", "board"]) => {
                Kind::Likely(Role::Start)
            }
            _ => Kind::Other,
        };
        Self { name: usual.map_or(name, str::to_owned), kind }
    }

    pub(super) fn role(&self, cell: &str) -> Option<Role> {
        match self.kind {
            Kind::Tag => None,
            // A count of moves, or a place in a tournament.
            Kind::Named(Role::Moves | Role::Start)
                if cell.parse::<f64>().is_ok_and(f64::is_finite) =>
            {
                None
            }
            Kind::Named(role) => Some(role),
            kind if holds_result(cell, kind == Kind::Likely(Role::Result)) => Some(Role::Result),
            kind if holds_start(cell, kind == Kind::Likely(Role::Start)) => Some(Role::Start),
            kind => holds_moves(cell, kind == Kind::Likely(Role::Moves)).then_some(Role::Moves),
        }
    }
}

pub(super) fn is_named(name: &str, wanted: &str) -> bool {
    plain(name).eq_ignore_ascii_case(&plain(wanted))
}

pub(super) fn is_blank(cell: &str) -> bool {
    BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(cell))
}

/// The moves of a cell, which pandas and JSON write as `['g3g4', 'a7a6']`.
pub(super) fn unlisted(cell: String) -> String {
    let is_list = (cell.starts_with("['") || cell.starts_with("[\"")) && cell.ends_with(']');
    if is_list && Shape::of(&cell) != Shape::Tag {
        cell.replace(['[', ']', '\'', '"'], " ")
    } else {
        cell
    }
}

fn sample(cell: &str) -> &str {
    &cell[..cell.char_indices().nth(SAMPLE_CHARS).map_or(cell.len(), |(end, _)| end)]
}

/// A side's name or a single letter could mean other things, unless the column's name says more.
fn holds_result(cell: &str, is_likely: bool) -> bool {
    let score = match (is_likely && cell.len() > 1) || sample(cell).contains(" wins") {
        true => result::read(cell, &Tags::default()).map(|(score, _)| score),
        false => Score::read(cell),
    };
    score.and_then(Score::winner).is_some()
}

fn holds_start(cell: &str, is_likely: bool) -> bool {
    let is_board = cell.trim_matches(['[', ']']).len() == arimaa::Square::ALL.len()
        && cell.chars().all(|square| "EMHDCRemhdcr[]xX. ".contains(square));
    let text = sample(cell);
    let is_plain = text.contains('[') || text.matches('/').count() >= MIN_FEN_SLASHES;
    is_board || text.contains("8|") || ((is_likely || is_plain) && pgn::position(text).is_some())
}

/// One move by itself, such as an engine's choice, is a tag unless the column's name says more.
pub(super) fn holds_moves(cell: &str, is_likely: bool) -> bool {
    if cell.starts_with('[') && Shape::of(cell) == Shape::Tag {
        return true;
    }
    let text =
        plain(sample(cell)).replace(SPELLED_BREAK, " ").replace([';', '[', ']', '\'', '"'], " ");
    let mut words = jungle_moves::words(&text).map(|(_, word)| word);
    let is_jungle = |word: &str| word.parse::<jungle::Move>().is_ok();
    match words.next() {
        Some(first) if is_jungle(first) => is_likely || words.next().is_some_and(is_jungle),
        Some(_) if Label::starting(&text).is_some() => pgn::has_move(&text),
        Some(first) => is_likely && first.parse::<arimaa::Move>().is_ok(),
        None => false,
    }
}
