//! Solves the two-piece endgames with the crate's moves, and compares them with known results.

use std::collections::HashMap;

use trapline_core::jungle::{Builder, Piece, Position, Role, Rules, Side, Square};

use crate::data::{constructed, public, rows};
use crate::support::parse;

/// Every unfinished position with a piece a side and red to move.
fn positions(rules: Rules) -> Vec<Position> {
    let placements = |side| {
        Role::ALL
            .into_iter()
            .flat_map(move |role| Square::ALL.map(|square| (square, Piece::new(side, role))))
    };
    let mut positions = Vec::new();
    for (here, red) in placements(Side::Red) {
        for (there, blue) in placements(Side::Blue).filter(|&(there, _)| there != here) {
            let built = Builder::new().set(here, Some(red)).set(there, Some(blue)).build();
            positions.extend(
                built
                    .map(|position| position.with_rules(rules))
                    .ok()
                    .filter(|position| position.outcome().is_none()),
            );
        }
    }
    positions
}

/// The plies to the end by each position's key: odd if the mover wins, even if it loses, `None` for
/// a draw.
fn solve(rules: &str) -> HashMap<u64, Option<usize>> {
    let positions = positions(parse(&format!("{rules},no_capture_limit=none")));
    let index: HashMap<u64, usize> = positions.iter().map(Position::key).zip(0..).collect();
    // One more entry stands for every position whose mover has lost.
    let lost = positions.len();
    let successor = |next: Position| match next.outcome() {
        Some(outcome) => {
            assert_eq!(outcome.winner, Some(Side::Red));
            lost
        }
        None => index[&next.flipped().key()],
    };
    let successors: Vec<Vec<usize>> = positions
        .iter()
        .map(|position| {
            position
                .legal_moves()
                .iter()
                .map(|chosen| successor(position.play(chosen).unwrap()))
                .collect()
        })
        .collect();

    let mut plies = vec![None; lost];
    plies.push(Some(0));
    for distance in 1.. {
        let wins = |next: &usize| plies[*next].is_some_and(|plies: usize| plies % 2 == 1);
        let is_decided = |&entry: &usize| match distance % 2 {
            1 => successors[entry].iter().any(|&next| plies[next] == Some(distance - 1)),
            _ => successors[entry].iter().all(wins),
        };
        let decided: Vec<usize> =
            (0..lost).filter(|&entry| plies[entry].is_none()).filter(is_decided).collect();
        if decided.is_empty() {
            break;
        }
        decided.into_iter().for_each(|entry| plies[entry] = Some(distance));
    }
    positions.iter().map(Position::key).zip(plies).collect()
}

#[test]
fn two_piece_totals_match_the_table() {
    let mut table = constructed("jungle_endgames.tsv");
    table.retain(|row| row["pieces"] == "2");
    assert_eq!(table.len(), 2);
    for row in table {
        let solved = solve(&row["rules"]);
        let (wins, losses): (Vec<usize>, Vec<usize>) =
            solved.values().flatten().partition(|&plies| plies % 2 == 1);
        let draws = solved.len() - wins.len() - losses.len();
        let longest = |plies: &[usize]| *plies.iter().max().unwrap();
        let columns = ["positions", "wins", "losses", "draws", "longest_win", "longest_loss"];
        assert_eq!(
            [solved.len(), wins.len(), losses.len(), draws, longest(&wins), longest(&losses)],
            columns.map(|column| parse::<usize>(&row[column]))
        );
    }
}

#[test]
fn two_piece_values_match_the_leiden_data() {
    let Some(path) = public("jungle_leiden_two_pieces.tsv") else { return };
    let solved = solve("leiden");
    for row in rows(&path) {
        let position: Position = parse(&row["position"]);
        let red_to_move =
            if position.side_to_move() == Side::Red { position } else { position.flipped() };
        let value = solved[&red_to_move.key()].map_or("draw", |plies| ["loss", "win"][plies % 2]);
        assert_eq!(value, row["value"], "{position}");
    }
}
