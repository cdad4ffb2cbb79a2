//! The totals as text.

use std::collections::HashMap;
use std::fmt;

use trapline_records::printable;

use super::ratings::Rating;
use super::totals::{Effort, LABELS, Standing, Tally, Totals};

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let players = || LABELS.into_iter().zip(&self.players);
        for (label, player) in players() {
            writeln!(f, "{label}: {}", printable(&player.name))?;
        }

        writeln!(f, "\n{:24}games    won  drawn   lost  stopped   score", "")?;
        for (label, player) in players() {
            row(f, label, player.tally)?;
        }
        for (side, tally) in self.sides.iter().zip(self.players[0].by_side) {
            row(f, &format!("a as {}", side.name), tally)?;
        }
        for side in self.sides {
            row(f, side.name, side.tally)?;
        }
        for (reason, tally) in &self.reasons {
            row(f, &format!("a by {reason}"), *tally)?;
        }

        writeln!(
            f,
            "\n   forfeits    moves          nodes  nodes a move   seconds  worst overrun"
        )?;
        for (label, player) in players() {
            let Effort { moves, nodes, time, worst_overrun } = player.effort;
            let overrun = worst_overrun
                .map_or("-".to_owned(), |late| format!("{:.1} ms", late.as_secs_f64() * 1e3));
            let (forfeits, rate, seconds) =
                (player.forfeits, nodes / moves.max(1), time.as_secs_f64());
            writeln!(
                f,
                "{label}{forfeits:10}{moves:9}{nodes:15}{rate:14}{seconds:10.1}{overrun:>15}"
            )?;
        }

        if self.resumed > 0 {
            write!(f, "\nresumed games: {}", self.resumed)?;
        }
        write!(f, "\nrepeated games: {}\nscore of a: {}", self.repeated, self.all)?;
        if self.without_forfeits.tally != self.all.tally {
            write!(f, "\nwithout forfeits: {}", self.without_forfeits)?;
        }
        self.sprt.map_or(Ok(()), |status| write!(f, "\n{status}"))
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", percent(self.tally), self.tally.games())?;
        self.elo.map_or(Ok(()), |elo| write!(f, ", Elo {elo}"))
    }
}

/// The ratings, each with the player's score against every other.
pub(crate) fn tournament(
    f: &mut fmt::Formatter<'_>,
    ratings: &[Rating],
    matches: &[&Totals],
) -> fmt::Result {
    // The names come last, since they may be of any length and in any script.
    writeln!(f, "      Elo    95% interval  games    won  drawn   lost  stopped   score  player")?;
    for (rating, rank) in ratings.iter().zip(1..) {
        let elo = rating.elo.map_or("-".to_owned(), |elo| format!("{:+.0}", elo.value));
        let interval = (rating.elo.filter(|elo| elo.low < elo.high))
            .map_or(String::new(), |elo| format!("[{:+.0}, {:+.0}]", elo.low, elo.high));
        let forfeits = match rating.forfeits {
            0 => String::new(),
            games => format!(" ({games} forfeited)"),
        };
        let (results, name) = (columns(rating.tally), printable(&rating.name));
        writeln!(f, "{rank:<3}{elo:>6}{interval:>16}{results}  {name}{forfeits}")?;
    }

    let mut tallies = HashMap::new();
    for Totals { players: [a, b], .. } in matches {
        tallies.extend([([&a.name, &b.name], a.tally), ([&b.name, &a.name], b.tally)]);
    }
    write!(f, "\nagainst")?;
    (1..=ratings.len()).try_for_each(|rank| write!(f, "{rank:8}"))?;
    for (rating, rank) in ratings.iter().zip(1..) {
        write!(f, "\n{rank:<7}")?;
        for opponent in ratings {
            let tally = tallies.get(&[&rating.name, &opponent.name]);
            write!(f, "{:>8}", percent(tally.copied().unwrap_or_default()))?;
        }
    }

    let sum = |count: fn(&Totals) -> u32| matches.iter().copied().map(count).sum::<u32>();
    writeln!(f)?;
    if let resumed @ 1.. = sum(|totals| totals.resumed) {
        write!(f, "\nresumed games: {resumed}")?;
    }
    write!(f, "\nrepeated games: {}", sum(|totals| totals.repeated))
}

fn row(f: &mut fmt::Formatter<'_>, label: &str, tally: Tally) -> fmt::Result {
    writeln!(f, "{label:22}{}", columns(tally))
}

fn columns(tally: Tally) -> String {
    let Tally { wins, draws, losses, stopped } = tally;
    let (games, score) = (tally.games(), percent(tally));
    format!("{games:7}{wins:7}{draws:7}{losses:7}{stopped:9}{score:>8}")
}

fn percent(tally: Tally) -> String {
    tally.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score))
}
