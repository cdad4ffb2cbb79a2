//! Variations, marks and scores.

use trapline_core::{jungle, with_game};
use trapline_records::{ErrorKind, Format, NodeId, Record, Tree};

use crate::support::{SETUPS, assert_alike, full_width, games, only};

/// The same two games in each format. These files never change.
const SAMPLES: [(Format, &str); 2] = [
    (Format::JsonLines, include_str!("../samples/v2.jsonl")),
    (Format::Pgn, include_str!("../samples/v2.pgn")),
];

fn moves(tree: &Tree, node: NodeId) -> Vec<&str> {
    tree.children(node).iter().map(|&child| tree.played(child).unwrap()).collect()
}

/// The record as it is written, without its tags and result.
fn movetext(record: &Record) -> String {
    let text = record.text(Format::Pgn).unwrap();
    text.split_once("\n\n").unwrap().1.trim_end().rsplit_once('\n').unwrap().0.replace('\n', " ")
}

#[test]
fn the_samples_hold_the_same_trees_and_are_what_is_written() {
    let records = games(SAMPLES[0].1);
    let tree = records[0].tree();
    let [main, other] = tree.children(Tree::ROOT).try_into().unwrap();
    assert_eq!((&tree[main].marks[..], tree[main].score), (&[1][..], Some(35)));
    assert_eq!(tree[other].intro.as_deref(), Some("Slower."));
    assert_eq!(moves(&tree, other), ["a7a6", "g7g6"]);
    assert_eq!(records[0].comments[&1], "The rat sets out.");
    for (format, sample) in SAMPLES {
        assert_eq!(games(sample), records);
        let written: String = records.iter().map(|record| record.text(format).unwrap()).collect();
        assert_eq!(written, sample.replace("\r\n", "\n"));
    }
}

#[test]
fn a_tree_may_be_laid_out_in_many_ways() {
    let clean =
        "1. g3g4 $1 ( 1. a3a4 $5 $14 a7a6 ( 1... g7g6 ) ) 1... a7a6 { [%eval 1.00] Even. } *\n";
    assert_alike(
        &clean.repeat(2),
        [
            "1.g3g4!(1.a3a4!?$14 a7a6(1...g7g6))a7a6{Even.[%eval 1,20]}*\n".into(),
            "1) g3g4 ! (1) a3a4 !? $14 a7a6 (g7g6)) a7a6 {[%eval +1.0]} {Even.} *\n".into(),
            clean.replace("( ", "\n(\n").replace(" )", "\n)\n").replace(" $", "\n$"),
            clean.replace("( 1... g7g6 )", &full_width("( 1... g7g6 )")),
        ]
        .map(|text| text.repeat(2)),
    );
}

