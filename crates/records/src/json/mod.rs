//! JSON Lines: an object for each game, on a line of its own.

mod variations;

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use trapline_core::{Player, with_game};

use self::variations::StoredLine;
use crate::error::{Place, excerpt, quotation};
use crate::input::Lines;
use crate::notation::Notation;
use crate::pgn::Scanned;
use crate::text::{is_gap, printable};
use crate::tree::Nodes;
use crate::{AnyGame, Error, ErrorKind, GameResult, Record, Tags, Termination};

/// Version 2 added marks, scores and variations. A record with none is still written as version 1.
pub(crate) const NEWEST_VERSION: u64 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object that holds a game")]
pub(crate) struct Stored {
    version: u64,
    game: String,
    #[serde(default, serialize_with = "write_tags", deserialize_with = "read_tags")]
    tags: Tags,
    rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    moves: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    so_far: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    comments: BTreeMap<usize, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<usize, Vec<u8>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    scores: BTreeMap<usize, i32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<StoredLine>,
    result: Option<StoredResult>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a winner and a reason")]
struct StoredResult {
    winner: Option<String>,
    reason: String,
}

/// All that can be asked of a line of any version.
#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// Whether a file that starts with this line is JSON. A comment also starts with a brace.
pub(crate) fn starts_file(line: &str) -> bool {
    inside(line).is_some_and(|inside| inside.starts_with('"'))
}

/// Refuses a file that starts with these two lines, if it is JSON but not JSON Lines.
pub(crate) fn check_layout(line: &str, next: &str) -> Result<(), ErrorKind> {
    let (line, next) = (line.trim_matches(is_gap), next.trim_matches(is_gap));
    let is_array = line.strip_prefix('[').is_some_and(|inside| {
        let inside = Some(inside.trim_start()).filter(|it| !it.is_empty()).unwrap_or(next);
        let has_strings =
            inside.starts_with('"') && (inside.contains("\",") || inside.ends_with("\"]"));
        has_strings || inside.starts_with(['{', '[', ']'])
    });
    match line {
        _ if is_array => Err(ErrorKind::NotJsonLines("a JSON array")),
        "{" if next.starts_with('"') && next.contains("\":") => {
            Err(ErrorKind::NotJsonLines("JSON over several lines"))
        }
        _ => Ok(()),
    }
}

/// Whether a line among tagged records is a game in JSON, as it is when two files are joined.
pub(crate) fn starts_game(line: &str) -> bool {
    inside(line).is_some_and(|inside| inside.starts_with("\"version\""))
}

fn inside(line: &str) -> Option<&str> {
    line.trim_matches(is_gap).strip_prefix('{').map(str::trim_start)
}

pub(crate) fn write(record: &Record, nodes: &Nodes) -> String {
    let Record { tags, game, .. } = record;
    let (StoredLine { moves, comments, marks, scores, .. }, variations) = variations::of(nodes);
    let stored = Stored {
        version: if nodes.are_annotated() { NEWEST_VERSION } else { 1 },
        game: game.name().to_owned(),
        tags: tags.clone(),
        rules: Some(game.rules_text()),
        start: with_game!(game, |game| game.start_text()),
        moves,
        so_far: with_game!(game, |game| game.so_far_text()),
        comments,
        marks,
        scores,
        variations,
        result: record.ending().map(|result| StoredResult {
            winner: result.winner.map(|winner| game.side_name(winner).to_owned()),
            reason: result.reason.name().to_owned(),
        }),
    };
    let text = serde_json::to_string(&stored).expect("every key is text or a number");
    printable(&text).into_owned() + "\n"
}

/// Reads the current line, and gives its number. The outer error is the file's.
pub(crate) fn next(
    lines: &mut Lines<impl Read>,
) -> Result<Option<(u64, Scanned<Stored>)>, ErrorKind> {
    let Some(line) = lines.take()? else { return Ok(None) };
    let found = match read(line.text(), line.is_open) {
        // A cut may fall inside a letter.
        Err(ErrorKind::CutOff) => Err(ErrorKind::CutOff),
        found => line.check().and(found),
    };
    if found.is_err() && line.is_open {
        lines.check_before(0)?;
    }
    Ok(Some((line.number, found.map_err(|kind| (line.number, kind)))))
}

/// The tags of a line, and the rest. `is_open` says that the file ends without ending the line.
fn read(line: &str, is_open: bool) -> Result<(Tags, Stored), ErrorKind> {
    let (line, known) = (line.trim_matches(is_gap), 1..=NEWEST_VERSION);
    let why = match serde_json::from_str::<Stored>(line) {
        Ok(mut stored) if known.contains(&stored.version) => {
            return Ok((std::mem::take(&mut stored.tags), stored));
        }
        Ok(stored) => return Err(ErrorKind::Version(stored.version)),
        Err(why) => why.to_string(),
    };
    let field = why.strip_prefix("unknown field `").and_then(|rest| rest.split('`').next());
    Err(match (serde_json::from_str(line), field) {
        (Ok(Versioned { version }), _) if !known.contains(&version) => ErrorKind::Version(version),
        (Err(why), _) if why.is_eof() && is_open => ErrorKind::CutOff,
        (_, Some(field)) => ErrorKind::UnknownField(quotation(&excerpt(field))),
        _ if line.starts_with('[') => ErrorKind::NotJsonLines("a JSON array"),
        // Its own count of lines is always 1.
        _ => ErrorKind::Json(quotation(&why.replace("line 1 column", "column"))),
    })
}

impl Stored {
    /// `rules` are for a game that names none.
    pub(crate) fn replay(
        self,
        tags: Tags,
        rules: Option<&str>,
        place: &Place,
    ) -> Result<Record, Error> {
        let usual =
            AnyGame::named(&self.game).map_err(|why| Error::new(why.into(), place.clone()))?;
        let record =
            Record { tags, ..with_game!(usual, |usual| self.replay_from(usual, rules, place)?) };
        record.check().map_err(|kind| Error::new(kind, place.clone()))?;
        Ok(record)
    }

