//! What is written is read back the same, and a file is replaced whole or not at all.

use std::{fs, io};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use trapline_core::{Play, Playable, Player, Reason, arimaa, jungle, with_game};
use trapline_records::{
    AnyGame, ErrorKind, FileWriter, Format, GameResult, Reader, Record, Termination, Writer,
    write_games,
};

/// The same three games in each format. These files never change: old records must stay readable.
const SAMPLES: [(Format, &str); 2] = [
    (Format::JsonLines, include_str!("../samples/v1.jsonl")),
    (Format::Pgn, include_str!("../samples/v1.pgn")),
];

fn read(text: impl AsRef<[u8]>) -> Vec<Record> {
    Reader::new(text.as_ref()).map(Result::unwrap).collect()
}

fn written(format: Format, records: &[Record]) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    records.iter().for_each(|record| writer.write(record).unwrap());
    String::from_utf8(writer.into_inner()).unwrap()
}

#[test]
fn the_samples_hold_the_same_games_and_are_what_is_written() {
    let records = read(SAMPLES[0].1);
    assert_eq!(records[0].tags.get("blue"), Some("Omar \"O\" Reilly"));
    assert_eq!(records[0].comments[&3], "The rat swims.");
    assert_eq!(records[1].result, records[1].game.outcome().map(Into::into));
    assert_eq!(records[2].game.clone().into_arimaa().unwrap().turn().steps_left(), 2);
    for (format, sample) in SAMPLES {
        assert_eq!(read(sample), records);
        assert_eq!(written(format, &records), sample.replace("\r\n", "\n"));
    }
}

#[test]
fn a_file_cut_off_anywhere_gives_its_whole_games_and_then_an_error() {
    for (format, sample) in SAMPLES {
        let records = read(sample);
        let whole = written(format, &records[1..2]);
        for last in &records {
            let last = written(format, std::slice::from_ref(last));
            for len in 1..last.trim_end().len() {
                let bytes = [whole.as_bytes(), &last.as_bytes()[..len]].concat();
                let [first, second] = Vec::from_iter(Reader::new(&bytes[..])).try_into().unwrap();
                assert_eq!(first.unwrap(), records[1]);
                let why = second.unwrap_err();
                assert!(matches!(why.kind(), ErrorKind::CutOff), "{len} of {last}: {why}");
            }
        }
    }
}

#[test]
fn the_samples_may_be_saved_in_many_ways() {
    for (_, sample) in SAMPLES {
        for text in [
            sample.replace('\n', "\r\n"),
            sample.replace('\n', "\r"),
            sample.replace('\n', " \u{a0}\n\n\t"),
            format!("\u{feff}{sample}"),
            format!("Games of a club\n\n{}", sample.trim_end()),
        ] {
            assert_eq!(read(&text), read(sample), "{text:?}");
        }
    }
    assert_eq!(read(SAMPLES[1].1.replace('\n', " ")), read(SAMPLES[1].1));
}

#[test]
fn setting_a_tag_replaces_it_in_place() {
    let mut tags = read(SAMPLES[0].1).remove(0).tags;
    tags.set("Round", "2");
    tags.set("BLUE", "Ann");
    assert_eq!(Vec::from_iter(tags.iter()), [("Red", "李梅"), ("Blue", "Ann"), ("Round", "2")]);
}

#[test]
fn a_file_is_replaced_only_when_it_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let records = read(SAMPLES[0].1);
    write_games(&path, Format::Pgn, &records).unwrap();

    let mut stray = Record::new(jungle::Game::new());
    stray.comments.insert(1, "after a move that was never played".into());
    let why = write_games(&path, Format::Pgn, [&records[0], &stray]).unwrap_err();
    assert_eq!(why.to_string(), "a comment follows move 1, but the game has only 0");
    FileWriter::create(&path, Format::JsonLines).unwrap().write(&records[0]).unwrap();
    assert_eq!(read(fs::read(&path).unwrap()), records);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let why = write_games(&folder, Format::Pgn, &records).unwrap_err();
    assert_eq!(why.kind(), io::ErrorKind::InvalidInput);
}

