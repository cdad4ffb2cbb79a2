//! Counts and verdicts from the tables.

use trapline_core::arimaa::{Move, Position};

use crate::data::{Row, constructed, public, read, rows};
use crate::support::parse;

fn check_turns(row: &Row) {
    let position: Position = parse(&row["position"]);
    let moves = position.legal_moves().unwrap();
    let crc =
        |chosen| crc32fast::hash(position.play(chosen).unwrap().board().to_string().as_bytes());
    let crc_sum: u64 = moves.iter().map(crc).map(u64::from).sum();
    let expected = (parse(&row["turns"]), parse(&row["can_goal"]), parse(&row["crc_sum"]));
    assert_eq!((moves.len(), position.can_goal(), crc_sum), expected, "{row:?}");
}

fn check_move(row: &Row) {
    let position: Position = parse(&row["position"]);
    let moves = position.legal_moves().unwrap();
    let answers = row["move"]
        .parse::<Move>()
        .map_or([false; 2], |chosen| [position.is_legal(chosen), moves.contains(chosen)]);
    assert_eq!(answers, [parse::<bool>(&row["legal"]); 2], "{row:?}");
}

#[test]
fn constructed_positions_have_the_listed_turns() {
    constructed("arimaa_turns.tsv").iter().for_each(check_turns);
}

#[test]
fn constructed_moves_are_legal_or_not_as_listed() {
    constructed("arimaa_moves.tsv").iter().for_each(check_move);
}

#[test]
fn perft_matches_the_table() {
    for row in constructed("arimaa_perft.tsv") {
        let position: Position = parse(&row["position"]);
        assert_eq!(position.perft(parse(&row["depth"])), Ok(parse(&row["nodes"])), "{row:?}");
    }
}

#[test]
fn real_positions_have_the_listed_turns() {
    let Some(path) = public("arimaa_turns.tsv") else { return };
    rows(&path).iter().for_each(check_turns);
}

#[test]
fn turns_that_the_server_refused_are_illegal() {
    let Some(path) = public("arimaa_rejected_moves.tsv") else { return };
    rows(&path).iter().for_each(check_move);
}

#[test]
fn the_bench_positions_have_339_622_turns() {
    let Some(path) = public("arimaa_bench_positions.tsv") else { return };
    let turns = |row: &Row| parse::<Position>(&row["position"]).legal_moves().unwrap().len();
    assert_eq!(rows(&path).iter().map(turns).sum::<usize>(), 339_622);
}

#[test]
fn all_fifty_puzzles_are_read_and_one_is_won_in_a_turn() {
    let Some(folder) = public("arimaa_puzzles") else { return };
    let paths = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let puzzles: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "ari")).collect();
    assert_eq!(puzzles.len(), 50);
    for path in puzzles {
        let position: Position = parse(&read(&path));
        let winner = |chosen| position.play_unchecked(chosen).outcome()?.winner;
        let wins = position
            .legal_moves()
            .unwrap()
            .iter()
            .any(|chosen| winner(chosen) == Some(position.side_to_move()));
        assert_eq!(wins, path.ends_with("m12-32.ari"), "{}", path.display());
    }
}
