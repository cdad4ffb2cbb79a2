//! Wrong input gets an error that names its cause, changes nothing and never panics.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use trapline_core::arimaa::{
    Builder, Error, Game, IllegalMove, Move, Piece, Position, Role, Rules, Side, Square, Step, Turn,
};
use trapline_core::{Direction, UndoError};

use super::random::{any_case, tiny_case};
use super::{GOLD_SETUP, SILVER_SETUP, drawn, observed, played};
use crate::support::{any_action, assert_not_loaded, for_all, parse, reloaded};

const BOARD: &str = "
    . . . . . . . r
    . . . . . . . .
    . . x . . x . .
    . . r . . . . m
    . . E . . . r H
    . . x . . x . .
    . . . . . . . .
    R R . . . . . .";

/// The error from reading or playing a move, with pieces written as in `Gold Cat`.
fn refusal(game: &Game, text: &str) -> String {
    let why = match text.parse::<Move>() {
        Ok(candidate) => game.clone().push(candidate).unwrap_err(),
        Err(Error::IllegalMove(why)) => why,
        Err(other) => panic!("{text}: {other}"),
    };
    let mut text = format!("{why:?}");
    for side in Side::ALL {
        for role in Role::ALL {
            text = text
                .replace(&format!("{:?}", Piece::new(side, role)), &format!("{side:?} {role:?}"));
        }
    }
    text
}

#[test]
fn each_illegal_turn_says_why() {
    let game = Game::from_position(drawn("2g", BOARD));
    for (text, why) in [
        ("Ra1n Ra1n", "NoPiece { step: 2, square: A1 }"),
        ("Mc4e", "WrongPiece { step: 1, square: C4, named: Gold Camel, found: Gold Elephant }"),
        ("Ra1n Ra2w", "OffBoard { step: 2, square: A2, direction: West }"),
        ("Ra1e", "Occupied { step: 1, square: B1 }"),
        ("Ra1n Hh4s", "Frozen { step: 2, square: H4 }"),
        ("rg4w Hh4w", "Frozen { step: 1, square: H4 }"),
        ("Ra1n Ra2n Ra3s", "RabbitBackward { step: 3, square: A3 }"),
        ("rh8s", "NoPusher { step: 1, square: H8 }"),
        ("Ra1n Ra2n Ra3n rc5w", "PushOnLastStep { square: C5 }"),
        ("rc5w", "UnfinishedPush { step: 1, square: C5 }"),
        ("rc5w Ra1n", "UnfinishedPush { step: 2, square: C5 }"),
        (
            "rc5w rc6x Ec4n",
            "FalseCapture { step: 1, capture: Capture { piece: Silver Rabbit, square: C6 } }",
        ),
        (
            "rc5n cc6x Ec4n",
            "FalseCapture { step: 1, capture: Capture { piece: Silver Cat, square: C6 } }",
        ),
        ("Ra1n Ra2n Ra3n Ra4n Ra5n", "TooManySteps"),
        ("Ec4e Ed4w", "NoChange"),
        (GOLD_SETUP, "SetupOver"),
    ] {
        assert_eq!(refusal(&game, text), why);
    }
    let mut game = played(*game.start(), "Ec4e, mh5n, Ed4w, mh6s, Ec4e, mh5n, Ed4w");
    assert_eq!(refusal(&game, "mh6s"), "Repetition");
    assert_eq!(game.end_turn(), Err(IllegalMove::EmptyMove));
    assert_eq!(game.push_action(263), Err(IllegalMove::NoSuchAction { action: 263 }));
    game.push_step(parse("mh6s")).unwrap();
    assert_eq!(game.end_turn(), Err(IllegalMove::Repetition));
    assert_eq!(refusal(&game, "rh8s"), "MidTurn");
}

#[test]
fn each_illegal_setup_says_why() {
    for (text, why) in [
        ("Ra2n", "InSetup { side: Gold }"),
        (SILVER_SETUP, "WrongSide { side: Gold }"),
        ("Ra1 rb1", "WrongSide { side: Gold }"),
        ("Ra3", "OutsideHome { piece: Gold Rabbit, square: A3 }"),
        ("Ra1 Ea1", "PlacedTwice { square: A1 }"),
        ("Ea1 Eb1", "TooManyPieces { piece: Gold Elephant }"),
        ("Ra1 Eb1", "ShortSetup { placed: 2 }"),
    ] {
        assert_eq!(refusal(&Game::new(), text), why);
    }
    assert_eq!(refusal(&Game::with_rules(parse("handicap=true")), "Ea1"), "NoRabbit");
}

#[test]
fn each_impossible_position_says_why_from_text_and_from_serde() {
    for (squares, cause) in [("rEE", "2 gold elephants"), ("rR................C", "trap c6")] {
        let text = format!("g [{squares:.<64}]");
        assert!(text.parse::<Position>().unwrap_err().to_string().contains(cause), "{text}");
        assert_not_loaded::<Position>(
            json!({ "position": text, "rules": "standard", "move_number": 2 }),
            cause,
        );
    }
}

