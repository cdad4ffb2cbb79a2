//! A tree as a record holds it: around the record's game and comments, with no copy of either.

use trapline_core::{AnyGame, with_game};

use super::nodes::{Nodes, ROOT, join};
use crate::Record;

/// The marks, scores and variations of a [`Record`]. [`Record::tree`] shows them.
///
/// They hang on the positions of the record's game. If a move is taken back from that game, its
/// marks, its score and the variations that replace it go with it.
#[derive(Clone, Debug, Default)]
pub struct Annotations(Option<Nodes>);

impl Annotations {
    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl Record {
    /// `game` is the main line of the nodes.
    pub(super) fn of_nodes(game: AnyGame, mut nodes: Nodes) -> Self {
        let mut record = Self::new(game);
        for id in (0..nodes.len()).map(super::NodeId) {
            let starts_variation = id != ROOT && nodes.next(nodes[id].parent) != Some(id);
            let notes = &mut nodes[id].notes;
            if let Some(intro) = notes.intro.take_if(|_| !starts_variation) {
                let comment = notes.comment.replace(intro);
                comment.inspect(|text| join(&mut notes.comment, text));
            }
        }
        for id in Vec::from_iter(nodes.main_line()) {
            let node = &mut nodes[id];
            record.comments.extend(node.notes.comment.take().map(|text| (node.ply, text)));
            if id != ROOT {
                node.played = String::new();
            }
        }
        record.annotations = Annotations(nodes.are_annotated().then_some(nodes));
        record
    }

    /// The whole tree, with the game and the comments as they are now.
    pub(crate) fn nodes(&self) -> Nodes {
        let mut nodes = with_game!(&self.game, |game| {
            let bare = Nodes::at_start(game);
            let fitting =
                self.annotations.0.as_ref().filter(|it| it[ROOT].played == bare[ROOT].played);
            let mut nodes = fitting.cloned().unwrap_or(bare);
            nodes.follow(game);
            nodes
        });
        for id in Vec::from_iter(nodes.main_line()) {
            nodes[id].notes.comment = self.comments.get(&nodes[id].ply).cloned();
        }
        nodes
    }
}
