//! Tree search in batches. Each game brings its tree to the thread that runs the match, which
//! searches them all at once.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};

use trapline_core::Playable;
use trapline_search::mcts::{self, Mcts, Tree};
use trapline_search::{Bot, Fault, Limits, Monitor, Report, Stopwatch};

use crate::learning::Forest;
use crate::players::network::Network;
use crate::protocol::wait::TICK;

/// Asks for one action, which is played in the tree.
pub(super) struct Request<G> {
    /// Which of the players asks, and the seed of its game.
    pub(super) player: usize,
    seed: u64,
    tree: Tree<G>,
    reply: Sender<Tree<G>>,
}

/// Answers one player's requests.
pub(super) fn serve<G: Playable>(
    (mcts, mut network): (Mcts, Network<G>),
    mut requests: Vec<Request<G>>,
    mut should_stop: impl FnMut() -> bool,
) -> Result<(), mcts::Error> {
    // A network may answer a row a little differently in another place of a batch.
    requests.sort_by_key(|request| (request.seed, request.tree.game().key()));
    let (mut trees, replies): (Vec<_>, Vec<_>) =
        requests.into_iter().map(|request| (request.tree, request.reply)).unzip();
    let watch = |_| if should_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let searched = mcts.search_with(&mut trees, &mut network, watch);
    searched.map_err(|why| network.take_error().map_or(why, mcts::Error::Predict))?;
    for (mut tree, reply) in trees.into_iter().zip(replies) {
        let moves = tree.game().moves().len();
        mcts.play(&mut tree, moves)?;
        let _ = reply.send(tree);
    }
    Ok(())
}

/// One game's end of the batcher. It sends its requests as events of type `E`.
pub(super) struct Batched<G, E> {
    pub(super) player: usize,
    pub(super) events: Sender<E>,
    pub(super) simulations: u64,
    pub(super) forest: Forest<G>,
}

impl<G: Playable, E: From<Request<G>>> Bot<G> for Batched<G, E> {
    fn choose(&mut self, game: &G) -> Result<G::Move, Fault> {
        Ok(self.think(game, &Limits::new(), &mut Stopwatch::start())?.best)
    }

    fn new_game(&mut self, _: &G, _: &Limits, _: &mut dyn Monitor<G::Move>) -> Result<(), Fault> {
        self.forest = Forest::default();
        Ok(())
    }

    fn think(
        &mut self,
        game: &G,
        limits: &Limits,
        monitor: &mut dyn Monitor<G::Move>,
    ) -> Result<Report<G::Move>, Fault> {
        let (player, seed, mut nodes) = (self.player, limits.seed(), 0);
        let kept = &mut self.forest.trees_for(std::slice::from_ref(game), |_| seed)?[0];
        loop {
            let (reply, replies) = mpsc::channel();
            let tree = std::mem::replace(kept, Tree::new(G::new(), seed));
            let _ = self.events.send(Request { player, seed, tree, reply }.into());
            *kept = loop {
                match replies.recv_timeout(TICK) {
                    Ok(tree) => break tree,
                    Err(mpsc::RecvTimeoutError::Timeout) if !monitor.should_stop() => {}
                    Err(_) => return Err(Fault::Stopped),
                }
            };
            nodes += self.simulations;
            if let Some(&chosen) = kept.game().moves().get(game.moves().len()) {
                let mut report = Report::of_move(chosen);
                report.nodes = nodes;
                return Ok(report);
            }
        }
    }
}
