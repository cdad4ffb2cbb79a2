//! The totals as text.

use std::fmt;

use trapline_records::printable;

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

fn row(f: &mut fmt::Formatter<'_>, label: &str, tally: Tally) -> fmt::Result {
    let Tally { wins, draws, losses, stopped } = tally;
    let (games, score) = (tally.games(), percent(tally));
    writeln!(f, "{label:22}{games:7}{wins:7}{draws:7}{losses:7}{stopped:9}{score:>8}")
}

fn percent(tally: Tally) -> String {
    tally.score().map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score))
}
