//! How one game's tree grows.

use std::fmt;

use trapline_core::Play;

use super::node::{Node, Proof, sign, worth};
use super::{Error, Mcts, noise};
use crate::random::Random;

/// A game, with what searches have found out about it.
#[derive(Clone)]
pub struct Tree<G> {
    pub(super) game: G,
    /// The root is first, and each node's children stand together.
    pub(super) nodes: Vec<Node>,
    pub(super) random: Random,
    /// The simulations still to be made in this search.
    pub(super) owed: u32,
    /// The nodes from the root to the latest leaf, and the game there.
    path: Vec<usize>,
    leaf: G,
    /// Whether the root has had its noise, and its actions have been tried for an ending.
    is_root_ready: bool,
}

impl<G: Play + Clone> Tree<G> {
    /// A tree with nothing found yet. The seed decides its noise, choices and rollouts.
    pub fn new(game: G, seed: u64) -> Self {
        Self {
            leaf: game.clone(),
            game,
            nodes: vec![Node::new(0, 1.0)],
            random: Random::new(&[seed]),
            owed: 0,
            path: Vec::new(),
            is_root_ready: false,
        }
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
        let known = self.children().iter().find(|child| child.action as usize == action);
        let mut kept = vec![known.copied().unwrap_or(Node::new(0, 1.0))];
        let mut next = 0;
        while let Some(children) = kept.get(next).map(Node::children) {
            kept[next].first = kept.len() as u32;
            kept.extend_from_slice(&self.nodes[children]);
            next += 1;
        }
        self.nodes.clear();
        self.nodes.append(&mut kept);
        self.is_root_ready = false;
        Ok(())
    }

    pub(super) fn children(&self) -> &[Node] {
        &self.nodes[self.nodes[0].children()]
    }

    pub(super) const fn leaf(&self) -> &G {
        &self.leaf
    }

    /// Simulates until a leaf needs a prediction, and gives a seed for that. `None` ends the search.
    pub(super) fn find_leaf(&mut self, mcts: &Mcts) -> Result<Option<u64>, Error> {
        if !self.is_root_ready && self.nodes[0].count > 0 {
            self.ready_root(mcts)?;
        }
        while self.owed > 0 && self.nodes[0].proof.is_none() {
            let end = self.descend(mcts.exploration)?;
            let node = &mut self.nodes[end];
            node.proof = node.proof.or_else(|| ending(&self.leaf));
            let Some(proof) = node.proof else { return Ok(Some(self.random.word())) };
            self.back_up(worth(proof.verdict));
            self.prove_path();
        }
        Ok(None)
    }

    /// Gives the leaf its children, and counts its value. `row` is for an error's sake.
    pub(super) fn expand(&mut self, row: usize, logits: &[f32], value: f32) -> Result<(), Error> {
        let wrong = |fault| Err(Error::Prediction { row, fault });
        if !value.is_finite() {
            return wrong(if value.is_nan() { "a value that is NaN" } else { "an infinite value" });
        } else if logits.iter().fold(false, |any, logit| any | logit.is_nan()) {
            return wrong("a logit that is NaN");
        }
        let first = self.nodes.len();
        if u32::try_from(first + G::ACTIONS).is_err() || self.nodes.try_reserve(G::ACTIONS).is_err()
        {
            return Err(Error::OutOfMemory);
        }
        let mut highest = f32::NEG_INFINITY;
        self.leaf.for_each_action(|action| {
            if let Some(&logit) = logits.get(action) {
                highest = if logit > highest { logit } else { highest };
                self.nodes.push(Node::new(action as u32, logit));
            }
        });
        let count = (self.nodes.len() - first) as u32;
        if !highest.is_finite() {
            self.nodes.truncate(first);
            return match count {
                0 => Err(Error::stuck()),
                _ if highest > 0.0 => wrong("a logit of +inf on a legal action"),
                _ => wrong("a logit of -inf on every legal action"),
            };
        }
        let (children, mut total) = (&mut self.nodes[first..], 0.0);
        for child in &mut *children {
            child.prior = (child.prior - highest).exp();
            total += child.prior;
        }
        let scale = total.recip();
        children.iter_mut().for_each(|child| child.prior *= scale);

        let (end, player) = (self.path[self.path.len() - 1], self.leaf.player());
        self.nodes[end] = Node { first: first as u32, count, player, ..self.nodes[end] };
        self.back_up(sign(player) * value.clamp(-1.0, 1.0));
        Ok(())
    }

    /// An ending one action away is seen whatever the prior says of it.
    fn ready_root(&mut self, mcts: &Mcts) -> Result<(), Error> {
        let children = self.nodes[0].children();
        for child in self.nodes[children.clone()].iter_mut().filter(|child| child.visits == 0) {
            self.leaf.rewind(&self.game);
            apply(&mut self.leaf, child)?;
            child.proof = ending(&self.leaf);
        }
        self.prove(0);
        if mcts.noise > 0.0 {
            let shares = noise::dirichlet(&mut self.random, mcts.noise_alpha, children.len());
            for (child, share) in self.nodes[children].iter_mut().zip(shares) {
                child.prior += mcts.noise * (share - child.prior);
            }
        }
        self.is_root_ready = true;
        Ok(())
    }

    /// Follows the most urgent actions to a node that is new or proven.
    fn descend(&mut self, exploration: f32) -> Result<usize, Error> {
        self.leaf.rewind(&self.game);
        self.path.clear();
        let mut index = 0;
        loop {
            self.path.push(index);
            let node = &self.nodes[index];
            if node.count == 0 || node.proof.is_some() {
                return Ok(index);
            }
            index =
                node.first as usize + node.most_urgent(&self.nodes[node.children()], exploration);
            apply(&mut self.leaf, &self.nodes[index])?;
        }
    }

    fn back_up(&mut self, value: f32) {
        for &index in &self.path {
            self.nodes[index].visit(value);
        }
        // The root's own prediction is not a simulation.
        self.owed -= u32::from(self.path.len() > 1);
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
        let proof = node.prover(&self.nodes[node.children()]).and_then(|child| child.proof);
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
fn ending(game: &impl Play) -> Option<Proof> {
    game.verdict().map(|verdict| Proof { verdict, distance: 0 })
}

impl<G: fmt::Debug> fmt::Debug for Tree<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Tree").field("game", &self.game).field("visits", &self.nodes[0].visits))
            .finish_non_exhaustive()
    }
}
