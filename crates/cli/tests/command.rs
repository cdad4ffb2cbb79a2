//! Runs the built command as a user would.

mod support;

use std::io::{Read, Write};

use serde_json::{Value, json};
use support::{command, run};

const GAME: &str = "\
1g Ra1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Ee2 Cf2 Hg2 Rh2
1s ra8 rb8 rc8 dd8 de8 rf8 rg8 rh8 ra7 hb7 cc7 ed7 me7 cf7 hg7 rh7
2g Ee2n Ee3n
2s resigns
";

#[test]
fn perft_prints_the_count_alone() {
    let tiger = "c6/7/7/7/7/3T3/7/7/7 w";
    for (arguments, count) in [
        (&["jungle", "--depth", "0"][..], "1\n"),
        (&["jungle", "--depth", "4"], "260099\n"),
        (&["jungle", "--depth", "6", "--threads", "3"], "100453636\n"),
        (
            &["jungle", "--depth", "3", "--position", tiger, "--rules", "tiger_jumps=lengthwise"],
            "12\n",
        ),
        (&["arimaa", "--depth", "1"], "3331\n"),
    ] {
        let ran = run(&[&["perft"], arguments].concat(), "");
        assert_eq!(
            (ran.status, ran.out.as_str(), ran.err.as_str()),
            (Some(0), count, ""),
            "{arguments:?}"
        );
    }
}

#[test]
fn divide_lists_each_first_move_above_the_count() {
    let ran = run(&["perft", "jungle", "--depth", "2", "--divide"], "");
    let lines: Vec<_> = ran.out.lines().collect();
    assert_eq!((lines.len(), lines[0], lines[24]), (25, "a1a2: 24", "576"));
}

#[test]
fn perft_reports_in_json() {
    let ran =
        run(&["perft", "arimaa", "--depth", "1", "--divide", "--json", "--rules", "pre-2008"], "");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((&report["nodes"], &report["rules"]), (&json!(3331), &json!("pre-2008")));
    assert_eq!(
        (report["moves"].as_object().unwrap().len(), &report["moves"]["Ee2n"]),
        (3331, &json!(1))
    );
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    let empty_board = format!("g [{}]", ".".repeat(64));
    for (arguments, status, cause) in [
        (&["perft", "jungle", "--depth", "1", "--position", "7/7 w"][..], 1, "9 ranks"),
        (&["perft", "jungle", "--depth", "1", "--rules", "tiger_jumps=up"], 1, "found \"up\""),
        (&["perft", "arimaa", "--depth", "1", "--position", &empty_board], 1, "not setups"),
        (&["replay", "no/such/file"], 1, "no/such/file"),
        (&["perft", "chess", "--depth", "1"], 2, "chess"),
        (&["perft", "jungle"], 2, "--depth"),
        (&["perft", "jungle", "--depth", "1000"], 2, "1000"),
        (&["perft", "jungle", "--depth", "1", "--threads", "0"], 2, "--threads"),
        (&["replay"], 2, "FILE"),
    ] {
        let ran = run(arguments, "");
        assert_eq!(ran.status, Some(status), "{arguments:?}");
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn replay_reports_each_game_and_the_totals() {
    let ran = run(&["replay", "-", "--turns"], GAME);
    let expected = "-, game 1: 3 moves, gold wins by resignation, 3331 legal turns\n\
                    1 game, 3 moves, 3331 legal turns\n";
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), expected));
}

#[test]
fn replay_reads_jungle_too() {
    let ran = run(&["replay", "-", "--turns"], "[Rules \"leiden\"] 1. g3g4 a7a6 0-1");
    let first_line = "-, game 1: 2 moves, blue wins by unknown, rules leiden, 48 legal turns";
    assert_eq!((ran.status, ran.out.lines().next()), (Some(0), Some(first_line)));
}

#[test]
fn replay_refuses_a_result_that_the_board_contradicts() {
    let text = "[FEN \"l6/7/3C3/7/7/7/7/7/7 w\"] 1. d7d8 a9a8 2. d8d9 0-1";
    let ran = run(&["replay", text], "");
    assert!(ran.status == Some(1) && ran.err.contains("--trust-board"), "{}", ran.err);
    assert!(run(&["replay", text, "--trust-board"], "").out.contains("red wins by den"));
}

#[test]
fn replay_counts_games_with_inferred_rules_apart() {
    let ran = run(&["replay", "1g Ra1 Rb1 1s ra8", GAME], "");
    let lines: Vec<_> = ran.out.lines().collect();
    assert!(lines[0].ends_with("rules standard,handicap=true, inferred from \"1g Ra1 Rb1\""));
    assert_eq!(lines[2], "2 games, 5 moves, 1 game under inferred rules");
    let converted = run(&["convert", "1g Ra1 Rb1 1s ra8", "--to", "pgn"], "");
    assert!(converted.err.starts_with("warning: line 1, game 1: the game names no rules"));
}

#[test]
fn replay_goes_on_after_a_wrong_game() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "{}{GAME}", GAME.replace("Ee3n", "Ee3s")).unwrap();
    let path = file.path().to_str().unwrap();
    let ran = run(&["replay", "--json", "--turns", path], "");

    assert_eq!(ran.status, Some(1));
    assert!(
        ran.err.contains(&format!("{path}, line 3, game 1, move \"2g Ee2n Ee3s\"")),
        "{}",
        ran.err
    );
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((&report["game"], &report["legal_turns"]), (&json!(2), &json!([3331])));
    assert_eq!(report["result"], json!({ "winner": "gold", "reason": "resignation" }));
    assert_eq!(report["outcome"], Value::Null);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    // An army spread over an empty board has more turns than any pipe can buffer.
    let crowded = "g [r................E..M..H...H..D..D..C......C..R..R..R.R.R.R.....]";
    let mut child =
        command(&["perft", "arimaa", "--depth", "1", "--divide", "--position", crowded])
            .spawn()
            .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 16]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
