//! The leaves of one tree that wait for the same prediction.

use trapline_core::Play;

use super::node_pool::NodePool;

#[derive(Clone)]
struct Leaf<G> {
    /// Its way from the root, as places among each node's children. The nodes themselves may move.
    places: Vec<u16>,
    game: G,
}

/// Those past the first `count` are room for the next round.
#[derive(Clone)]
pub(super) struct Waiting<G> {
    leaves: Vec<Leaf<G>>,
    count: usize,
}

impl<G: Play + Clone> Waiting<G> {
    pub(super) const fn new() -> Self {
        Self { leaves: Vec::new(), count: 0 }
    }

    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.count
    }

    #[inline]
    pub(super) fn games(&self) -> impl Iterator<Item = &G> {
        self.leaves[..self.count].iter().map(|leaf| &leaf.game)
    }

    /// Adds the leaf at the end of `path`. Its game is swapped for another that has gone on from the
    /// same root.
    pub(super) fn push(&mut self, nodes: &mut NodePool, path: &[usize], game: &mut G) {
        if self.count == self.leaves.len() {
            self.leaves.push(Leaf { places: Vec::new(), game: game.clone() });
        }
        let leaf = &mut self.leaves[self.count];
        std::mem::swap(&mut leaf.game, game);
        leaf.places.clear();
        let place = |pair: &[usize]| (pair[1] - nodes[pair[0]].first as usize) as u16;
        leaf.places.extend(path.windows(2).map(place));
        self.count += 1;
        discourage(nodes, path);
    }

    /// Makes `path` that of one leaf, and gives its game. No simulation waits on that path any more.
    pub(super) fn resume(&self, which: usize, nodes: &mut NodePool, path: &mut Vec<usize>) -> &G {
        let (Leaf { places, game }, mut index) = (&self.leaves[which], 0);
        path.truncate(1);
        nodes[index].waiting = 0;
        for &place in places {
            index = nodes[index].first as usize + usize::from(place);
            nodes[index].waiting = 0;
            path.push(index);
        }
        game
    }

    /// Ends the round, whether or not its leaves have had their predictions.
    pub(super) fn release(&mut self, nodes: &mut NodePool, path: &mut Vec<usize>) {
        for which in 0..std::mem::take(&mut self.count) {
            self.resume(which, nodes, path);
        }
        path.truncate(1);
    }
}

/// Adds a virtual loss to each node of the path.
pub(super) fn discourage(nodes: &mut NodePool, path: &[usize]) {
    path.iter().for_each(|&index| nodes[index].waiting = nodes[index].waiting.saturating_add(1));
}
