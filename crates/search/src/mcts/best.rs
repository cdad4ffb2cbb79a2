//! A whole move for one game.

use std::ops::ControlFlow;
use std::time::Duration;

use trapline_core::Playable;

use super::node::sign;
use super::{Error, Mcts, Predict, Tree};
use crate::{Limits, Monitor};

/// What [`Mcts::best`] has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Best<M> {
    /// The move to play.
    pub chosen: M,
    /// That move, and those that the search expects to follow.
    pub pv: Vec<M>,
    /// The result expected for the side to move, from -1 to 1.
    pub value: f32,
    /// The same after each move of `pv`, still for the side that is to move now.
    pub values: Vec<f32>,
    /// Whether `value` is the result of best play.
    pub is_proven: bool,
    /// The [policy](Tree::policy) for the move's first action.
    pub policy: Vec<(usize, f32)>,
    /// The simulations that it took.
    pub simulations: u64,
}

impl Mcts {
    /// Searches each action of a whole move, and [advances](Tree::advance) the tree by it.
    ///
    /// A limit on nodes is the number of simulations for each action. A time or a clock is shared
    /// among the actions. With none of those, each action gets the usual simulations. If the monitor
    /// stops the search, the move is the best so far.
    ///
    /// ```
    /// use trapline_core::jungle::Game;
    /// use trapline_search::mcts::{Mcts, Rollouts, Tree};
    /// use trapline_search::{Limits, Stopwatch};
    ///
    /// let mut tree = Tree::new(Game::from_position("l6/7/3C3/7/7/7/7/7/7 w".parse()?), 0);
    /// let mcts = Mcts::new().with_leaves(8);
    /// let found = mcts.best(&mut tree, &mut Rollouts::new(), &Limits::new(), &mut Stopwatch::start())?;
    /// assert_eq!((found.chosen, found.pv.len(), found.value), ("d7d8".parse()?, 3, 1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`search`](Self::search). The tree may then have gone on by a part of the move.
    pub fn best<G: Playable>(
        &self,
        tree: &mut Tree<G>,
        predictor: &mut (impl Predict<G> + ?Sized),
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Best<G::Move>, Error> {
        let (ply, sign) = (tree.game().moves().len(), sign(tree.game().player()));
        let (mut simulations, mut first) = (0, None);
        let chosen = loop {
            let known = visits(tree);
            self.search_action(tree, predictor, limits, monitor)?;
            simulations += visits(tree).saturating_sub(known);
            first.get_or_insert_with(|| (tree.value(), tree.proven(), tree.policy().collect()));
            self.play(tree, ply)?;
            if let Some(&chosen) = tree.game().moves().get(ply) {
                break chosen;
            }
        };
        let (value, proven, policy) = first.unwrap_or_default();
        let after = &tree.nodes[0];
        let is_known = after.visits > 0 || after.proof.is_some();
        let mut values = vec![if is_known { sign * after.value() } else { value }];
        let mut game = tree.game().clone();
        for (action, value) in tree.line() {
            game.apply(action).map_err(|why| Error::refused(action, why))?;
            values.extend((!game.is_mid_move()).then_some(sign * value));
        }
        let pv = game.moves()[ply..].to_vec();
        Ok(Best { chosen, pv, value, values, is_proven: proven.is_some(), policy, simulations })
    }

    /// Sequential halving must know its budget, so a time is filled with searches that double.
    fn search_action<G: Playable>(
        &self,
        tree: &mut Tree<G>,
        predictor: &mut (impl Predict<G> + ?Sized),
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<(), Error> {
        const FIRST_TIMED: u64 = 64;
        let deadline = limits
            .time_to_think()
            .map(|time| deadline_of_action(tree.game(), monitor.elapsed(), time));
        let most = u64::from(Self::MAX_SIMULATIONS);
        let usual = if deadline.is_some() { most } else { self.simulations.into() };
        let total = limits.nodes().unwrap_or(usual).clamp(1, most);
        let mut done = 0;
        while done < total && (done == 0 || tree.proven().is_none()) {
            let size = deadline.map_or(total, |_| done.max(FIRST_TIMED).min(total - done));
            // The first round judges the root, without which there is nothing to choose by.
            let watch = |round| {
                let is_late = deadline.is_some_and(|deadline| monitor.elapsed() >= deadline);
                match round > 0 && (is_late || monitor.should_stop()) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            };
            let trees = std::slice::from_mut(tree);
            match self.with_simulations(size as u32).search_with(trees, predictor, watch) {
                Err(Error::Stopped) => break,
                searched => searched?,
            }
            done += size;
        }
        Ok(())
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
