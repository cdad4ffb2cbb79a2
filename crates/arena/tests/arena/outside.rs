use std::fs;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use trapline_arena::{Bot, Entrant, Error, Match, MatchGame, OutsideEngine, Protocol};
use trapline_core::{arimaa, jungle};
use trapline_records::Termination;
use trapline_search::{Limits, Searchable, Stopwatch};

use crate::identity::Stored;
use crate::support::{RED_WINS, from_fen, player, starting, until};

struct Mock(TempDir);

impl Mock {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn player<G: Searchable>(&self, protocol: Protocol, on_go: &str) -> Entrant<G> {
        let (script, folder) = (include_str!("mock.sh"), self.0.path().to_str().unwrap());
        let words = ["sh", "-c", script, "mock", folder, on_go];
        Entrant::command(protocol, words).with_name("mock").with_depth(4)
    }

    fn engine<G: Searchable>(&self, protocol: Protocol, on_go: &str) -> OutsideEngine<G> {
        let (script, folder) = (include_str!("mock.sh"), self.0.path().to_str().unwrap());
        OutsideEngine::new(protocol, ["sh", "-c", script, "mock", folder, on_go]).open().unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    /// What its last process heard.
    fn last_talk(&self) -> Vec<String> {
        let heard = self.read("heard");
        heard.split_terminator("quit\n").last().unwrap().lines().map(str::to_owned).collect()
    }

    /// A process that was killed takes a moment to die, and may stay a zombie.
    fn assert_all_ended(&self) {
        let pids =
            Vec::from_iter(self.read("pids").split_whitespace().map(str::to_owned)).join(",");
        assert!(!pids.is_empty());
        let started = Instant::now();
        loop {
            let listed = Command::new("ps").args(["-o", "stat=", "-p", &pids]).output().unwrap();
            let states = String::from_utf8(listed.stdout).unwrap();
            if states.split_whitespace().all(|state| state.starts_with('Z')) {
                return;
            }
            assert!(started.elapsed() < Duration::from_secs(60), "of {pids}: {states}");
            thread::sleep(Duration::from_millis(10));
        }
    }
}

#[test]
fn a_uci_engine_hears_its_options_its_limits_and_the_whole_game() {
    let mock = Mock::new();
    let answers = "echo info depth 1 nodes 7; echo info string nodes 9; echo
        echo bestmove ${next:-d7d8} ponder a9a8; next=d8d9";
    let engine = (mock.player(Protocol::Uci, answers).with_time(Duration::from_millis(50)))
        .with_nodes(99)
        .with_threads(2)
        .with_hash_mb(8)
        .with_option("Own Book", "false");
    let plan = Match::new(engine, player("easy")).with_openings([from_fen(RED_WINS)]);
    let result = plan.with_games(1).run().unwrap();
    assert_eq!(result.totals.reasons["den"].wins, 1);
    assert_eq!(result.totals.players[0].effort.nodes, 14);
    let reply = crate::support::jungle_of(&result.games[0]).moves()[1];
    let expected = [
        "uci",
        "setoption name Threads value 2",
        "setoption name Hash value 8",
        "setoption name Own Book value false",
        "ucinewgame",
        "setoption name Hash value 8",
        "isready",
        &format!("position fen {RED_WINS} 0 1"),
        "go movetime 50 nodes 99 depth 4",
        &format!("position fen {RED_WINS} 0 1 moves d7d8 {reply}"),
        "go movetime 50 nodes 99 depth 4",
    ];
    assert_eq!(mock.last_talk(), expected);
    mock.assert_all_ended();
}

#[test]
fn an_aei_engine_hears_every_move_its_own_too() {
    let mock = Mock::new();
    let answers = "echo log thinking; echo info nodes 5; echo bestmove ${next:-Ra1n}; next=Resign";
    let engine = mock.player(Protocol::Aei, answers).with_time(Duration::from_secs(2));
    // One random turn cannot lose both of silver's rabbits.
    let squares = format!("rr{}R{}", " ".repeat(54), " ".repeat(7));
    let start = arimaa::Game::from_position(format!("g [{squares}]").parse().unwrap());
    let result = Match::new(engine, player("easy")).with_openings([start]).with_games(1).run();
    let game = result.unwrap().games.remove(0);
    assert_eq!(
        (game.result.reason.name(), game.winner(), &game.fault),
        ("resignation", Some(1), &None)
    );
    let reply = game.record.game.into_arimaa().unwrap().moves()[1];
    let expected = [
        "aei",
        "setoption name tcmove value 2",
        "setoption name tcturntime value 2",
        "setoption name depth value 4",
        "newgame",
        &format!("setposition g [{squares}]"),
        "isready",
        "go",
        "makemove Ra1n",
        &format!("makemove {reply}"),
        "go",
    ];
    assert_eq!(mock.last_talk(), expected);
}

#[test]
fn random_openings_reach_an_engine_as_moves_from_the_usual_start() {
    let mock = Mock::new();
    let engine = mock.player::<jungle::Game>(Protocol::Jcei, "echo bestmove resign");
    Match::new(engine, player("easy")).with_games(1).run().unwrap();
    let heard = mock.last_talk();
    assert_eq!(heard[0], "jcei");
    assert_eq!(heard[3].strip_prefix("position startpos moves ").unwrap().split(' ').count(), 6);

    let engine = mock.player::<arimaa::Game>(Protocol::Aei, "echo bestmove resign");
    Match::new(engine, player("easy")).with_games(1).run().unwrap();
    let heard = mock.last_talk();
    let words = Vec::from_iter(heard[2..].iter().filter_map(|line| line.split(' ').next()));
    assert_eq!(words, ["newgame", "isready", "makemove", "makemove", "makemove", "makemove", "go"]);
}

#[test]
fn an_engine_that_misbehaves_loses_those_games_and_leaves_no_process() {
    let cases = [
        (
            "echo out of luck >&2; exit 3",
            "forfeit",
            "crash: it ended (exit status: 3): out of luck",
        ),
        ("kill -KILL $$", "forfeit", "crash: it ended (signal: 9"),
        ("kill $!; exec sleep 600 >&-", "forfeit", "crash: it closed its output"),
        ("trap '' TERM INT; sleep 600", "time", "hang: no answer in 100ms"),
        ("yes >&2", "time", "hang"),
        ("yes info string of no use to anyone at all", "forfeit", "flood"),
        ("cat /dev/zero", "forfeit", "flood"),
        ("echo bestmove d1d9", "illegal_move", "illegal move \"d1d9\": "),
        ("echo bestmove 0000", "illegal_move", "illegal move \"0000\": expected a Jungle move"),
        ("echo bestmove", "illegal_move", "illegal move \"\""),
        ("printf 'bestmove \\377\\033\\n'", "illegal_move", "illegal move \"\u{fffd} \""),
        (
            "printf 'x\\342\\200\\256\\n' >&2; exit 1",
            "forfeit",
            "crash: it ended (exit status: 1): x\\u202e",
        ),
    ];
    let try_out = |(on_go, reason, fault): (&str, &str, &str)| {
        let mock = Mock::new();
        let timeout = Duration::from_millis(if reason == "time" { 100 } else { 600_000 });
        let engine = mock.player::<jungle::Game>(Protocol::Uci, on_go).with_timeout(timeout);
        let plan = Match::new(player("easy"), engine).with_games(3).with_parallel(2);
        let result = plan.run().unwrap();
        assert_eq!(result.games.len(), 3);
        for game in &result.games {
            assert_eq!((game.winner(), game.result.reason.name()), (Some(0), reason), "{on_go}");
            assert!(game.fault.as_ref().unwrap().starts_with(fault), "{on_go}: {:?}", game.fault);
        }
        mock.assert_all_ended();
    };
    thread::scope(|scope| {
        cases.into_iter().for_each(|case| _ = scope.spawn(move || try_out(case)))
    });
}

#[test]
fn an_engine_that_never_reads_cannot_block_the_runner() {
    // The move list is far more than a pipe holds.
    let rules = "no_capture_limit=none".parse().unwrap();
    let mut long = jungle::Game::with_rules(rules);
    for text in ["a1a2", "a9a8", "a2a1", "a8a9"].repeat(10_000) {
        long.push(text.parse().unwrap()).unwrap();
    }
    let deaf = Entrant::command(Protocol::Uci, ["sh", "-c", "echo uciok; echo readyok; sleep 600"]);
    let deaf = deaf.with_depth(1).with_timeout(Duration::from_millis(100));
    let plan = Match::new(deaf, player("easy")).with_rules(rules).with_openings([long]);
    assert_eq!(plan.with_games(1).run().unwrap().totals.reasons["time"].losses, 1);
}

#[test]
fn stopping_a_match_ends_the_engines_that_are_thinking() {
    let mock = Mock::new();
    let engine = mock.player::<jungle::Game>(Protocol::Uci, "sleep 600");
    let plan = Match::new(engine.clone(), engine).with_parallel(2);
    let mut watcher = until(|_| mock.read("heard").matches("go depth").count() == 2);
    let result = plan.run_with(&mut watcher).unwrap();
    assert!(result.interrupted && result.games.is_empty());
    mock.assert_all_ended();
}

#[test]
fn a_command_that_cannot_start_is_an_error_and_makes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    for (command, why) in [
        ("./no-such-engine", "./no-such-engine: No such file or directory"),
        ("sh -c 'echo no weights >&2; exit 2'", "it ended (exit status: 2): no weights"),
        ("cat", "no answer to its greeting and isready in 10s"),
    ] {
        let engine = player::<jungle::Game>(&format!("uci,name=x,depth=1,cmd={command}"));
        let error = Match::new(player("easy"), engine).with_file(&path).run().unwrap_err();
        assert!(
            error.to_string().starts_with(&format!("cannot start player \"x\": {why}")),
            "{error}"
        );
        assert!(!path.exists());
    }
}

