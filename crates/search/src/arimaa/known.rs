//! The turns that the beam found at earlier depths. All threads share them, so a thread that comes
//! to a node first neither builds its turns again, nor has to guess which was best.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::beam::Choices;

/// The lists of this many nodes are kept.
const CAPACITY: usize = 2048;

/// A node's key and ply.
type Node = (u64, usize);
type Lists = HashMap<Node, (usize, Choices)>;

#[derive(Default)]
pub(super) struct Known(Mutex<Lists>);

impl Known {
    /// The width of the beam that found a node's turns, and those turns.
    pub(super) fn get(&self, node: Node) -> Option<(usize, Choices)> {
        self.lists().get(&node).cloned()
    }

    pub(super) fn put(&self, node: Node, width: usize, choices: Choices) {
        let mut lists = self.lists();
        if lists.len() >= CAPACITY {
            lists.clear();
        }
        lists.insert(node, (width, choices));
    }

    fn lists(&self) -> MutexGuard<'_, Lists> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
