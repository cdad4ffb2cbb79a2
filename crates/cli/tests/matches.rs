//! `trapline match`, `trapline tournament`, `trapline uci` and `trapline aei`.

mod support;

use serde_json::Value;

use crate::support::run;

#[test]
fn our_engine_over_uci_plays_as_it_does_inside_the_runner() {
    let outside = format!("uci,nodes=300,hash=1,cmd='{}' uci", env!("CARGO_BIN_EXE_trapline"));
    // The games would differ, were the rules not passed on.
    let options = ["--games=2", "--max-moves=60", "--rules=leiden", "--json"];
    let [inner, outer] = ["engine,nodes=300,hash=1", &outside].map(|player| {
        let ran = run(&[&["match", "jungle", player, "normal"], &options[..]].concat(), "");
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""));
        serde_json::from_str::<Value>(&ran.out).unwrap()
    });
    for path in ["/games/0/moves", "/games/1/moves", "/totals/players/0/effort/nodes", "/score"] {
        assert_eq!(inner.pointer(path).unwrap(), outer.pointer(path).unwrap(), "{path}");
    }
}

#[test]
fn a_match_file_resumes_and_replays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.jsonl");
    let file = path.to_str().unwrap();
    let play = |extra| {
        run(&["match", "arimaa", "easy", "easy", "--max-moves=2", "--file", file, extra], "")
    };
    assert!(play("--games=2").out.contains("score of a: 50.0% of 2, Elo +0 ["));
    assert!(play("--games=3").out.contains("score of a: 50.0% of 3"));
    assert!(run(&["replay", file], "").out.ends_with("3 games, 18 moves\n"));
    let changed = play("--seed=1");
    assert_eq!(changed.status, Some(1));
    assert!(changed.err.contains("match_seed is \"0\", not \"1\""), "{}", changed.err);
}

#[test]
fn a_gauntlet_grows_into_a_round_robin() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let options = ["--games=2", "--file", path.to_str().unwrap()];
    let play = |extra| {
        let players = ["tournament", "jungle", "easy,name=weak", "normal", "easy", extra];
        run(&[&players[..], &options].concat(), "")
    };
    let ran = play("--gauntlet");
    assert!(ran.out.lines().nth(1).unwrap().ends_with("100.0%  normal"), "{}", ran.out);

    let result: Value = serde_json::from_str(&play("--json").out).unwrap();
    let matches = result["matches"].as_array().unwrap();
    assert_eq!(Vec::from_iter(matches.iter().map(|it| &it["totals"]["resumed"])), [2, 2, 0]);
    assert_eq!(matches[2]["games"][1]["tags"]["red"], "easy");
    let best = &result["ratings"][0];
    assert_eq!((best["tally"]["wins"].as_u64(), &best["elo"]["high"]), (Some(4), &Value::Null));

    let alone = run(&["tournament", "jungle", "easy"], "");
    assert_eq!(alone.err, "error: a tournament takes from 2 to 100 players, not 1\n");
}

