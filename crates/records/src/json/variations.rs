//! A tree as a flat list of lines, so that no reader of the JSON recurses to the depth of a game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::error::Place;
use crate::notation::Notation;
use crate::tree::{Nodes, Notes, ROOT, Replay, Step};
use crate::{Error, ErrorKind};

/// The main line or a variation. Each note is under the number of the line's moves before it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object that holds a variation")]
pub(super) struct StoredLine {
    /// The index of the earlier variation that it leaves, unless it leaves the main line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) parent: Option<usize>,
    /// How many moves of that line come before it.
    pub(super) after: usize,
    pub(super) moves: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) comments: BTreeMap<usize, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) marks: BTreeMap<usize, Vec<u8>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) scores: BTreeMap<usize, i32>,
}

impl StoredLine {
    fn add_notes(&mut self, Notes { comment, intro, marks, score }: &Notes) {
        let at = self.moves.len();
        self.comments.extend(intro.clone().map(|intro| (0, intro)));
        self.comments.extend(comment.clone().map(|comment| (at, comment)));
        self.marks.extend((!marks.is_empty()).then(|| (at, marks.clone())));
        self.scores.extend(score.map(|score| (at, score)));
    }

    /// Gives the replay what is said after so many moves.
    fn give_notes<G: Notation>(&self, at: usize, replay: &mut Replay<G>) {
        self.comments.get(&at).inspect(|&comment| replay.notes().comment = Some(comment.clone()));
        self.marks.get(&at).inspect(|&marks| replay.notes().marks = marks.clone());
        self.scores.get(&at).inspect(|&&score| replay.notes().score = Some(score));
    }

    fn check(&self) -> Result<(), ErrorKind> {
        let last =
            [self.comments.keys().last(), self.marks.keys().last(), self.scores.keys().last()];
        match (last.into_iter().flatten().max(), self.moves.len()) {
            (Some(&after), moves) if after > moves => Err(ErrorKind::StrayComment { after, moves }),
            _ => Ok(()),
        }
    }
}

/// The main line, and the variations in the order of PGN.
pub(super) fn of(nodes: &Nodes) -> (StoredLine, Vec<StoredLine>) {
    let (mut main, mut variations) = (StoredLine::default(), Vec::<StoredLine>::new());
    main.add_notes(&nodes[ROOT].notes);
    let mut open = Vec::<usize>::new();
    for step in nodes.walk() {
        let parent = open.last().copied();
        let line = parent.map_or(&mut main, |index| &mut variations[index]);
        match step {
            Step::Move(node) => {
                line.moves.push(node.played.clone());
                line.add_notes(&node.notes);
            }
            Step::Open => {
                let after = line.moves.len() - 1;
                open.push(variations.len());
                variations.push(StoredLine { parent, after, ..StoredLine::default() });
            }
            Step::Close => open.truncate(open.len() - 1),
        }
    }
    (main, variations)
}

/// Plays the main line, and each variation after the move that it replaces.
pub(super) fn play<G: Notation>(
    game: G,
    main: &StoredLine,
    variations: &[StoredLine],
    place: &Place,
) -> Result<Replay<G>, Error> {
    let in_game = |kind| Error::new(kind, place.clone());
    let lines = Vec::from_iter([main].into_iter().chain(variations));
    // For each line, those that leave it. The next to be played is last.
    let mut leaving = vec![Vec::new(); lines.len()];
    for (index, line) in lines.iter().enumerate().skip(1).rev() {
        let parent = line.parent.map_or(0, |parent| parent.saturating_add(1));
        if parent >= index || line.after >= lines[parent].moves.len() || line.moves.is_empty() {
            let expected = "a variation with moves, which replace a move of an earlier line";
            return Err(in_game(ErrorKind::expected(
                expected,
                &format!("variation {}", index - 1),
            )));
        }
        leaving[parent].push(index);
    }
    leaving
        .iter_mut()
        .for_each(|all| all.sort_by_key(|&index| std::cmp::Reverse(lines[index].after)));
    lines.iter().try_for_each(|line| line.check()).map_err(in_game)?;

    let mut replay = Replay::new(game);
    main.give_notes(0, &mut replay);
    // The lines that are open, each with how many of its moves have been played.
    let mut open = vec![(0, 0)];
    while let Some((index, played)) = open.last_mut() {
        let line = lines[*index];
        if let Some(next) = leaving[*index].pop_if(|next| lines[*next].after < *played) {
            replay.open(true).map_err(in_game)?;
            lines[next].give_notes(0, &mut replay);
            open.push((next, 0));
        } else if let Some(text) = line.moves.get(*played) {
            (replay.play(text)).map_err(|kind| {
                in_game(kind).at("move", &format!("{} {text}", replay.game.label()))
            })?;
            *played += 1;
            line.give_notes(*played, &mut replay);
        } else if open.pop().is_some() && !open.is_empty() {
            replay.close().map_err(in_game)?;
        }
    }
    Ok(replay)
}
