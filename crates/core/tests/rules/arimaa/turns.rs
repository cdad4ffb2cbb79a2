//! Whole turns from random positions, against the reference.

use std::collections::BTreeMap;

use trapline_core::arimaa::{Builder, Game, Move, Position, Rules};

use super::random::any_case;
use super::{at, conceivable_steps, reference_board, reference_step, step_of};
use crate::reference::arimaa::{self as reference, Board};
use crate::support::{choose, ending, for_all, hash_of, parse, picks, reloaded, sorted};

/// A hundred or so of a position's turns, from all over the list.
fn some_moves(position: &Position) -> Vec<Move> {
    let moves = position.legal_moves().unwrap();
    moves.iter().step_by(moves.len() / 100 + 1).collect()
}

#[test]
fn each_board_that_the_reference_reaches_is_listed_once_by_a_shortest_legal_way() {
    for_all(4, any_case(), |case| {
        let (position, end) = (case.position(), case.board.ending(case.gold, !case.pre_2008, &[]));
        assert_eq!(ending(position.outcome()), end);
        let mut expected =
            if end.is_none() { case.board.results(case.gold) } else { BTreeMap::new() };
        assert_eq!(position.can_goal(), expected.keys().any(|board| board.has_goal(case.gold)));
        for listed in &position.legal_moves().unwrap() {
            let next = position.play(listed).unwrap();
            let steps: Vec<_> = listed.steps().map(reference_step).collect();
            assert_eq!(next, position.play_unchecked(listed));
            assert_eq!(reference_board(next.board()), case.board.after(&steps), "{listed}");
            assert_eq!(expected.remove(&case.board.after(&steps)), Some(steps.len()), "{listed}");
        }
        let missing: Vec<String> = expected.keys().map(Board::text).collect();
        assert!(missing.is_empty(), "no turn leads to {missing:#?}");
    });
}

#[test]
fn listed_turns_are_legal_for_the_reference_and_name_their_captures_and_outcomes() {
    for_all(2, any_case(), |case| {
        let position = case.position();
        for listed in some_moves(&position) {
            let steps: Vec<_> = listed.steps().map(reference_step).collect();
            assert!(case.board.has_turn(case.gold, &steps, true, &[]), "{listed}");
            assert_eq!(listed.to_string(), case.board.notation(&steps));
            let end = case.board.after(&steps).ending(!case.gold, !case.pre_2008, &[]);
            assert_eq!(ending(position.play(listed).unwrap().outcome()), end, "{listed}");
        }
    });
}

#[test]
fn any_series_of_steps_is_judged_as_the_reference_judges_it() {
    for_all(4, (any_case(), picks(80)), |(case, picks)| {
        let position = case.position();
        let (moves, open) = (position.legal_moves().unwrap(), position.outcome().is_none());
        let (mut steps, mut texts) = (Vec::new(), Vec::new());
        for pick in picks {
            let live = case.board.after(&steps);
            let mut options = conceivable_steps(&live);
            options.retain(|&(_, to)| live.at(to) == '.');
            let Some(step) = choose(&options, pick) else { break };
            steps.push(step);
            texts.push(step_of(&live, step));
            let candidate = Move::from_steps(texts.clone()).unwrap();
            let legal = open && case.board.has_turn(case.gold, &steps, true, &[]);
            assert_eq!(
                [position.is_legal(candidate), moves.contains(candidate)],
                [legal; 2],
                "{candidate}"
            );
            if legal {
                assert_eq!(
                    position.annotate(candidate).unwrap().to_string(),
                    case.board.notation(&steps)
                );
                let listed = moves.get(moves.index_of(candidate).unwrap()).unwrap();
                assert_eq!(position.play(listed), position.play(candidate));
            }
            // Dropping most steps that lead nowhere keeps the series nearly legal.
            if steps.len() == 4
                || pick % 7 != 0 && !case.board.has_turn(case.gold, &steps, false, &[])
            {
                let kept = if pick % 5 == 0 { 0 } else { steps.len() - 1 };
                steps.truncate(kept);
                texts.truncate(kept);
            }
        }
    });
}

#[test]
fn frozen_pieces_are_those_of_the_reference() {
    for_all(8, any_case(), |case| {
        let frozen =
            reference::squares().filter(|&at| case.board.at(at) != '.' && case.board.is_frozen(at));
        assert_eq!(sorted(case.position().frozen().into_iter().map(at)), sorted(frozen));
    });
}

#[test]
fn text_diagram_builder_and_serde_round_trip() {
    for_all(2, any_case(), |case| {
        let position = case.position();
        assert_eq!(position.board().to_string(), case.board.text());
        for text in [
            position.to_string(),
            position.to_string().replace('.', " "),
            position.diagram().to_string(),
        ] {
            assert_eq!(Position::from_text(&text, position.rules()), Ok(position));
        }
        assert_eq!(Builder::from(position).build(), Ok(position));
        assert_eq!(parse::<Rules>(&position.rules().to_string()), position.rules());
        assert_eq!(hash_of(reloaded(&position)), hash_of(position));
        for listed in some_moves(&position) {
            assert_eq!(parse::<Move>(&listed.to_string()), reloaded(&listed));
        }
    });
}

#[test]
fn mirroring_and_flipping_commute_with_moves() {
    fn check(position: Position, image: fn(&Position) -> Position, moved: fn(Move) -> Move) {
        assert_eq!(image(&image(&position)), position);
        assert_eq!(image(&position).perft(1), position.perft(1));
        for listed in some_moves(&position) {
            assert_eq!(
                image(&position).play(moved(listed)),
                Ok(image(&position.play(listed).unwrap()))
            );
            assert_eq!(moved(listed).captures().count(), listed.captures().count());
        }
    }
    for_all(4, any_case(), |case| {
        let position = case.position();
        check(position, Position::mirrored, Move::mirrored);
        check(position, |position| position.flipped().unwrap(), Move::flipped);
        let actions = |position| Game::from_position(position).legal_actions();
        assert_eq!(actions(position.flipped().unwrap()), actions(position));
    });
}