#[test]
fn bad_input_to_a_match_is_named() {
    for (arguments, why) in [
        (&["expert"][..], "player \"expert\": expected easy"),
        (&["uci,depth=1,cmd=./absent"], "cannot start player"),
        (&["easy", "--rules", "chess"], "--rules: "),
        (&["easy", "--sprt", "-5,-9"], "--sprt: "),
        (&["easy", "--openings", "absent.txt"], "--openings: absent.txt: "),
    ] {
        let ran = run(&[&["match", "jungle", "easy"], arguments].concat(), "");
        assert_eq!((ran.status, ran.out.as_str()), (Some(1), ""));
        assert!(ran.err.starts_with(&format!("error: {why}")), "{}", ran.err);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_match_and_its_engine() {
    use std::process::Command;

    for signal in ["INT", "TERM", "HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(
            "echo $$ >pid; echo uciok; echo readyok\n\
             grep -q ^go && kill -{signal} $PPID && exec sleep 600"
        );
        std::fs::write(folder.path().join("engine.sh"), script).unwrap();
        let mut command =
            support::command(&["match", "jungle", "uci,depth=1,cmd=sh engine.sh", "easy"]);
        let ran = support::finish(command.current_dir(&folder), "");
        assert_eq!(
            (ran.status, ran.err.as_str()),
            (Some(130), "error: the match was interrupted\n")
        );
        assert!(ran.out.contains("score of a: - of 0"));
        let probe =
            Command::new("sh").args(["-c", "kill -0 $(cat pid)"]).current_dir(&folder).output();
        assert!(!probe.unwrap().status.success());
    }
}

#[cfg(unix)]
#[test]
fn a_hangup_stays_ignored_under_nohup() {
    let engine = "uci,depth=1,cmd=sh -c 'echo uciok; echo readyok; kill -HUP $PPID
        grep -q ^go && echo bestmove resign'";
    let mut command = std::process::Command::new("nohup");
    command.args([env!("CARGO_BIN_EXE_trapline"), "match", "jungle", engine, "easy", "--games=2"]);
    let ran = command.output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    assert!(String::from_utf8(ran.stdout).unwrap().contains("score of a: 0.0% of 2"));
}

#[test]
fn aei_ends_well_with_its_input_and_badly_on_an_unknown_command() {
    let setup = run(&["aei"], "aei\nnewgame\ngo\n");
    assert_eq!((setup.status, setup.err.as_str()), (Some(0), ""));
    assert!(setup.out.contains("aeiok\n") && setup.out.contains("\nbestmove "), "{}", setup.out);

    let unknown = run(&["aei"], "uci\nisready\n");
    assert_eq!(
        (unknown.status, unknown.out.as_str()),
        (Some(1), "log Error: unknown command \"uci\"\n")
    );
    assert!(unknown.err.contains("unknown command"), "{}", unknown.err);
}

#[test]
fn our_engine_over_aei_is_told_the_rules() {
    let outside = format!("aei,depth=4,hash=1,cmd='{}' aei", env!("CARGO_BIN_EXE_trapline"));
    let openings = tempfile::NamedTempFile::new().unwrap();
    // Silver has no rabbit, so by today's rules it has lost.
    std::fs::write(&openings, format!("g [e{}R{}]", ".".repeat(55), ".".repeat(7))).unwrap();
    let path = openings.path().to_str().unwrap();
    let options = ["--rules=pre-2008", "--games=2", "--max-moves=2", "--json", "--openings", path];
    let ran = run(&[&["match", "arimaa", &outside, "easy"], &options[..]].concat(), "");
    let result: Value = serde_json::from_str(&ran.out).expect(&ran.err);
    assert_eq!(result["totals"]["players"][0]["effort"]["moves"], 2, "{result}");
}

/// Runs a line of shell in a new folder, with the command as `$0`.
#[cfg(unix)]
fn shell(script: &str) -> (support::Run, tempfile::TempDir) {
    let (mut command, folder) = (std::process::Command::new("sh"), tempfile::tempdir().unwrap());
    let output = command
        .args(["-c", script, env!("CARGO_BIN_EXE_trapline")])
        .current_dir(&folder)
        .output()
        .unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (support::Run { status: output.status.code(), out, err }, folder)
}

#[cfg(unix)]
#[test]
fn a_signal_that_reaches_the_engine_first_is_no_forfeit() {
    // The engine dies on its first move. The next game's engine then passes the signal on.
    let (ran, folder) = shell(
        r#"echo 'test -e died && kill -TERM $PPID; echo uciok; echo readyok
            grep -q ^go && touch died && kill -TERM $$' >engine.sh
        exec "$0" match jungle 'uci,depth=1,cmd=sh engine.sh' easy --file match.jsonl"#,
    );
    assert_eq!(ran.status, Some(130), "{}", ran.err);
    assert!(ran.out.contains("score of a: - of 0"), "{}", ran.out);
    assert_eq!(std::fs::read(folder.path().join("match.jsonl")).unwrap(), b"");
}

#[cfg(unix)]
#[test]
fn a_game_that_a_suspension_makes_late_is_played_again() {
    let (ran, _) = shell(
        r#"echo 'echo uciok; echo readyok; grep -q ^go || exit
            mkdir slept && kill -STOP $PPID && sleep 3 && kill -CONT $PPID
            echo bestmove resign' >engine.sh
        exec "$0" match jungle 'uci,depth=1,timeout=2.9s,cmd=sh engine.sh' easy --games 1"#,
    );
    assert!(ran.out.contains("a by resignation"), "{}{}", ran.out, ran.err);
}

#[cfg(unix)]
#[test]
fn all_games_share_the_open_tables() {
    let (ran, _) = shell(
        r#""$0" tablebase build tables --pieces 2 >/dev/null && ulimit -n 32 &&
        "$0" match jungle engine,nodes=9,hash=1,tablebase=tables engine,nodes=8,hash=1,tablebase=./tables \
            --games 32 --parallel 32 --max-moves 2"#,
    );
    assert!(ran.out.contains("score of a: 50.0% of 32"), "{}{}", ran.out, ran.err);
}
