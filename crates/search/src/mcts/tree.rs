//! How one game's tree grows.

use std::fmt;

use trapline_core::{Play, Player};

use super::gumbel::{self, Halving};
use super::leaf_batch::LeafBatch;
use super::node::{Node, Proof, sign, value_of};
use super::node_pool::NodePool;
use super::waiting::{self, Waiting};
use super::{Algorithm, Error, Mcts, noise};
use crate::random::Random;

/// Two predictions of a value or a prior that differ by no more than this differ by rounding.
const ROUNDING: f32 = 0.005;

/// A game, with what searches have found out about it.
#[derive(Clone)]
pub struct Tree<G> {
    pub(super) game: G,
    pub(super) nodes: NodePool,
    pub(super) random: Random,
    /// The simulations still to be made in this search.
    pub(super) simulations_left: u32,
    /// The nodes from the root to where the simulation under way is, and the game at its leaf.
    path: Vec<usize>,
    leaf: G,
    /// The leaves of a round that takes several. A round's only leaf stays in `path` and `leaf`.
    waiting: Waiting<G>,
    /// It is started while the latest search is Gumbel's.
    pub(super) halving: Halving,
    /// Whether the root has had its noise, and its actions have been tried for an ending.
    is_root_prepared: bool,
    /// The priors of a prepared root before the noise, in the order of the actions.
    root_priors: Vec<f32>,
}

impl<G: Play + Clone> Tree<G> {
    /// A tree with nothing found yet. The seed decides its noise, choices and rollouts.
    pub fn new(game: G, seed: u64) -> Self {
        Self {
            leaf: game.clone(),
            game,
            nodes: NodePool::new(),
            random: Random::new(&[seed]),
            simulations_left: 0,
            path: vec![0],
            waiting: Waiting::new(),
            halving: Halving::default(),
            is_root_prepared: false,
            root_priors: Vec::new(),
        }
    }

    /// Makes it as a [new](Self::new) tree, in the memory that it has.
    pub fn reset(&mut self, game: G, seed: u64) {
        let mut nodes = std::mem::replace(&mut self.nodes, NodePool::new());
        nodes.clear();
        *self = Self { nodes, ..Self::new(game, seed) };
    }

    /// The game at the root.
    pub const fn game(&self) -> &G {
        &self.game
    }

    /// Plays an action of either player, and keeps what is known of the game after it. An illegal one
    /// is an error and changes nothing.
    pub fn advance(&mut self, action: usize) -> Result<(), G::Error> {
        self.leaf.rewind(&self.game);
        self.game.apply(action)?;
        self.leaf.apply(action)?;
        self.waiting.release(&mut self.nodes, &mut self.path);
        self.waiting = Waiting::new();
        self.halving.clear();
        self.nodes.advance(action);
        self.is_root_prepared = false;
        Ok(())
    }

    pub(super) fn children(&self) -> &[Node] {
        self.nodes.children(0)
    }

    /// The games of its rows in this round.
    #[inline]
    pub(super) fn leaves(&self) -> impl Iterator<Item = &G> {
        self.waiting.games().chain((self.waiting.len() == 0).then_some(&self.leaf))
    }

    /// Adds the root to the first round. A root that was kept is judged again.
    pub(super) fn begin(
        &mut self,
        mcts: &Mcts,
        index: usize,
        batch: &mut LeafBatch,
    ) -> Result<(), Error> {
        self.simulations_left = mcts.simulations;
        self.waiting.release(&mut self.nodes, &mut self.path);
        self.halving.clear();
        self.leaf.rewind(&self.game);
        if !self.nodes[0].is_expanded() {
            return batch.add(index, &self.leaf, self.random.word());
        } else if !self.is_root_prepared {
            self.prepare_root(mcts)?;
            self.leaf.rewind(&self.game);
        }
        batch.add(index, &self.leaf, 0)
    }

