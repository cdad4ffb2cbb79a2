//! The learning tools on a third game, which has only the two traits.

use std::ops::ControlFlow;

use trapline_arena::learning::{ExampleQueue, SelfPlay, Starts, StepBuffers, VecEnv};
use trapline_arena::{Entrant, Error, Match};
use trapline_core::{Observe, Play, Player, Verdict, jungle};
use trapline_search::mcts::{self, Batch, Mcts, PredictError, Rollouts, Tree};

use crate::support::player;

/// Take one to three stones. Whoever takes one and leaves an odd number goes again. The last
/// stone wins, or draws if it is taken alone.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Stones {
    left: usize,
    mover: Player,
    verdict: Option<Verdict>,
}

#[derive(Debug, thiserror::Error)]
#[error("there are not so many stones")]
struct TooMany;

const fn heap(left: usize) -> Stones {
    Stones { left, mover: Player::First, verdict: None }
}

impl Play for Stones {
    const ACTIONS: usize = 3;
    type Error = TooMany;

    fn player(&self) -> Player {
        self.mover
    }

    fn for_each_action(&self, visit: impl FnMut(usize)) {
        (0..self.left.min(3)).for_each(visit);
    }

    fn apply(&mut self, action: usize) -> Result<(), TooMany> {
        self.left = self.left.checked_sub(action + 1).filter(|_| action < 3).ok_or(TooMany)?;
        let result = if action == 0 { Verdict::Draw } else { Verdict::Win(self.mover) };
        self.verdict = (self.left == 0).then_some(result);
        if action > 0 || self.left.is_multiple_of(2) {
            self.mover = [Player::Second, Player::First][self.mover as usize];
        }
        Ok(())
    }

    fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }
}

impl Observe for Stones {
    const SHAPE: [usize; 3] = [1, 1, 1];

    fn observe<T: From<u8> + Copy>(&self, out: &mut [T]) {
        out.fill(T::from(self.left as u8));
    }
}

fn after(game: &Stones, action: usize) -> Option<Stones> {
    let mut next = game.clone();
    next.apply(action).ok().map(|()| next)
}

fn solved(game: &Stones) -> Verdict {
    let merit = |verdict: &Verdict| match *verdict {
        Verdict::Win(winner) => 2 * u8::from(winner == game.mover),
        Verdict::Draw => 1,
    };
    let results = (0..3).filter_map(|action| after(game, action)).map(|next| solved(&next));
    game.verdict().or(results.max_by_key(merit)).unwrap()
}

#[test]
fn proofs_and_their_actions_agree_with_brute_force_as_trees_are_reused() {
    let mcts = Mcts::new().with_simulations(100_000).with_noise(0.5, 0.3);
    for left in 1..16 {
        let mut trees = [Tree::new(heap(left), left as u64)];
        while trees[0].game().verdict().is_none() {
            mcts.search(&mut trees, &mut Rollouts::new()).unwrap();
            assert_eq!(trees[0].proven(), Some(solved(&heap(left))), "{left}");
            mcts.play(&mut trees[0], 0).unwrap();
        }
        assert_eq!(trees[0].game().verdict(), Some(solved(&heap(left))));
    }
}

#[test]
fn visits_follow_the_prior_where_values_say_nothing() {
    let mut lopsided = |mut batch: Batch<'_, Stones>| -> Result<(), PredictError> {
        let logits = [0.1_f32, 0.6, 0.3].map(f32::ln);
        Ok((0..batch.games.len()).try_for_each(|row| batch.set_logits(row, &logits))?)
    };
    let mut trees = [Tree::new(heap(250), 0)];
    Mcts::new().with_simulations(1000).search(&mut trees, &mut lopsided).unwrap();
    for ((_, share), prior) in trees[0].policy().zip([0.1, 0.6, 0.3]) {
        assert!((share - prior).abs() < 0.01, "{share} is not {prior}");
    }
}

