//! The nodes of a tree, in one vector, so that nothing recurses to the depth of a game.

use std::ops::{Index, IndexMut};

use crate::notation::Notation;

/// Which node of a [`Tree`](super::Tree). The numbers count up from 0 as nodes are made, and stay
/// the same when others are removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub usize);

pub(crate) const ROOT: NodeId = NodeId(0);

/// What a record says about one move, or about the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The comment after the move. The root's introduces the game.
    pub comment: Option<String>,
    /// The comment before the first move of a variation. On any other move, a record puts it at the
    /// start of `comment`.
    pub intro: Option<String>,
    /// PGN's numbers for marks: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`.
    pub marks: Vec<u8>,
    /// An engine's score after the move, for the first player, in hundredths. In Arimaa 100 is a
    /// first rabbit. A win that is forced in `n` plies is `30_000 - n`, and a loss minus that.
    pub score: Option<i32>,
}

/// Adds text to a comment, which may not have begun.
pub(crate) fn join(comment: &mut Option<String>, text: &str) {
    match comment {
        Some(earlier) => earlier.extend([" ", text]),
        None => *comment = Some(text.to_owned()),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// The text of the move. The root has that of the start, with its rules.
    pub(crate) played: String,
    /// The key of the position after the move.
    pub(super) key: u64,
    pub(super) parent: NodeId,
    /// How many moves lead here.
    pub(crate) ply: usize,
    pub(super) children: Vec<NodeId>,
    pub(crate) notes: Notes,
}

/// One step through a tree, in the order of PGN: a move, then the variations that replace it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step<T> {
    Move(T),
    Open,
    Close,
}

#[derive(Clone, Debug)]
pub(crate) struct Nodes(Vec<Node>);

impl Nodes {
    /// The root alone.
    pub(super) fn at_start(game: &impl Notation) -> Self {
        let (played, (children, notes)) = (format!("{:?}", game.start()), Default::default());
        Self(vec![Node { played, key: 0, parent: ROOT, ply: 0, children, notes }])
    }

    /// Makes the game's moves the main line. Where the old one parts from it, all that follows goes.
    pub(super) fn follow<G: Notation>(&mut self, game: &G) -> NodeId {
        let mut at = ROOT;
        for (played, after) in game.moves().iter().zip(&game.positions()[1..]) {
            let key = G::key_of(after);
            at = self.next(at).filter(|&next| self[next].key == key).unwrap_or_else(|| {
                self[at].children.clear();
                self.add(at, String::new(), key)
            });
            self[at].played = played.to_string();
        }
        self[at].children.clear();
        at
    }

    /// Adds a last child.
    pub(super) fn add(&mut self, parent: NodeId, played: String, key: u64) -> NodeId {
        let (id, ply) = (NodeId(self.0.len()), self[parent].ply + 1);
        self.0.push(Node {
            played,
            key,
            parent,
            ply,
            children: Vec::new(),
            notes: Notes::default(),
        });
        self[parent].children.push(id);
        id
    }

    pub(super) fn promote(&mut self, node: NodeId) {
        let parent = self[node].parent;
        let siblings = &mut self[parent].children;
        if let Some(place) = siblings.iter().rposition(|&sibling| sibling == node) {
            siblings[..=place].rotate_right(1);
        }
    }

    pub(super) fn remove(&mut self, node: NodeId) {
        let parent = self[node].parent;
        self[parent].children.retain(|&child| child != node);
    }

    pub(super) fn next(&self, node: NodeId) -> Option<NodeId> {
        self[node].children.first().copied()
    }

    pub(super) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(ROOT), |&node| self.next(node))
    }

    pub(super) const fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether a record of these nodes has more than moves and comments.
    pub(crate) fn are_annotated(&self) -> bool {
        self.main_line().map(|node| &self[node]).any(|Node { children, notes, .. }| {
            children.len() > 1 || !notes.marks.is_empty() || notes.score.is_some()
        })
    }

    /// Every node but the root.
    pub(crate) fn walk(&self) -> impl Iterator<Item = Step<&Node>> {
        enum Task {
            Give(Step<NodeId>),
            GoOnFrom(NodeId),
        }

        let mut tasks = vec![Task::GoOnFrom(ROOT)];
        std::iter::from_fn(move || {
            loop {
                let node = match tasks.pop()? {
                    Task::Give(Step::Move(node)) => return Some(Step::Move(&self[node])),
                    Task::Give(Step::Open) => return Some(Step::Open),
                    Task::Give(Step::Close) => return Some(Step::Close),
                    Task::GoOnFrom(node) => node,
                };
                let Some((&main, others)) = self[node].children.split_first() else { continue };
                tasks.push(Task::GoOnFrom(main));
                for &first in others.iter().rev() {
                    tasks.extend([Task::Give(Step::Close), Task::GoOnFrom(first)]);
                    tasks.extend([Task::Give(Step::Move(first)), Task::Give(Step::Open)]);
                }
                return Some(Step::Move(&self[main]));
            }
        })
    }
}

impl PartialEq for Node {
    /// Where it is in its vector does not count.
    fn eq(&self, other: &Self) -> bool {
        (&self.played, &self.notes) == (&other.played, &other.notes)
    }
}

impl PartialEq for Nodes {
    fn eq(&self, other: &Self) -> bool {
        self[ROOT] == other[ROOT] && self.walk().eq(other.walk())
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.0[node.0]
    }
}

impl IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.0[node.0]
    }
}
