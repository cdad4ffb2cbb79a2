//! Counts games in the order of their rounds, whatever order they end in. So the totals, and the
//! game at which a test decides, do not depend on how many are played at once.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use trapline_core::{Player, with_game};
use trapline_records::{GameResult, Termination};

use super::match_game::{MatchGame, player_of};
use crate::stats::elo::{Elo, Pairs};
use crate::stats::sprt::Sprt;
use crate::stats::totals::{Effort, PlayerTotals, SideTotals, Standing, Tally, Totals};

/// What is kept of a game until its turn comes.
#[derive(Clone, Copy)]
struct Score {
    round: usize,
    result: GameResult,
    /// As the match's first player sees it.
    tally: Tally,
    efforts: [Effort; 2],
    is_forfeit: bool,
    is_resumed: bool,
    fingerprint: u64,
}

pub(crate) struct Scoreboard {
    totals: Totals,
    last_counted: Option<Score>,
    /// By round: games that ended before an earlier one.
    waiting: BTreeMap<usize, Score>,
    seen_games: HashSet<u64>,
    seen_pairs: HashSet<u64>,
}

impl Scoreboard {
    pub(crate) fn new(names: [String; 2], sides: [&'static str; 2], sprt: Option<Sprt>) -> Self {
        let totals = Totals {
            players: names.map(|name| PlayerTotals { name, ..PlayerTotals::default() }),
            all: Standing::default(),
            without_forfeits: Standing::default(),
            sides: sides.map(|name| SideTotals { name, tally: Tally::default() }),
            reasons: BTreeMap::new(),
            repeated: 0,
            resumed: 0,
            sprt: sprt.map(|test| test.judge(Pairs::default())),
        };
        let (last_counted, waiting, seen_games, seen_pairs) = Default::default();
        Self { totals, last_counted, waiting, seen_games, seen_pairs }
    }

    pub(crate) const fn totals(&self) -> &Totals {
        &self.totals
    }

    fn last_round(&self) -> usize {
        self.last_counted.map_or(0, |score| score.round)
    }

    /// How many games have been added.
    pub(crate) fn ended(&self) -> usize {
        self.last_round() + self.waiting.len()
    }

    pub(crate) fn has(&self, round: usize) -> bool {
        round <= self.last_round() || self.waiting.contains_key(&round)
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.totals.sprt.is_some_and(|status| status.passed.is_some())
    }

    pub(crate) fn add(&mut self, game: &MatchGame, is_resumed: bool) {
        let &MatchGame { round, result, efforts, .. } = game;
        let (tally, is_forfeit, fingerprint) =
            (tally_of(game), game.is_forfeit(), fingerprint(game));
        self.waiting.insert(
            round,
            Score { round, result, tally, efforts, is_forfeit, is_resumed, fingerprint },
        );
        while !self.is_decided()
            && let Some(next) = self.waiting.remove(&(self.last_round() + 1))
        {
            self.count(next);
            let pairs = Pairs(self.totals.all.pairs);
            self.totals.sprt = self.totals.sprt.map(|status| status.test.judge(pairs));
        }
    }

    /// Games past the one that decided the test are dropped. Otherwise those past a gap count too,
    /// though not for the test. Returns the last round that counts.
    pub(crate) fn close(mut self) -> (usize, Totals) {
        while !self.is_decided()
            && let Some((_, game)) = self.waiting.pop_first()
        {
            self.count(game);
        }
        (self.last_round(), self.totals)
    }

    fn count(&mut self, game: Score) {
        let (totals, tally) = (&mut self.totals, game.tally);
        for (index, side) in [Player::First, Player::Second].into_iter().enumerate() {
            let player = player_of(side, game.round);
            let own = if player == 0 { tally } else { tally.reversed() };
            totals.sides[index].tally.add(own);
            let sums = &mut totals.players[player];
            sums.tally.add(own);
            sums.by_side[index].add(own);
            sums.forfeits += if game.is_forfeit { own.losses } else { 0 };
            sums.effort.add(game.efforts[player]);
        }
        totals.reasons.entry(game.result.reason.name()).or_default().add(tally);
        totals.all.tally.add(tally);
        if !game.is_forfeit {
            totals.without_forfeits.tally.add(tally);
        }
        totals.repeated += u32::from(!self.seen_games.insert(game.fingerprint));
        totals.resumed += u32::from(game.is_resumed);

        if let Some(twin) = self.last_counted.replace(game)
            && game.round.is_multiple_of(2)
            && twin.round + 1 == game.round
            && self.seen_pairs.insert(twin.fingerprint ^ game.fingerprint)
        {
            let half_points = (twin.tally.half_points() + tally.half_points()) as usize;
            add_pair(&mut totals.all, half_points);
            if !twin.is_forfeit && !game.is_forfeit {
                add_pair(&mut totals.without_forfeits, half_points);
            }
        }
    }
}

fn add_pair(standing: &mut Standing, half_points: usize) {
    standing.pairs[half_points] += 1;
    standing.elo = Elo::from_pairs(standing.pairs);
}

/// The game as the match's first player sees it.
fn tally_of(game: &MatchGame) -> Tally {
    let none = Tally::default();
    match game.winner() {
        Some(0) => Tally { wins: 1, ..none },
        Some(_) => Tally { losses: 1, ..none },
        None if game.result.reason == Termination::MaxMoves => Tally { stopped: 1, ..none },
        None => Tally { draws: 1, ..none },
    }
}

/// The same for games with the same sides, positions and result.
fn fingerprint(game: &MatchGame) -> u64 {
    let mut hasher = DefaultHasher::new();
    (game.round % 2, game.result).hash(&mut hasher);
    with_game!(&game.record.game, |game| game.positions().hash(&mut hasher));
    hasher.finish()
}
