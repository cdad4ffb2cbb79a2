use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use trapline_arena::{Error, Match};
use trapline_core::{arimaa, jungle};
use trapline_records::{FileWriter, Format, Reader, Record, write_games};

use crate::support::{games_of, opening_of, player, quick, until};

fn new_path() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    (folder, path)
}

#[test]
fn the_file_holds_the_records_and_a_second_run_plays_nothing() {
    let (_folder, path) = new_path();
    let plan = quick().with_file(&path);
    let first = plan.run().unwrap();
    let read: Vec<Record> = Reader::open(&path).unwrap().map(Result::unwrap).collect();
    assert_eq!(read, Vec::from_iter(first.games.iter().map(|game| game.record.clone())));
    assert_eq!(read[3].tags.get("match_a"), Some("normal"));
    let mut second = plan.run().unwrap();
    assert!(second.totals.to_string().contains("\nresumed games: 4\n"), "{}", second.totals);
    assert_eq!((first.totals.resumed, std::mem::take(&mut second.totals.resumed)), (0, 4));
    assert_eq!(second, first);
    let totals_only = plan.clone().without_games().run().unwrap();
    assert_eq!((totals_only.games.len(), totals_only.totals.all), (0, first.totals.all));
    assert_eq!(plan.with_games(2).run().unwrap().games, first.games[..2]);
}

#[test]
fn an_interrupted_match_resumes_and_extends_to_the_same_games() {
    let (_folder, path) = new_path();
    let plan = quick().with_games(8).with_file(&path);
    let part = plan.run_with(&mut until(|rounds| rounds.len() == 3)).unwrap();
    assert!(part.interrupted && part.games.len() == 3);

    let mut watcher = until(|_| false);
    let whole = plan.with_games(10).with_parallel(2).run_with(&mut watcher).unwrap();
    watcher.rounds.sort_unstable();
    assert_eq!((watcher.rounds, watcher.ended), (Vec::from_iter(4..=10), 10));
    assert_eq!(games_of(&whole), games_of(&quick().with_games(10).run().unwrap()));
}

#[test]
fn a_last_game_cut_anywhere_is_played_again_with_or_without_zeros_after_it() {
    let folder = tempfile::tempdir().unwrap();
    for (name, first_byte) in [("match.jsonl", b'{'), ("match.jsonl.gz", 0x1f)] {
        let path = folder.path().join(name);
        let named = Match::<jungle::Game>::new(player("easy,name=斗兽棋"), player("easy"));
        let plan = named.with_openings([jungle::Game::new()]).with_games(2).with_max_moves(2);
        let plan = plan.with_file(&path);
        let expected = games_of(&plan.run().unwrap());
        let bytes = fs::read(&path).unwrap();
        assert_eq!(bytes[0], first_byte);
        for length in 0..=bytes.len() {
            let zeros = if length == bytes.len() { 200_000 } else { length % 2 * 4096 };
            fs::write(&path, [&bytes[..length], &vec![0; zeros]].concat()).unwrap();
            let resumed = plan.run().unwrap_or_else(|why| panic!("cut at {length}: {why}"));
            assert_eq!(games_of(&resumed), expected, "cut at {length}");
            assert!(resumed.totals.resumed >= (length * 19 / 10 / bytes.len()) as u32);
            assert_eq!(Reader::open(&path).unwrap().map(Result::unwrap).count(), 2);
        }
    }
}

#[test]
fn a_file_that_was_packed_whole_goes_on_unless_it_is_cut() {
    let (folder, _) = new_path();
    let path = folder.path().join("match.jsonl.gz");
    let records = quick().run().unwrap().games.into_iter().map(|game| game.record);
    write_games(&path, Format::JsonLines, records).unwrap();
    let bytes = fs::read(&path).unwrap();
    assert_eq!(quick().with_games(6).with_file(&path).run().unwrap().totals.resumed, 4);
    assert_eq!(Reader::open(&path).unwrap().map(Result::unwrap).count(), 6);

    fs::write(&path, &bytes[..bytes.len() - 20]).unwrap();
    let error = quick().with_file(&path).run().unwrap_err().to_string();
    assert!(error.ends_with("its gzip is damaged after byte 0"), "{error}");
    assert_eq!(fs::read(&path).unwrap(), bytes[..bytes.len() - 20]);
}

