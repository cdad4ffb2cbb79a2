//! Writes a review into its game's record.

use std::fmt::Display;

use trapline_core::{AnyGame, Player};
use trapline_records::{ErrorKind, NodeId, Record};

use super::{Assessment, JudgedMove, Severity};
use crate::score;

/// The record with a score on each judged move. A move with a fault also gets its mark, and the
/// better line as a variation. The record's tags, comments, marks and variations stay.
///
/// It needs the feature `records`.
///
/// ```
/// # #[cfg(feature = "jungle")] {
/// use trapline_core::jungle::Game;
/// use trapline_records::{Format, Record};
/// use trapline_search::review::{Review, annotate};
/// use trapline_search::{Engine, Limits};
///
/// let mut game = Game::from_position("7/3C3/7/7/7/7/7/3c3/7 w".parse()?);
/// game.push("d8c8".parse()?)?;
/// let mut engine = Engine::new();
/// let moves = Review::new(&mut engine, &game, Limits::new().with_depth(4));
/// let moves = moves.collect::<Result<Vec<_>, _>>()?;
/// let text = annotate(&Record::new(game), &moves)?.text(Format::Pgn)?;
/// assert!(text.contains("(1. d8d9"));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// A better line is illegal, because the moves are those of another game.
pub fn annotate<M: Display>(record: &Record, moves: &[JudgedMove<M>]) -> Result<Record, ErrorKind> {
    let mut tree = record.tree();
    let main_line: Vec<NodeId> = tree.main_line().collect();
    let score_of = |assessment| recorded_score(assessment, &record.game);
    for judged in moves {
        let Some(&[parent, node]) = main_line.get(judged.ply - 1..=judged.ply) else { continue };
        let before = score_of(judged.before);
        (tree[parent].score, tree[node].score) = (Some(before), Some(score_of(judged.after)));
        let Some(fault) = judged.fault() else { continue };
        if !tree[node].marks.contains(&mark(fault)) {
            tree[node].marks.push(mark(fault));
        }
        let better = tree.add(parent, &judged.best)?;
        tree[better].score = Some(score::nearer(before, 1));
        judged.line.iter().skip(1).try_fold(better, |node, next| tree.add(node, next))?;
    }
    let mut annotated = record.clone();
    annotated.annotations = Record::from(&tree).annotations;
    Ok(annotated)
}

/// PGN's numbers for `?!`, `?` and `??`.
const fn mark(fault: Severity) -> u8 {
    [6, 2, 4][fault as usize]
}

/// A record counts Arimaa's scores in hundredths of a rabbit.
fn recorded_score(assessment: Assessment, game: &AnyGame) -> i32 {
    match (assessment.score, game) {
        (Some(score), AnyGame::Arimaa(_)) if !score::is_decided(score) => {
            score::undecided(score::to_centirabbits(score))
        }
        (Some(score), _) => score,
        (None, _) => match game.outcome().and_then(|outcome| outcome.winner) {
            Some(Player::First) => score::win_at(0),
            Some(Player::Second) => score::loss_at(0),
            None => score::DRAW,
        },
    }
}