/// One game from the usual setups, in which `gold` is on a clock.
fn on_clock(gold: Entrant<arimaa::Game>, control: &str, silver: &str) -> MatchGame {
    let opening = arimaa::Game::from_position(arimaa::Position::opening());
    let plan = Match::new(gold.with_clock(control.parse().unwrap()), player(silver));
    plan.with_games(1).with_openings(vec![opening]).run().unwrap().games.remove(0)
}

#[test]
fn an_aei_engine_hears_its_control_and_both_reserves_until_the_game_limit() {
    let mock = Mock::new();
    let gold = mock.player(Protocol::Aei, "echo bestmove ${next:-Ra2n}; next=Ra1n");
    let game = on_clock(gold, "1h/1m/50/2m/3t/30m", "engine,depth=4,clock=1h/5s/100/9s");
    assert_eq!((game.result.reason, game.record.game.ply()), (Termination::Score, 4));
    let talk = mock.last_talk();
    assert_eq!(
        starting(&talk, "setoption name ").join(", ").replace(" value", ""),
        "tcmove 3600, tcreserve 60, tcpercent 50, tcmax 120, tctotal 0, tcturns 3, \
         tcturntime 1800, depth 4, greserve 60, sreserve 5, moveused 0, \
         greserve 120, sreserve 9, moveused 0"
    );
}

