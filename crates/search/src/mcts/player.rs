//! Tree search as a player of whole moves.

use trapline_core::Playable;

use super::{Error, Mcts, Predict, Tree};
use crate::bot::choose_within;
use crate::random::Random;
use crate::{Bot, Fault, Limits, Line, Monitor, Report, score};

/// A [`Bot`] that plays by tree search, with a network or [`Rollouts`](super::Rollouts).
///
/// Each move is [`Mcts::best`] on a new tree.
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
        let seed = Random::new(&[limits.seed(), game.key(), game.moves().len() as u64]).word();
        let mut tree = Tree::new(game.clone(), seed);
        let found = match self.mcts.best(&mut tree, &mut self.predictor, limits, monitor) {
            Err(why @ Error::OutOfMemory) => return Err(Fault::System(why.to_string())),
            found => found?,
        };
        let (score, depth) =
            (score::of_expected_result(f64::from(found.value + 1.0) / 2.0), found.pv.len());
        let lines = vec![Line::new(score, found.pv)];
        Ok(Report::new(lines, depth as u32, found.simulations, monitor.elapsed()))
    }
}
