use std::io::{self, BufRead, BufReader, Write};
use std::thread;

use proptest::prelude::*;
use trapline_arena::serve_uci;
use trapline_core::jungle::Game;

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
        assert_eq!(starting(&lines, "option name ").len(), 6);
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
fn bad_input_is_answered_and_changes_nothing() {
    let too_long = "x".repeat(3 << 20);
    let wrong = [
        "castle",
        "position",
        "position fen 7/7 w",
        "position startpos g3g4",
        "position startpos moves g3g4 g4g5",
        "setoption Hash 1",
        "setoption name Hash value 0",
        "setoption name Threads value many",
        "setoption name MultiPV value 33",
        "setoption name Rules value chess",
        "setoption name Contempt value 1",
        "go depth",
        "go nodes -1",
        "go ponder",
        "go btime 100",
        &too_long,
    ];
    let lines = answers(format!("position fen {RED_WINS}\n{}\ngo depth 4\n", wrong.join("\n")));
    assert_eq!(starting(&lines, "info string error: ").len(), wrong.len(), "{lines:?}");
    assert!(lines[4].starts_with("info string error: move 2: "), "{}", lines[4]);
    assert_eq!(starting(&lines, "bestmove "), ["d7d8"]);
}

#[test]
fn the_rules_last_across_games_and_a_finished_game_has_no_move() {
    let lines = answers(
        "position startpos moves a1a2 a9a8 a2a1\nsetoption name Rules value no_capture_limit=2\n\
         ucinewgame\nposition startpos moves a1a2 a9a8\ngo infinite\n",
    );
    assert!(lines[0].starts_with("info string the game is back at its start: move 3"));
    assert_eq!(lines[1..], ["info string the game is over: draw by no_capture", "bestmove 0000"]);
}

#[test]
fn stop_quit_and_the_end_of_input_each_end_an_endless_search() {
    for (script, searches) in [
        ("go infinite\n", 1),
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
        let ((input, mut commands), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let server = thread::spawn(|| serve_uci(BufReader::new(input), output));
        let mut replies = BufReader::new(replies).lines().map(Result::unwrap);
        writeln!(commands, "position {position}\ngo infinite").unwrap();
        assert!(replies.next().unwrap().starts_with("info depth "));
        let mut ask = |command| {
            writeln!(commands, "{command}").unwrap();
            replies.find(|line| !line.starts_with("info ")).unwrap()
        };
        for _ in 0..20 {
            assert_eq!(ask("isready"), "readyok");
        }
        assert!(ask("stop").starts_with("bestmove "));
        assert_eq!(ask("isready"), "readyok");
        drop(commands);
        server.join().unwrap().unwrap();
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
            "(go|position startpos moves|position fen|setoption name (Rules|MultiPV) value|stop|\\PC)\
             ( (depth|wtime|winc|movestogo|nodes|movetime|g3g4|a7a6|leiden|-?[0-9]{1,19}|\\PC{0,3})){0,4}",
            0..12,
        ),
    ) {
        let lines = answers(format!("{}\nstop\nisready\n", lines.join("\n")));
        prop_assert_eq!(lines.last().map(String::as_str), Some("readyok"));
    }
}
