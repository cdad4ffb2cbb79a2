//! Plays a record's moves and variations in the order of PGN. Every format is read through it.

use super::nodes::{NodeId, Nodes, Notes, ROOT, join};
use crate::limits::{MAX_MOVES, MAX_NESTING, MAX_NODES};
use crate::notation::Notation;
use crate::{ErrorKind, Record};

pub(crate) struct Replay<G: Notation> {
    /// The line that is being read.
    pub(crate) game: G,
    /// A record of bare moves never needs them.
    tree: Option<Nodes>,
    at: NodeId,
    /// The lines that wait for a variation to end.
    waiting: Vec<Waiting<G>>,
    /// What has been said of a variation before its first move.
    early: Notes,
}

struct Waiting<G: Notation> {
    at: NodeId,
    /// How many moves come before the variation.
    ply: usize,
    replaced: Option<G::Move>,
}

impl<G: Notation> Replay<G> {
    pub(crate) fn new(game: G) -> Self {
        Self { game, tree: None, at: ROOT, waiting: Vec::new(), early: Notes::default() }
    }

    /// How many variations are open.
    pub(crate) const fn depth(&self) -> usize {
        self.waiting.len()
    }

    /// Whether the line that is being read has no move of its own yet.
    fn is_line_empty(&self) -> bool {
        self.game.moves().len() == self.waiting.last().map_or(0, |waiting| waiting.ply)
    }

    fn is_before_variation(&self) -> bool {
        self.depth() > 0 && self.is_line_empty()
    }

    /// The tree so far, and the node of the last move.
    fn tree(&mut self) -> (&mut Nodes, NodeId) {
        let tree = self.tree.get_or_insert_with(|| {
            let mut tree = Nodes::at_start(&self.game);
            self.at = tree.follow(&self.game);
            tree
        });
        (tree, self.at)
    }

    #[inline]
    pub(crate) fn play(&mut self, text: &str) -> Result<(), ErrorKind> {
        let ply = self.game.moves().len();
        if ply == MAX_MOVES {
            return Err(ErrorKind::TooManyMoves);
        }
        let starts_variation = self.is_before_variation();
        self.game.push_text(text).map_err(Into::<ErrorKind>::into)?;
        let Some(tree) = &mut self.tree else { return Ok(()) };
        if tree.len() > MAX_NODES {
            return Err(ErrorKind::TooManyNodes);
        }
        self.at = tree.add(self.at, self.game.moves()[ply].to_string(), self.game.key());
        if starts_variation {
            let early = std::mem::take(&mut self.early);
            tree[self.at].notes = Notes { intro: early.comment, comment: None, ..early };
        } else {
            tree.promote(self.at);
        }
        Ok(())
    }

    /// The notes on the last move. A comment before a variation's first move becomes its intro.
    pub(crate) fn notes(&mut self) -> &mut Notes {
        if self.is_before_variation() {
            return &mut self.early;
        }
        let (tree, at) = self.tree();
        &mut tree[at].notes
    }

    /// Withdraws the last move. Its comment stays, on the move before.
    pub(crate) fn take_back(&mut self) -> Result<(), ErrorKind> {
        if self.is_line_empty() || self.game.pop().is_err() {
            return Err(ErrorKind::NothingToTakeBack);
        }
        let Some(tree) = &mut self.tree else { return Ok(()) };
        let comment = tree[self.at].notes.comment.take();
        tree.remove(self.at);
        self.at = tree[self.at].parent;
        comment.inspect(|text| join(&mut self.notes().comment, text));
        Ok(())
    }

    /// Starts a variation that replaces the last move or, if not `replaces`, goes on after it.
    pub(crate) fn open(&mut self, replaces: bool) -> Result<(), ErrorKind> {
        if self.is_line_empty() || self.game.is_mid_move() {
            return Err(ErrorKind::StrayVariation);
        } else if self.depth() == MAX_NESTING {
            return Err(ErrorKind::TooDeep);
        }
        let (tree, at) = self.tree();
        self.at = if replaces { tree[at].parent } else { at };
        let replaced = if replaces { self.game.pop().ok() } else { None };
        self.waiting.push(Waiting { at, ply: self.game.moves().len(), replaced });
        Ok(())
    }

    /// Ends a variation, and goes back to the line that it left.
    pub(crate) fn close(&mut self) -> Result<(), ErrorKind> {
        let Waiting { at, ply, replaced } =
            self.waiting.pop().ok_or(ErrorKind::UnopenedVariation)?;
        while self.game.moves().len() > ply && self.game.pop().is_ok() {}
        if let Some(replaced) = replaced {
            self.game.push(replaced).map_err(|why| G::TextError::from(why).into())?;
        }
        self.at = at;
        let unplayed = std::mem::take(&mut self.early);
        unplayed.comment.inspect(|text| join(&mut self.notes().comment, text));
        Ok(())
    }

    /// A record with no tags and no result.
    pub(crate) fn finish(self) -> Record {
        let Self { game, tree, at, .. } = self;
        let Some(mut tree) = tree else { return Record { result: None, ..Record::new(game) } };
        // First children are the main line, so moves after its end go in a variation that repeats
        // its last move.
        let beyond = std::mem::take(&mut tree[at].children);
        if !beyond.is_empty() && at != ROOT {
            let twin = tree.add(tree[at].parent, tree[at].played.clone(), tree[at].key);
            beyond.iter().for_each(|&child| tree[child].parent = twin);
            tree[twin].children = beyond;
        }
        Record { result: None, ..Record::of_nodes(game.into(), tree) }
    }
}
