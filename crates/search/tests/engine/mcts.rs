//! Gumbel's search beside mctx, several leaves of one tree, and whole moves.

use std::collections::HashSet;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::time::Duration;

use trapline_core::{Play, Player, Verdict, arimaa, jungle};
use trapline_search::mcts::{Algorithm, Batch, Mcts, PredictError, Rollouts, Tree};
use trapline_search::{Limits, Stopwatch};

use crate::support::Watcher;

/// An endless game whose positions are numbers. It is the game of `gumbel.tsv`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Numbers(u64, Player);

impl Play for Numbers {
    const ACTIONS: usize = 6;
    type Error = Infallible;

    fn player(&self) -> Player {
        self.1
    }

    fn for_each_action(&self, visit: impl FnMut(usize)) {
        (0..Self::ACTIONS).for_each(visit);
    }

    fn apply(&mut self, action: usize) -> Result<(), Infallible> {
        *self = Self((self.0 * 37 + action as u64 * 1009 + 11) % 32_749, self.1.opponent());
        Ok(())
    }

    fn verdict(&self) -> Option<Verdict> {
        None
    }
}

fn predict(mut batch: Batch<'_, Numbers>) -> Result<(), PredictError> {
    for (row, &&Numbers(number, _)) in batch.games.iter().enumerate() {
        let logit = |action| {
            (number * (action as u64 + 3) * 7 % 101) as f32 / 40.0 + action as f32 / 1000.0
        };
        batch.set_logits(row, &std::array::from_fn::<_, 6, _>(logit))?;
        batch.values[row] = (number * 13 % 199) as f32 / 110.0 - 0.9;
    }
    Ok(())
}

fn numbers(root: u64) -> [Tree<Numbers>; 1] {
    [Tree::new(Numbers(root, Player::First), 0)]
}

const GUMBEL: Mcts = Mcts::new().with_algorithm(Algorithm::Gumbel);

#[test]
fn gumbel_agrees_with_mctx() {
    let rows =
        Vec::from_iter(include_str!("gumbel.tsv").lines().filter(|row| !row.starts_with('#')));
    assert!(rows.len() >= 20);
    for row in rows {
        let fields = Vec::from_iter(row.split('\t').map(|field| field.parse::<f32>().unwrap()));
        let mcts = GUMBEL.with_simulations(fields[1] as u32).with_considered(fields[2] as u32);
        let [mut tree] = numbers(fields[0] as u64);
        mcts.search(std::slice::from_mut(&mut tree), &mut predict).unwrap();
        assert_eq!(mcts.choose(&mut tree, 0), Some(fields[3] as usize), "{row}");
        assert!(tree.visits().all(|(action, visits)| visits as f32 == fields[4 + action]), "{row}");
        let is_near = |(action, share): (usize, f32)| (share - fields[10 + action]).abs() < 1e-3;
        assert!(tree.policy().all(is_near), "{row}: {:?}", Vec::from_iter(tree.policy()));
    }
}

#[test]
fn with_noise_and_one_contender_gumbel_draws_from_the_prior() {
    let mcts = GUMBEL.with_simulations(1).with_considered(1).with_noise(0.25, 0.3);
    let mut trees =
        Vec::from_iter((0..4000).map(|seed| Tree::new(Numbers(5, Player::First), seed)));
    mcts.search(&mut trees, &mut predict).unwrap();
    let mut counts = [0.0; 6];
    trees.iter_mut().for_each(|tree| counts[mcts.choose(tree, 0).unwrap()] += 1.0 / 4000.0);
    let odds = [3, 4, 5, 6, 7, 8].map(|factor| ((35 * factor % 101) as f32 / 40.0).exp());
    for (count, odd) in counts.into_iter().zip(odds) {
        assert!((count - odd / odds.iter().sum::<f32>()).abs() < 0.03, "{counts:?}");
    }
}

#[test]
fn many_leaves_make_few_rounds_of_distinct_positions_and_no_more_simulations() {
    for mcts in [Mcts::new(), GUMBEL].map(|mcts| mcts.with_leaves(16)) {
        let (mut trees, mut sizes) = (numbers(7), Vec::new());
        let mut counted = |batch: Batch<'_, Numbers>| {
            assert_eq!(HashSet::<&&Numbers>::from_iter(batch.games).len(), batch.games.len());
            sizes.push(batch.games.len());
            predict(batch)
        };
        mcts.search(&mut trees, &mut counted).unwrap();
        assert_eq!(trees[0].visits().map(|(_, visits)| visits).sum::<u32>(), 400);
        assert_eq!((sizes.iter().sum(), sizes.iter().max()), (401, Some(&16)), "{mcts}");
        assert!(sizes.len() < 50, "{mcts}: {sizes:?}");
    }
}

#[test]
fn leaves_that_were_never_answered_leave_no_trace() {
    let (wide, narrow) = (Mcts::new().with_leaves(8), Mcts::new().with_simulations(100));
    let (mut stopped, mut fresh) = (numbers(7), numbers(7));
    let after_root =
        |round| if round == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    assert!(wide.search_with(&mut stopped, &mut predict, after_root).is_err());
    narrow.search(&mut stopped, &mut predict).unwrap();
    narrow.search(&mut fresh, &mut predict).unwrap();
    assert!(stopped[0].visits().eq(fresh[0].visits()));
}

#[test]
fn the_best_move_is_a_whole_turn_with_a_legal_line() {
    let game = arimaa::Game::from_position(arimaa::Position::opening());
    for mcts in [Mcts::new(), GUMBEL.with_leaves(4)] {
        let (mut tree, limits) = (Tree::new(game.clone(), 0), Limits::new().with_nodes(100));
        let mut rollouts = Rollouts::new().with_max_actions(2);
        let found = mcts.best(&mut tree, &mut rollouts, &limits, &mut Stopwatch::start()).unwrap();
        assert_eq!((tree.game().moves(), found.values.len()), (&found.pv[..1], found.pv.len()));
        assert_eq!(found.simulations % 100, 0);
        let mut played = game.clone();
        found.pv.iter().for_each(|&turn| played.push(turn).unwrap());
    }
}

#[test]
fn a_timed_move_uses_its_time_and_no_more() {
    let tick = Duration::from_millis(1);
    for mcts in [Mcts::new(), GUMBEL] {
        let mut watcher = Watcher { tick, ..Watcher::still() };
        let (tree, limits) =
            (&mut Tree::new(jungle::Game::new(), 0), Limits::new().with_time(1000 * tick));
        let found =
            mcts.best(tree, &mut Rollouts::new().with_max_actions(2), &limits, &mut watcher);
        assert!((950..=1000).contains(&found.unwrap().simulations), "{mcts}");
    }
}
