//! JSON Lines: an object for each game, on a line of its own.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use trapline_core::Player;

use crate::any_game::GameText;
use crate::any_rules::AnyRules;
use crate::error::{Place, quotation};
use crate::input::Lines;
use crate::pgn::Scanned;
use crate::text::{is_gap, printable};
use crate::{AnyGame, Error, ErrorKind, GameResult, Record, Tags, Termination};

pub(crate) const VERSION: u64 = 1;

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
    inside(line).is_some_and(|inside| inside.is_empty() || inside.starts_with('"'))
}

/// Whether a line among tagged records is a game in JSON, as it is when two files are joined.
pub(crate) fn starts_game(line: &str) -> bool {
    inside(line).is_some_and(|inside| inside.starts_with("\"version\""))
}

fn inside(line: &str) -> Option<&str> {
    line.trim_matches(is_gap).strip_prefix('{').map(str::trim_start)
}

pub(crate) fn write(record: &Record) -> serde_json::Result<String> {
    let Record { tags, game, comments, .. } = record;
    let stored = Stored {
        version: VERSION,
        game: game.name().to_owned(),
        tags: tags.clone(),
        rules: Some(game.rules_text()),
        start: game.start_text(),
        moves: game.move_texts(),
        so_far: game.so_far_text(),
        comments: comments.clone(),
        result: record.ending().map(|result| StoredResult {
            winner: result.winner.map(|winner| game.side_name(winner).to_owned()),
            reason: result.reason.name().to_owned(),
        }),
    };
    Ok(printable(&serde_json::to_string(&stored)?).into_owned() + "\n")
}

/// Reads the current line, and gives its number. The outer error is the file's.
pub(crate) fn next(
    lines: &mut Lines<impl Read>,
) -> Result<Option<(u64, Scanned<Stored>)>, ErrorKind> {
    let Some(line) = lines.take()? else { return Ok(None) };
    let found = line.check().and_then(|()| read(line.text(), line.is_open));
    if found.is_err() && line.is_open {
        lines.check_before(0)?;
    }
    Ok(Some((line.number, found.map_err(|kind| (line.number, kind)))))
}

/// The tags of a line, and the rest. `is_open` says that the file ends without ending the line.
fn read(line: &str, is_open: bool) -> Result<(Tags, Stored), ErrorKind> {
    let line = line.trim_matches(is_gap);
    match serde_json::from_str::<Stored>(line) {
        Ok(mut stored) if stored.version == VERSION => {
            Ok((std::mem::take(&mut stored.tags), stored))
        }
        Ok(stored) => Err(ErrorKind::Version(stored.version)),
        Err(why) => Err(match serde_json::from_str(line) {
            Ok(Versioned { version }) if version != VERSION => ErrorKind::Version(version),
            Err(why) if why.is_eof() && is_open => ErrorKind::CutOff,
            // Its own count of lines is always 1.
            _ => ErrorKind::Json(quotation(&why.to_string().replace("line 1 column", "column"))),
        }),
    }
}

impl Stored {
    pub(crate) fn replay(
        self,
        tags: Tags,
        rules: AnyRules,
        place: &Place,
    ) -> Result<Record, Error> {
        let in_game = |kind| Error::new(kind, place.clone());
        let mut game = AnyGame::named(&self.game).map_err(|why| in_game(why.into()))?;
        rules.apply(&mut game);
        if let Some(rules) = &self.rules {
            game.set_rules(rules).map_err(|kind| in_game(kind).at("field", "rules"))?;
        }
        if let Some(start) = &self.start {
            game.set_start(start).map_err(|kind| in_game(kind).at("field", "start"))?;
        }
        for (text, ply) in self.moves.iter().zip(game.ply()..) {
            game.play(text)
                .map_err(|kind| in_game(kind).at("move", &format!("{} {text}", game.label(ply))))?;
        }
        if let Some(so_far) = &self.so_far {
            game.play_so_far(so_far).map_err(|kind| in_game(kind).at("field", "so_far"))?;
        }
        let result = self.result.map(|result| result.read(&game)).transpose();
        let result = result.map_err(|kind| in_game(kind).at("field", "result"))?;
        let record = Record { tags, comments: self.comments, result, ..Record::new(game) };
        record.check().map_err(in_game)?;
        Ok(record)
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
