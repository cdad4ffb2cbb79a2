//! `trapline tablebase`, and the commands that play by its tables.

mod support;

use serde_json::{Value, json};
use support::run;
use tempfile::TempDir;

const RACE: &str = "l6/7/3C3/7/7/7/7/7/7 w";

fn built() -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap().to_owned();
    let ran = run(&["tablebase", "build", &path, "--pieces=2"], "");
    assert!(
        ran.err.contains("MB of disk") && ran.out.starts_with("built 10 tables"),
        "{}",
        ran.err
    );
    (folder, path)
}

fn report(arguments: &[&str]) -> Value {
    let ran = run(&[arguments, &["--json"]].concat(), "");
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err))
}

#[test]
fn tables_are_built_counted_probed_and_verified() {
    let (_folder, path) = built();
    let again = report(&["tablebase", "build", &path, "--pieces=3", "--dry-run"]);
    assert_eq!((&again["tables"], &again["kept"]), (&json!(42), &json!(10)));
    assert_eq!(report(&["tablebase", "stats", &path])["totals"][0]["wins"], 82_717);
    assert_eq!(report(&["tablebase", "verify", &path])["tables"], 10);
    assert_eq!(report(&["tablebase", "verify", &path, "--sample=50"])["sample"], 50);
    let expected =
        json!({ "position": format!("{RACE} 0 1"), "value": "win", "plies": 3, "moves": ["d7d8"] });
    assert_eq!(report(&["tablebase", "probe", &path, RACE]), expected);
    assert_eq!(report(&["tablebase", "probe", &path, "--position", RACE]), expected);

    let ran = run(&["tablebase", "probe", &path, "-"], &format!("g3g4 *\n{RACE}\n"));
    assert!(ran.err.contains("has 16 pieces") && ran.out.contains("win for red, 3 plies"));
    assert_eq!(ran.status, Some(1));
}

#[test]
fn every_way_to_the_engine_takes_tables() {
    let (_folder, path) = built();
    let far = "6c/7/7/7/7/7/7/7/L6 w";
    let found =
        report(&["analyse", "jungle", "--position", far, "--nodes=1", "--tablebase", &path]);
    assert!(found["score"].as_i64() > Some(19_000), "{found}");

    let session =
        format!("setoption name TablebasePath value {path}\nposition fen {far}\ngo nodes 1\n");
    assert!(run(&["uci"], &session).out.contains("score cp 199"));
    let other_rules = run(&["uci"], &format!("setoption name Rules value leiden\n{session}")).out;
    assert!(other_rules.contains("the tables are off") && other_rules.contains("bestmove a1"));

    let ran = run(&["analyse", "arimaa", "--tablebase", &path], "");
    assert_eq!(ran.err, "error: --tablebase: tablebases are for jungle\n");
}
