//! Quick matches between two forms of the engine, which differ in their weights or in a technique.

use std::fmt;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;
use trapline_core::{Player, Verdict};
use trapline_search::training::{self, Technique};
use trapline_search::{Engine, Limits};

use crate::subject::Subject;

const HASH_MB: usize = 4;
/// A game of this many moves is a draw.
const MAX_MOVES: usize = 400;
/// An opening is used if a search of this size scores it within this of even.
const BALANCE: (u64, i32) = (5_000, 200);

pub(crate) struct Contestant<G: Subject> {
    pub(crate) evaluator: G::Evaluator,
    pub(crate) without: Option<Technique>,
}

/// The first contestant's points in each pair of games.
pub(crate) struct Points(Vec<f64>);

pub(crate) fn duel<G: Subject>(
    contestants: &[Contestant<G>; 2],
    limits: &Limits,
    pairs: u64,
) -> Result<Points> {
    let pair = |number: u64| {
        let opening = balanced_opening::<G>(&mut Rng::with_seed(number))?;
        let [first, second] = contestants;
        let as_first = play(opening.clone(), [first, second], limits)?;
        Ok(as_first + 1.0 - play(opening, [second, first], limits)?)
    };
    (0..pairs).into_par_iter().map(pair).collect::<Result<_>>().map(Points)
}

fn balanced_opening<G: Subject>(random: &mut Rng) -> Result<G> {
    let (mut judge, limits) = (Engine::<G>::with_hash_mb(1)?, Limits::new().with_nodes(BALANCE.0));
    loop {
        let opening = G::opening(random);
        if judge.search(&opening, &limits).is_ok_and(|found| found.score.abs() <= BALANCE.1) {
            return Ok(opening);
        }
    }
}

/// The first player's share of the point.
fn play<G: Subject>(mut game: G, players: [&Contestant<G>; 2], limits: &Limits) -> Result<f64> {
    let [first, second] = players.map(|player| {
        Engine::<G>::with_hash_mb(HASH_MB).map(|engine| {
            let mut engine = engine.with_evaluator(player.evaluator.clone());
            training::disable(&mut engine, player.without);
            engine
        })
    });
    let mut engines = [first?, second?];
    for _ in 0..MAX_MOVES {
        match game.verdict() {
            Some(Verdict::Win(winner)) => return Ok(f64::from(winner == Player::First)),
            Some(Verdict::Draw) => break,
            None => {
                let best = engines[game.player() as usize].search(&game, limits)?.best;
                ensure!(game.play(best), "the engine chose the illegal move {best}");
            }
        }
    }
    Ok(0.5)
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.len() as f64;
        let share = self.0.iter().sum::<f64>() / pairs / 2.0;
        let variance =
            self.0.iter().map(|points| (points / 2.0 - share).powi(2)).sum::<f64>() / pairs;
        let margin = 1.96 * (variance / pairs).sqrt();
        let elo = |share: f64| -400.0 * (1.0 / share.clamp(0.001, 0.999) - 1.0).log10();
        let [low, middle, high] = [share - margin, share, share + margin].map(elo);
        write!(
            f,
            "{:.1}% of {} games, {middle:+.0} Elo ({low:+.0} to {high:+.0})",
            100.0 * share,
            2.0 * pairs
        )
    }
}
