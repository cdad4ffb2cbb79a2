//! Captures, threats, frames and hostages against trying every turn.

use std::cell::Cell;

use proptest::prop_oneof;
use trapline_core::arimaa::{
    Bitboard, Builder, Game, Move, PhaseError, Position, Role, Side, Square, Step, TRAPS, Turn,
};

use super::random::{any_case, goal_race};
use super::{at, drawn, played};
use crate::reference::arimaa::neighbours;
use crate::support::{for_all, parse, words};

fn takes_an_enemy(position: &Position, turn: Move) -> bool {
    let enemies = |now: &Position| now.board().by_side(position.side_to_move().opponent()).len();
    enemies(&position.play_unchecked(turn)) < enemies(position)
}

fn moved_by(position: Position, side: Side) -> Position {
    if position.side_to_move() == side { position } else { position.with_other_side_to_move() }
}

fn is_decided(position: &Position) -> bool {
    position.outcome().is_some_and(|end| end.reason.name() != "immobilization")
}

/// Tries every series of steps that ends with a push or pull. For each trap, it collects where the
/// enemies that are lost there first stood. `origins` has that for each square.
fn find_victims(now: Position, left: usize, origins: [Square; 64], lost: &mut [Bitboard; 64]) {
    let mut units: Vec<Vec<Step>> = Vec::new();
    now.for_each_push_or_pull(Bitboard::FULL, |steps| units.push(steps.to_vec()));
    units.extend(now.single_steps().iter().filter(|_| left > 2).map(|step| vec![step]));
    let enemies = |position: &Position| position.board().by_side(now.side_to_move().opponent());
    for unit in units {
        let (mut next, mut origins) = (now, origins);
        for &step in &unit {
            let mut before = enemies(&next);
            if before.contains(step.from()) {
                before ^= step.from().bitboard() | step.to().bitboard();
            }
            origins[step.to().index()] = origins[step.from().index()];
            next = next.after_step_unchecked(step);
            for trap in before ^ enemies(&next) {
                lost[trap.index()] |= origins[trap.index()].bitboard();
            }
        }
        if left - unit.len() >= 2 {
            find_victims(next, left - unit.len(), origins, lost);
        }
    }
}

fn victims_by_trap(position: Position, side: Side) -> [Bitboard; 64] {
    let mut lost = [Bitboard::EMPTY; 64];
    find_victims(moved_by(position, side.opponent()), 4, Square::ALL, &mut lost);
    lost
}

fn victims(position: Position, side: Side) -> Bitboard {
    victims_by_trap(position, side).into_iter().flatten().collect()
}

fn count(counter: &Cell<usize>, more: usize) {
    counter.set(counter.get() + more);
}

#[test]
fn captures_are_the_listed_turns_that_take_an_enemy() {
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
        let filtered = Vec::from_iter(turns.iter().filter(|&turn| takes_an_enemy(&position, turn)));
        assert_eq!(position.captures(), filtered);
        assert_eq!(found, !filtered.is_empty());
        count(&with_captures, found.into());
    });
    assert!(with_captures.get() > 500, "{with_captures:?}");
}

#[test]
fn a_piece_is_threatened_if_some_series_of_steps_captures_it() {
    let with_several = Cell::new(0);
    for_all(12, any_case(), |case| {
        let position = case.position();
        for side in Side::ALL {
            let expected =
                if is_decided(&position) { Bitboard::EMPTY } else { victims(position, side) };
            assert_eq!(position.threatened(side), expected, "{side}");
            count(&with_several, (expected.len() > 1).into());
        }
    });
    assert!(with_several.get() > 100, "{with_several:?}");
}

#[test]
fn a_side_threatens_goal_if_one_of_its_turns_scores() {
    for_all(2, prop_oneof![goal_race(), any_case()], |case| {
        let position = case.position();
        for side in Side::ALL {
            let start = moved_by(position, side);
            let scores = |turn| {
                let board = *start.play_unchecked(turn).board();
                (board.by_role(Role::Rabbit) & board.by_side(side)).intersects(side.goal())
            };
            let expected = start.legal_moves().unwrap().iter().any(scores);
            assert_eq!(position.threatens_goal(side), expected, "{side}");
        }
        let waiting = position.side_to_move().opponent();
        assert_eq!(position.faces_goal_threat(), position.threatens_goal(waiting));
    });
}

fn friends_beside(position: &Position, square: Square, side: Side) -> Bitboard {
    let is_beside = |other: &Square| neighbours(at(square)).any(|next| next == at(*other));
    position.board().by_side(side).into_iter().filter(is_beside).collect()
}