#[test]
fn a_stored_game_or_turn_is_checked_step_by_step() {
    let start = drawn("2g", BOARD);
    assert_not_loaded::<Game>(json!({ "start": start, "moves": ["Ra1n", "rc5w"] }), "frozen");
    assert_not_loaded::<Game>(json!({ "start": start, "moves": [], "so_far": "Hh4s" }), "frozen");
    assert_not_loaded::<Turn>(json!({ "start": start, "so_far": "Hh4s" }), "frozen");
    assert_not_loaded::<Turn>(
        json!({ "start": start, "so_far": "Ec4e Ed4w Ec4e Ed4w" }),
        "unchanged",
    );
    assert_not_loaded::<Turn>(json!({ "start": Position::new(), "so_far": "Rb1" }), "in order");
    let moves = ["Ec4e", "mh5n", "Ed4w", "mh6s"].repeat(2);
    assert_not_loaded::<Game>(json!({ "start": start, "moves": moves }), "third time");
}

#[test]
fn a_new_game_has_nothing_to_undo() {
    for mut game in [Game::new(), Game::from_position(Position::opening())] {
        let before = observed(&game);
        assert_eq!(
            [game.pop().err(), game.pop_step().err(), game.pop_action().err()],
            [Some(UndoError::AtStart); 3]
        );
        assert_eq!(observed(&game), before);
    }
}

fn any_start() -> impl Strategy<Value = Position> {
    let rules = select(vec!["standard", "handicap=true", "pre-2008,handicap=true"])
        .prop_map(parse::<Rules>);
    prop_oneof![
        any_case().prop_map(|case| case.position()),
        tiny_case().prop_map(|case| case.position()),
        rules.prop_map(|rules| Position::new().with_rules(rules)),
    ]
}

/// A step of any piece from any square or, for an odd `pick`, one of a piece on the board.
fn wild_step(board: &trapline_core::arimaa::Board, pick: usize) -> Step {
    let invented = (
        Square::ALL[pick / 8 % 64],
        Piece::new(Side::ALL[pick / 512 % 2], Role::ALL[pick / 1024 % 6]),
    );
    let real =
        board.pieces().nth(pick / 8 % board.occupied().len().max(1)).filter(|_| pick % 2 == 1);
    let ((square, piece), way) = (real.unwrap_or(invented), Direction::ALL[pick / 2 % 4]);
    Step::new(piece, square, way).or(Step::new(piece, square, way.opposite())).unwrap()
}

fn wild_move(board: &trapline_core::arimaa::Board, picks: &[usize]) -> Move {
    match [GOLD_SETUP, SILVER_SETUP, "Ra1", "Rc2 Eh1", "ra8", "rf7 ea8"].get(picks[0] % 23) {
        Some(setup) => parse(setup),
        None => Move::from_steps(picks.iter().map(|&pick| wild_step(board, pick))).unwrap(),
    }
}

fn calls(most: usize) -> impl Strategy<Value = Vec<(u8, usize, Vec<usize>)>> {
    prop::collection::vec(
        (0..14_u8, any_action(), prop::collection::vec(0..1_000_000_usize, 1..=4)),
        1..most,
    )
}

/// Makes one of the calls that change a game, and says whether it was accepted.
fn call(game: &mut Game, (kind, action, picks): &(u8, usize, Vec<usize>)) -> bool {
    let actions = game.legal_actions();
    match kind {
        0 | 1 => game.push(wild_move(game.board(), picks)).is_ok(),
        2 | 3 => game.push_step(wild_step(game.board(), picks[0])).is_ok(),
        4 | 5 => game.push_action(*action).is_ok(),
        6 => game.end_turn().is_ok(),
        7 => game.pop().is_ok(),
        8 => game.pop_step().is_ok(),
        9 => game.pop_action().is_ok(),
        _ => game.push_action(actions.get(picks[0] % actions.len().max(1)).unwrap_or(0)).is_ok(),
    }
}

#[test]
fn a_refused_call_changes_nothing_and_an_accepted_one_leaves_a_sound_game() {
    for_all(4, (any_start(), calls(80)), |(start, calls)| {
        let mut game = Game::from_position(start);
        for each in &calls {
            assert_eq!(
                game.clone().push_action(each.1).is_ok(),
                game.legal_actions().contains(each.1)
            );
            let before = observed(&game);
            assert_eq!(call(&mut game, each), observed(&game) != before);
            assert_eq!(observed(&reloaded(&game)), observed(&game));
            assert_eq!(game.legal_actions().is_empty(), game.outcome().is_some());
        }
    });
}

#[test]
fn no_call_panics_after_unchecked_illegal_moves() {
    for_all(4, (any_start(), calls(12)), |(mut position, calls)| {
        for (_, _, picks) in &calls {
            let (side, wild) = (position.side_to_move(), wild_move(position.board(), picks));
            position = position.play_unchecked(wild);
            assert_eq!(position.side_to_move(), side.opponent());
            let mut game = Game::from_position(position);
            std::hint::black_box((
                (position.outcome(), position.can_goal(), position.key(), position.frozen()),
                (position.mirrored(), position.flipped(), Builder::from(position).build().ok()),
                (position.play(wild).ok(), position.with_rules(Rules::PRE_2008)),
                calls.iter().filter(|each| call(&mut game, each)).count(),
                (
                    format!("{game} {game:?} {:?}", game.legal_steps()),
                    serde_json::to_string(&game).ok(),
                ),
            ));
        }
        std::hint::black_box(position.legal_moves().ok());
    });
}
