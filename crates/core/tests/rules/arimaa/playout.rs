//! `play_out` against the same choices made one step at a time.

use proptest::prelude::*;
use trapline_core::arimaa::{Game, Position, Rules};

use super::observed;
use super::random::any_case;
use crate::support::{for_all, parse};

const MAX_MOVES: usize = 60;

/// Mostly makes the last choice, which ends the turn where it can, so that positions come again.
fn chooser(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |choices| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
        let random = (seed >> 33) as usize;
        if random.is_multiple_of(3) { random / 3 % choices } else { choices - 1 }
    }
}

fn check(start: Position, seed: u64) -> Game {
    let mut fast = Game::from_position(start);
    let counted = fast.play_out(MAX_MOVES, chooser(seed));

    let (mut slow, mut choose, mut steps) = (Game::from_position(start), chooser(seed), 0);
    while slow.outcome().is_none() && slow.moves().len() < MAX_MOVES {
        let index = choose(slow.legal_actions().len());
        match slow.legal_steps().get(index) {
            Some(step) => steps += slow.push_step(step).map(|_| 1).unwrap(),
            None if slow.position().is_setup() => {
                slow.push_action(slow.legal_actions().get(index).unwrap()).unwrap();
            }
            None => slow.end_turn().unwrap(),
        }
    }
    assert_eq!((observed(&fast), counted), (observed(&slow), steps));
    fast
}

#[test]
fn a_playout_is_the_same_game_as_step_by_step() {
    for_all(4, (any_case(), any::<u64>()), |(case, seed)| {
        check(case.position(), seed);
    });
}

#[test]
fn a_playout_can_start_at_the_setup() {
    for rules in [Rules::STANDARD, Rules::STANDARD.with_handicap(true)] {
        assert!(check(Position::new().with_rules(rules), 1).moves().len() > 2);
    }
}

#[test]
fn a_playout_minds_repetition_under_both_rule_sets() {
    let cats: Position = parse(&format!("g [r......c{}R......C]", ".".repeat(48)));
    let most_occurrences = |rules| {
        let most_in = |game: Game| {
            let all = game.positions();
            all.iter().map(|one| all.iter().filter(|&other| other == one).count()).max()
        };
        (0..300).filter_map(|seed| most_in(check(cats.with_rules(rules), seed))).max()
    };
    assert_eq!([Rules::STANDARD, Rules::PRE_2008].map(most_occurrences), [Some(2), Some(3)]);
}

#[test]
fn a_choice_that_is_too_large_is_the_last() {
    let [mut wild, mut last] = [Game::new(), Game::new()];
    wild.play_out(10, |_| usize::MAX);
    last.play_out(10, |choices| choices - 1);
    assert_eq!((wild.moves().len(), &wild), (10, &last));
}