    fn replay_from<G: Notation>(
        self,
        usual: G,
        rules: Option<&str>,
        place: &Place,
    ) -> Result<Record, Error> {
        let in_field = |name, kind: ErrorKind| Error::new(kind, place.clone()).at("field", name);
        let Self { moves, comments, marks, scores, variations, .. } = self;
        let named = self.rules.map(|text| text.parse::<G::Rules>()).transpose();
        let named = named.map_err(|why| in_field("rules", why.into()))?;
        let mut game = named.or_else(|| rules?.parse().ok()).map_or(usual, G::with_rules);
        if let Some(start) = &self.start {
            game =
                G::from_text(start, game.rules()).map_err(|why| in_field("start", why.into()))?;
        }
        let main = StoredLine { moves, comments, marks, scores, ..StoredLine::default() };
        let play = |game| variations::play(game, &main, &variations, place);
        let start = *game.start();
        let mut replay = play(game).map_err(|why| {
            why.with_hint(G::from_position(start).mirror_hint(|mirrored| play(mirrored).is_ok()))
        })?;
        if let Some(so_far) = &self.so_far {
            replay.game.play_so_far(so_far).map_err(|kind| in_field("so_far", kind))?;
        }
        let record = replay.finish();
        let result = self.result.map(|result| result.read(&record.game)).transpose();
        Ok(Record { result: result.map_err(|kind| in_field("result", kind))?, ..record })
    }
}

impl StoredResult {
    fn read(&self, game: &AnyGame) -> Result<GameResult, ErrorKind> {
        let player = |name: &str| {
            ([Player::First, Player::Second].into_iter())
                .find(|&player| game.side_name(player).eq_ignore_ascii_case(name))
                .ok_or_else(|| ErrorKind::expected("a side of this game, or null", name))
        };
        Ok(GameResult {
            winner: self.winner.as_deref().map(player).transpose()?,
            reason: Termination::from_name(&self.reason).ok_or_else(|| {
                ErrorKind::expected("a reason such as den, goal or resignation", &self.reason)
            })?,
        })
    }
}

fn write_tags<S: Serializer>(tags: &Tags, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter())
}

/// A map type would lose the order, and a name that comes twice.
fn read_tags<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Tags, D::Error> {
    struct InOrder;

    impl<'de> Visitor<'de> for InOrder {
        type Value = Tags;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object of tags")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tags, A::Error> {
            std::iter::from_fn(|| map.next_entry::<String, String>().transpose()).collect()
        }
    }

    deserializer.deserialize_map(InOrder)
}
