//! `trapline analyse` and `trapline bench`. What is asserted is forced, whatever the evaluation.

mod support;

use serde_json::{Value, json};
use support::run;

const DEN_IN_TWO: &str = "l6/7/3C3/7/7/7/7/7/7 w";

/// Red throws the race to the dens away with its first move.
const LOST_RACE: &str = "[FEN \"7/7/3C3/7/7/7/3l3/7/7 w\"] 1. d7c7 d3d2 2. c7d7 d2d1 0-1\n";

fn json_of(arguments: &[&str], input: &str) -> Value {
    let ran = run(&[&["analyse", "--json", "--hash", "1"], arguments].concat(), input);
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn a_position_gets_its_best_lines() {
    let arguments =
        ["analyse", "jungle", "--position", DEN_IN_TWO, "--depth", "5", "--multipv", "2"];
    let ran = run(&arguments, "");
    let [head, first, second] = Vec::from_iter(ran.out.lines()).try_into().unwrap();
    assert!(head.starts_with("red to move: depth "), "{head}");
    assert!(first.starts_with("wins in 2   d7d8, ") && first.ends_with(", d8d9"), "{first}");
    assert!(!second.starts_with("wins in 2"), "{second}");
}

#[test]
fn a_position_is_reported_in_json_for_either_game() {
    let report = json_of(&["jungle", "--position", DEN_IN_TWO, "--rules", "leiden"], "");
    assert_eq!([&report["move"], &report["rules"]], ["d7d8", "leiden"]);
    assert_eq!((&report["win_in"], &report["pv"]), (&json!(2), &report["lines"][0]["pv"]));

    let goal_in_one = format!("g [.......r........R{}]", ".".repeat(47));
    assert_eq!(json_of(&["arimaa", "--position", &goal_in_one], "")["win_in"], 1);
    assert!(json_of(&["arimaa", "--nodes", "500"], "")["nodes"].as_u64() <= Some(500));
}

#[test]
fn a_record_shows_its_blunder_and_the_better_move() {
    let ran = run(&["analyse", "jungle", "-", "--depth", "6"], LOST_RACE);
    let expected = "\
-, game 1: 4 moves, blue wins by den
       move  score for red
1.     d7c7  blue wins in 2    blunder: d7d8 was better (red wins in 2)
1...   d3d2  blue wins in 1
2.     c7d7  blue wins in 1
2...   d2d1  blue wins by den
red: 1 blunder, 0 mistakes, 0 inaccuracies
blue: 0 blunders, 0 mistakes, 0 inaccuracies
";
    assert_eq!((ran.status, ran.out.as_str()), (Some(0), expected));
}

#[test]
fn a_record_is_reported_in_json_from_the_first_players_view() {
    let report =
        json_of(&["jungle", "-", "--game", "2", "--depth", "6"], &format!("a1a9 * {LOST_RACE}"));
    let [first, second, _, last] = &report["analysis"].as_array().unwrap()[..] else { panic!() };
    assert_eq!([&first["move"], &first["best"], &first["fault"]], ["d7c7", "d7d8", "blunder"]);
    assert_eq!([&first["before"]["win_in"], &first["after"]["win_in"]], [2, -2]);
    assert_eq!((&second["side"], &second["loss"]), (&json!("blue"), &json!(0.0)));
    assert_eq!(last["after"], json!({ "score": null, "win_in": null, "expected_result": 0.0 }));
}

#[test]
fn an_arimaa_record_is_judged_from_its_first_turn() {
    let record = "1g Ra2\n1s rh7\n2g Ra2n\n2s rh7s rh6s\n3g Ra3n\n3s rh5s rh4s rh3s rh2s";
    let report = json_of(&["arimaa", "-", "--depth", "8", "--rules", "handicap"], record);
    let moves = report["analysis"].as_array().unwrap();
    assert_eq!(Vec::from_iter(moves.iter().map(|judged| &judged["ply"])), [3, 4, 5, 6]);
    assert_eq!((&moves[2]["after"]["win_in"], &moves[3]["fault"]), (&json!(-1), &Value::Null));
}

#[test]
fn wrong_games_and_those_of_the_other_kind_are_reported_and_skipped() {
    let ran =
        run(&["analyse", "jungle", "-", "--depth", "2"], &format!("a1a9 * 1g Ra1 * {LOST_RACE}"));
    assert_eq!(ran.status, Some(1));
    assert!(ran.err.contains("game 1, move \"1. a1a9\""), "{}", ran.err);
    assert!(ran.err.contains("game 2: it is arimaa, not jungle"), "{}", ran.err);
    assert!(ran.out.starts_with("-, game 3: "), "{}", ran.out);
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    for (arguments, status, cause) in [
        (&["--position", "3C3/7/7/7/7/7/7/7/l6 b"][..], 1, "the game is over: red wins by den"),
        (&["--position", "7/7 w"], 1, "--position: "),
        (&["no/such/file"], 1, "no/such/file"),
        (&["-", "--game", "2"], 1, "the file ends after game 1"),
        (&["-", "--position", DEN_IN_TWO], 2, "--position"),
        (&["--game", "1"], 2, "FILE"),
        (&["--seconds", "NaN"], 2, "--seconds"),
        (&["--depth", "101"], 2, "--depth"),
    ] {
        let ran = run(&[&["analyse", "jungle"], arguments].concat(), LOST_RACE);
        assert_eq!(ran.status, Some(status), "{arguments:?}");
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn bench_ends_with_the_total_of_its_searches() {
    let ran = run(&["bench"], "");
    let lines = Vec::from_iter(ran.out.lines());
    let [searches @ .., _speed, total] = &lines[..] else { panic!("{}", ran.out) };
    let nodes = |line: &&str| line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap();
    assert!(!searches.is_empty());
    assert_eq!(total.parse(), Ok(searches.iter().map(nodes).sum::<u64>()));
}

#[test]
fn a_file_says_which_games_it_has() {
    let games = "1. g3g4 *\n[Position \"g [.......r................................................R.......]\"] 2g Ra1n *";
    let ran = run(&["analyse", "-", "--depth", "1", "--json"], games);
    let variant = |line| serde_json::from_str::<Value>(line).unwrap()["variant"].clone();
    assert_eq!(Vec::from_iter(ran.out.lines().map(variant)), ["jungle", "arimaa"], "{}", ran.err);
}

#[test]
fn reviewed_games_are_written_in_their_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.pgn").display().to_string();
    let games = format!("{LOST_RACE}a1a9 *\n1. g3g4 *\n").repeat(3);
    let written = ["1", "3"].map(|parallel| {
        let ran =
            run(&["analyse", "-", "--depth", "6", "--parallel", parallel, "-o", &path], &games);
        assert_eq!((ran.status, ran.err.matches("1. a1a9").count()), (Some(1), 3));
        (ran.out, std::fs::read_to_string(&path).unwrap())
    });
    assert_eq!(written[0], written[1]);
    assert_eq!(written[0].1.matches("(1. d7d8 {[%eval #1]}").count(), 3, "{}", written[0].1);

    for (input, output, cause) in [
        (&*path, &*path, "the input itself"),
        (&path, "out.doc", "no format"),
        ("-", &path, "a1a9"),
    ] {
        let ran = run(&["analyse", input, "--depth", "1", "-o", output], "1. a1a9 *");
        assert!(ran.status == Some(1) && ran.err.contains(cause), "{}", ran.err);
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), written[0].1);
}

#[test]
fn each_engine_of_the_command_takes_a_file_of_weights() {
    let folder = tempfile::tempdir().unwrap();
    let [raw, file] = ["raw.bin", "blank.weights"].map(|name| folder.path().join(name));
    let [raw, file] = [&raw, &file].map(|path| path.to_str().unwrap());
    let arimaa_ahead = format!("g [rrrddrrrrhc.mchr{:.>48}]", "RHCMECHRRRRDDRRR");
    let aei = format!("setposition {arimaa_ahead}\nsetoption name depth value 4\ngo\n");
    let uci = "position fen c6/7/7/7/7/7/7/7/ELT4 w\ngo depth 2\n";
    for (game, position, protocol, session, even) in [
        ("jungle", "c6/7/7/7/7/7/7/7/ELT4 w", "uci", uci, "score cp 0 "),
        ("arimaa", &arimaa_ahead, "aei", &aei, "info score 0\n"),
    ] {
        assert_eq!(run(&["weights", game, "-o", file], "").status, Some(0));
        let own = std::fs::read(file).unwrap();
        let size = own.iter().skip_while(|&&byte| byte != b'\n').count() - 1;
        std::fs::write(raw, vec![0; size]).unwrap();
        assert_eq!(run(&["weights", game, "--raw", raw, "-o", file], "").status, Some(0));

        let found = json_of(&[game, "--position", position, "--depth", "2", "--weights", file], "");
        assert_eq!(found["score"], 0);
        assert!(!run(&[protocol], session).out.contains(even));
        assert!(run(&[protocol, "--weights", file], session).out.contains(even));
        let by_option = format!("setoption name weightspath value {file}\n{session}");
        assert!(run(&[protocol], &by_option).out.contains(even));
        let refused = run(&[protocol, "--weights", raw], "");
        assert!(refused.status == Some(1) && refused.err.contains("not a file of weights"));
    }
}
