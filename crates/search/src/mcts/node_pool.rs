//! A tree's memory. Most actions are never tried, so each waits in six bytes until it is due a node.

use std::ops::{Index, IndexMut, Range};

use super::Error;
use super::node::Node;

/// The root is the first node, and each node's children stand together.
#[derive(Clone)]
pub(super) struct NodePool {
    nodes: Vec<Node>,
    actions: Vec<u16>,
    priors: Vec<f32>,
}

const UNEXPANDED: Node = Node::new(0, 1.0);

impl NodePool {
    pub(super) fn new() -> Self {
        Self { nodes: vec![UNEXPANDED], actions: Vec::new(), priors: Vec::new() }
    }

    /// Forgets all, and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.actions.clear();
        self.priors.clear();
        self.nodes.push(UNEXPANDED);
    }

    #[inline]
    pub(super) fn children(&self, index: usize) -> &[Node] {
        &self.nodes[self.nodes[index].children()]
    }

    pub(super) fn all(&self) -> &[Node] {
        &self.nodes
    }

    pub(super) fn root_children_mut(&mut self) -> &mut [Node] {
        let children = self.nodes[0].children();
        &mut self.nodes[children]
    }

    /// Starts to load what choosing at this node will read.
    #[inline]
    pub(super) fn prefetch(&self, index: usize) {
        let node = &self.nodes[index];
        prefetch(&self.nodes, node.children());
        prefetch(&self.priors, node.untried());
        prefetch(&self.actions, node.untried());
    }

    /// Starts to load the memory that growth will write.
    #[inline]
    pub(super) fn prefetch_ends(&self) {
        const USUAL_ACTIONS: usize = 24;
        prefetch(&self.nodes, self.nodes.len()..self.nodes.len() + 4);
        prefetch(&self.priors, self.priors.len()..self.priors.len() + USUAL_ACTIONS);
        prefetch(&self.actions, self.actions.len()..self.actions.len() + USUAL_ACTIONS);
    }

    /// Gives a leaf its actions.
    #[inline]
    pub(super) fn expand(
        &mut self,
        index: usize,
        actions: &[u16],
        priors: &[f32],
    ) -> Result<(), Error> {
        let first = extend(&mut self.actions, actions)?;
        extend(&mut self.priors, priors).inspect_err(|_| self.actions.truncate(first as usize))?;
        (self[index].first_untried, self[index].untried) = (first, actions.len() as u16);
        Ok(())
    }

    /// Makes a child of the node's likeliest untried action. Its other children may move.
    #[inline]
    pub(super) fn add_child(&mut self, index: usize) -> Result<(), Error> {
        let node = self.nodes[index];
        let count = usize::from(node.count);
        if count == 0 || count.is_power_of_two() {
            let room = room_for(count + 1);
            let first = reserve(&mut self.nodes, room)?;
            self.nodes.extend_from_within(node.children());
            self.nodes.resize(first as usize + room, UNEXPANDED);
            self.nodes[index].first = first;
        }
        let (actions, priors) =
            (&mut self.actions[node.untried()], &mut self.priors[node.untried()]);
        // Priors are not negative, so their bits are in their order.
        let ranked =
            priors.iter().zip(0..).map(|(prior, place)| u64::from(prior.to_bits()) << 16 | place);
        let (best, last) = (usize::from(ranked.max().unwrap_or(0) as u16), priors.len() - 1);
        let child = Node::new(actions[best], priors[best]);
        (actions[best], priors[best]) = (actions[last], priors[last]);

        let node = &mut self.nodes[index];
        let place = node.children().end;
        (node.count, node.untried) = (node.count + 1, node.untried - 1);
        self.nodes[place] = child;
        Ok(())
    }

    /// Keeps only what lies beyond the root's action, or nothing if there is no memory to copy it.
    pub(super) fn advance(&mut self, action: usize) {
        let known = self.children(0).iter().find(|child| usize::from(child.action) == action);
        let mut kept = Self::new();
        let reserved = (kept.nodes.try_reserve(self.nodes.len()))
            .and(kept.actions.try_reserve(self.actions.len()))
            .and(kept.priors.try_reserve(self.priors.len()));
        if reserved.is_err() {
            return self.clear();
        }
        kept[0] = known.copied().unwrap_or(UNEXPANDED);
        let mut next = 0;
        while let Some(node) = kept.nodes.get(next).copied() {
            let first = kept.nodes.len();
            (kept[next].first, kept[next].first_untried) =
                (first as u32, kept.actions.len() as u32);
            kept.nodes.extend_from_slice(&self.nodes[node.children()]);
            kept.nodes.resize(first + room_for(node.count.into()), UNEXPANDED);
            kept.actions.extend_from_slice(&self.actions[node.untried()]);
            kept.priors.extend_from_slice(&self.priors[node.untried()]);
            next += 1;
        }
        // The next search will need the larger buffers again.
        self.nodes.clone_from(&kept.nodes);
        self.actions.clone_from(&kept.actions);
        self.priors.clone_from(&kept.priors);
    }
}

#[inline(always)]
fn prefetch<T>(values: &[T], places: Range<usize>) {
    const LINE: usize = 64;
    let (start, end) =
        (values.as_ptr().wrapping_add(places.start), values.as_ptr().wrapping_add(places.end));
    for address in (start.addr() & !(LINE - 1)..end.addr()).step_by(LINE) {
        trapline_core::prefetch(start.with_addr(address));
    }
}

const fn room_for(children: usize) -> usize {
    if children == 0 { 0 } else { children.next_power_of_two() }
}

/// Where so many more values would start.
#[inline]
fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<u32, Error> {
    let fits = u32::try_from(values.len() + more).is_ok() && values.try_reserve(more).is_ok();
    if fits { Ok(values.len() as u32) } else { Err(Error::OutOfMemory) }
}

#[inline]
fn extend<T: Copy>(values: &mut Vec<T>, more: &[T]) -> Result<u32, Error> {
    reserve(values, more.len()).inspect(|_| values.extend_from_slice(more))
}

impl Index<usize> for NodePool {
    type Output = Node;

    #[inline]
    fn index(&self, index: usize) -> &Node {
        &self.nodes[index]
    }
}

impl IndexMut<usize> for NodePool {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Node {
        &mut self.nodes[index]
    }
}
