//! `trapline convert`, and the ways in which commands are given games.

mod support;

use std::fs;
use std::path::Path;

use support::{Run, command, finish, run};

const GAMES: &str = "[Red \"Mei\"]\n1. g3g4 {out} a7a6 1-0\n\n[Red \"Lin\"]\n1. a3a4 *\n";
const WRONG: &str = "[Red \"Omar\"]\n1. a3a5 *\n";

fn run_in(folder: &Path, arguments: &[&str], input: &str) -> Run {
    finish(command(arguments).current_dir(folder), input)
}

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
    fs::read_dir(folder).unwrap().map(|entry| name(entry).unwrap()).collect()
}

#[test]
fn games_come_back_the_same_through_every_format_and_way_in() {
    let folder = tempfile::tempdir().unwrap();
    let json = run(&["convert", "-", "--to", "jsonl"], GAMES).out;
    assert_eq!(json.lines().count(), 2);
    assert_eq!(run(&["convert", GAMES, "--to", "jsonl"], "").out, json);
    assert_eq!(run_in(folder.path(), &["convert", "-", "-o", "a.pgn.gz"], &json).status, Some(0));
    assert_eq!(run_in(folder.path(), &["convert", "a.pgn.gz", "--to", "jsonl"], "").out, json);
    assert_eq!(run(&["convert", "-"], GAMES).status, Some(2));
}

#[test]
fn a_wrong_game_leaves_the_output_as_it_was_unless_it_is_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.jsonl");
    fs::write(&path, "old").unwrap();
    let (stop, skip) = (["convert", "-", "-o", "out.jsonl"], "--on-error=skip");
    let skip = [&stop[..], &[skip]].concat();
    for (arguments, input) in [(&stop[..], [GAMES, WRONG].concat()), (&skip, WRONG.to_owned())] {
        let ran = run_in(folder.path(), arguments, &input);
        assert!(ran.status == Some(1) && ran.err.contains("move \"1. a3a5\""), "{}", ran.err);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(names(folder.path()), ["out.jsonl"]);
    }
    assert_eq!(run_in(folder.path(), &skip, &[WRONG, GAMES].concat()).status, Some(1));
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 2);
}

#[test]
fn the_input_is_never_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pgn");
    fs::write(&path, GAMES).unwrap();
    fs::hard_link(&path, folder.path().join("link.pgn")).unwrap();
    let opened = || fs::File::options().read(true).append(true).open(&path).unwrap();
    for ran in [
        command(&["convert", "a.pgn", "-o", "./link.pgn"]).current_dir(&folder).output(),
        command(&["convert", "-", "-o", "a.pgn"]).current_dir(&folder).stdin(opened()).output(),
        command(&["convert", "a.pgn", "--to=pgn"]).current_dir(&folder).stdout(opened()).output(),
    ] {
        assert!(String::from_utf8(ran.unwrap().stderr).unwrap().contains("the input itself"));
        assert_eq!(fs::read_to_string(&path).unwrap(), GAMES);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_file_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = command(&["convert", "-", "-o", "a.pgn"]).current_dir(&folder).spawn().unwrap();
    let _open_input = child.stdin.take();
    while names(folder.path()).is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    let kill = format!("kill -TERM {}", child.id());
    std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(names(folder.path()).is_empty());
}

#[test]
fn a_file_that_is_not_utf8_needs_its_encoding() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a"), b"[Red \"Ren\xe9\"] g3g4").unwrap();
    let refused = run_in(folder.path(), &["convert", "a", "--to", "pgn"], "");
    assert!(refused.out.is_empty() && refused.err.contains("a, line 1, game 1: this is not UTF-8"));
    let given = run_in(folder.path(), &["convert", "a", "--to=pgn", "--encoding=latin-1"], "");
    assert!(given.out.contains("René") && given.err.is_empty());
}

#[test]
fn variations_are_kept_or_left_out_and_games_may_be_appended() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        run_in(
            folder.path(),
            &["convert", "1. g3g4 $1 (1. a3a4)", "-o", "a.jsonl", "--append"],
            "",
        );
    }
    let out = |format| run_in(folder.path(), &["convert", "a.jsonl", "--to", format], "").out;
    assert_eq!(out("pgn").matches("1. g3g4 $1 (1. a3a4)\n").count(), 2);
    assert_eq!(out("moves"), "1. g3g4 *\n".repeat(2));
}

#[test]
fn a_position_may_be_given_as_a_path() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.fen"), "l6/7/7/7/7/7/7/7/T6 w - - 0 1\n").unwrap();
    let ran = run_in(folder.path(), &["perft", "jungle", "--depth=1", "--position=a.fen"], "");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("2\n", ""));
}

#[test]
fn names_reach_the_terminal_as_text() {
    let hostile = "[id \"\\u001b[2J\\u009b\\u202e\"] g3g4 * [id \"\\u001b\"] g3\u{9b}g4";
    for arguments in [&["replay", "-"][..], &["replay", "--json", "-"], &["replay", "\x1b.pgn"]] {
        let ran = run(arguments, hostile);
        let shown = ran.out + &ran.err;
        assert!(shown.bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~')), "{shown:?}");
    }
}

#[test]
fn a_position_comes_in_any_form_that_a_file_has() {
    let count =
        |position, input| run(&["perft", "jungle", "--depth=2", "--position", position], input);
    let expected = count("l5t/1d3c1/r1p1w1e/7/7/6R/E1W1P2/1C3D1/T5L b", "").out;
    assert_eq!([count("1. g3g4", "").out, count("-", "Title\ng3g4").out], [&*expected; 2]);
    let searched = run(&["analyse", "jungle", "-", "--depth=3"], "l6/3C3/7/7/7/7/7/7/7 w\n");
    assert!(searched.out.contains("wins in 1   d8d9"), "{}", searched.out);
}
