//! The search of "Policy improvement by planning with Gumbel" (Danihelka and others, 2022), with the
//! constants of its authors' library, mctx.

use super::leaf_batch::exp;
use super::node::{Node, sign};
use crate::random::Random;

/// The paper's c_visit and c_scale.
const VISIT_OFFSET: f32 = 50.0;
const VALUE_SCALE: f32 = 0.1;
/// Values are stretched to fill 0 to 1, unless they differ by no more than a stored one is rounded.
const LEAST_RANGE: f32 = 1e-4;

/// What a node's completed Q-values add to the logits of its actions.
pub(super) struct Completed {
    sign: f32,
    /// The value of an action that has had no visit.
    mixed: f32,
    highest: f32,
    scale: f32,
    visits: f32,
}

impl Completed {
    /// `actions` is how many the game has, legal or not.
    #[inline]
    pub(super) fn new(node: &Node, children: &[Node], actions: usize) -> Self {
        let sign = sign(node.player);
        let (mut lowest, mut highest) = (f32::INFINITY, f32::NEG_INFINITY);
        let (mut visits, mut most, mut priors, mut weighed, mut count) = (0.0, 0, 0.0, 0.0, 0);
        for child in children.iter().filter(|child| is_known(child)) {
            let value = sign * child.value();
            (lowest, highest) = (lowest.min(value), highest.max(value));
            (visits, most) = (visits + child.visits as f32, child.visits.max(most));
            (priors, weighed, count) =
                (priors + child.prior, weighed + child.prior * value, count + 1);
        }
        let mean = weighed / f32::max(priors, f32::MIN_POSITIVE);
        let mixed = (node.prediction() + visits * mean) / (visits + 1.0);
        if count < actions {
            (lowest, highest) = (lowest.min(mixed), highest.max(mixed));
        }
        let range = if highest - lowest > LEAST_RANGE { highest - lowest } else { f32::INFINITY };
        let scale = (VISIT_OFFSET + most as f32) * VALUE_SCALE / range;
        Self { sign, mixed, highest, scale, visits }
    }

    /// It is 0 for the best value, and less for the others.
    #[inline]
    fn bonus(&self, child: &Node) -> f32 {
        let value = if is_known(child) { self.sign * child.value() } else { self.mixed };
        (value - self.highest) * self.scale
    }

    /// In proportion to the child's share of the improved policy.
    #[inline]
    pub(super) fn weight(&self, child: &Node) -> f32 {
        child.prior * exp(self.bonus(child))
    }
}

#[inline]
const fn is_known(child: &Node) -> bool {
    child.visits > 0 || child.proof.is_some()
}

/// Below the root: the place of the child whose visits fall shortest of the improved policy, unless
/// an untried action may fall shorter.
#[inline]
pub(super) fn select_child(node: &Node, children: &[Node], actions: usize) -> Option<usize> {
    let completed = Completed::new(node, children, actions);
    let unvisited = exp((completed.mixed - completed.highest).min(0.0) * completed.scale);
    let untried = 1.0 - children.iter().map(|child| child.prior).sum::<f32>();
    let untried = if node.untried > 0 { untried.max(0.0) * unvisited } else { 0.0 };
    let total = untried + children.iter().map(|child| completed.weight(child)).sum::<f32>();
    let (total, tries) =
        (total.max(f32::MIN_POSITIVE), 1.0 + completed.visits + f32::from(node.waiting));
    let (mut best, mut highest) = (0, f32::NEG_INFINITY);
    for (place, child) in children.iter().enumerate() {
        // A leaf cannot be asked about twice, so one that waits comes after all others.
        let is_taken = child.waiting > 0 && !child.is_expanded();
        let want =
            if is_taken { -1.0 } else { completed.weight(child) / total - child.tries() / tries };
        if want > highest && !child.is_lost_for(node.player) {
            (best, highest) = (place, want);
        }
    }
    let may_be_outdone = node.untried > 0 && children.last()?.prior * unvisited / total > highest;
    (!may_be_outdone).then_some(best)
}

/// Sequential halving at the root. The contenders get a simulation each in turn, and after each
/// phase the worse half of them drops out.
#[derive(Clone, Debug, Default)]
pub(super) struct Halving {
    /// For each child, its logit with its Gumbel noise, and its simulations in this search.
    entries: Vec<(f32, u32)>,
    /// The simulations of a phase.
    share: u32,
    contenders: u32,
    /// The simulations that each contender has had before this turn round them, and how many
    /// contenders have had one more.
    level: u32,
    served: u32,
    phase_end: u32,
}

impl Halving {
    /// Without `random`, the contenders are the likeliest actions.
    pub(super) fn start(
        &mut self,
        children: &[Node],
        (simulations, considered): (u32, u32),
        mut random: Option<&mut Random>,
    ) {
        let mut noise = || random.as_mut().map_or(0.0, |it| -(-it.fraction().ln()).ln() as f32);
        self.entries.clear();
        self.entries.extend(children.iter().map(|child| (child.prior.ln() + noise(), 0)));
        self.contenders = considered.min(children.len() as u32);
        self.share = simulations / self.contenders.next_power_of_two().ilog2().max(1);
        (self.level, self.served) = (0, 0);
        self.phase_end = (self.share / self.contenders).max(1);
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
    }

    pub(super) const fn is_started(&self) -> bool {
        !self.entries.is_empty()
    }

    /// The place of the child whose turn it is.
    pub(super) fn next(&self, root: &Node, children: &[Node], actions: usize) -> usize {
        self.best(root, children, actions, |_, spent| spent == self.level).unwrap_or(0)
    }

    /// Counts a simulation of the child at this place. True if that ends a phase.
    pub(super) fn count(&mut self, place: usize) -> bool {
        self.entries[place].1 += 1;
        self.served = (self.served + 1) % self.contenders;
        self.level += u32::from(self.served == 0);
        let drops = self.level == self.phase_end && self.contenders > 2;
        if drops {
            self.contenders = (self.contenders / 2).max(2);
            self.phase_end += (self.share / self.contenders).max(1);
        }
        drops
    }

    /// The place of the best among the contenders that lasted longest, and are not lost. In a search
    /// that was cut off, a contender has lasted even if its last turn did not come.
    pub(super) fn winner(
        &self,
        (root, children): (&Node, &[Node]),
        actions: usize,
        is_finished: bool,
    ) -> Option<usize> {
        let is_open = |child: &Node| !child.is_lost_for(root.player);
        let open = children.iter().zip(&self.entries).filter(|(child, _)| is_open(child));
        let most = open.map(|(_, &(_, spent))| spent).max()?;
        let least = if is_finished { most } else { most.min(self.level) };
        self.best(root, children, actions, |child, spent| is_open(child) && spent >= least)
    }

    /// Of equals, the first.
    fn best(
        &self,
        root: &Node,
        children: &[Node],
        actions: usize,
        contends: impl Fn(&Node, u32) -> bool,
    ) -> Option<usize> {
        let completed = Completed::new(root, children, actions);
        let scores = children.iter().zip(&self.entries).enumerate().rev().filter_map(
            |(place, (child, &(logit, spent)))| {
                let is_lost = child.is_lost_for(root.player);
                let score = if is_lost { f32::MIN } else { logit + completed.bonus(child) };
                contends(child, spent).then_some((place, score))
            },
        );
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
    }
}