#[test]
fn what_a_tree_finds_does_not_depend_on_the_others() {
    let found = |trees: &mut [Tree<jungle::Game>]| {
        Mcts::new().with_simulations(60).search(trees, &mut Rollouts::new()).unwrap();
        Vec::from_iter(trees.iter().map(|tree| (Vec::from_iter(tree.visits()), tree.value())))
    };
    let trees = Vec::from_iter((0..11).map(|seed| Tree::new(jungle::Game::new(), seed)));
    assert_eq!(
        found(&mut trees.clone()),
        Vec::from_iter(trees.into_iter().flat_map(|tree| found(&mut [tree])))
    );
}

#[test]
fn a_tree_is_kept_only_while_the_predictor_says_the_same() {
    let saying = |value: f32| {
        move |batch: Batch<'_, Stones>| -> Result<(), PredictError> {
            batch.values.fill(value);
            Ok(())
        }
    };
    let mcts = Mcts::new().with_simulations(50).with_noise(0.5, 0.3);
    let mut trees = [Tree::new(heap(250), 0)];
    let visits = [0.5, 0.5, 0.501, -0.5].map(|value| {
        mcts.search(&mut trees, &mut saying(value)).unwrap();
        trees[0].visits().map(|(_, visits)| visits).sum::<u32>()
    });
    assert_eq!(visits, [50, 100, 150, 50]);
}

#[test]
fn a_predictors_mistake_is_an_error() {
    let mut short = |mut batch: Batch<'_, Stones>| -> Result<(), PredictError> {
        Ok(batch.set_logits(0, &[0.0])?)
    };
    let why = Mcts::new().search(&mut [Tree::new(heap(9), 0)], &mut short).unwrap_err();
    assert!(matches!(why, mcts::Error::Prediction { row: 0, .. }), "{why}");
}

#[test]
fn a_batch_rewards_and_restarts_and_refuses_an_illegal_action() {
    let mut env = VecEnv::new(Starts::new([heap(2)], None).unwrap(), 2, 0).unwrap();
    let (mut observation, mut rewards) = ([0_u8; 2], [0.0; 4]);
    let mut step = |actions: &[usize]| {
        let out = StepBuffers {
            observation: &mut observation,
            action_mask: &mut [false; 6],
            player: &mut [0; 2],
            rewards: &mut rewards,
            terminated: &mut [false; 2],
            truncated: &mut [false; 2],
        };
        env.step(actions, out)
    };
    assert!(matches!(step(&[0, 2]), Err(Error::IllegalAction { index: 1, action: 2, .. })));
    step(&[0, 1]).unwrap();
    assert_eq!((observation, rewards), ([1, 2], [0.0, 0.0, 1.0, -1.0]));
    assert_eq!(Vec::from_iter(env.ended().map(|(index, game)| (index, game.left))), [(1, 0)]);
}

#[test]
fn self_play_signs_each_result_by_who_acted() {
    let plan = SelfPlay::new(Starts::new([heap(4)], None).unwrap(), Mcts::new());
    let mut queue = ExampleQueue::new();
    for episode in plan.play(7..8, &mut Rollouts::new(), |_| ControlFlow::Continue(())).unwrap() {
        queue.push(episode);
    }
    let examples = queue.take::<u8>(9).unwrap();
    assert_eq!((examples.observation, examples.action), (vec![4, 3], vec![0, 2]));
    assert_eq!((examples.result, examples.game_id), (vec![1.0; 2], vec![7; 2]));
}

#[test]
fn a_schedule_books_a_round_once_and_in_any_order() {
    let search = Entrant::mcts("search", Mcts::new().with_simulations(5), Rollouts::new());
    let plan = Match::<jungle::Game>::new(search, player("easy")).with_games(4).with_max_moves(10);
    let plan = trapline_arena::Tournament::from(plan);
    let mut schedule = plan.schedule().unwrap();
    let fixtures = Vec::from_iter(std::iter::from_fn(|| schedule.deal().unwrap()));
    for game in plan.play(fixtures, &mut ()).unwrap().into_iter().rev() {
        schedule.book(game.clone(), &mut ()).unwrap();
        schedule.book(game, &mut ()).unwrap();
    }
    let [apart, whole] = [schedule.finish(), plan.run().unwrap()]
        .map(|mut result| result.matches.remove(0))
        .map(|result| Vec::from_iter(result.games.into_iter().map(|game| game.record.game)));
    assert_eq!((apart.len(), apart), (4, whole));
}
