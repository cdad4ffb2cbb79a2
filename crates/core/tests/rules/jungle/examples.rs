//! Endings, queries and identity, by example.

use std::collections::HashMap;

use trapline_core::jungle::{Builder, Game, Piece, Position, Role, Rules, Side, Square};

use super::{drawn, played};
use crate::support::{choose, described, dice, hash_of, parse, words};

/// Red can enter the den, take blue's last piece, or shut it in.
const LAST_RAT: &str = "
    r . C * # . .
    D . . # . . .
    . . . . . . .
    . ~ ~ . ~ ~ .
    . ~ ~ . ~ ~ .
    . ~ ~ . ~ ~ .
    . . . . . . .
    . . . # . . .
    . . # * # . L";

#[test]
fn each_win_stands_even_on_the_fiftieth_ply() {
    for rest in ["w 0 1", "w 49 25"] {
        let after = |text| described(played(drawn(LAST_RAT, rest), text).outcome());
        assert_eq!(after("c9d9"), "red wins by den");
        assert_eq!(after("a8a9"), "red wins by elimination");
        assert_eq!(after("c9b9"), "red wins by immobilization");
    }
}

#[test]
fn the_den_comes_before_elimination() {
    assert_eq!(described(parse::<Position>("3C3/7/7/7/7/7/7/7/7 b").outcome()), "red wins by den");
}

#[test]
fn the_fiftieth_quiet_ply_draws_and_repetition_does_not() {
    let mut game = played(Position::new(), &("a1a2 a9a8 a2a1 a8a9 ".repeat(12) + "a1a2"));
    assert_eq!((game.position().quiet_plies(), game.outcome()), (49, None));
    game.push(parse("a9a8")).unwrap();
    assert_eq!(described(game.outcome()), "draw by no_capture");
    assert!(game.legal_moves().is_empty() && game.position().legal_moves().is_empty());
}

#[test]
fn the_third_occurrence_draws_under_the_switch() {
    let start = Position::new().with_rules(parse("repetition_draw=true"));
    let mut game = played(start, &"a1a2 a9a8 a2a1 a8a9 ".repeat(2));
    assert_eq!(described(game.outcome()), "draw by repetition");
    assert_eq!(game.push(parse("g3g4")).unwrap_err().reason(), "game_over");
    game.pop().unwrap();
    assert_eq!(game.outcome(), None);
}

#[test]
fn a_front_end_can_ask_for_destinations_captures_and_counts() {
    let board = "
        . . # * # . l
        . . . # . . .
        . w . . . . .
        . ~ ~ . ~ ~ .
        . ~ ~ . ~ ~ .
        . ~ ~ . ~ ~ .
        C T . . . . .
        . . . # . . .
        . . # * # . .";
    let start = drawn(board, "w 12 30");
    assert_eq!(words(start.legal_moves().destinations(Square::B3)), "b2 b7 c3");
    assert_eq!(words(start.legal_moves().movable()), "a3 b3");
    let game = played(start, "b3b7");
    assert_eq!(game.last_capture(), Some(Piece::new(Side::Blue, Role::Wolf)));
    assert_eq!(Side::ALL.map(|side| game.position().by_side(side).len()), [2, 1]);
    assert_eq!(words(game.position().by_role(Role::Tiger)), "b7");
    assert_eq!((start.quiet_plies(), game.position().quiet_plies()), (12, 0));
}

#[test]
fn the_presets_are_their_switches() {
    let leiden = "elephant_takes_rat=true,dog_over_wolf=true,rats_fight_across_bank=true,repetition_draw=true,no_capture_limit=none";
    assert_eq!([parse::<Rules>("leiden"), parse(leiden)], [Rules::LEIDEN; 2]);
    assert_eq!([parse::<Rules>("standard"), parse("no_capture_limit=50")], [Rules::STANDARD; 2]);
}

#[test]
fn the_fens_of_other_programs_are_read() {
    assert_eq!(Position::new().to_string(), "l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L w 0 1");
    assert_eq!(parse::<Position>("l5t/1d3c1/r1j1w1e/7/7/7/E1W1J1R/1C3D1/T5L r"), Position::new());
}

#[test]
fn equality_leaves_out_only_the_move_number_and_the_key_has_only_board_and_side() {
    let position = drawn(LAST_RAT, "w 3 7");
    let later = drawn(LAST_RAT, "w 3 90");
    assert_eq!((later, hash_of(later), later.key()), (position, hash_of(position), position.key()));
    let others = [
        (drawn(LAST_RAT, "w 4 7"), true),
        (position.with_rules(Rules::LEIDEN), true),
        (drawn(LAST_RAT, "b 3 7"), false),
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
    let positions = [Position::new(), drawn(LAST_RAT, "w"), drawn(LAST_RAT, "b")];
    assert_eq!(
        positions.map(|position| position.key()),
        [0x53a0_d585_719d_0bc3, 0x7a77_17b1_6e9c_3de0, 0x7cb3_4aa9_ee95_78af]
    );
}

#[test]
fn the_counters_stop_at_their_greatest_value() {
    let mut builder = Builder::from(Position::new().with_rules(parse("no_capture_limit=none")));
    (builder.quiet_plies, builder.move_number) = (u32::MAX, u32::MAX);
    let end = *played(builder.build().unwrap(), "a1a2 a9a8").position();
    assert_eq!((end.quiet_plies(), end.move_number()), (u32::MAX, u32::MAX));
}

#[test]
fn a_game_of_100_000_moves_counts_repetitions_and_undoes_to_its_start() {
    let rules = parse("repetition_draw=true,no_capture_limit=none");
    let start = Position::from_text("l5t/7/7/7/7/7/7/7/T5L w", rules).unwrap();
    let mut game = Game::from_position(start);
    let mut seen = HashMap::from([(start.key(), 1)]);
    let mut draws = 0;
    for pick in dice().take(200_000) {
        let chosen = choose(&Vec::from_iter(game.legal_moves()), pick).unwrap();
        let next = game.position().play(chosen).unwrap();
        if game.moves().len() == 100_000 || next.quiet_plies() == 0 || next.outcome().is_some() {
            continue;
        }
        game.push(chosen).unwrap();
        let count = seen.entry(next.key()).or_insert(0);
        assert_eq!(game.outcome().is_some(), *count == 2);
        if *count == 2 {
            draws += 1;
            game.pop().unwrap();
        } else {
            *count += 1;
        }
    }
    let moves = game.moves().to_vec();
    assert!(moves.len() == 100_000 && draws > 10, "{} moves, {draws} draws", moves.len());
    assert!(moves.iter().rev().all(|&last| game.pop() == Ok(last)));
    assert_eq!((game.position(), game.moves().len()), (&start, 0));
    assert!(moves.iter().all(|&again| game.push(again).is_ok()), "undo left a count behind");
}
