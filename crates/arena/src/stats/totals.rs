//! What the games of a match add up to.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::elo::Elo;
use super::sprt::SprtStatus;

/// What the summary and the tags call the two players.
pub(crate) const LABELS: [&str; 2] = ["a", "b"];

/// The totals of a match. `Display` gives them as a page of text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// The first player, then the second.
    pub players: [PlayerTotals; 2],
    /// The first player's standing over all the games.
    pub all: Standing,
    /// Its standing over the games that neither player forfeited.
    pub without_forfeits: Standing,
    /// Each side's results, whoever played it, in the order that the sides move.
    pub sides: [SideTotals; 2],
    /// The first player's results by what ended the game, such as `den` or `illegal_move`.
    pub reasons: BTreeMap<&'static str, Tally>,
    /// How many games repeated an earlier one, move for move and with the same sides.
    pub repeated: u32,
    /// How many of the games were read from the match file, and not played in this run.
    pub resumed: u32,
    /// The test, if there is one.
    pub sprt: Option<SprtStatus>,
}

impl Totals {
    /// The names of the first player and of the second.
    pub fn names(&self) -> [&str; 2] {
        self.players.each_ref().map(|player| player.name.as_str())
    }
}

/// One player's results and work.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerTotals {
    /// Its name.
    pub name: String,
    /// All its results.
    pub tally: Tally,
    /// Its results with each side, in the order that the sides move.
    pub by_side: [Tally; 2],
    /// How many games it lost by a crash, a hang, a flood or an illegal move.
    pub forfeits: u32,
    /// Its work.
    pub effort: Effort,
}

/// One side's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SideTotals {
    /// The side's name, such as `red`.
    pub name: &'static str,
    /// Its results.
    pub tally: Tally,
}

/// A score with what it says about strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The results.
    pub tally: Tally,
    /// How many pairs gave 0, ½, 1, 1½ and 2 points. A pair that repeats an earlier one is no new
    /// evidence and is left out, as is half a pair.
    pub pairs: [u32; 5],
    /// The rating from those pairs, once there is one.
    pub elo: Option<Elo>,
}

/// Results from one point of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Games won.
    pub wins: u32,
    /// Games drawn under the rules.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// Games stopped at the match's `max_moves`. They score as draws.
    pub stopped: u32,
}

impl Tally {
    /// How many games there are.
    pub const fn games(&self) -> u32 {
        self.wins + self.draws + self.losses + self.stopped
    }

    /// The share of the points, from 0 to 1, once there is a game.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| f64::from(self.half_points()) / 2.0 / f64::from(self.games()))
    }

    pub(crate) const fn half_points(&self) -> u32 {
        2 * self.wins + self.draws + self.stopped
    }

    /// The same games from the other point of view.
    pub(crate) const fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub(crate) const fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.stopped += other.stopped;
    }
}

/// The work behind a player's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Effort {
    /// How many moves it chose.
    pub moves: u64,
    /// How many nodes it said that it searched.
    pub nodes: u64,
    /// How long the runner waited for those moves.
    #[serde(rename = "seconds", serialize_with = "seconds")]
    pub time: Duration,
    /// The most by which a move took longer than its move time, if it was given one.
    #[serde(serialize_with = "optional_seconds")]
    pub worst_overrun: Option<Duration>,
}

impl Effort {
    pub(crate) fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.time = self.time.saturating_add(other.time);
        self.worst_overrun = self.worst_overrun.max(other.worst_overrun);
    }
}

fn seconds<S: Serializer>(time: &Duration, to: S) -> Result<S::Ok, S::Error> {
    time.as_secs_f64().serialize(to)
}

fn optional_seconds<S: Serializer>(time: &Option<Duration>, to: S) -> Result<S::Ok, S::Error> {
    time.map(|time| time.as_secs_f64()).serialize(to)
}