#[test]
fn games_are_appended_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let records = read(SAMPLES[0].1);
    for name in ["games.jsonl", "games.pgn", "games.jsonl.gz"] {
        let path = folder.path().join(name);
        let format = Format::for_path(&path).unwrap();
        if !name.ends_with(".gz") {
            fs::write(&path, written(format, &records[..1]).trim_end()).unwrap();
        }
        for record in &records[usize::from(path.exists())..] {
            let mut file = FileWriter::append(&path, format).unwrap();
            file.write(record).unwrap();
            file.finish().unwrap();
        }
        FileWriter::append(&path, format).unwrap().write(&records[0]).unwrap();
        assert_eq!(read(fs::read(&path).unwrap()), records);
    }
    let path = folder.path().join("games.jsonl.gz");
    assert!(
        FileWriter::append(&path, Format::Pgn).unwrap_err().to_string().contains("another format")
    );
    let packed = fs::read(&path).unwrap();
    fs::write(&path, &packed[..packed.len() - 20]).unwrap();
    assert!(FileWriter::append(&path, Format::JsonLines).is_err());
}

#[test]
fn other_programs_get_a_plain_list_and_a_position_with_spaces() {
    let record = read(SAMPLES[0].1).remove(2);
    let list = "1g Ra1 Ec4\n1s rc5 rh8\n2g pass\n2s rh8s\n3g rc5n rc6x Ec4n\n";
    assert_eq!(record.text(Format::Moves).unwrap(), list);
    let board = "[               r          E                             R       ]";
    assert_eq!(record.text(Format::Position).unwrap(), format!("s {board}\n"));
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_the_link_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["games", "link"].map(|name| folder.path().join(name));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&path, &link).unwrap();
    write_games(&link, Format::Pgn, read(SAMPLES[0].1)).unwrap();
    assert!(link.is_symlink());
    assert_eq!(read(fs::read(&path).unwrap()).len(), 3);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

fn after<G: Play + Into<AnyGame>>(mut game: G, choices: &[Index]) -> AnyGame {
    for choice in choices {
        let mut actions = Vec::new();
        game.for_each_action(|action| actions.push(action));
        if !actions.is_empty() {
            game.apply(*choice.get(&actions)).unwrap();
        }
    }
    game.into()
}

/// Arimaa's games often stop in the middle of a turn or a setup.
fn games() -> impl Strategy<Value = AnyGame> {
    (0..6, prop::collection::vec(any::<Index>(), 0..80)).prop_map(|(start, choices)| {
        let jungle_from = |fen: &str| jungle::Game::from_position(fen.parse().unwrap());
        let handicap = arimaa::Rules::PRE_2008.with_handicap(true);
        match start {
            0 => after(jungle::Game::with_rules(jungle::Rules::LEIDEN), &choices),
            1 => after(jungle_from("7/2C4/7/7/7/7/7/2l4/7 b 40 0"), &choices),
            2 => after(jungle_from("l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L w 0 9"), &choices),
            3 => after(arimaa::Game::new(), &choices),
            4 => after(arimaa::Game::with_rules(handicap), &choices),
            _ => after(arimaa::Game::from_position(arimaa::Position::opening()), &choices),
        }
    })
}

