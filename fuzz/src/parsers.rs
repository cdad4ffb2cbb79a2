//! Whatever is read is written and read back the same, and whatever is not gets a safe message.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use trapline_arena::{Entrant, Sprt};
use trapline_core::{Play, Reason, arimaa, jungle};
use trapline_records::{Encoding, Format, Reader, Record, Writer, looks_like_games, printable};
use trapline_search::Level;

pub(crate) fn check_message(why: &impl Display) {
    let message = why.to_string();
    assert!(!message.is_empty() && printable(&message) == message, "{message:?}");
}

/// Files of games and positions, in every format and encoding.
pub fn records(data: &[u8]) {
    let mut count = 0;
    for result in Reader::new(data) {
        count += 1;
        let Ok(record) = result.inspect_err(check_message) else { continue };
        for format in [Format::JsonLines, Format::Pgn] {
            let mut bytes = Vec::new();
            Writer::new(&mut bytes, format).write(&record).expect("what was read can be written");
            let again: Result<Vec<_>, _> = Reader::new(&bytes[..]).collect();
            assert_eq!(again.expect("what was written can be read"), std::slice::from_ref(&record));
        }
        let of_tree = Record::from(&record.tree());
        assert_eq!((of_tree.game.ply(), &of_tree.comments), (record.game.ply(), &record.comments));
    }
    assert!(count > 0, "a file without games is an error");
}

/// The text of every value that has one.
pub fn notation(data: &[u8]) {
    let text = &*String::from_utf8_lossy(data);
    reprinted::<jungle::Move>(text);
    reprinted::<jungle::Builder>(text);
    reprinted::<jungle::Rules>(text);
    reprinted::<jungle::Square>(text);
    reprinted::<jungle::Side>(text);
    reprinted::<arimaa::Move>(text);
    reprinted::<arimaa::Step>(text);
    reprinted::<arimaa::Builder>(text);
    reprinted::<arimaa::Rules>(text);
    reprinted::<arimaa::Square>(text);
    reprinted::<arimaa::TimeControl>(text);
    reprinted::<Reason>(text);
    reprinted::<Encoding>(text);
    reprinted::<Level>(text);
    reprinted::<trapline_tablebase::Material>(text);
    drop((text.parse::<Sprt>(), text.parse::<Entrant<arimaa::Game>>(), looks_like_games(text)));
    if let Some(position) = reprinted::<jungle::Position>(text) {
        play_on(jungle::Game::from_position(position));
    }
    reprinted::<arimaa::Position>(text);
    if let Ok(game) = arimaa::Game::from_text(text, arimaa::Rules::STANDARD) {
        play_on(game);
    }
}

fn reprinted<T: FromStr<Err: Display + Debug> + Display>(text: &str) -> Option<T> {
    let value = text.parse::<T>().inspect_err(check_message).ok()?;
    let printed = value.to_string();
    assert_eq!(printed.parse::<T>().expect("what was printed can be read").to_string(), printed);
    Some(value)
}

/// Whatever was accepted can be played from.
pub(crate) fn play_on(mut game: impl Play) {
    for turn in 0..8 {
        let mut actions = Vec::new();
        game.for_each_action(|action| actions.push(action));
        let Some(&action) = actions.get(turn * 7 % actions.len().max(1)) else { return };
        assert!(game.apply(action).is_ok());
    }
}

/// What serde and pickle store.
pub fn stored(data: &[u8]) {
    restored::<jungle::Position>(data);
    restored::<jungle::Outcome>(data);
    restored::<arimaa::Position>(data);
    restored::<arimaa::Turn>(data);
    restored::<arimaa::Outcome>(data);
    restored::<arimaa::Clock>(data);
    restored::<jungle::Game>(data).into_iter().for_each(play_on);
    restored::<arimaa::Game>(data).into_iter().for_each(play_on);
}

fn restored<T: DeserializeOwned + Serialize + PartialEq + Debug>(data: &[u8]) -> Option<T> {
    let value: T = serde_json::from_slice(data).ok()?;
    let json = serde_json::to_vec(&value).expect("what was read can be stored");
    assert_eq!(serde_json::from_slice::<T>(&json).expect("what was stored can be read"), value);
    Some(value)
}

/// A table's file. Under the fuzzer its checksums are not looked at.
pub fn tablebase(data: &[u8]) {
    let file = tempfile::NamedTempFile::new().expect("a temporary file can be made");
    std::fs::write(&file, data).expect("a temporary file can be written");
    let agree = trapline_tablebase::read_any_file(file.path());
    assert!(agree.inspect_err(check_message).unwrap_or(true));
}
