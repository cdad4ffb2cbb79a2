//! Files in the shapes that other programs and people save.

use std::fs;
use std::path::Path;

use trapline_core::{arimaa, jungle, with_game};
use trapline_records::{Format, Reader, Record};

use crate::support::{SETUPS, assert_alike, games, only, results};

const FEN: &str = "l6/7/7/7/7/7/6R/7/T6 w 0 1";
const BOARD: &str = "[...d...........rR........E...........e................R.........]";

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved").join(name))
        .unwrap()
}

fn ending(record: &Record) -> String {
    record.ending().map_or("none".to_owned(), |result| result.describe(&record.game))
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let why = results(text.as_bytes()).remove(0).unwrap_err();
    assert!(why.contains(cause), "{why}");
}

#[test]
fn each_saved_file_gives_its_expected_value() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved");
    for row in sample("expected.tsv").lines().skip(1) {
        let [name, what, right] = Vec::from_iter(row.split('\t')).try_into().unwrap();
        let (what, encoding) = what.split_once(" in ").unwrap_or((what, "utf-8"));
        let reader =
            Reader::open(folder.join(name)).unwrap().with_encoding(encoding.parse().unwrap());
        let values = reader.map(|record| {
            let Record { tags, game, result, .. } = record.unwrap();
            match what {
                "plies" => game.ply().to_string(),
                "position" => with_game!(&game, |game| game.position().to_string()),
                "winners" => {
                    result.map_or("none", |end| game.side_name(end.winner.unwrap())).into()
                }
                "rounds" => tags.get("Round").unwrap().into(),
                tag => tags.get(tag).unwrap().into(),
            }
        });
        assert_eq!(Vec::from_iter(values).join(" "), right, "{name}");
    }
}

#[test]
fn a_column_of_moves_or_starts_is_used_under_any_name() {
    let expected = only(format!("[id \"7\"] [FEN \"{FEN}\"] g3g4 a9a8")).unwrap();
    for names in ["Start FEN,Move List", "initial,pgn", "from,solution", "局面,着法"] {
        for moves in ["g3g4 a9a8", "1. g3-g4 a9-a8", "\"['g3g4', 'a9a8']\"", "g3g4;a9a8"] {
            assert_eq!(
                only(format!("id,{names}\n7,{FEN},{moves}\n")).unwrap(),
                expected,
                "{names}"
            );
        }
    }
    let tags = "start,moves_played,final_fen,best,control";
    let text = format!("moves,{tags}\ng3g4,12:30,1,{FEN},a7a6,1/1/100/0/0/0\n");
    let record = only(text).unwrap();
    assert_eq!((record.game.ply(), record.tags.iter().count()), (1, 5));
    assert_eq!(games("moves\ng3g4 a7a6\na3a4 g7g6\n").len(), 2);
    assert_refused("moves,opening\na3a4,g3g4 a7a6\n", "\"moves\" and \"opening\" both give moves");
    assert_refused(&format!("fen,pv\n{FEN},a3a4\n"), "the column \"pv\" was read as part");
}

#[test]
fn a_column_of_results_is_used_or_named() {
    for (names, cells, expected) in [
        ("Result", "1/2-1/2", "no winner, by unknown"),
        ("winner,reason", "Blue,time", "blue wins by time"),
        ("outcome", "red wins by resignation", "red wins by resignation"),
        ("red,blue,winner", "Mei,Omar,Omar", "blue wins by unknown"),
        ("Winner Side", "blue", "blue wins by unknown"),
        ("verdict,winner_type", "Red wins,b", "red wins by unknown"),
        ("points", "0-1", "blue wins by unknown"),
        ("result,winner", "1-0,", "red wins by unknown"),
        ("result,termination", "*,abandonment", "none"),
    ] {
        assert_eq!(ending(&only(format!("moves,{names}\ng3g4,{cells}\n")).unwrap()), expected);
    }
    assert_refused("moves,result\ng3g4,0\n", "the column \"result\" has \"0\"");
    assert_refused("moves,result,winner\ng3g4,1-0,blue\n", "both give a result");
    assert_refused("moves,result\ng3g4 0-1,1-0\n", "the result that closes the moves");
}

#[test]
fn an_unknown_result_is_never_written_as_a_draw() {
    for text in
        [sample("abandoned.tsv"), "[Result \"*\"] [Termination \"abandonment\"] g3g4 *".into()]
    {
        let record = only(text).unwrap();
        let written = record.text(Format::Pgn).unwrap();
        assert!(written.ends_with("\n*\n\n") && record.tags.get("termination").is_some());
        assert_eq!(only(written).unwrap(), record);
    }
}

#[test]
fn an_old_archive_game_may_be_won_without_rabbits() {
    let start = "g [r.................................................R............E]";
    let row =
        |result| format!("result,termination,position,movelist\n{result},{start},2g Rc2n Rc3x\n");
    assert_eq!(only(row("b,e")).unwrap().game.rules_text(), "standard");
    assert_eq!(only(row("w,t")).unwrap().game.rules_text(), "pre-2008");
}

