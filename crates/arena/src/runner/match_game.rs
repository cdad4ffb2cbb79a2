//! A finished game of a match, and the tags that keep it in a record.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use trapline_core::Player;
use trapline_records::{GameResult, Record, Tags, Termination};

use crate::stats::totals::{Effort, LABELS};

/// A game to be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture<G> {
    /// The places of its match's two players among those of the tournament, from 0.
    pub players: [usize; 2],
    /// Its place in the match, from 1.
    pub round: usize,
    /// The game that the players take over.
    pub opening: G,
    /// What decides their chance choices.
    pub seed: u64,
}

/// A finished game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchGame {
    /// Its place in the match, from 1. Games 1 and 2 share an opening, and so on. The match's first
    /// player has the first side in the odd ones.
    pub round: usize,
    /// How many of its moves were given to the players.
    pub opening_moves: usize,
    /// How it ended.
    pub result: GameResult,
    /// What the loser did wrong, if the game was forfeited.
    pub fault: Option<String>,
    /// The work of the match's first player, then of its second.
    pub efforts: [Effort; 2],
    /// The moves, with all of the above and the match's settings as tags.
    pub record: Record,
}

impl MatchGame {
    /// Which of the match's players won: 0, 1 or neither.
    pub fn winner(&self) -> Option<usize> {
        self.result.winner.map(|side| player_of(side, self.round))
    }

    /// The first player's points: 1, 0.5 or 0.
    pub fn points(&self) -> f64 {
        self.winner().map_or(0.5, |winner| f64::from(winner == 0))
    }

    /// Whether it was lost by a crash, a hang, a fallen flag, a flood or an illegal move.
    pub const fn is_forfeit(&self) -> bool {
        use Termination::{Forfeit, IllegalMove, Time};
        matches!(self.result.reason, Forfeit | IllegalMove | Time)
    }

    /// The names of the match's first player and of its second, as the record has them.
    pub fn names(&self) -> [&str; 2] {
        let (Record { tags, game, .. }, mut names) = (&self.record, [""; 2]);
        for side in [Player::First, Player::Second] {
            names[player_of(side, self.round)] = tags.get(game.side_name(side)).unwrap_or_default();
        }
        names
    }

    /// Makes the players' names and the other fields the record's only tags.
    pub(crate) fn fill_record(&mut self, names: [&str; 2]) {
        self.record.tags = Tags::default();
        for side in [Player::First, Player::Second] {
            let name = names[player_of(side, self.round)];
            self.record.tags.set(self.record.game.side_name(side), name);
        }
        self.record.result = Some(self.result);
        let mut set =
            |name: &str, value: &dyn Display| self.record.tags.set(name, value.to_string());
        set("round", &self.round);
        set("opening_moves", &self.opening_moves);
        if let Some(fault) = &self.fault {
            set("fault", fault);
        }
        for (label, effort) in LABELS.into_iter().zip(self.efforts) {
            set(&format!("{label}_moves"), &effort.moves);
            set(&format!("{label}_nodes"), &effort.nodes);
            set(&format!("{label}_time_ns"), &effort.time.as_nanos());
            if let Some(overrun) = effort.worst_overrun {
                set(&format!("{label}_overrun_ns"), &overrun.as_nanos());
            }
        }
    }

    /// The game whose [`record`](Self::record) this is, such as one read from a match file.
    ///
    /// # Errors
    ///
    /// The record lacks a result or a tag of a match, which the text names.
    pub fn from_record(record: Record) -> Result<Self, String> {
        let tags = &record.tags;
        let effort = |label| {
            let time = |name: &str| number(tags, name).map(Duration::from_nanos);
            let overrun = format!("{label}_overrun_ns");
            Ok::<_, String>(Effort {
                moves: number(tags, &format!("{label}_moves"))?,
                nodes: number(tags, &format!("{label}_nodes"))?,
                time: time(&format!("{label}_time_ns"))?,
                worst_overrun: tags.get(&overrun).map(|_| time(&overrun)).transpose()?,
            })
        };
        Ok(Self {
            round: number::<std::num::NonZeroUsize>(tags, "round")?.get(),
            opening_moves: number(tags, "opening_moves")?,
            result: record.result.ok_or("it has no result")?,
            fault: tags.get("fault").map(str::to_owned),
            efforts: [effort(LABELS[0])?, effort(LABELS[1])?],
            record,
        })
    }
}

/// Which of the match's players has a side in a round.
pub(crate) const fn player_of(side: Player, round: usize) -> usize {
    (side as usize + 1 + round % 2) % 2
}

/// The pair that a round belongs to, from 0.
pub(crate) const fn pair_of(round: usize) -> usize {
    (round - 1) / 2
}

fn number<T: FromStr>(tags: &Tags, name: &str) -> Result<T, String> {
    let text = tags.get(name).ok_or_else(|| format!("it has no tag {name}"))?;
    text.parse().map_err(|_| format!("its tag {name} cannot be {text:?}"))
}