#[test]
fn every_move_of_every_variation_is_checked() {
    let repeats = "2g Ee2n 2s ed7s 3g Ee3s 3s ed6n 4g Ee2n 4s ed7s 5g Ee3s 5s ra7s";
    let json = r#"{"version":2,"game":"jungle","moves":["g3g4"],"variations":"#;
    for (text, message) in [
        ("1. g3g4\n(1. a3a4 a7a6\n(a7a5))".to_owned(), "line 3, game 1, move \"1... a7a5\""),
        ("1. g3g4 (a7a6)".into(), "move \"1. a7a6\""),
        ("g3g4\n(a3a4\n(b2b3) 1-0".into(), "line 2, game 1, move \"(\": the variation that starts"),
        ("[Result \"1-0\"] g3g4 (a3a4 1-0\n".into(), "has no closing )"),
        ("g3g4 ) a7a6".into(), "no variation is open"),
        ("[A \"b\"] (g3g4) a3a4".into(), "must follow the move that it replaces"),
        (format!("{SETUPS}2g Ee2n ( 3g Md2n )"), "expected the label 2g"),
        (format!("{SETUPS}{repeats} ( 5s ed6n )"), "third time"),
        (format!(r#"{json}[{{"after":0,"moves":["a3a5"]}}]}}"#), "move \"1. a3a5\""),
        (format!(r#"{json}[{{"after":1,"moves":["a7a6"]}}]}}"#), "found \"variation 0\""),
        (
            format!(r#"{json}[{{"parent":0,"after":0,"moves":["a3a4"]}}]}}"#),
            "found \"variation 0\"",
        ),
    ] {
        let why = only(text).unwrap_err().to_string();
        assert!(why.contains(message), "{why}");
    }
}

#[test]
fn howdahs_continuations_and_results_stay_off_the_main_line() {
    for (turns, written) in [
        ("2g Ee2n ( 2s ed7s ) 2s resigns", "2g Ee2n ( 2g Ee2n 2s ed7s )"),
        ("2g Ee2n ( 2s ed7s ) 2s me7s", "2g Ee2n 2s me7s ( 2s ed7s )"),
        ("2g Ee2n ( 2g Md2n 0-1 r ) 2s ed7s", "2g Ee2n ( 2g Md2n {0-1 resignation} ) 2s ed7s"),
        ("2g Ee2n ( 2g Md2n 2s timeout ) 2s ed7s", "2g Ee2n ( 2g Md2n {1-0 time} ) 2s ed7s"),
        ("2g Ee2n ! ( 2g Md2n ) 2s takeback 2g Ra2n", "2g Ra2n ( 2g Md2n )"),
    ] {
        let record = only(format!("{SETUPS}{turns}")).unwrap();
        assert_eq!(movetext(&record), format!("{}{written}", SETUPS.replace('\n', " ")));
        assert_eq!(Record::from(&record.tree()).game, record.game);
    }
}

#[test]
fn the_archives_columns_are_written_as_tags_that_howdah_reads() {
    let row = format!("id,result,termination,movelist\n7,w,t,{}\n", SETUPS.replace('\n', " "));
    let record = only(row).unwrap();
    let text = record.text(Format::Pgn).unwrap();
    assert!(text.starts_with("[id \"7\"]\nresult: w\ntermination: t\n[Variant"), "{text}");
    assert_eq!(only(text).unwrap(), record);
}

#[test]
fn a_tree_is_edited_by_its_nodes() {
    let mut tree = only(format!("{SETUPS}2g Ee2n Md2n")).unwrap().tree();
    let [_, _, fork, main] = Vec::from_iter(tree.main_line()).try_into().unwrap();
    assert_eq!(tree.add(fork, "Md2n Ee2n").unwrap(), main);
    assert!(matches!(tree.add(fork, "Ra1s"), Err(ErrorKind::IllegalArimaaMove(_))));
    let [_, cat] = ["Ra2n", "Cc2n"].map(|text| tree.add(fork, text).unwrap());
    tree[cat].intro = Some("Rash:".into());
    tree[cat].comment = Some("it falls.".into());
    tree.promote(cat);
    tree.remove(main);
    assert_eq!(moves(&tree, fork), ["Cc2n Cc3x", "Ra2n"]);
    let record = Record::from(&tree);
    assert_eq!((&record.game, &*record.comments[&3]), (&tree.game(cat), "Rash: it falls."));
}

#[test]
fn the_tree_follows_the_records_game() {
    let mut record = only("1. g3g4 $1 (1. a3a4) a7a6 $2 (g7g6)").unwrap();
    with_game!(&mut record.game, |game| {
        game.pop().unwrap();
        game.push("b8b7".parse().unwrap()).unwrap();
    });
    assert_eq!(movetext(&record), "1. g3g4 $1 (1. a3a4) 1... b8b7");
    record.game = jungle::Game::with_rules(jungle::Rules::LEIDEN).into();
    assert!(record.text(Format::JsonLines).unwrap().starts_with("{\"version\":1,"));
}

#[test]
fn deep_trees_need_no_stack_and_stop_at_the_limits() {
    let nested = |depth| format!("g3g4 {}{}", "(a3a4 ".repeat(depth), ")".repeat(depth));
    let check = move || {
        let rules = jungle::Rules::STANDARD.with_no_capture_limit(None);
        let mut tree = Tree::new(jungle::Game::with_rules(rules));
        let mut node = Tree::ROOT;
        let shuffle = [["a1a2", "g1g2"], ["a9a8", "g9g8"], ["a2a1", "g1g2"], ["a8a9", "g9g8"]];
        for [on, aside] in shuffle.into_iter().cycle().take(10_000) {
            tree.add(node, aside).unwrap();
            node = tree.add(node, on).unwrap();
        }
        let record = Record::from(&tree);
        for format in [Format::JsonLines, Format::Pgn] {
            assert_eq!(only(record.text(format).unwrap()).unwrap(), record.clone());
        }
        tree.add(node, "g1g2").unwrap();
        tree.add(node, "a1a2").unwrap();
        assert!(matches!(Record::from(&tree).text(Format::Pgn), Err(ErrorKind::TooDeep)));

        assert!(matches!(only(nested(10_001)).unwrap_err().kind(), ErrorKind::TooDeep));
        let wide = format!("g3g4{}", "(a3a4)".repeat(1_000_000));
        assert!(matches!(only(wide).unwrap_err().kind(), ErrorKind::TooManyNodes));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}