/// Text that is easily taken for part of a format.
fn texts() -> impl Strategy<Value = String> {
    let awkward = select(vec![
        "\\",
        "\"",
        "{",
        "}",
        "[",
        "]",
        ";",
        "\n",
        "\r",
        "\\n",
        "\\u0041",
        " ",
        "\u{a0}",
        "\0",
        "\u{feff}",
        "1-0",
        "Result",
        "fen",
        "1g",
        "[A \"b\"]",
        "象",
        "[%eval 3]",
        "(",
        "Event",
        "result",
        "w",
    ]);
    let part =
        prop_oneof![3 => awkward.prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(part, 0..4).prop_map(|parts| parts.concat())
}

fn records() -> impl Strategy<Value = Record> {
    let winners = select(vec![None, Some(Player::First), Some(Player::Second)]);
    let reasons =
        select(vec![Termination::MaxMoves, Termination::Unknown, Termination::Board(Reason::Den)]);
    let results = prop::option::of((winners, reasons));
    let tags = prop::collection::vec((texts(), texts()), 0..3);
    let comments = prop::collection::vec((any::<Index>(), texts()), 0..3);
    (games(), tags, comments, results).prop_map(|(game, tags, comments, result)| {
        let places = game.ply() + 1;
        let mut record = Record::new(game);
        record.tags = tags.into_iter().collect();
        record.comments = comments.into_iter().map(|(at, text)| (at.index(places), text)).collect();
        let result = result.map(|(winner, reason)| GameResult { winner, reason });
        record.result = result.filter(|result| result.check(&record.game).is_ok());
        record
    })
}

/// Adds random moves, with notes, at random nodes.
fn trees() -> impl Strategy<Value = Record> {
    let scores = prop_oneof![any::<i32>(), -300..300, 29_990..30_003, -30_003..-29_990];
    let notes = (
        prop::option::of(texts()),
        prop::option::of(texts()),
        prop::collection::vec(prop_oneof![0..8_u8, any::<u8>()], 0..3),
        prop::option::of(scores),
    );
    let edits =
        prop::collection::vec((any::<Index>(), any::<Index>(), any::<bool>(), notes), 1..12);
    (records(), edits).prop_map(|(plain, edits)| {
        let mut tree = plain.tree();
        let mut nodes = Vec::from_iter(tree.main_line());
        for (place, choice, promotes, (comment, intro, marks, score)) in edits {
            let mut node = *place.get(&nodes);
            let played = with_game!(tree.game(node), |game| {
                game.random_move(|count| choice.index(count)).map(|played| played.to_string())
            });
            if let Some(played) = played.filter(|_| choice.index(5) > 0) {
                node = tree.add_variation(node, played).unwrap();
                nodes.push(node);
            }
            if promotes {
                tree.promote(node);
            }
            let notes = &mut tree[node];
            (notes.comment, notes.intro, notes.marks, notes.score) = (comment, intro, marks, score);
        }
        let mut record = Record::from(&tree);
        record.result = plain.result.filter(|result| result.check(&record.game).is_ok());
        record.tags = plain.tags;
        record
    })
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_records_are_read_back_the_same(records in prop::collection::vec(prop_oneof![records(), trees()], 1..4)) {
        for (format, _) in SAMPLES {
            let text = written(format, &records);
            prop_assert_eq!(&read(&text), &records);
            // Equal games may still differ in their move numbers, or in the order of a setup.
            prop_assert_eq!(written(format, &read(&text)), text);
        }
    }

    #[test]
    fn a_plain_list_or_position_reaches_the_same_board(record in records()) {
        let key = |record: &Record| with_game!(&record.game, |game| Playable::key(game));
        for format in [Format::Moves, Format::Position] {
            let text = record.text(format).unwrap();
            let reader = Reader::new(text.as_bytes()).with_rules(&record.game.rules_text()).unwrap();
            prop_assert_eq!(Vec::from_iter(reader.map(|again| key(&again.unwrap()))), [key(&record)]);
        }
    }

    #[test]
    fn a_damaged_sample_gives_games_or_errors(
        sample in select(vec![SAMPLES[0].1, SAMPLES[1].1, include_str!("../samples/v2.pgn"), include_str!("../samples/v2.jsonl")]),
        damage in prop::collection::vec(any::<(Index, u8)>(), 1..6),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        let results = Vec::from_iter(Reader::new(&bytes[..]));
        prop_assert!(!results.is_empty());
        for why in results.into_iter().filter_map(Result::err) {
            prop_assert!(!why.to_string().chars().any(char::is_control));
        }
    }
}