    /// Whether this row of the first round judges the root otherwise than it was judged before.
    pub(super) fn is_stale(&self, batch: &LeafBatch, row: usize) -> bool {
        let differ = |(&old, &new): (&f32, &f32)| (old - new).abs() > ROUNDING;
        let old = self.nodes[0].prediction();
        let new = batch.values[row].clamp(-1.0, 1.0);
        self.is_root_prepared
            && (self.root_priors.iter().zip(batch.legal.priors(row)).any(differ)
                || !batch.legal.has_random_values && differ((&old, &new)))
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.is_root_prepared = false;
    }

    /// Simulates until as many leaves need a prediction as a round takes, and adds them to it. If none
    /// does, the search of this tree is over.
    pub(super) fn select_leaves(
        &mut self,
        mcts: &Mcts,
        index: usize,
        batch: &mut LeafBatch,
    ) -> Result<(), Error> {
        if !self.is_root_prepared && self.nodes[0].is_expanded() {
            self.prepare_root(mcts)?;
        }
        if mcts.algorithm == Algorithm::Gumbel && !self.halving.is_started() {
            let random = mcts.explores().then_some(&mut self.random);
            self.halving.start(self.nodes.children(0), (mcts.simulations, mcts.considered), random);
        }
        let mut collisions = 0;
        while self.simulations_left as usize > self.waiting.len() && self.nodes[0].proof.is_none() {
            while self.descend(mcts)? {}
            let end = self.end();
            if self.nodes[end].waiting > 0 && self.nodes[end].proof.is_none() {
                // That leaf is in the round already, so the next descent is pushed further off.
                waiting::discourage(&mut self.nodes, &self.path);
                self.path.truncate(1);
                collisions += 1;
                if collisions < mcts.leaves { continue } else { break }
            }
            self.leaf.rewind(&self.game);
            self.path[1..]
                .iter()
                .try_for_each(|&index| apply(&mut self.leaf, &self.nodes[index]))?;
            let first = self.path[1] - self.nodes[0].first as usize;
            let ends_phase = self.halving.is_started() && self.halving.count(first);
            let node = &mut self.nodes[end];
            node.proof = node.proof.or_else(|| terminal_proof(&self.leaf));
            if let Some(proof) = node.proof {
                self.back_up(value_of(proof.verdict));
                self.prove_path();
            } else {
                batch.add(index, &self.leaf, self.random.word())?;
                if mcts.leaves == 1 {
                    break;
                }
                self.waiting.push(&mut self.nodes, &self.path, &mut self.leaf);
            }
            self.path.truncate(1);
            // Contenders drop out only once all of their simulations have been answered.
            if self.waiting.len() >= if ends_phase { 1 } else { mcts.leaves as usize } {
                break;
            }
        }
        Ok(())
    }

    /// Takes in the answers to its leaves, which start at this row.
    pub(super) fn expand(&mut self, batch: &LeafBatch, row: usize) -> Result<(), Error> {
        if self.waiting.len() == 0 {
            self.expand_end(self.leaf.player(), batch, row)?;
        }
        for which in 0..self.waiting.len() {
            let player = self.waiting.resume(which, &mut self.nodes, &mut self.path).player();
            self.expand_end(player, batch, row + which)?;
        }
        self.waiting.release(&mut self.nodes, &mut self.path);
        Ok(())
    }

    /// Gives the path's leaf its actions, and counts its value. A root that was kept has both already.
    #[inline]
    fn expand_end(&mut self, player: Player, batch: &LeafBatch, row: usize) -> Result<(), Error> {
        let end = self.end();
        if self.nodes[end].is_expanded() {
            return Ok(());
        }
        let value = batch.values[row].clamp(-1.0, 1.0);
        self.nodes.expand(end, batch.legal.actions(row), batch.legal.priors(row))?;
        self.nodes[end].player = player;
        self.nodes[end].predicted = (value * f32::from(i16::MAX)) as i16;
        self.back_up(sign(player) * value);
        Ok(())
    }

