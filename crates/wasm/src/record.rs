//! A record as plain data. The other end is `js/src/records/record.ts`.

use serde::{Deserialize, Serialize};
use trapline_core::{AnyGame, ParseError, Playable, Player, with_game};
use trapline_records::{GameResult, Record, Termination, Tree};

use crate::failure::Fallible;
use crate::line::Line;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Fields {
    tags: Vec<(String, String)>,
    line: Line,
    result: Option<Ending>,
    comments: Vec<(usize, String)>,
    rows: Option<Vec<Row>>,
    #[serde(skip_deserializing)]
    inferred_rules: Option<String>,
}

/// The row of a node's parent, and the node's move, comment, intro, marks and score.
#[derive(Serialize, Deserialize)]
struct Row(usize, Option<String>, String, String, Vec<u8>, Option<i32>);

/// An outcome, on the board or off it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ending {
    winner: Option<String>,
    reason: String,
}

impl Ending {
    pub(crate) fn new(winner: Option<&str>, reason: &str) -> Self {
        Self { winner: winner.map(str::to_owned), reason: reason.to_owned() }
    }

    fn result(&self, game: &AnyGame) -> Fallible<GameResult> {
        let player = |name: &str| {
            ([Player::First, Player::Second].into_iter())
                .find(|&player| game.side_name(player) == name)
                .ok_or_else(|| ParseError::new("a side of this game as the winner", name))
        };
        let reason = Termination::from_name(&self.reason)
            .ok_or_else(|| ParseError::new("a reason such as resignation or time", &self.reason))?;
        Ok(GameResult { winner: self.winner.as_deref().map(player).transpose()?, reason })
    }
}

impl Fields {
    pub(crate) fn of(record: &Record) -> Self {
        let ending = |GameResult { winner, reason }| {
            Ending::new(winner.map(|player| record.game.side_name(player)), reason.name())
        };
        Self {
            tags: record.tags.iter().map(|(name, text)| (name.into(), text.into())).collect(),
            line: Line::of(&record.game),
            result: record.result.or(record.game.outcome().map(Into::into)).map(ending),
            comments: record.comments.iter().map(|(&ply, text)| (ply, text.clone())).collect(),
            rows: (!record.annotations.is_empty()).then(|| rows(&record.tree())),
            inferred_rules: record.inferred_rules.as_ref().map(ToString::to_string),
        }
    }

    pub(crate) fn record(self) -> Fallible<Record> {
        let mut record = Record::new(self.line.replay()?.game);
        if let Some(rows) = self.rows {
            record.annotations = Record::from(&tree(&record.game, rows)?).annotations;
        }
        record.result = self.result.map(|ending| ending.result(&record.game)).transpose()?;
        record.tags = self.tags.into_iter().collect();
        record.comments.extend(self.comments);
        Ok(record)
    }
}

/// Depth first, so that a game which follows the rows has little way to go from each to the next.
fn rows(tree: &Tree) -> Vec<Row> {
    let (mut rows, mut waiting) = (Vec::new(), vec![(0, Tree::ROOT)]);
    while let Some((parent, node)) = waiting.pop() {
        waiting.extend(tree.children(node).iter().rev().map(|&child| (rows.len(), child)));
        let (notes, played) = (tree[node].clone(), tree.played(node).map(str::to_owned));
        let [comment, intro] = [notes.comment, notes.intro].map(Option::unwrap_or_default);
        rows.push(Row(parent, played, comment, intro, notes.marks, notes.score));
    }
    rows
}

/// The tree of the rows, from the game's start.
fn tree(game: &AnyGame, rows: Vec<Row>) -> Fallible<Tree> {
    let mut tree = with_game!(game, |game| Tree::new(game.restarted(game.rules())));
    let mut nodes = Vec::new();
    for Row(parent, played, comment, intro, marks, score) in rows {
        let node = match played {
            Some(played) => tree.add_variation(nodes[parent], played)?,
            None => Tree::ROOT,
        };
        let notes = &mut tree[node];
        [notes.comment, notes.intro] = [comment, intro].map(|it| (!it.is_empty()).then_some(it));
        (notes.marks, notes.score) = (marks, score);
        nodes.push(node);
    }
    Ok(tree)
}