#[test]
fn a_game_without_moves_is_not_merged_with_the_next() {
    let clean = "[Event \"a\"] [Round \"1\"] *\n[Event \"a\"] [Round \"2\"] g3g4 *\n";
    let bare = clean.replacen(" *", "", 1);
    let colons = "Event: a\nRound: 1\n\nEvent: a\nRound: 2\n\ng3g4\n";
    assert_alike(clean, [bare.clone(), bare.replace("] ", "]\n"), colons.into()]);
    let [first, second] =
        games("[Gold \"a\"]\n\n[Date \"b\"]\n[Gold \"c\"]\n1g").try_into().unwrap();
    assert_eq!((first.game.name(), first.tags.get("Date")), ("arimaa", None));
    assert_eq!(second.tags.get("Date"), Some("b"));
    for text in [
        "[Round \"1\"]\n[Round \"2\"]\ng3g4",
        "[Red \"a\"]\n\n[Event \"b\"]\n[Blue \"c\"]\ng3g4",
        "[Red \"a\"]\n\n\n[Date \"b\"]\n[Blue \"c\"]\ng3g4",
    ] {
        assert_eq!(games(text).len(), 2, "{text}");
    }
}

#[test]
fn a_path_has_no_escapes() {
    for path in [r"C:\new\bot.exe", r"\\host\new\x", r"D:\users\nina\"] {
        for text in [format!("[Red \"{path}\"] g3g4"), format!("Red: {path}\n\ng3g4")] {
            assert_eq!(only(text).unwrap().tags.get("Red"), Some(path));
        }
    }
}

#[test]
fn a_word_may_end_the_game() {
    for (word, reason) in [("resign", "resignation"), ("Timeout", "time"), ("forfeit", "forfeit")] {
        assert_eq!(
            ending(&only(format!("{SETUPS}2g {word}")).unwrap()),
            format!("silver wins by {reason}")
        );
        assert_eq!(ending(&only(format!("g3g4 {word}")).unwrap()), format!("red wins by {reason}"));
    }
    assert_alike(&format!("{SETUPS}2g Ee2n"), [format!("{SETUPS}2g:Ee2n")]);
    assert_refused(&format!("{SETUPS}2g resigns 1-0"), "a win for the other side");
    assert_eq!(games(sample("dotted-labels.txt").repeat(2)).len(), 2);
}

#[test]
fn every_form_of_a_position_reads_alike_in_a_file_and_by_itself() {
    let (sharp, noted) = (sample("sharp-diagram.txt"), sample("diagram-note.txt"));
    let setups = "1g Ra6 Eb5 Rg2\n1s rh7 dd8 ef4\n";
    for (text, side) in [
        (sharp.clone(), 'g'),
        (sharp.replace("P = 1", "P = 0").replace("31g", "31s"), 's'),
        (noted.replace('x', "*"), 'g'),
        (noted.replace("The rabbit", "Gold wins with Ra6n Ra7n, as the rabbit"), 'g'),
        (setups.into(), 'g'),
        (format!("{setups}2g pass\n"), 's'),
    ] {
        let position: arimaa::Position = text.parse().unwrap();
        assert_eq!(position.to_string(), format!("{side} {BOARD}"));
        assert_eq!(only(&text).unwrap().game, arimaa::Game::from_position(position).into());
    }
    assert!(only(&noted).unwrap().comments[&0].starts_with("The rabbit"));
    assert_eq!(only(format!("{noted}\n31g Ra6n")).unwrap().game.ply(), 1);
    assert!(format!("{noted}31g Ra6n").parse::<arimaa::Position>().is_err());
    assert_refused(&sharp.replace("S = 0", "S = 2"), "the start of a turn");
    assert_refused(&SETUPS.replace("Ra1", "Ra3"), "outside its two home ranks");
    assert_eq!(only(format!("[Position \"s {BOARD}\"]\n")).unwrap().game.name(), "arimaa");
    assert_eq!(FEN.replace(" w ", " w - - ").parse::<jungle::Position>().unwrap().to_string(), FEN);
}

#[test]
fn a_jungle_game_that_plays_on_gets_the_rules_that_it_needed() {
    let record = only(sample("past-50-plies.txt")).unwrap();
    assert_eq!(record.game.rules_text(), "standard,no_capture_limit=none");
    assert_eq!(record.inferred_rules.unwrap().moves(), ["26. f2e2"]);
    assert_refused(
        &format!("[Rules \"standard\"] {}", sample("past-50-plies.txt")),
        "the game is over",
    );
}

#[test]
fn an_error_names_its_cause() {
    let game = r#"{"version":1,"game":"jungle","moves":["a3a4","g7g6","a4b4"]}"#;
    for (text, cause) in [
        (format!("[{game}]"), "this is a JSON array"),
        (format!("[\n  {game}\n]"), "this is a JSON array"),
        (r#"["g3g4", "a7a6"]"#.into(), "this is a JSON array"),
        (game.replacen('{', "{\n", 1), "this is JSON over several lines"),
        (game.replace("\"moves", "\"red\":\"Mei\",\"moves"), "unknown field `red`: facts"),
        (game.into(), "legal from the mirrored start"),
        ("1. a3a4 g7g6 2. a4b4".into(), "legal from the mirrored start"),
    ] {
        assert_refused(&text, cause);
    }
    assert!(!only("1. a3a5").unwrap_err().to_string().contains("mirrored"));
}
