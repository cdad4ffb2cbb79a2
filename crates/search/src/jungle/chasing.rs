//! What the rules against chasing mean for a search.
//!
//! They make the legal moves depend on the way to a position. So a return to a position is no draw,
//! and a forced result holds only for the line that it was found on. The shortcuts near a den hold
//! as they are, since no move onto a trap or into a den is ever forbidden.

use trapline_core::Reason;
use trapline_core::jungle::{Chase, ChaseHistory, Game, Move, Outcome, Position};

use super::searcher::MAX_PLY;
use crate::table::{Entry, Table};
use crate::{random, score};

/// A node on the path from the root.
#[derive(Clone, Copy)]
struct Node {
    history: ChaseHistory,
    /// A hash of all the positions of the game so far, in order.
    line_key: u64,
    /// How often its position has come before.
    earlier: usize,
    /// Whether repetition draws, and the path has repeated a position since the last capture.
    has_repeated: bool,
}

/// One thread's path, under a chase rule.
pub(super) struct Chasing {
    nodes: Vec<Node>,
    /// The key of each position of the game and then of the path.
    keys: Vec<u64>,
    /// Where the root stands among them.
    root: usize,
}

impl Chasing {
    pub(super) fn of(game: &Game) -> Option<Self> {
        (game.rules().chase() != Chase::None).then(|| {
            let keys = Vec::from_iter(game.positions().iter().map(Position::key));
            let line_key = keys.iter().copied().fold(0, extended);
            let root =
                Node { history: game.chase_history(), line_key, earlier: 0, has_repeated: false };
            Self { nodes: vec![root; MAX_PLY + 2], root: keys.len() - 1, keys }
        })
    }

    /// Makes the node after `ply` the result of a move. Returns what to mix into its key for the
    /// table: each return to a position brings a ban nearer, so it gets an entry of its own.
    #[cold]
    pub(super) fn play(
        &mut self,
        ply: usize,
        before: &Position,
        chosen: Move,
        after: &Position,
    ) -> u64 {
        let (mut node, key) = (self.nodes[ply], after.key());
        node.history.push(before, chosen);
        node.line_key = extended(node.line_key, key);
        self.keys.truncate(self.root + ply + 1);
        let draws = after.rules().repetition_draw();
        let reach = if draws { usize::MAX } else { ChaseHistory::PLIES };
        let since_capture = self.keys.iter().rev().take(reach.min(after.quiet_plies() as usize));
        node.earlier = since_capture.skip(1).step_by(2).filter(|&&other| other == key).count();
        node.has_repeated =
            draws && after.quiet_plies() > 0 && (node.has_repeated || node.earlier > 0);
        self.keys.push(key);
        self.nodes[ply + 1] = node;
        random::salt((node.earlier as u64) << u16::BITS)
    }

    pub(super) fn history(&self, ply: usize) -> &ChaseHistory {
        &self.nodes[ply].history
    }

    /// Keeps a forced result a second time, under a key that only this line has.
    #[cold]
    pub(super) fn store_result(&self, table: &Table, key: u64, ply: usize, entry: Entry) {
        if score::is_decided(entry.score) {
            table.put(key ^ self.nodes[ply].line_key, ply, entry);
        }
    }

    /// The forced result that this line has stored. One that was `found` on another line only
    /// suggests a move.
    #[cold]
    pub(super) fn own_result(&self, table: &Table, key: u64, ply: usize, found: Entry) -> Entry {
        let hint = Entry { score: score::undecided(found.score), depth: 0, ..found };
        table.get(key ^ self.nodes[ply].line_key, ply).unwrap_or(hint)
    }

    /// Whether the path has made a position one that would draw if it came again.
    pub(super) fn has_repeated(&self, ply: usize) -> bool {
        self.nodes[ply].has_repeated
    }

    /// How the game has ended at a node, if it has.
    #[cold]
    pub(super) fn outcome(&self, ply: usize, position: &Position) -> Option<Outcome> {
        let Node { history, earlier, has_repeated, .. } = &self.nodes[ply];
        let repetition =
            (*has_repeated && *earlier >= 2).then_some(Outcome::draw(Reason::Repetition));
        history.outcome(position).or(repetition)
    }
}

fn extended(line_key: u64, key: u64) -> u64 {
    random::salt_of_keys(&[line_key ^ key])
}
