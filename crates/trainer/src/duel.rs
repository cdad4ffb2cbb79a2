//! Quick matches between two forms of the engine, which differ in their weights or in a technique.

use std::fmt;
use std::ops::Range;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;
use trapline_core::{Player, Verdict};
use trapline_search::training::{self, Technique};
use trapline_search::{Engine, Limits};

use crate::subject::Subject;

const HASH_MB: usize = 2;
const PAIRS_PER_REPORT: u64 = 200;
/// A game of this many moves is a draw.
const MAX_MOVES: usize = 400;
/// An opening is used if a search of this size gives either side such an edge. Even ones are drawn
/// too often to tell two engines apart.
const JUDGING_NODES: u64 = 3_000;
const EDGE: Range<i32> = 120..330;

pub(crate) struct Contestant<G: Subject> {
    pub(crate) evaluator: G::Evaluator,
    pub(crate) without: Vec<Technique>,
}

/// The first contestant's points in each pair of games.
pub(crate) struct Points(Vec<f64>);

/// Plays a pair of games for each number, between the contestants that it has.
pub(crate) fn duel<G: Subject>(
    contestants: impl Fn(u64) -> [Contestant<G>; 2] + Sync,
    limits: &Limits,
    pairs: Range<u64>,
) -> Result<Points> {
    let pair = |number: u64| {
        let opening = uneven_opening::<G>(number, JUDGING_NODES, &EDGE)?;
        let [first, second] = &contestants(number);
        let as_first = play(opening.clone(), [first, second], limits)?;
        Ok(as_first + 1.0 - play(opening, [second, first], limits)?)
    };
    pairs.into_par_iter().map(pair).collect::<Result<_>>().map(Points)
}

/// Measures all techniques in one match. In each pair of games a coin gives each technique to one
/// side alone, so every game tells about all of them. `report` hears the results so far now and then.
pub(crate) fn ablate<G: Subject>(
    techniques: &[Technique],
    limits: &Limits,
    pairs: u64,
    mut report: impl FnMut(Technique, Points),
) -> Result<()> {
    let first_has =
        |pair: u64, technique| Rng::with_seed(!pair).u64(..) >> technique as u32 & 1 == 1;
    let contestants = |pair| {
        let (with, without) = techniques.iter().partition(|&&technique| first_has(pair, technique));
        [without, with].map(|without| Contestant { evaluator: G::Evaluator::default(), without })
    };
    let mut all = Vec::new();
    for first in (0..pairs).step_by(PAIRS_PER_REPORT as usize) {
        all.extend(duel::<G>(contestants, limits, first..pairs.min(first + PAIRS_PER_REPORT))?.0);
        for &technique in techniques {
            let of_holder =
                |(pair, &points)| if first_has(pair, technique) { points } else { 2.0 - points };
            report(technique, Points((0..).zip(&all).map(of_holder).collect()));
        }
    }
    Ok(())
}

/// The first opening from a seed in which a search of `nodes` gives either side such an edge.
pub(crate) fn uneven_opening<G: Subject>(seed: u64, nodes: u64, edge: &Range<i32>) -> Result<G> {
    let random = &mut Rng::with_seed(seed);
    let (mut judge, limits) = (Engine::<G>::with_hash_mb(1)?, Limits::new().with_nodes(nodes));
    loop {
        let opening = G::opening(random);
        if judge.search(&opening, &limits).is_ok_and(|found| edge.contains(&found.score.abs())) {
            return Ok(opening);
        }
    }
}

/// The first player's share of the point.
fn play<G: Subject>(mut game: G, players: [&Contestant<G>; 2], limits: &Limits) -> Result<f64> {
    let [first, second] = players.map(|player| {
        Engine::<G>::with_hash_mb(HASH_MB).map(|engine| {
            let mut engine = engine.with_evaluator(player.evaluator.clone());
            training::disable(&mut engine, &player.without);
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
