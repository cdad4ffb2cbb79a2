//! Tree search as a player of whole moves.

use std::ops::ControlFlow;
use std::time::Duration;

use trapline_core::Playable;

use super::{Error, Mcts, Predict, Tree};
use crate::bot::choose_within;
use crate::{Bot, Fault, Limits, Line, Monitor, Report, score};

/// A [`Bot`] that plays by tree search, with a network or [`Rollouts`](super::Rollouts).
///
/// An Arimaa move is several actions, and each gets a search. A limit on nodes is the number of
/// simulations for each action. A time or a clock is shared among the actions. With none of those,
/// each action gets the simulations of the [`Mcts`].
///
/// ```
/// use std::time::Duration;
/// use trapline_core::jungle::Game;
/// use trapline_search::mcts::{Mcts, Rollouts, TreeSearch};
/// use trapline_search::{Bot, Limits, Stopwatch};
///
/// let mut player = TreeSearch::new(Mcts::new(), Rollouts::new());
/// let game = Game::from_position("l6/3C3/7/7/7/7/7/7/7 w".parse()?);
/// let limits = Limits::new().with_time(Duration::from_millis(100));
/// let found = player.think(&game, &limits, &mut Stopwatch::start())?;
/// assert_eq!(found.best.to_string(), "d8d9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TreeSearch<P> {
    mcts: Mcts,
    predictor: P,
}

impl<P> TreeSearch<P> {
    /// A player with these settings, whose positions the predictor judges.
    pub const fn new(mcts: Mcts, predictor: P) -> Self {
        Self { mcts, predictor }
    }
}

impl<G: Playable, P: Predict<G>> Bot<G> for TreeSearch<P> {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        choose_within(Limits::new(), self, game)
    }

    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        let (time, ply) = (limits.time_to_think(), game.moves().len());
        let usual = time.map_or(self.mcts.simulations(), |_| Mcts::MAX_SIMULATIONS);
        let simulations = limits.nodes().unwrap_or(usual.into());
        let mcts =
            self.mcts.with_simulations(simulations.clamp(1, Mcts::MAX_SIMULATIONS.into()) as u32);

        let seed = crate::random::Random::new(&[limits.seed(), game.key(), ply as u64]).word();
        let mut trees = [Tree::new(game.clone(), seed)];
        let (mut nodes, mut value) = (0, None);
        loop {
            let deadline =
                time.map(|time| deadline_of_action(trees[0].game(), monitor.elapsed(), time));
            let known = visits(&trees[0]);
            // The first round judges the root, without which there is nothing to choose by.
            let searched = mcts.search_with(&mut trees, &mut self.predictor, |round| {
                let is_late = deadline.is_some_and(|deadline| monitor.elapsed() >= deadline);
                match round > 0 && (is_late || monitor.should_stop()) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            });
            match searched {
                Ok(()) | Err(Error::Stopped) => {}
                Err(why @ Error::OutOfMemory) => return Err(Fault::System(why.to_string())),
                Err(why) => return Err(why.into()),
            }
            let [tree] = &mut trees;
            nodes += visits(tree).saturating_sub(known);
            let value = *value.get_or_insert(tree.value());
            mcts.play(tree, ply)?;
            if let Some(&chosen) = tree.game().moves().get(ply) {
                let line = Line::new(
                    score::of_expected_result(f64::from(value + 1.0) / 2.0),
                    vec![chosen],
                );
                return Ok(Report::new(vec![line], 1, nodes, monitor.elapsed()));
            }
        }
    }
}

fn visits<G: Playable>(tree: &Tree<G>) -> u64 {
    tree.visits().map(|(_, visits)| u64::from(visits)).sum()
}

/// An action gets half of the time that is left, or all of it if it must end the move. Its search
/// also serves the actions after it, since the tree is kept.
fn deadline_of_action<G: Playable>(game: &G, now: Duration, end: Duration) -> Duration {
    let (mut after, mut is_last) = (game.clone(), true);
    game.for_each_action(|action| {
        is_last &= after.apply(action).is_ok() && !after.is_mid_move();
        after.rewind(game);
    });
    if is_last { end } else { now + end.saturating_sub(now) / 2 }
}
