//! `can_goal` against trying every turn.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use trapline_core::arimaa::{Piece, Position, Role};

use super::random::{Case, any_case, goal_race};
use crate::support::for_all;

/// The fewest steps in which the mover scores, by the crate's own list of turns.
fn steps_to_goal(position: &Position) -> Option<usize> {
    let side = position.side_to_move();
    let rabbits =
        |chosen| position.play_unchecked(chosen).board().by_piece(Piece::new(side, Role::Rabbit));
    let moves = position.legal_moves().unwrap();
    moves
        .iter()
        .filter(|&chosen| rabbits(chosen).intersects(side.goal()))
        .map(|chosen| chosen.steps().count())
        .min()
}

fn check(case: Case) -> Option<usize> {
    let position = case.position();
    let steps = steps_to_goal(&position);
    assert_eq!(
        [position.can_goal(), position.mirrored().can_goal()],
        [steps.is_some(); 2],
        "{case:?}"
    );
    steps
}

/// Also checks that the positions are worth testing: many have no goal, and many need every step.
fn campaign(positions: u64) {
    let (strategy, mut runner) = (goal_race(), TestRunner::default());
    let mut by_steps = [0; 5];
    for _ in 0..positions {
        by_steps[check(strategy.new_tree(&mut runner).unwrap().current()).unwrap_or(0)] += 1;
    }
    println!("no goal, then goals in one to four steps: {by_steps:?}");
    assert!((positions / 5..positions * 4 / 5).contains(&by_steps[0]), "{by_steps:?}");
    assert!(by_steps[4] > positions / 20, "{by_steps:?}");
}

#[test]
fn can_goal_equals_brute_force() {
    for_all(200, prop_oneof![9 => goal_race(), 1 => any_case()], |case| {
        check(case);
    });
}

#[test]
fn goal_races_often_have_each_answer() {
    campaign(2000);
}

/// Three million positions at the default `PROPTEST_CASES`.
#[test]
#[ignore = "takes minutes"]
fn can_goal_equals_brute_force_on_millions_of_positions() {
    campaign(u64::from(ProptestConfig::default().cases) * 12_000);
}
