//! The beam alone, as a player for the trainer.

use std::sync::atomic::{AtomicBool, AtomicU64};

use trapline_core::arimaa::{Game, Move, Position};

use super::Network;
use super::known::Known;
use super::searcher::Searcher;
use crate::Limits;
use crate::budget::Budget;
use crate::context::{Context, Shared};
use crate::history::History;
use crate::score::INFINITE;
use crate::table::Table;

/// Given a game, a width and a number, it gives up to that many turns with their scores, from the
/// best, that a beam of that width finds.
#[allow(unreachable_pub, reason = "the `training` feature exports it")]
pub type LikelyTurns<'a> = &'a mut dyn FnMut(&Game, usize, usize) -> Vec<(Move, i32)>;

/// Lends a beam to `work`.
#[allow(unreachable_pub, reason = "the `training` feature exports it")]
pub fn with_beam<T>(network: &Network, work: impl FnOnce(LikelyTurns<'_>) -> T) -> T {
    let (table, mut history) = (Table::tiny(), History::new());
    let shared = Shared {
        table: &table,
        budget: Budget::new(&Limits::new()),
        claims: Default::default(),
        disabled: Default::default(),
        stop: AtomicBool::new(false),
        nodes: AtomicU64::new(0),
    };
    let context = Context::new(&shared, &mut history, None);
    let (game, known) = (Game::from_position(Position::opening()), Known::default());
    let mut searcher = Searcher::new(&game, network, &known, context);
    work(&mut |game, width, wanted| {
        searcher.move_to(game);
        let turns = searcher.explore(0, width, wanted, INFINITE).turns.into_iter();
        turns.filter_map(|choice| Some((choice.steps.to_move()?, choice.score))).collect()
    })
}
