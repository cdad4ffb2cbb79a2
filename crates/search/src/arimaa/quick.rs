//! The beam alone, as a player for the trainer.

use std::sync::atomic::{AtomicBool, AtomicU64};

use trapline_core::arimaa::{Game, Move, Position};

use super::searcher::Searcher;
use crate::budget::Budget;
use crate::context::{Context, Shared};
use crate::history::History;
use crate::score::INFINITE;
use crate::table::Table;
use crate::{Evaluate, Limits};

/// Up to `wanted` turns with their scores, from the best, that a beam of this width finds.
#[allow(unreachable_pub, reason = "the `training` feature exports it")]
pub fn likely_turns(
    game: &Game,
    evaluator: &impl Evaluate<Position>,
    width: usize,
    wanted: usize,
) -> Vec<(Move, i32)> {
    let (table, mut history) = (Table::tiny(), History::new());
    let shared = Shared {
        table: &table,
        budget: Budget::new(&Limits::new()),
        disabled: Default::default(),
        stop: AtomicBool::new(false),
        nodes: AtomicU64::new(0),
    };
    let mut searcher = Searcher::new(game, evaluator, Context::new(&shared, &mut history, None));
    let turns = searcher.explore(0, width, wanted, INFINITE).turns.into_iter();
    turns.filter_map(|choice| Some((choice.steps.to_move()?, choice.score))).collect()
}
