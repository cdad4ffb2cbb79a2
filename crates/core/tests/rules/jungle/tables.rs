//! Leaf counts from the tables.

use trapline_core::jungle::Position;

use crate::data::{Row, constructed};
use crate::support::parse;

/// Rows with more nodes take minutes.
const MANY_NODES: u64 = 2_000_000_000;

fn check_count(row: &Row) {
    let rules = parse(row.get("rules").map_or("standard", String::as_str));
    let position = Position::from_text(&row["position"], rules).unwrap();
    assert_eq!(position.perft(parse(&row["depth"])), parse::<u64>(&row["nodes"]), "{row:?}");
}

fn is_deep(row: &&Row) -> bool {
    parse::<u64>(&row["nodes"]) > MANY_NODES
}

#[test]
fn perft_matches_the_table() {
    constructed("jungle_perft.tsv").iter().filter(|row| !is_deep(row)).for_each(check_count);
}

#[test]
#[ignore = "counts 36 billion leaves"]
fn the_deepest_perft_matches_the_table() {
    constructed("jungle_perft.tsv").iter().filter(is_deep).for_each(check_count);
}

#[test]
fn perft_under_each_house_rule_matches_the_table() {
    constructed("jungle_perft_switches.tsv").iter().for_each(check_count);
}

#[test]
fn the_moves_named_in_the_notes_are_legal_or_not_as_they_say() {
    let mut checked = 0;
    for row in constructed("jungle_perft.tsv") {
        let position: Position = parse(&row["position"]);
        for clause in row["note"].split("; ") {
            let Some((kind @ ("legal" | "illegal"), moves)) = clause.split_once(' ') else {
                continue;
            };
            for text in moves.split(' ') {
                assert_eq!(position.is_legal(parse(text)), kind == "legal", "{text} in {row:?}");
                assert_eq!(position.legal_moves().contains(parse(text)), kind == "legal");
                checked += 1;
            }
        }
    }
    assert!(checked > 100, "only {checked} moves were found");
}
