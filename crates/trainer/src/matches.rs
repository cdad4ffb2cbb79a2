//! Matches between two forms of the engine, which differ in their weights or in a technique.

use std::ops::Range;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;
use trapline_arena::{Elo, Entrant, Match, Standing};
use trapline_search::training::{self, Technique};
use trapline_search::{Engine, Limits, Searchable};

use crate::recipe::Recipe;

const HASH_MB: usize = 2;
/// A game of this many moves is a draw.
const MAX_MOVES: usize = 400;
/// An opening is used if a search of this size gives either side such an edge. Even ones are drawn
/// too often to tell two engines apart.
const JUDGING_NODES: u64 = 3_000;
const EDGE: Range<i32> = 120..330;

/// The engine with a network, and without some techniques.
pub(crate) fn entrant<G: Searchable<Evaluator: Clone>>(
    network: G::Evaluator,
    without: Vec<Technique>,
    limits: Limits,
) -> Entrant<G> {
    Entrant::bot("engine", move |_| {
        let engine = Engine::<G>::with_hash_mb(HASH_MB).unwrap_or_default();
        let mut engine = engine.with_evaluator(network.clone());
        training::disable(&mut engine, &without);
        move |game: &G| Ok(engine.search(game, &limits)?.best)
    })
}

impl<G: Searchable<Evaluator: Clone>> Recipe<G> {
    /// Plays a pair of games from the uneven opening of each seed, and gives the first's standing.
    pub(crate) fn play(
        &self,
        [first, second]: [Entrant<G>; 2],
        seeds: Range<u64>,
    ) -> Result<Standing> {
        let opening = |seed| self.uneven_opening(seed, JUDGING_NODES, &EDGE);
        let openings: Vec<G> = seeds.into_par_iter().map(opening).collect::<Result<_>>()?;
        let plan = Match::new(first, second).with_rules(openings[0].rules());
        let plan = plan.with_games(2 * openings.len()).with_openings(openings);
        let totals = plan
            .with_max_moves(MAX_MOVES)
            .with_parallel(rayon::current_num_threads())
            .run()?
            .totals;
        ensure!(totals.all == totals.without_forfeits, "the engine forfeited a game:\n{totals}");
        Ok(totals.all)
    }

    /// Measures all techniques at once. Each way to give every technique to one side alone gets an
    /// equal share of the pairs, so every game tells about all of them.
    pub(crate) fn ablate(
        &self,
        techniques: &[Technique],
        limits: Limits,
        pairs: u64,
    ) -> Result<Vec<Option<Elo>>> {
        let ways = 1 << (techniques.len() - 1);
        let (share, mut counts) = (pairs.div_ceil(ways), vec![[0; 5]; techniques.len()]);
        for way in 0..ways {
            let holder = |index: usize| (way >> index & 1) as usize;
            let players = [0, 1].map(|player| {
                let lacks = (0..techniques.len()).filter(|&index| holder(index) != player);
                entrant(G::Evaluator::default(), lacks.map(|it| techniques[it]).collect(), limits)
            });
            let standing = self.play(players, way * share..(way + 1) * share)?;
            for (index, counts) in counts.iter_mut().enumerate() {
                for (points, pairs) in standing.pairs.into_iter().enumerate() {
                    counts[if holder(index) == 0 { points } else { 4 - points }] += pairs;
                }
            }
        }
        Ok(counts.into_iter().map(Elo::from_pairs).collect())
    }

    /// The first opening from a seed in which a search of `nodes` gives either side such an edge.
    pub(crate) fn uneven_opening(&self, seed: u64, nodes: u64, edge: &Range<i32>) -> Result<G> {
        let random = &mut Rng::with_seed(seed);
        let (mut judge, limits) = (Engine::<G>::with_hash_mb(1)?, Limits::new().with_nodes(nodes));
        loop {
            let opening = (self.opening)(random);
            if judge.search(&opening, &limits).is_ok_and(|found| edge.contains(&found.score.abs()))
            {
                return Ok(opening);
            }
        }
    }
}

#[test]
fn an_ablation_credits_a_technique_to_the_side_that_has_it() {
    let techniques = [Technique::Aspiration, Technique::LateMoveReduction];
    let gains = crate::jungle::RECIPE.ablate(&techniques, Limits::new().with_depth(5), 24).unwrap();
    // At a fixed depth, reductions only lose sight of things.
    assert!(gains[1].unwrap().value < 0.0, "{gains:?}");
}
