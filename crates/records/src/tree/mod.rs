//! A game with its variations.

mod annotations;
mod nodes;
mod replay;

use std::fmt::Display;
use std::ops::{Index, IndexMut};

use trapline_core::{AnyGame, Playable, with_game};

pub use self::annotations::Annotations;
pub(crate) use self::nodes::{Node, Nodes, ROOT, Step, join};
pub use self::nodes::{NodeId, Notes};
pub(crate) use self::replay::Replay;
use crate::{ErrorKind, Record};

/// A game with its variations, in which every move is legal. `tree[node]` are a move's [`Notes`].
///
/// A node's first child goes on with its line. So the first children from the root are the main
/// line, which is the game of `Record::from(&tree)`.
///
/// ```
/// use trapline_core::jungle::Game;
/// use trapline_records::{Format, Record, Tree};
///
/// let mut tree = Tree::new(Game::new());
/// let rat = tree.add(Tree::ROOT, "g3g4")?;
/// tree.add(rat, "a7a6")?;
/// let elephant = tree.add(Tree::ROOT, "a3a4")?;
/// tree[elephant].comment = Some("Slower.".into());
/// tree[elephant].score = Some(-20);
///
/// let text = Record::from(&tree).text(Format::Pgn)?;
/// assert!(text.contains("1. g3g4 (1. a3a4 {[%eval -0.20]} {Slower.}) 1... a7a6"));
/// # Ok::<(), trapline_records::ErrorKind>(())
/// ```
///
/// # Panics
///
/// Any call may panic if it is given a [`NodeId`] that is not from this tree.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Nodes,
    cursor: Cursor,
}

/// The game at one node. It is moved to wherever a move is added, which is usually near.
#[derive(Clone, Debug)]
struct Cursor {
    game: AnyGame,
    at: NodeId,
}

impl Cursor {
    fn go_to(&mut self, mut target: NodeId, nodes: &Nodes) {
        let mut way_down = Vec::new();
        with_game!(&mut self.game, |game| {
            while target != self.at {
                if nodes[target].ply > nodes[self.at].ply {
                    way_down.push(target);
                    target = nodes[target].parent;
                } else {
                    game.pop().expect("only the root has no move");
                    self.at = nodes[self.at].parent;
                }
            }
            for &node in way_down.iter().rev() {
                game.push_text(&nodes[node].played).expect("it was checked when it was added");
                self.at = node;
            }
        });
    }
}

impl Tree {
    /// The node before the first move.
    pub const ROOT: NodeId = ROOT;

    /// A tree whose only line is the game's whole moves.
    pub fn new(game: impl Into<AnyGame>) -> Self {
        Record::new(game).tree()
    }

    /// The text of the node's move. The root has none.
    pub fn played(&self, node: NodeId) -> Option<&str> {
        (node != ROOT).then(|| self.nodes[node].played.as_str())
    }

    /// The node before this one. The root has none.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != ROOT).then(|| self.nodes[node].parent)
    }

    /// The move that goes on with the node's line, and then the variations that replace that move.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node].children
    }

    /// The root, and then each move of the main line.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.main_line()
    }

    /// The game from the start up to the node.
    pub fn game(&self, node: NodeId) -> AnyGame {
        let mut cursor = self.cursor.clone();
        cursor.go_to(node, &self.nodes);
        cursor.game
    }

    /// The child that plays a move, which is given as a `Move` or as its text. If no child reaches
    /// the same position, a new one goes last.
    ///
    /// # Errors
    ///
    /// The text is not a move of this game, or the move is illegal there.
    pub fn add(&mut self, node: NodeId, played: impl Display) -> Result<NodeId, ErrorKind> {
        let (played, key) = self.check(node, &played.to_string())?;
        let known = self.children(node).iter().copied().find(|&child| self.nodes[child].key == key);
        Ok(known.unwrap_or_else(|| self.nodes.add(node, played, key)))
    }

    /// A new last child, even if another plays the same move. Analysis after the end of a game is
    /// such a variation: it repeats the last move, and goes on from there.
    ///
    /// # Errors
    ///
    /// As for [`add`](Self::add).
    pub fn add_variation(
        &mut self,
        node: NodeId,
        played: impl Display,
    ) -> Result<NodeId, ErrorKind> {
        let (played, key) = self.check(node, &played.to_string())?;
        Ok(self.nodes.add(node, played, key))
    }

    /// Makes the node its parent's first child.
    pub fn promote(&mut self, node: NodeId) {
        self.nodes.promote(node);
    }

    /// Takes the node, and all that follows it, out of the tree. The root stays.
    pub fn remove(&mut self, node: NodeId) {
        self.nodes.remove(node);
    }

    /// The move's full text, and the key of the position after it.
    fn check(&mut self, node: NodeId, text: &str) -> Result<(String, u64), ErrorKind> {
        self.cursor.go_to(node, &self.nodes);
        with_game!(&mut self.cursor.game, |game| {
            game.push_text(text)?;
            let key = Playable::key(game);
            Ok((game.pop().expect("it was just played").to_string(), key))
        })
    }
}

impl Index<NodeId> for Tree {
    type Output = Notes;

    fn index(&self, node: NodeId) -> &Notes {
        &self.nodes[node].notes
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, node: NodeId) -> &mut Notes {
        &mut self.nodes[node].notes
    }
}

impl Record {
    /// A new tree of the game's whole moves, with its comments, marks, scores and variations.
    pub fn tree(&self) -> Tree {
        let game = with_game!(&self.game, |game| game.restarted(game.rules()).into());
        Tree { nodes: self.nodes(), cursor: Cursor { game, at: ROOT } }
    }
}

/// A record with no tags, whose game is the main line and whose result is the board's.
impl From<&Tree> for Record {
    fn from(tree: &Tree) -> Self {
        let last = tree.main_line().last().unwrap_or(ROOT);
        Self::of_nodes(tree.game(last), tree.nodes.clone())
    }
}
