//! Endings, threats to goal, and the turns that stop them.

use trapline_core::arimaa::{Bitboard, Position, Role, Side};

use super::steps::{Killers, Partial, Steps};
use crate::score::{loss_at, win_at};

const GOAL_RANKS: Bitboard = Bitboard::from_bits(0xff00_0000_0000_00ff);

/// The score of a position, `ply` turns from the root, that is over or that the mover wins by a goal.
#[inline]
pub(super) fn verdict(position: &Position, ply: usize) -> Option<i32> {
    if may_be_over(position)
        && let Some(outcome) = position.outcome()
    {
        let is_won = outcome.winner == Some(position.side_to_move());
        return Some(if is_won { win_at(ply) } else { loss_at(ply) });
    }
    position.can_goal().then(|| win_at(ply + 1))
}

/// A quick test that every finished position passes, and few others.
#[inline]
fn may_be_over(position: &Position) -> bool {
    let (board, mover) = (position.board(), position.side_to_move());
    let rabbits = board.by_role(Role::Rabbit);
    let [gold, silver] = Side::ALL.map(|side| (rabbits & board.by_side(side)).bits());
    // A piece with a friend beside it is not frozen, and any but a rabbit can step to any side.
    let own = board.by_side(mover);
    let can_step = (own & own.neighbors() & !rabbits).intersects((!board.occupied()).neighbors());
    let arrived = Bitboard::from_bits(gold & u64::MAX << 32 | silver & u64::MAX >> 32);
    gold == 0 || silver == 0 || !can_step || arrived.intersects(GOAL_RANKS)
}

/// Whether the opponent could goal if the mover passed.
#[inline]
pub(super) fn is_threatened(position: &Position) -> bool {
    position.with_other_side_to_move().can_goal()
}

/// Whether the turn that led to a position neither lost, nor allows a goal.
#[inline]
fn is_safe(after: &Position) -> bool {
    verdict(after, 0).is_none_or(|score| score < 0)
}

/// The mover's safe turns, the shortest first. Repetition is not considered.
pub(super) fn defences(position: &Position, most: usize) -> Vec<Steps> {
    let Ok(turns) = position.legal_moves() else { return Vec::new() };
    let safe = turns.iter().filter(|&turn| is_safe(&position.play_unchecked(turn)));
    safe.map(Steps::of).take(most).collect()
}

/// Whether one or two steps, or a turn that has worked before, stop the opponent's goal. Most threats
/// are met so, at a hundredth of the cost of listing the [`defences`].
pub(super) fn has_ready_defence(position: &Position, killers: &mut Killers) -> bool {
    if let Some((turn, _)) = killers.playable(*position).find(|(_, after)| is_safe(after)) {
        killers.promote(Some(turn));
        return true;
    }
    let found = short_defences(position).next();
    found.inspect(|steps| killers.promote(steps.to_move())).is_some()
}

/// The safe turns of one or two steps, the shortest first, some of them more than once.
pub(super) fn short_defences(position: &Position) -> impl Iterator<Item = Steps> {
    let start = Partial::new(position);
    let singles =
        |from: Partial| from.position.single_steps().iter().map(move |step| from.then(step));
    let drags = std::iter::once_with(move || {
        let mut drags = Vec::new();
        position.for_each_push_or_pull(Bitboard::FULL, |steps| drags.push(start.then_both(steps)));
        drags
    });
    let turns = singles(start).chain(drags.flatten()).chain(singles(start).flat_map(singles));
    turns.filter(|turn| is_safe(&turn.ended())).map(|turn| turn.steps)
}

#[cfg(test)]
mod tests {
    use super::super::testing::random_positions;
    use super::{Killers, Position, defences, has_ready_defence, is_threatened, may_be_over};

    fn wins_by_goal(position: &Position) -> bool {
        let is_goal = |turn| {
            position.play_unchecked(turn).outcome().is_some_and(|outcome| {
                outcome.winner == Some(position.side_to_move()) && outcome.reason.name() == "goal"
            })
        };
        position.legal_moves().unwrap().iter().any(is_goal)
    }

    #[test]
    fn every_ending_passes_the_quick_test() {
        let mut endings = 0;
        for position in random_positions(300) {
            for turn in &position.legal_moves().unwrap() {
                let after = position.play_unchecked(turn);
                endings += usize::from(after.outcome().is_some());
                assert!(may_be_over(&after) || after.outcome().is_none(), "{after}");
            }
        }
        assert!(endings > 1000, "{endings}");
    }

    #[test]
    fn defences_are_the_turns_after_which_no_turn_goals() {
        let (mut killers, mut counts) = (Killers::default(), [0; 2]);
        let is_small = |position: &Position| position.board().occupied().len() <= 9;
        for position in random_positions(2000).filter(is_threatened).filter(is_small).take(60) {
            let survives = |&turn: &_| {
                let after = position.play_unchecked(turn);
                let winner = after.outcome().and_then(|outcome| outcome.winner);
                winner.map_or_else(|| !wins_by_goal(&after), |side| side == position.side_to_move())
            };
            let expected: Vec<_> =
                position.legal_moves().unwrap().iter().filter(survives).collect();
            let found = defences(&position, usize::MAX);
            assert!(
                found.iter().map(|steps| steps.to_move().unwrap()).eq(expected.iter().copied())
            );
            let is_short = expected.first().is_some_and(|turn| turn.steps().count() <= 2);
            let is_ready = has_ready_defence(&position, &mut killers);
            assert!(if is_ready { !expected.is_empty() } else { !is_short }, "{position}");
            counts[usize::from(expected.is_empty())] += 1;
        }
        assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
    }
}
