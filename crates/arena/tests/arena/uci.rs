use std::io::{self, Write};

use proptest::prelude::*;
use trapline_arena::serve_uci;
use trapline_core::jungle::Game;

use crate::session::Session;
use crate::support::{RED_WINS, starting};

fn answers(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    serve_uci(input.as_ref(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn either_greeting_gets_its_own_answer_after_the_options() {
    for greeting in ["uci", "jcei"] {
        let lines = answers(format!("{greeting}\r\nisready\r\n"));
        assert!(lines[0].starts_with("id name trapline "));
        assert_eq!(starting(&lines, "option name ").len(), 9);
        assert_eq!(lines[lines.len() - 2..], [&format!("{greeting}ok"), "readyok"]);
    }
}

#[test]
fn every_kind_of_limit_gives_a_legal_move() {
    let mut game = Game::new();
    game.push("g3g4".parse().unwrap()).unwrap();
    let limits = ["depth 3", "nodes 1", "movetime 0", "wtime 9999999 btime 50 binc 1 movestogo 9"];
    let script = limits.map(|limit| format!("go {limit}\n")).concat();
    let lines =
        answers(format!("setoption name Threads value 2\nposition startpos moves g3g4\n{script}"));
    let moves = starting(&lines, "bestmove ");
    assert_eq!(moves.len(), limits.len());
    assert!(moves.iter().all(|text| game.is_legal(text.parse().unwrap())), "{moves:?}");
}

#[test]
fn several_lines_are_ranked_and_a_forced_win_is_a_mate() {
    let lines =
        answers(format!("setoption name multipv value 3\nposition fen {RED_WINS}\ngo depth 4"));
    let [first, second, third, best] = &lines[lines.len() - 4..] else { panic!("{lines:?}") };
    assert!(
        first.contains(" multipv 1 score mate 2 nodes ") && first.contains(" pv d7d8 "),
        "{first}"
    );
    assert!(second.contains(" multipv 2 ") && third.contains(" multipv 3 "));
    assert_eq!(best, "bestmove d7d8");
}

#[test]
fn contempt_is_off_until_it_is_set() {
    let score = |options: &str| -> i32 {
        let lines = answers(format!("{options}position startpos\ngo depth 3\n"));
        let (_, rest) = starting(&lines, "info depth 3")[0].split_once("cp ").unwrap();
        rest.split(' ').next().unwrap().parse().unwrap()
    };
    assert_eq!(score("setoption name Contempt value 0\n"), score(""));
    assert!(score("setoption name Contempt value 100\n") > score("") + 20);
}

#[test]
fn bad_input_is_answered_and_changes_nothing() {
    let too_long = "x".repeat(3 << 20);
    let wrong = [
        "castle",
        "setoption Hash 1",
        "setoption name Hash value 0",
        "setoption name Threads value many",
        "setoption name MultiPV value 33",
        "setoption name Rules value chess",
        "setoption name Contempt value 101",
        "setoption name Book value 1",
        &too_long,
    ];
    let lines = answers(format!("position fen {RED_WINS}\n{}\ngo depth 4\n", wrong.join("\n")));
    assert_eq!(starting(&lines, "info string error: ").len(), wrong.len(), "{lines:?}");
    assert_eq!(starting(&lines, "bestmove "), ["d7d8"]);
}

#[test]
fn a_refused_position_gets_no_move_until_another_is_set() {
    let too_long = format!("startpos moves {}", "g3g4 ".repeat(1 << 18));
    for (wrong, why) in [
        ("", "expected position"),
        ("fen 7/7 w", "expected"),
        ("startpos g3g4", "expected position"),
        ("startpos moves g3g4 g4g5", "move 2: "),
        (&too_long, "a line is longer"),
    ] {
        let good = format!("position fen {RED_WINS}\n");
        let lines = answers(format!("{good}position {wrong}\ngo depth 4\n{good}go depth 4\n"));
        assert!(lines[0].starts_with(&format!("info string error: {why}")), "{}", lines[0]);
        assert_eq!(starting(&lines, "bestmove "), ["0000", "d7d8"]);
    }
}

#[test]
fn the_rules_last_across_games_and_a_won_game_has_no_move() {
    let jump = "position fen 6e/7/7/7/7/7/1T5/7/7 w moves b3b7\n";
    let lines = answers(format!(
        "{jump}setoption name Rules value tiger_jumps=none\ngo depth 1\nucinewgame\n{jump}\
         position fen {RED_WINS} moves d7d8 a9a8 d8d9\ngo infinite\n"
    ));
    assert_eq!(starting(&lines, "info string error: move 1: the tiger cannot jump").len(), 2);
    assert_eq!(starting(&lines, "bestmove "), ["0000", "0000"]);
    assert_eq!(lines[lines.len() - 2], "info string the game is over: red wins by den");
}

#[test]
fn a_chase_rule_forbids_moves_to_the_engine_and_to_the_gui() {
    let shuffle = format!("position startpos moves {}", "g1g2 a9a8 g2g1 a8a9 ".repeat(3));
    let lines = answers(format!(
        "setoption name Rules value chase=7-3\nsetoption name MultiPV value 32\n\
         {shuffle}\ngo depth 1\n{shuffle} g1g2\n"
    ));
    let offers = |text: &str| lines.iter().any(|line| line.contains(&format!(" pv {text}")));
    assert_eq!((offers("g1f1"), offers("g1g2")), (true, false));
    assert_eq!(starting(&lines, "info string error: move 13: the chase rule 7-3").len(), 1);
}

#[test]
fn a_game_that_goes_on_past_one_of_our_draws_gets_a_legal_move() {
    let shuffle =
        |plies| Vec::from_iter(["a1a2", "a9a8", "a2a1", "a8a9"].into_iter().cycle().take(plies));
    let both = "repetition_draw,no_capture_limit=20";
    for (rules, plies) in
        [("standard", 50), ("standard", 61), ("leiden", 8), ("leiden", 13), (both, 31)]
    {
        let lines = answers(format!(
            "setoption name Rules value {rules}\nposition startpos moves {}\ngo depth 2\n",
            shuffle(plies).join(" ")
        ));
        let mut game = Game::with_rules("no_capture_limit=none".parse().unwrap());
        for text in shuffle(plies).into_iter().chain([starting(&lines, "bestmove ")[0]]) {
            game.push(text.parse().unwrap()).unwrap();
        }
    }
    let lines = answers(format!("position fen {RED_WINS} 70 60\ngo depth 4\n"));
    assert_eq!(starting(&lines, "bestmove "), ["d7d8"]);
}

#[test]
fn every_go_gets_one_move_without_a_stop_and_unknown_words_are_skipped() {
    let mut session = Session::new(serve_uci);
    for go in [
        "joho go depth 2",
        "go joho depth 2 joho 7",
        "go depth nodes 50",
        "go depth 0",
        "go nodes -1",
        "go mate 1",
        "go btime 100",
        "go depth",
        "go searchmoves c3c4 depth 2",
        "go ponder movetime 1\nponderhit",
        "position startpos joho moves\ngo depth 1",
    ] {
        let reply = session.ask(go);
        assert!(Game::new().is_legal(reply["bestmove ".len()..].parse().unwrap()), "{go}: {reply}");
        assert_eq!(session.ask("ponderhit\njoho isready"), "readyok");
    }
}

#[test]
fn searchmoves_limits_the_choice_and_mate_ends_at_its_win() {
    let lines = answers(format!(
        "position fen {RED_WINS}\ngo searchmoves d7c7 c3c4 depth 4\ngo depth 4 searchmoves d7d6 d7d8\n\
         go mate 2\n"
    ));
    assert_eq!(starting(&lines, "bestmove "), ["d7c7", "d7d8", "d7d8"]);
    assert!(lines[lines.len() - 2].contains(" score mate 2 "));
}

#[test]
fn pondering_holds_its_move_and_its_limits_until_ponderhit_or_stop() {
    for (limit, end) in
        [("movetime 1", "ponderhit"), ("depth 3", "ponderhit"), ("wtime 9999999", "stop")]
    {
        let mut session = Session::new(serve_uci);
        writeln!(session.commands, "setoption name Ponder value true\ngo ponder {limit}").unwrap();
        assert!(session.replies.nth(2).unwrap().unwrap().starts_with("info depth 3 "));
        assert_eq!(session.ask("isready"), "readyok");
        let (reply, mut game) = (session.ask(end), Game::new());
        let ["bestmove", best, "ponder", answer] = Vec::from_iter(reply.split(' '))[..] else {
            panic!("{reply}")
        };
        [best, answer].into_iter().for_each(|text| game.push(text.parse().unwrap()).unwrap());
        assert_eq!(session.ask("isready"), "readyok");
    }
}

#[test]
fn stop_quit_and_the_end_of_input_each_end_an_endless_search() {
    for (script, searches) in [
        ("go infinite\n", 1),
        ("go ponder depth 1\n", 1),
        ("go\ngo infinite\nstop\nstop\n", 2),
        ("go depth 100\nquit\ngo depth 1\n", 1),
        (&format!("go infinite\n{}", "debug on\n".repeat(5000)), 1),
    ] {
        assert_eq!(starting(&answers(script), "bestmove ").len(), searches);
    }
}

#[test]
fn an_infinite_search_answers_isready_and_holds_its_move_until_stop() {
    for position in ["startpos", &format!("fen {RED_WINS}")] {
        let mut session = Session::new(serve_uci);
        writeln!(session.commands, "position {position}\ngo infinite").unwrap();
        assert!(session.replies.next().unwrap().unwrap().starts_with("info depth "));
        for _ in 0..20 {
            assert_eq!(session.ask("isready"), "readyok");
        }
        assert!(session.ask("stop").starts_with("bestmove "));
        assert_eq!(session.ask("isready"), "readyok");
        drop(session.commands);
        session.server.join().unwrap().unwrap();
    }
}

#[test]
fn output_that_fails_ends_the_search_with_its_error() {
    let error = serve_uci(&b"go depth 100\n"[..], &mut [0; 10][..]).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_words_leave_the_server_answering(
        lines in prop::collection::vec(
            "(go|position startpos moves|position fen|setoption name (Rules|MultiPV) value|stop|ponderhit|\\PC)\
             ( (depth|mate|ponder|searchmoves|wtime|winc|movestogo|nodes|movetime|g3g4|a7a6|leiden|-?[0-9]{1,19}|\\PC{0,3})){0,4}",
            0..12,
        ),
    ) {
        let lines = answers(format!("{}\nstop\nisready\n", lines.join("\n")));
        prop_assert_eq!(lines.last().map(String::as_str), Some("readyok"));
    }
}