#[test]
fn a_fallen_flag_loses_by_time() {
    let mock = Mock::new();
    let game = on_clock(mock.player(Protocol::Aei, ":"), "0.02s/0.03s", "easy");
    assert_eq!((game.winner(), game.result.reason), (Some(1), Termination::Time));
    assert_eq!(game.fault.unwrap(), "flag: no move in the 50.00ms on its clock");
    mock.assert_all_ended();
}

#[test]
fn a_uci_engine_hears_both_clocks() {
    let mock = Mock::new();
    let blue = mock.player::<jungle::Game>(Protocol::Uci, "echo bestmove resign");
    let plan = Match::new(blue.with_clock("1h+2s".parse().unwrap()), player("easy,clock=2h+0s"));
    let opening = from_fen("l6/7/7/7/7/7/7/7/6L b");
    plan.with_openings([opening]).with_games(2).run().unwrap();
    assert!(mock.read("heard").contains(" btime 3600000 winc 2000 binc 2000 depth 4\n"));
    assert!(mock.read("heard").contains("go wtime 7200000 "));
}

#[test]
fn an_opened_engine_gives_its_lines() {
    let mock = Mock::new();
    let mut engine = mock.engine(
        Protocol::Uci,
        "echo info depth 3 multipv 1 score mate 2 nodes 70 pv d7d8 a9a8 d8d9 a8a7
        echo info depth 3 multipv 2 score cp -15 pv d7c7 z9; echo bestmove d7d8",
    );
    let limits = Limits::new().with_depth(3).with_multipv(2);
    let found = engine.think(&from_fen(RED_WINS), &limits, &mut Stopwatch::start()).unwrap();
    assert_eq!((found.depth, found.nodes, found.win_in), (3, 70, Some(2)));
    assert_eq!(Vec::from_iter(found.lines.iter().map(|line| line.pv.len())), [3, 1]);
    assert_eq!(found.lines[1].score, -15);
    drop(engine);
    assert!(mock.read("heard").contains("setoption name MultiPV value 2\n"));
    mock.assert_all_ended();
}

