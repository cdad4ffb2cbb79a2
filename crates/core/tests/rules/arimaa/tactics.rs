//! Captures and threats against trying every turn.

use std::cell::Cell;

use trapline_core::arimaa::{Move, Position};

use super::random::any_case;
use crate::support::for_all;

fn takes_an_enemy(position: &Position, turn: Move) -> bool {
    let enemies = |now: &Position| now.board().by_side(position.side_to_move().opponent()).len();
    enemies(&position.play_unchecked(turn)) < enemies(position)
}

#[test]
fn a_direct_capture_is_found_exactly_where_some_turn_captures() {
    let with_captures = Cell::new(0);
    for_all(12, any_case(), |case| {
        let (position, mut found) = (case.position(), false);
        position.for_each_direct_capture(|turn, after| {
            assert_eq!(position.play(turn).as_ref(), Ok(after));
            assert_eq!(position.annotate(turn).unwrap().to_string(), turn.to_string());
            assert!(takes_an_enemy(&position, turn), "{turn}");
            found = true;
        });
        let turns = position.legal_moves().unwrap();
        let witness = turns.iter().find(|&turn| takes_an_enemy(&position, turn));
        assert_eq!(found, witness.is_some(), "{witness:?}");
        with_captures.set(with_captures.get() + usize::from(found));
    });
    assert!(with_captures.get() > 500, "{with_captures:?}");
}
