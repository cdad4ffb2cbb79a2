//! Wrong input gets an error that names its cause, changes nothing and never panics.

use proptest::prelude::*;
use serde_json::json;
use trapline_core::UndoError;
use trapline_core::jungle::{Builder, Game, Move, Position, Square};

use super::{drawn, position_of, random};
use crate::support::{any_action, assert_not_loaded, for_all, parse};

fn any_move() -> impl Strategy<Value = Move> {
    (0..63_usize, 0..63_usize).prop_map(|(from, to)| Move::new(Square::ALL[from], Square::ALL[to]))
}

#[test]
fn each_illegal_move_says_why() {
    let crowded = "
        . . W * # . .
        . . c # . . .
        . . . . . . .
        . ~ ~ . ~ ~ .
        . r R e ~ ~ .
        . ~ ~ D ~ ~ .
        . T . P . . .
        . . . C . . .
        . . # * # . .";
    for (rules, text, why) in [
        ("standard", "a1a2", "NoPiece { square: A1 }"),
        (
            "standard",
            "d5d6",
            "WrongSide { piece: Piece { side: Blue, role: Elephant }, square: D5 }",
        ),
        ("standard", "b3c2", "OutOfReach { from: B3, to: C2 }"),
        ("standard", "d4e4", "CannotSwim { role: Dog, square: E4 }"),
        ("standard", "d4g4", "CannotJump { role: Dog, from: D4, to: G4 }"),
        ("standard", "b3b7", "JumpBlocked { square: B5 }"),
        ("standard", "d2d1", "OwnDen { square: D1 }"),
        ("standard", "d2d3", "Occupied { square: D3 }"),
        ("standard", "c5d5", "AcrossBank { from: C5, to: D5 }"),
        ("standard", "d4d5", "Outranked { attacker: Dog, victim: Elephant, square: D5 }"),
        ("rats_fight_in_water=false", "c5b5", "FightInWater { square: B5 }"),
        ("trapped_pieces_attack=false", "c9c8", "Trapped { square: C9 }"),
        (
            "no_capture_limit=9",
            "b3a3",
            "GameOver { outcome: Outcome { winner: None, reason: NoCapture } }",
        ),
    ] {
        let position = drawn(crowded, "w 9").with_rules(parse(rules));
        assert_eq!(format!("{:?}", position.play(parse(text)).unwrap_err()), why);
    }
    let mut game = Game::from_position(parse("7/7/7/7/7/7/7/r6/E6 w"));
    for (action, why) in [
        (0, "ElephantTakesRat { square: A2 }"),
        (3 * 63, "OffBoard { from: A1, direction: West }"),
        (252, "NoSuchAction { action: 252 }"),
    ] {
        assert_eq!(format!("{:?}", game.push_action(action).unwrap_err()), why);
    }
}

#[test]
fn each_impossible_position_says_why_from_text_and_from_serde() {
    for (fen, cause) in [
        ("l6/7/7/7/7/7/7/7/CC5 w", "more than one red cat"),
        ("l6/7/7/7/1C5/7/7/7/7 w", "b5 is in water"),
        ("l6/7/7/7/7/7/7/7/3C3 w", "d1 is in its own den"),
        ("3C3/7/7/7/7/7/7/7/3c3 w", "both dens"),
        ("7/7/7/7/7/7/7/7/7 w", "no pieces"),
    ] {
        assert!(fen.parse::<Position>().unwrap_err().to_string().contains(cause), "{fen}");
        assert_not_loaded::<Position>(json!({ "position": fen, "rules": "standard" }), cause);
    }
}

#[test]
fn a_stored_game_is_checked_move_by_move() {
    let stored = json!({ "start": Position::new(), "moves": ["a3a4", "a7a6", "a4b4"] });
    assert_not_loaded::<Game>(stored, "cannot enter the water on b4");
}

#[test]
fn a_new_game_has_nothing_to_undo() {
    let mut game = Game::new();
    assert_eq!(game.pop(), Err(UndoError::AtStart));
    assert_eq!(game, Game::new());
}

#[test]
fn a_refused_move_or_action_changes_nothing() {
    let attempts = prop::collection::vec((any_move(), any_action()), 0..200);
    for_all(4, (random::state(), attempts), |(state, attempts)| {
        let mut game = Game::from_position(position_of(&state));
        let seen =
            |game: &Game| (game.clone(), *game.position(), game.legal_moves(), game.outcome());
        for (candidate, action) in attempts {
            let (before, legal) = (seen(&game), game.legal_moves().contains(candidate));
            assert_eq!(game.push(candidate).is_ok(), legal);
            assert_eq!(seen(&game) != before, legal);
            let (before, legal) = (seen(&game), game.legal_actions().contains(action));
            assert_eq!(game.push_action(action).is_ok(), legal);
            assert_eq!(seen(&game) != before, legal);
        }
    });
}

#[test]
fn no_call_panics_after_unchecked_illegal_moves() {
    let moves = prop::collection::vec((any_move(), any::<bool>(), any_action()), 1..30);
    for_all(4, (random::state(), moves), |(state, moves)| {
        let mut position = position_of(&state);
        for (mut wild, own_piece, action) in moves {
            let side = position.side_to_move();
            if own_piece {
                wild.from = position.by_side(side).into_iter().nth(action % 4).unwrap_or(wild.from);
            }
            position = position.play_unchecked(wild);
            assert_eq!(position.side_to_move(), side.opponent());
            let mut game = Game::from_position(position);
            std::hint::black_box((
                (position.outcome(), position.key(), position.perft(2), position.pieces().count()),
                (position.mirrored(), position.flipped(), Builder::from(position).build().ok()),
                (
                    position.play(wild).ok(),
                    position.move_of(action).ok(),
                    serde_json::to_string(&game).ok(),
                ),
                Vec::from_iter(
                    position.legal_moves().iter().map(|listed| position.action_of(listed)),
                ),
                format!("{game} {game:?} {:?}", game.legal_actions()),
                (game.legal_actions().get(0).map(|first| game.push_action(first)), game.pop().ok()),
            ));
        }
    });
}
