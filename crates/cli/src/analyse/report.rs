//! A game's judged moves, as a table or as JSON.

use std::fmt::Display;
use std::io::Write;

use serde_json::{Value, json};
use trapline_core::Player;
use trapline_records::{AnyGame, GameResult, Record, printable};
use trapline_search::review::{Assessment, JudgedMove, Severity};

use crate::failure::Failure;
use crate::games::Source;
use crate::replay;

/// A game of a file.
pub(super) struct Entry<'a> {
    pub(super) source: &'a Source,
    pub(super) number: u64,
    pub(super) record: &'a Record,
}

impl Entry<'_> {
    /// Writes each row as soon as its move is judged.
    pub(super) fn write_table<M: Display>(
        &self,
        moves: impl Iterator<Item = Result<JudgedMove<M>, Failure>>,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let Self { source, number, record } = *self;
        // An Arimaa turn of four steps and a capture fits.
        let width = if matches!(record.game, AnyGame::Arimaa(_)) { 24 } else { 4 };
        writeln!(out, "{}{}", source.heading(number), replay::describe(record, None))?;
        writeln!(out, "{:6} {:width$}  score for {}", "", "move", self.side(Player::First))?;
        let mut faults = Vec::new();
        for judged in moves {
            let judged = judged?;
            let (label, played, best) = (&judged.label, judged.played.to_string(), &judged.best);
            let remark = judged.fault().map_or(String::new(), |fault| {
                faults.push((judged.mover, fault));
                format!("{}: {best} was better ({})", fault.name(), self.worth(judged.before))
            });
            let row =
                format!("{label:6} {played:width$}  {:16}  {remark}", self.worth(judged.after));
            writeln!(out, "{}", row.trim_end())?;
            out.flush()?;
        }
        for player in [Player::First, Player::Second] {
            let counts = Severity::ALL.map(|fault| {
                let count = faults.iter().filter(|&&made| made == (player, fault)).count();
                match (count, fault) {
                    (1, _) => format!("1 {}", fault.name()),
                    (_, Severity::Inaccuracy) => format!("{count} inaccuracies"),
                    _ => format!("{count} {}s", fault.name()),
                }
            });
            writeln!(out, "{}: {}", self.side(player), counts.join(", "))?;
        }
        Ok(out.flush()?)
    }

    pub(super) fn write_json<M: Display>(
        &self,
        moves: impl Iterator<Item = Result<JudgedMove<M>, Failure>>,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let moves = moves.map(|judged| judged.map(|judged| self.move_to_json(&judged)));
        let mut report = replay::to_json(self.source, self.number, self.record, None);
        report["analysis"] = moves.collect::<Result<_, _>>()?;
        writeln!(out, "{}", printable(&report.to_string()))?;
        Ok(out.flush()?)
    }

    fn move_to_json(&self, judged: &JudgedMove<impl Display>) -> Value {
        let standing = |standing: Assessment| {
            let Assessment { score, win_in, expected_result, .. } = standing;
            json!({ "score": score, "win_in": win_in, "expected_result": expected_result })
        };
        json!({
            "ply": judged.ply,
            "side": self.side(judged.mover),
            "move": judged.played.to_string(),
            "best": judged.best.to_string(),
            "line": Vec::from_iter(judged.line.iter().map(ToString::to_string)),
            "before": standing(judged.before),
            "after": standing(judged.after),
            "loss": judged.loss,
            "fault": judged.fault().map(Severity::name),
        })
    }

    fn worth(&self, standing: Assessment) -> String {
        let game = &self.record.game;
        match (standing.score, standing.win_in) {
            (_, Some(moves @ 1..)) => format!("{} wins in {moves}", self.side(Player::First)),
            (_, Some(moves)) => format!("{} wins in {}", self.side(Player::Second), -moves),
            (Some(score), _) => format!("{score:+}"),
            (None, _) => game
                .outcome()
                .map(GameResult::from)
                .map(|end| end.describe(game))
                .unwrap_or_default(),
        }
    }

    const fn side(&self, player: Player) -> &'static str {
        self.record.game.side_name(player)
    }
}