    /// An ending one action away is seen whatever the prior says of it.
    #[cold]
    fn prepare_root(&mut self, mcts: &Mcts) -> Result<(), Error> {
        while self.nodes[0].untried > 0 {
            self.nodes.add_child(0)?;
        }
        let children = self.nodes.root_children_mut();
        children.sort_unstable_by_key(|child| child.action);
        self.root_priors.clear();
        self.root_priors.extend(children.iter().map(|child| child.prior));
        for child in children.iter_mut().filter(|child| child.visits == 0) {
            self.leaf.rewind(&self.game);
            apply(&mut self.leaf, child)?;
            child.proof = terminal_proof(&self.leaf);
        }
        if mcts.noise > 0.0 && mcts.algorithm == Algorithm::Puct {
            let shares = noise::dirichlet(&mut self.random, mcts.noise_alpha, children.len());
            for (child, share) in children.iter_mut().zip(shares) {
                child.prior += mcts.noise * (share - child.prior);
            }
        }
        self.prove(0);
        self.is_root_prepared = true;
        Ok(())
    }

    /// Starts to load what [`expand`](Self::expand) and the next descent will need first.
    #[inline]
    pub(super) fn prefetch(&self) {
        self.path.iter().for_each(|&index| trapline_core::prefetch(&self.nodes[index]));
        self.nodes.prefetch(0);
        self.nodes.prefetch_ends();
    }

    /// Adds the child to try next to the path. False if the path ends at a new or proven node, or the
    /// root is not ready.
    #[inline]
    pub(super) fn descend(&mut self, mcts: &Mcts) -> Result<bool, Error> {
        let (index, is_gumbel) = (self.end(), mcts.algorithm == Algorithm::Gumbel);
        let is_ready = self.is_root_prepared && self.halving.is_started() == is_gumbel;
        if !(is_ready && self.nodes[index].is_expanded() && self.nodes[index].proof.is_none()) {
            return Ok(false);
        }
        let place = loop {
            let (node, children) = (&self.nodes[index], self.nodes.children(index));
            let selected = match (is_gumbel, index) {
                (false, _) => node.select_child(children, mcts.exploration),
                (true, 0) => Some(self.halving.next(node, children, G::ACTIONS)),
                (true, _) => gumbel::select_child(node, children, G::ACTIONS),
            };
            match selected {
                Some(place) => break place,
                None => self.nodes.add_child(index)?,
            }
        };
        let child = self.nodes[index].first as usize + place;
        self.path.push(child);
        self.nodes.prefetch(child);
        Ok(true)
    }

    #[inline]
    fn end(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    fn back_up(&mut self, value: f32) {
        for &index in &self.path {
            self.nodes[index].visit(value);
        }
        // The root's own prediction is not a simulation.
        self.simulations_left -= u32::from(self.path.len() > 1);
    }

    fn prove_path(&mut self) {
        for place in (0..self.path.len() - 1).rev() {
            if !self.prove(self.path[place]) {
                break;
            }
        }
    }

    /// Whether a node's children prove its result.
    fn prove(&mut self, index: usize) -> bool {
        let node = &self.nodes[index];
        let proof = node.proving_child(self.nodes.children(index)).and_then(|child| child.proof);
        self.nodes[index].proof =
            proof.map(|proof| Proof { distance: proof.distance.saturating_add(1), ..proof });
        proof.is_some()
    }
}

#[inline]
fn apply(game: &mut impl Play, child: &Node) -> Result<(), Error> {
    let action = child.action as usize;
    game.apply(action).map_err(|why| Error::refused(action, why))
}

#[inline]
fn terminal_proof(game: &impl Play) -> Option<Proof> {
    game.verdict().map(|verdict| Proof { verdict, distance: 0 })
}

impl<G: fmt::Debug> fmt::Debug for Tree<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Tree").field("game", &self.game).field("visits", &self.nodes[0].visits))
            .finish_non_exhaustive()
    }
}
