//! Tree search as a player. Its seats bring their trees to the thread that runs the match, which
//! searches them all at once.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use trapline_core::Playable;
use trapline_search::mcts::{self, Mcts, Predict, Tree};

use crate::learning::Forest;
use crate::players::seat::{Choice, Halt, Seat, Stop, Wait};
use crate::runner::clocks::Running;
use crate::runner::pool::News;
use crate::{Fault, Watcher};

/// A tree-search player's settings and predictor.
#[derive(Clone)]
pub(crate) struct Desk<G> {
    pub(crate) mcts: Mcts,
    pub(crate) predictor: Arc<Mutex<dyn Predict<G> + Send>>,
}

/// Asks for one action, which is played in the tree.
pub(crate) struct Request<G> {
    /// Which of the match's players asks, and the seed of its game.
    pub(crate) player: usize,
    seed: u64,
    tree: Tree<G>,
    reply: Sender<Tree<G>>,
}

impl<G: Playable> Desk<G> {
    /// Answers the requests, unless the watcher stops the search.
    pub(crate) fn serve(
        &self,
        mut requests: Vec<Request<G>>,
        watcher: &mut impl Watcher,
    ) -> Result<(), mcts::Error> {
        // A network may answer a row a little differently in another place of a batch.
        requests.sort_by_key(|request| request.seed);
        let (mut trees, replies): (Vec<_>, Vec<_>) =
            requests.into_iter().map(|request| (request.tree, request.reply)).unzip();
        let mut predictor = self.predictor.lock().unwrap_or_else(PoisonError::into_inner);
        self.mcts.search_with(&mut trees, &mut *predictor, |_| {
            if watcher.should_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        for (mut tree, reply) in trees.into_iter().zip(replies) {
            let moves = tree.game().moves().len();
            self.mcts.play(&mut tree, moves)?;
            let _ = reply.send(tree);
        }
        Ok(())
    }
}

pub(crate) struct DeskSeat<G> {
    player: usize,
    news: Sender<News<G>>,
    simulations: u64,
    seed: u64,
    forest: Forest<G>,
}

impl<G: Playable> DeskSeat<G> {
    pub(crate) fn new(desk: &Desk<G>, player: usize, news: Sender<News<G>>) -> Self {
        let simulations = desk.mcts.simulations().into();
        Self { player, news, simulations, seed: 0, forest: Forest::new() }
    }
}

impl<G: Playable> Seat<G> for DeskSeat<G> {
    fn begin(&mut self, _: &G, seed: u64, _: &Stop) -> Result<(), Halt> {
        self.seed = seed;
        Ok(())
    }

    fn choose(
        &mut self,
        game: &G,
        _: Option<Running<'_>>,
        stop: &Stop,
    ) -> Result<Choice<G::Move>, Halt> {
        let Self { player, seed, simulations, .. } = *self;
        let (wait, mut nodes) = (Wait::new(Duration::MAX, stop), 0);
        let Ok([kept]) = self.forest.trees_for(std::slice::from_ref(game), |_| seed) else {
            return Err(Fault::Crash("it has no tree".to_owned()).into());
        };
        loop {
            let (reply, replies) = mpsc::channel();
            let tree = std::mem::replace(kept, Tree::new(game.clone(), seed));
            let request = Box::new(Request { player, seed, tree, reply });
            self.news.send(News::Asks(request)).map_err(|_| Halt::Stopped)?;
            *kept = loop {
                match wait.poll(&replies)? {
                    Ok(tree) => break tree,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Err(Halt::Stopped),
                }
            };
            nodes += simulations;
            if let Some(&chosen) = kept.game().moves().get(game.moves().len()) {
                return Ok(Choice { chosen, nodes });
            }
        }
    }

    fn end(&mut self) {
        self.forest = Forest::new();
    }
}
