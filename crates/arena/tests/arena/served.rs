//! Players other than our engine, over both protocols.

use std::io::{self, Write};
use std::time::Duration;

use trapline_arena::{Bot, Fault, Server};
use trapline_core::{Playable, arimaa, jungle};
use trapline_search::mcts::{Mcts, Rollouts, TreeSearch};
use trapline_search::{BotOption, Level, Limits, Monitor, Report};

use crate::session::Session;
use crate::support::starting;

fn answers(serve: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Vec<String> {
    let mut output = Vec::new();
    serve(&mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

/// Says what it was told, and thinks until it is stopped.
#[derive(Default)]
struct Echo(String);

impl<G: Playable> Bot<G> for Echo {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        game.random_move(|_| 0).ok_or(Fault::Resignation)
    }

    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        monitor.log(&format!("{} {:?}", self.0, limits.clock().map(|clock| clock.remaining)));
        while !monitor.should_stop() {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.choose(game).map(Report::of_move)
    }

    fn options(&self) -> Vec<BotOption> {
        vec![BotOption::Number { name: "Nerve", default: 1, min: 0, max: 9 }]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.0 = format!("{name}={value}");
        Ok(())
    }
}

#[test]
fn a_bot_hears_its_options_its_clock_and_stop() {
    let options = "setoption name nerve value 7\nsetoption name NERVE value 10";
    let uci = format!("uci\n{options}\ngo wtime 9000\nstop\n");
    let lines = answers(|out| Server::new("e\ncho", Echo::default()).uci(uci.as_bytes(), out));
    assert_eq!(lines[0], "id name e cho");
    assert!(lines.contains(&"option name Nerve type spin default 1 min 0 max 9".to_owned()));
    let refusal = "Nerve must be from 0 to 9, not \"10\"";
    assert_eq!(
        starting(&lines, "info string "),
        [&format!("error: {refusal}"), "Nerve=7 Some(9s)"]
    );
    assert_eq!(starting(&lines, "bestmove ").len(), 1);

    let aei = format!("{options}\nsetoption name tcmove value 9\ngo\nstop\n");
    let lines = answers(|out| Server::new("echo", Echo::default()).aei(aei.as_bytes(), out));
    assert_eq!(starting(&lines, "log "), [&format!("Error: {refusal}"), "Nerve=7 Some(9s)"]);
    assert_eq!(starting(&lines, "bestmove ").len(), 1);
}

#[test]
fn a_bot_that_does_not_ponder_is_asked_only_when_its_move_is_wanted() {
    let mut aei = Session::new(|input, out| Server::new("echo", Echo::default()).aei(input, out));
    assert_eq!(aei.ask("go ponder\nisready"), "readyok");
    assert_eq!(aei.ask("newgame\nisready"), "readyok");
    assert!(aei.ask("go ponder\nstop").starts_with("log "));
    aei.play("", &mut arimaa::Game::new());

    let mut uci = Session::new(|input, out| Server::new("echo", Echo::default()).uci(input, out));
    writeln!(uci.commands, "go ponder wtime 1000\nisready").unwrap();
    assert_eq!(uci.replies.next().unwrap().unwrap(), "readyok");
    uci.play("ponderhit\nstop", &mut jungle::Game::new());
}

#[test]
fn a_level_and_a_tree_search_play_over_either_protocol() {
    fn tree() -> TreeSearch<Rollouts> {
        TreeSearch::new(Mcts::new(), Rollouts::new().with_max_actions(2))
    }
    let (uci, aei) = ("go wtime 500 btime 500", "setoption name tcmove value 0.1\nnewgame\ngo");
    Session::new(|input, out| Server::new("a", Level::Easy).uci(input, out))
        .play(uci, &mut jungle::Game::new());
    Session::new(|input, out| Server::new("a", tree()).uci(input, out))
        .play(uci, &mut jungle::Game::new());
    Session::new(|input, out| Server::new("a", Level::Easy).aei(input, out))
        .play(aei, &mut arimaa::Game::new());
    Session::new(|input, out| Server::new("a", tree()).aei(input, out))
        .play(aei, &mut arimaa::Game::new());
}

#[test]
fn a_bot_that_fails_still_answers_and_keeps_to_searchmoves() {
    let mut calls = 0;
    let bot = move |_: &jungle::Game| {
        calls += 1;
        match calls {
            1 => panic!("oops"),
            2 => Ok("c3c4".parse()?),
            3 => Err(Fault::Resignation),
            _ => Ok::<jungle::Move, Fault>("g3g4".parse()?),
        }
    };
    let commands = "go depth 1\n".repeat(4) + "go depth 1 searchmoves a3a4\n";
    let lines = answers(|out| Server::new("a", bot).uci(commands.as_bytes(), out));
    assert_eq!(starting(&lines, "bestmove "), ["0000", "0000", "resign", "g3g4", "a3a4"]);
    assert_eq!(lines[0], "info string error: crash: it panicked: oops");
    assert!(starting(&lines, "info depth").is_empty());
}

#[test]
fn a_bots_turn_is_sent_with_its_captures() {
    let bot = |_: &arimaa::Game| Ok::<arimaa::Move, Fault>("Cc2n".parse()?);
    let commands = format!("setposition {}\ngo\n", arimaa::Position::opening());
    let lines = answers(|out| Server::new("a", bot).aei(commands.as_bytes(), out));
    assert_eq!(lines, ["bestmove Cc2n Cc3x"]);
}

#[cfg(unix)]
#[test]
fn a_controller_sends_house_rules_to_a_served_bot_under_any_name() {
    use trapline_arena::{OutsideEngine, Protocol};

    /// The engine gives this greeting, and resigns only if it has been told the rules.
    fn is_told<G: Playable>(protocol: Protocol, greeting: &[String], rules: &str) -> bool {
        let script = "read line; echo \"$0\"; move=none; while read line; do case $line in \
            *ules\\ value*) move=resign;; isready) echo readyok;; go*) echo bestmove $move;; esac; done";
        let mut engine = OutsideEngine::new(protocol, ["sh", "-c", script, &greeting.join("\n")]);
        engine.choose(&G::with_rules(rules.parse().unwrap())) == Err(Fault::Resignation)
    }
    let uci = answers(|out| Server::new("mine", Level::Easy).uci(&b"uci\n"[..], out));
    let aei = answers(|out| Server::new("mine", Level::Easy).aei(&b"aei\n"[..], out));
    assert!(is_told::<jungle::Game>(Protocol::Uci, &uci, "leiden"));
    assert!(is_told::<arimaa::Game>(Protocol::Aei, &aei, "pre-2008"));
    assert!(!is_told::<jungle::Game>(Protocol::Uci, &["uciok".to_owned()], "leiden"));
}