#[test]
fn an_opened_aei_engine_follows_a_takeback_and_new_limits() {
    let mock = Mock::new();
    let answer = "echo info score 40; echo info pv Ra2n Ra3n s ra7s; echo bestmove Ra2n Ra3n";
    let mut engine = mock.engine(Protocol::Aei, answer);
    let start = arimaa::Game::from_position(arimaa::Position::opening());
    let mut later = start.clone();
    ["Rh2n", "rh7s"].iter().for_each(|turn| later.push(turn.parse().unwrap()).unwrap());
    let found =
        engine.think(&later, &Limits::new().with_depth(4), &mut Stopwatch::start()).unwrap();
    assert_eq!(found.lines[0].pv.len(), 2);
    // The score comes on our scale, so our own server gives it back as it was.
    let mut served = Vec::new();
    let other = Mock::new();
    let relay = trapline_arena::Server::new("relay", other.engine(Protocol::Aei, answer));
    let commands = format!("setposition {}\nsetoption name depth value 4\ngo\n", later.position());
    relay.aei(std::io::Cursor::new(commands), &mut served).unwrap();
    assert!(String::from_utf8(served).unwrap().contains("info score 40\n"));
    assert_eq!(engine.choose(&start), Ok(found.best));
    let talk = mock.last_talk();
    assert_eq!(starting(&talk, "newgame").len(), 3);
    let options = starting(&talk, "setoption name ").join(", ").replace(" value", "");
    assert_eq!(options, "depth 4, depth 0, tcmove 1.5, tcturntime 1.5");
}

/// An engine that resigns, as a program in the folder.
fn write_engine(folder: &TempDir, name: &str, more: &str) -> String {
    let path = folder.path().join(name).to_str().unwrap().to_owned();
    let script =
        format!("#!/bin/sh\n{more}\necho uciok; echo readyok; grep -q ^go && echo bestmove resign");
    // A file that this process has open for writing could not be run.
    let written = Command::new("sh")
        .args(["-c", r#"echo "$1" >"$0"; chmod +x "$0""#, &path, &script])
        .status();
    assert!(written.unwrap().success());
    path
}

#[test]
fn an_outside_engine_is_known_by_its_program_and_its_files_but_not_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let [log, weights, version] =
        ["log", "weights", "version"].map(|name| folder.path().join(name).display().to_string());
    let body = format!("echo started >>$1; echo id name $(cat {version})");
    let inner = write_engine(&folder, "inner", &body);
    let outer = write_engine(&folder, "outer", &format!("exec {inner} $1"));
    [&log, &weights, &version].iter().for_each(|path| fs::write(path, "1").unwrap());
    let engine = || player(&format!("uci,depth=1,option.Net={weights},cmd={outer} {log}"));
    let stored = Stored::of(engine());
    write_engine(&folder, "inner", &body);
    assert_eq!(stored.refusal(engine()), None);

    for (path, tag) in [(&weights, "match_a_file_"), (&version, "match_a_id")] {
        fs::write(path, "2").unwrap();
        assert!(stored.refusal(engine()).unwrap().starts_with(tag));
        fs::write(path, "1").unwrap();
    }
    write_engine(&folder, "inner", &format!("{body} # rebuilt"));
    assert!(stored.refusal(engine()).unwrap().starts_with("match_a_file_"));
    write_engine(&folder, "outer", &body);
    assert_eq!(stored.refusal(engine()).unwrap(), "match_a_program");
}

#[test]
fn an_engine_that_is_rebuilt_or_removed_during_a_match_ends_it_with_no_forfeit() {
    let folder = tempfile::tempdir().unwrap();
    let program = write_engine(&folder, "engine", "");
    let plan =
        Match::<jungle::Game>::new(player(&format!("uci,depth=1,cmd={program}")), player("easy"));
    let mut once = Some(());
    let mut watcher = until(|rounds| {
        once.take_if(|()| rounds.len() == 1).inspect(|()| _ = write_engine(&folder, "engine", ":"));
        false
    });
    let rebuilt = plan.clone().with_file(folder.path().join("match.jsonl")).run_with(&mut watcher);
    assert!(matches!(rebuilt, Err(Error::OtherPlayer { .. })), "{rebuilt:?}");
    assert_eq!(watcher.rounds, [1]);

    let mut watcher =
        until(|rounds| !rounds.is_empty() && fs::remove_file(&program).is_ok_and(|()| false));
    let removed = plan.run_with(&mut watcher);
    assert!(matches!(removed, Err(Error::Failed { .. })), "{removed:?}");
}