/// Whether the piece on a square can move at once, or as the second step of a push.
fn can_leave(position: Position, square: Square, side: Side) -> bool {
    let turn = Turn::new(moved_by(position, side));
    turn.legal_steps(&[]).iter().any(|first| {
        let mut half = turn;
        half.push_step(first, &[]).unwrap();
        first.from() == square
            || first.piece().side != side && half.legal_steps(&[]).movable().contains(square)
    })
}

#[test]
fn guards_and_frames_equal_brute_force() {
    let frames = Cell::new(0);
    for_all(24, any_case(), |case| {
        let (position, mut expected) = (case.position(), Vec::new());
        for (trap, side) in TRAPS.into_iter().flat_map(|trap| Side::ALL.map(|side| (trap, side))) {
            let (board, guards) = (position.board(), friends_beside(&position, trap, side));
            assert_eq!(board.guards(trap, side), guards);
            assert_eq!(board.guarded_twice(side).contains(trap), guards.len() > 1);
            assert_eq!(board.last_guards(side).intersects(guards), guards.len() == 1);
            if board.by_side(side).contains(trap)
                && guards.len() == 1
                && !can_leave(position, trap, side)
            {
                expected.push((trap, guards.first().unwrap()));
            }
        }
        if !is_decided(&position) {
            let found = position.frames().map(|frame| (frame.trap, frame.guard));
            assert_eq!(Vec::from_iter(found), expected);
            count(&frames, expected.len());
        }
    });
    assert!(frames.get() > 10, "{frames:?}");
}

#[test]
fn hostages_equal_taking_each_defender_away() {
    let hostages = Cell::new(0);
    for_all(8, any_case(), |case| {
        let (position, mut expected) = (case.position(), Vec::new());
        for side in Side::ALL.into_iter().filter(|_| !is_decided(&position)) {
            let held =
                position.frozen() & position.board().by_side(side) & !victims(position, side);
            for trap in TRAPS.into_iter().filter(|_| !held.is_empty()) {
                let guards = friends_beside(&position, trap, side);
                for defender in guards {
                    let mut builder = Builder::from(position);
                    builder.set(defender, None);
                    if guards.len() == 1 && position.board().by_side(side).contains(trap) {
                        builder.set(trap, None);
                    }
                    let lost = victims_by_trap(builder.build().unwrap(), side)[trap.index()];
                    expected.extend(
                        (held & lost).into_iter().map(|it| format!("{it}{trap}{defender}")),
                    );
                }
            }
        }
        let found =
            position.hostages().map(|it| format!("{}{}{}", it.square, it.trap, it.defender));
        assert_eq!(words(found), words(&expected));
        count(&hostages, expected.len());
    });
    assert!(hostages.get() > 50, "{hostages:?}");
}

#[test]
fn a_camel_is_held_hostage_and_a_cat_is_framed() {
    let position = drawn(
        "9g",
        "r . . . . . . .
         . . . . . h . .
         . . . . D C d .
         . . . . . h . .
         . . . . . . . .
         m E . e . . . .
         . . . . . . . .
         R . . . . . . .",
    );
    let hostages = position.hostages().map(|it| (it.square, it.trap, it.defender));
    assert_eq!(Vec::from_iter(hostages), [(Square::A3, Square::C3, Square::D3)]);
    assert_eq!(
        Vec::from_iter(position.frames().map(|it| (it.trap, it.guard))),
        [(Square::F6, Square::E6)]
    );
}

#[test]
fn a_setup_has_no_tactics_and_a_finished_game_no_captures() {
    let setup = Position::new();
    assert!(setup.captures().is_empty() && setup.threatened(Side::Gold).is_empty());
    assert_eq!((setup.frames().count(), setup.hostages().count()), (0, 0));

    let start: Position =
        parse("g [.......r..................r.......E.....................R.......]");
    let shuffle = "Ra1e,rh8w,Rb1w,rg8e,Ra1e,rh8w,Rb1w,rg8e";
    let mut game = played(start.with_rules(parse("pre-2008")), shuffle);
    assert_eq!((game.repetitions(), game.captures()), (3, Ok(Vec::new())));
    game.pop().unwrap();
    assert_eq!(game.repetitions(), 2);

    let mut game = Game::from_position(start);
    assert_eq!((game.repetitions(), game.captures()), (1, Ok(start.captures())));
    game.push_step(parse("Ra1n")).unwrap();
    assert_eq!(game.captures(), Err(PhaseError::MidTurn));
}

#[test]
fn ranks_run_from_rabbit_to_elephant() {
    let position = Position::opening();
    let ranks =
        ["a1", "c2", "d1", "b2", "d2", "e2", "e4"].map(|square| position.rank(parse(square)));
    assert_eq!(ranks, [Some(1), Some(2), Some(3), Some(4), Some(5), Some(6), None]);
    let takes = |victim| position.rules().can_take(Role::Horse, victim);
    assert_eq!(Role::ALL.map(takes), [true, true, true, false, false, false]);
}