#[test]
fn a_file_that_is_replaced_during_the_match_ends_it() {
    let (_folder, path) = new_path();
    let mut watcher = until(|rounds| rounds.len() == 1 && fs::write(&path, "").is_err());
    let error = quick().with_file(&path).run_with(&mut watcher).unwrap_err().to_string();
    assert!(error.ends_with("another program has changed it during the match"), "{error}");
}

#[test]
fn half_a_pair_gives_its_opening_to_the_other_half() {
    // Another seed stands in for an engine that would choose other openings.
    let (_folder, path) = new_path();
    let stored = quick().with_seed(7).with_file(&path).run().unwrap();
    let text = fs::read_to_string(&path).unwrap();
    let fourth = text.lines().nth(3).unwrap();
    fs::write(&path, fourth.replace(r#""match_seed":"7""#, r#""match_seed":"0""#)).unwrap();

    let resumed = quick().with_file(&path).run().unwrap();
    assert_eq!(opening_of(&resumed.games[2]), opening_of(&stored.games[3]));
    assert_ne!(opening_of(&resumed.games[0]), opening_of(&stored.games[0]));
}

#[test]
fn changed_settings_are_refused_and_the_file_is_kept() {
    let (_folder, path) = new_path();
    quick().with_file(&path).run().unwrap();
    let mut bytes = fs::read(&path).unwrap();
    bytes.extend(b"{\"cut");
    fs::write(&path, &bytes).unwrap();
    let between = |a, b| Match::new(player(a), player(b)).with_max_moves(20);
    for (plan, tag) in [
        (between("normal,depth=2", "easy"), "match_a"),
        (between("normal", "normal"), "match_b"),
        (quick().with_rules(jungle::Rules::LEIDEN), "match_rules"),
        (quick().with_seed(1), "match_seed"),
        (quick().with_openings([jungle::Game::new()]), "match_openings"),
        (quick().with_max_moves(21), "match_max_moves"),
    ] {
        let error = plan.with_file(&path).run().unwrap_err();
        assert!(matches!(error, Error::Changed { setting, .. } if setting == tag), "{error}");
    }
    let other = Match::<arimaa::Game>::new(player("normal"), player("easy")).with_file(&path);
    assert!(matches!(other.run(), Err(Error::Changed { setting: "match_game", .. })));
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn a_file_of_anything_else_is_refused_and_kept() {
    let (_folder, path) = new_path();
    quick().with_games(1).with_file(&path).run().unwrap();
    let game = fs::read_to_string(&path).unwrap();
    for (text, wrong_line) in [
        ("my notes".to_owned(), 1),
        ("{\"some\": \"json\"}".to_owned(), 1),
        (game.repeat(2), 2),
        (game.repeat(2).replace('\n', "\r"), 1),
        (format!("{}\n{game}", &game[..50]), 1),
        (game.replace(r#""round":"1""#, r#""round":"0""#), 1),
    ] {
        fs::write(&path, &text).unwrap();
        let error = quick().with_file(&path).run().unwrap_err();
        assert!(matches!(error, Error::NotAMatch { line, .. } if line == wrong_line), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_file_in_use_is_refused() {
    let (_folder, path) = new_path();
    let plan = quick().with_file(&path);
    let mut second = None;
    let mut watcher = until(|_| {
        second = Some(plan.run());
        true
    });
    plan.run_with(&mut watcher).unwrap();
    assert!(matches!(second, Some(Err(Error::InUse { .. }))), "{second:?}");
    assert_eq!(plan.run().unwrap().games.len(), 4);
}

#[test]
fn games_are_not_written_over_a_running_match() {
    let (_folder, path) = new_path();
    let mut begun_before = Some(FileWriter::create(&path, Format::JsonLines).unwrap());
    let mut refusals = Vec::new();
    let mut watcher = until(|rounds| {
        if let Some(writer) = begun_before.take_if(|_| !rounds.is_empty()) {
            let record = Record::new(jungle::Game::new());
            let tries = [writer.finish(), write_games(&path, Format::JsonLines, [record])];
            refusals.extend(tries.map(|written| written.unwrap_err().kind()));
        }
        false
    });
    quick().with_file(&path).run_with(&mut watcher).unwrap();
    assert_eq!(refusals, [std::io::ErrorKind::ResourceBusy; 2]);
    assert_eq!(Reader::open(&path).unwrap().count(), 4);
    write_games(&path, Format::JsonLines, [Record::new(jungle::Game::new())]).unwrap();
}
