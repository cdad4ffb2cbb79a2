//! What a tree has found, and the action that follows from it.

use trapline_core::{Play, Verdict};

use super::Tree;
use super::gumbel::Completed;
use super::node::{Node, sign};

impl<G: Play + Clone> Tree<G> {
    /// Each legal action with its simulations, those kept from earlier searches too. A tree that has
    /// not been searched has none.
    pub fn visits(&self) -> impl Iterator<Item = (usize, u32)> {
        self.children().iter().map(|child| (child.action as usize, child.visits))
    }

    /// Each legal action with the share that a network learns to predict: that of the simulations, or
    /// after Gumbel's search that of the policy which the values have improved. A proven win or draw gets all, and a proven loss none unless all lose.
    pub fn policy(&self) -> impl Iterator<Item = (usize, f32)> {
        let weights = self.weights();
        let total: f32 = weights.iter().sum();
        self.visits().zip(weights).map(move |((action, _), weight)| (action, weight / total))
    }

    /// The result expected for the player who acts, from -1 to 1.
    pub fn value(&self) -> f32 {
        // Adding zero turns -0 into 0.
        sign(self.game.player()) * self.nodes[0].value() + 0.0
    }

    /// The result of best play, if the search has proven it.
    pub fn proven(&self) -> Option<Verdict> {
        self.nodes[0].proof.map(|proof| proof.verdict)
    }

    /// The actions that the search expects from here, each with the result that it then expects for
    /// the first player. They are those with a proof, or else the most visits.
    pub(super) fn line(&self) -> impl Iterator<Item = (usize, f32)> {
        let next = |node: &&Node| {
            let children = &self.nodes.all()[node.children()];
            let open = children.iter().filter(|it| it.visits > 0 && !it.is_lost_for(node.player));
            node.proving_child(children).or_else(|| open.max_by_key(|child| child.visits))
        };
        let nodes = std::iter::successors(Some(&self.nodes[0]), next).skip(1);
        nodes.map(|node| (node.action.into(), node.value()))
    }

    pub(super) fn choose(&mut self, temperature: f32) -> Option<usize> {
        let root = self.nodes[0];
        if self.halving.is_started() && root.proof.is_none() {
            let (children, is_finished) = (self.children(), self.simulations_left == 0);
            let place = self.halving.winner((&root, children), G::ACTIONS, is_finished)?;
            return Some(children[place].action.into());
        }
        let weights = self.weights();
        let most = weights.iter().copied().fold(0.0, f32::max);
        let place = if temperature > 0.0 {
            let odds = weights.iter().map(|weight| (weight / most).powf(temperature.recip()));
            let mut left = self.random.fraction() * odds.clone().map(f64::from).sum::<f64>();
            let is_drawn = |(_, odds): &(usize, f32)| {
                left -= f64::from(*odds);
                left <= 0.0
            };
            let mut possible = odds.enumerate().filter(|&(_, odds)| odds > 0.0);
            possible.clone().find(is_drawn).or(possible.next_back())?.0
        } else {
            let merit = |&place: &usize| sign(root.player) * self.children()[place].value();
            let most_visited = (0..weights.len()).filter(|&place| weights[place] == most);
            most_visited.max_by(|a, b| merit(a).total_cmp(&merit(b)))?
        };
        Some(self.children()[place].action as usize)
    }

    /// For each child, in proportion to its share of the policy. Some weight is positive.
    fn weights(&self) -> Vec<f32> {
        let (root, children) = (&self.nodes[0], self.children());
        if let Some(best) = root.proving_child(children) {
            return children.iter().map(|child| f32::from(child.proof == best.proof)).collect();
        }
        let is_open = |child: &Node| !child.is_lost_for(root.player);
        let has_visits = children.iter().any(|child| is_open(child) && child.visits > 0);
        let completed =
            self.halving.is_started().then(|| Completed::new(root, children, G::ACTIONS));
        let weight = |child: &Node| match &completed {
            _ if !is_open(child) => 0.0,
            Some(completed) => completed.weight(child).max(f32::MIN_POSITIVE),
            None if has_visits => child.visits as f32,
            None => child.prior.max(f32::MIN_POSITIVE),
        };
        children.iter().map(weight).collect()
    }
}
