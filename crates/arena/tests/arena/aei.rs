use std::io::{self, Write};

use proptest::prelude::*;
use trapline_arena::serve_aei;
use trapline_core::arimaa::{Game, Position};

use crate::session::Session;
use crate::support::starting;

/// Silver is to move, and its rabbit on a2 is a step from the goal.
const SILVER_WINS: &str = "s [                                               Rr               ]";

fn answers(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    serve_aei(input.as_ref(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

fn set_opening() -> String {
    format!("setposition {}", Position::opening().to_string().replace('.', " "))
}

fn option(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

#[test]
fn the_greeting_starts_with_the_version_and_ends_with_aeiok() {
    let lines = answers("aei\r\nisready\r\nquit\r\nisready\r\n");
    assert_eq!(lines[..2], ["protocol-version 1", "id name trapline"]);
    assert_eq!(lines[4..], ["aeiok", "readyok"]);
}

#[test]
fn a_game_starts_with_setups_and_the_engines_own_moves_come_back() {
    let (mut session, mut game) = (Session::new(serve_aei), Game::new());
    let mut commands = format!("{}newgame\ngo", option("depth", "4"));
    for _ in 0..4 {
        commands = format!("makemove {}\ngo", session.play(&commands, &mut game));
    }
    assert_eq!(
        Vec::from_iter(game.moves().iter().map(|it| it.is_setup())),
        [true, true, false, false]
    );
}

#[test]
fn a_seed_fixes_the_setup_which_otherwise_varies() {
    let setups = |options: &str| {
        let lines = answers(options.to_owned() + &"newgame\ngo\n".repeat(20));
        let setups = starting(&lines, "bestmove ");
        assert_eq!(setups.len(), 20);
        setups.iter().any(|setup| *setup != setups[0])
    };
    let small = option("hash", "1");
    assert!(setups(&small) && !setups(&(small + &option("seed", "7"))));
}

#[test]
fn a_position_may_give_silver_the_move_and_a_finished_game_is_resigned() {
    let mut session = Session::new(serve_aei);
    let mut game = Game::from_position(SILVER_WINS.parse().unwrap());
    let goal = session.play(&format!("setposition {SILVER_WINS}\ngo"), &mut game);
    assert_eq!(game.outcome().unwrap().to_string(), "silver wins by goal");
    assert!(
        session.ask(&format!("makemove {goal}\ngo")).starts_with("log Error: the game is over")
    );
    assert_eq!(session.ask(""), "bestmove resign");
}

#[test]
fn a_depth_and_a_clock_each_end_the_search_that_the_other_would_not() {
    for options in [
        option("depth", "4") + &option("tcmove", "86400"),
        option("depth", "100") + &option("tcmove", "0.2"),
        option("tcmove", "86400") + &option("tcturntime", "0.2"),
        option("tcmove", "86400") + &option("tctotal", "1"),
        option("tcmove", "86400") + &option("moveused", "86400"),
        option("tcreserve", "86400") + &option("greserve", "-1"),
    ] {
        let mut game = Game::from_position(Position::opening());
        Session::new(serve_aei).play(&format!("{}\n{options}go", set_opening()), &mut game);
    }
}

#[test]
fn a_search_hears_its_input_and_stop_gives_one_move() {
    let late = option("moveused", "86400");
    for (go, end) in [("go", "stop\nstop"), ("go ponder", "stop"), ("go", &late)] {
        let mut session = Session::new(serve_aei);
        let start = format!("{}{}\n{go}", option("tcmove", "86400"), set_opening());
        assert_eq!(session.ask(&format!("{start}\n{}isready", option("hash", "1"))), "readyok");
        assert!(session.ask("setoption name colour").starts_with("log Warning: "));
        session.play(end, &mut Game::from_position(Position::opening()));
        assert_eq!(session.ask("isready"), "readyok");
    }
}

#[test]
fn pondering_leaves_no_stale_move_even_if_it_has_nothing_left_to_search() {
    for depth in ["0", "4"] {
        let (mut session, mut game) =
            (Session::new(serve_aei), Game::from_position(Position::opening()));
        let start = format!("{}{}\ngo ponder", option("depth", depth), set_opening());
        writeln!(session.commands, "{start}").unwrap();
        assert_eq!(session.replies.next().unwrap().unwrap(), "info depth 4");
        assert_eq!(session.ask("isready"), "readyok");
        assert_eq!(session.ask("makemove Ee2n\nisready"), "readyok");
        game.push("Ee2n".parse().unwrap()).unwrap();
        session.play("go\nstop", &mut game);
    }
}

#[test]
fn every_way_out_ends_an_endless_search() {
    for (script, moves) in [
        ("go\nstop\n", 1),
        ("go\n", 1),
        ("setoption name depth value 100\ngo\n", 1),
        ("go\ngo\nstop\n", 1),
        ("go ponder\ngo\nstop\n", 1),
        ("go\nquit\n", 0),
        ("go\nmakemove Ee2n\nstop\n", 0),
        ("go ponder\nnewgame\n", 0),
        ("go ponder\n", 0),
    ] {
        let lines = answers(format!("{}\n{script}", set_opening()));
        assert_eq!(starting(&lines, "bestmove ").len(), moves, "{script}");
    }
}

#[test]
fn a_line_of_play_names_the_sides_after_its_first_move() {
    let mut session = Session::new(serve_aei);
    writeln!(session.commands, "{}{}\ngo", option("depth", "8"), set_opening()).unwrap();
    let lines = session.replies.map(Result::unwrap).take_while(|it| !it.starts_with("bestmove"));
    let lines = Vec::from_iter(lines);
    let line = *starting(&lines, "info pv ").last().unwrap();
    let mut game = Game::from_position(Position::opening());
    for played in line.split(" b ").flat_map(|pair| pair.split(" w ")) {
        game.push(played.parse().unwrap()).unwrap();
    }
    assert!(line.contains(" b "), "{line}");
}

#[test]
fn bad_input_is_logged_and_changes_nothing() {
    let too_long = "x".repeat(3 << 20);
    let wrong = [
        "makemove ra2n",
        "makemove",
        "setoption depth 4",
        "setoption name depth",
        "setoption name tcmove value nan",
        "setoption name hash value 0",
        "setoption name rules value chess",
        "go deep",
        &too_long,
    ];
    let harmless = "setoption name event\nsetoption name opponent value A B\nsetoption name tea";
    let lines =
        answers(format!("setposition {SILVER_WINS}\n{}\n{harmless}\ngo\n", wrong.join("\n")));
    assert_eq!(starting(&lines, "log Error: ").len(), wrong.len(), "{lines:?}");
    assert!(lines[0].starts_with("log Error: illegal move \"ra2n\": "), "{}", lines[0]);
    assert_eq!(starting(&lines, "log Warning: "), ["unknown option \"tea\""]);
    let chosen = starting(&lines, "bestmove ")[0].parse().unwrap();
    assert!(Game::from_position(SILVER_WINS.parse().unwrap()).is_legal(chosen));
}

#[test]
fn a_refused_position_is_resigned_until_another_is_set() {
    let good = format!("setposition {SILVER_WINS}\n");
    let lines = answers(format!("{good}setposition g [R]\nmakemove ra2s\ngo\n{good}go\n"));
    assert_eq!(starting(&lines, "log Error: setposition was refused: ").len(), 3);
    let moves = starting(&lines, "bestmove ");
    assert!(moves.len() == 2 && moves[0] == "resign" && moves[1].contains("ra2s"), "{moves:?}");
}

#[test]
fn a_forced_turn_is_played_without_a_search() {
    // Gold's one rabbit is hemmed in, and is frozen by the cat once it has stepped to b7.
    let forced = format!("g [{:.<64}]", "r.......R.c.....");
    assert_eq!(Game::from_position(forced.parse().unwrap()).legal_moves().unwrap().len(), 1);
    let lines = answers(format!("{}setposition {forced}\ngo\n", option("tcmove", "86400")));
    assert_eq!(lines, ["bestmove Ra7e"]);
}

#[test]
fn a_first_rabbit_scores_about_a_hundred() {
    let score = |square: usize| {
        let mut text = Position::opening().to_string();
        assert!(text[3 + square..].starts_with(['r', 'R']));
        text.replace_range(3 + square..=3 + square, ".");
        let lines = answers(format!("{}setposition {text}\ngo\n", option("depth", "4")));
        starting(&lines, "info score ").last().unwrap().parse::<i32>().unwrap()
    };
    // Half the difference, so that the worth of the move cancels out.
    let rabbit = (score(0) + score(7) - score(56) - score(63)) / 4;
    assert!((70..=130).contains(&rabbit), "{rabbit}");
}

#[test]
fn a_line_is_refused_at_its_limit_though_it_has_not_ended() {
    let mut session = Session::new(serve_aei);
    session.commands.write_all(&vec![b'x'; 1 << 20]).unwrap();
    let reply = session.replies.next().unwrap().unwrap();
    assert_eq!(reply, "log Error: a line is longer than 1048576 bytes");
    assert_eq!(session.ask("xxx\nisready"), "readyok");
}

#[test]
fn an_unknown_command_ends_the_session_though_the_input_stays_open() {
    for before in ["", "go"] {
        let mut session = Session::new(serve_aei);
        let reply = session.ask(&format!("{}\n{before}\ncastle now", set_opening()));
        assert_eq!(reply, "log Error: unknown command \"castle\"");
        assert_eq!(session.server.join().unwrap().unwrap_err().kind(), io::ErrorKind::InvalidData);
    }
}

#[test]
fn output_that_fails_ends_the_search_with_its_error() {
    let script = format!("{}{}\ngo\n", option("depth", "100"), set_opening());
    let error = serve_aei(script.as_bytes(), &mut [0; 10][..]).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn any_arguments_leave_the_server_answering(
        lines in prop::collection::vec(
            "(go|go ponder|stop|newgame|(makemove|setposition) (Ee2n|\\PC{0,5})|setoption name \
             (tc(turns|move|reserve|percent|max|total|turntime)|greserve|moveused|depth) value \
             (-?[0-9]{1,20}|1e19|\\PC{0,3}))",
            0..12,
        ),
    ) {
        let lines = answers(format!("{}\n{}\nstop\nisready\n", set_opening(), lines.join("\n")));
        prop_assert_eq!(lines.last().map(String::as_str), Some("readyok"));
    }
}
