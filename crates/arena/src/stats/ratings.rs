//! The standings of a tournament.

use serde::Serialize;

use super::bradley_terry;
use super::elo::{Elo, Pairs};
use super::totals::{Tally, Totals};

/// One player's strength and results in a tournament.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// Its name, which no other player of the tournament has.
    pub name: String,
    /// How much stronger it is than the player that was given first, judged from all the matches.
    /// It is `None` until pairs of games link the two.
    pub elo: Option<Elo>,
    /// All its results.
    pub tally: Tally,
    /// How many games it lost by a crash, a hang, a flood or an illegal move.
    pub forfeits: u32,
}

/// The players from the strongest. Each match comes with its two players' places among the names.
pub(crate) fn of_matches<'a>(
    names: Vec<String>,
    matches: impl Iterator<Item = ([usize; 2], &'a Totals)> + Clone,
) -> Vec<Rating> {
    let pairs = matches.clone().map(|(players, totals)| (players, Pairs(totals.all.pairs)));
    let elos = bradley_terry::ratings(names.len(), pairs);
    let unplayed = |(name, elo)| Rating { name, elo, tally: Tally::default(), forfeits: 0 };
    let mut ratings = Vec::from_iter(names.into_iter().zip(elos).map(unplayed));
    for (player, own) in matches.flat_map(|(two, totals)| two.into_iter().zip(&totals.players)) {
        ratings[player].tally.add(own.tally);
        ratings[player].forfeits += own.forfeits;
    }
    let strength = |rating: &Rating| rating.elo.map_or(f64::NEG_INFINITY, |elo| elo.value);
    ratings.sort_by(|one, other| strength(other).total_cmp(&strength(one)));
    ratings
}
