//! Queries and identity, by example.

use trapline_core::arimaa::{Game, Move, Position, Rules, Side, Square};

use super::{drawn, played};
use crate::support::{hash_of, parse, reloaded, words};

const BOARD: &str = "
    . . . . . . . r
    . . . . . . . .
    . . x . . x . .
    . . r . . . . m
    . . E . . . . H
    . . x . . x . .
    . . . . . . . .
    R . . . . . . .";

#[test]
fn a_front_end_can_follow_a_push_into_a_trap() {
    let mut game = Game::from_position(drawn("2g", BOARD));
    assert_eq!(words(game.position().frozen()), "c5 h4");
    assert_eq!(words(game.legal_steps().movable()), "a1 c4 c5");
    assert_eq!(words(game.legal_steps().destinations(Square::C5)), "b5 c6 d5");
    assert_eq!(game.push_step(parse("rc5n")).unwrap().unwrap().to_string(), "rc6x");
    assert_eq!((game.turn().pushed_from(), game.turn().steps_left()), (Some(Square::C5), 3));
    assert_eq!((words(game.legal_steps()).as_str(), game.can_end_turn()), ("Ec4n", false));
    assert_eq!(Side::ALL.map(|side| game.board().by_side(side).len()), [3, 2]);
    assert_eq!(game.position(), game.start());
    assert_eq!(game.push_step(parse("Ec4n")), Ok(None));
    game.end_turn().unwrap();
    assert_eq!(words(game.moves()[0].captures()), "rc6x");
}

#[test]
fn moves_are_equal_by_their_steps_and_kept_in_the_order_played() {
    let [bare, named] = ["rc5n Ec4n", "rc5n rc6x Ec4n"].map(parse::<Move>);
    assert_eq!((bare, hash_of(bare)), (named, hash_of(named)));
    let [one, other] = ["Ra1n Ec4e", "Ec4e Ra1n"].map(|text| played(drawn("2g", BOARD), text));
    assert_eq!(one.position(), other.position());
    assert_ne!(one.moves(), other.moves());
}

#[test]
fn equality_leaves_out_only_the_move_number_and_the_key_has_only_board_and_side() {
    let (position, later) = (drawn("2g", BOARD), drawn("90w", BOARD));
    assert_eq!((later, hash_of(later), later.key()), (position, hash_of(position), position.key()));
    let others = [
        (position.with_rules(Rules::PRE_2008), true),
        (drawn("2b", BOARD), false),
        (position.mirrored(), false),
    ];
    for (other, same_key) in others {
        assert!(other != position && hash_of(other) != hash_of(position));
        assert_eq!(other.key() == position.key(), same_key);
    }
}

/// Users store keys in books and tables, so these values must never change.
#[test]
fn keys_are_stable() {
    let positions = [Position::new(), Position::opening(), drawn("2g", BOARD), drawn("2s", BOARD)];
    assert_eq!(
        positions.map(|position| position.key()),
        [
            0xeabc_e0f9_dcd6_91c7,
            0xc7f6_2261_bcd7_8dab,
            0xf236_4e8b_9afc_f6a4,
            0xa1fd_d187_ee82_544e
        ]
    );
}

#[test]
fn the_move_number_stops_at_its_greatest_value() {
    let game = played(drawn("4294967295s", BOARD), "rh8s, Ra1n, rh7w");
    assert_eq!(reloaded(&game).position().move_number(), u32::MAX);
}
