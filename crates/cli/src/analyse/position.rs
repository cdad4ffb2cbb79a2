//! The best lines of one position.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use trapline_search::{Engine, Limits, Line, Monitor, Report, Searchable, expected_result};

use crate::failure::Failure;

/// Depths that are finished sooner than this would only scroll past.
const QUIET_TIME: Duration = Duration::from_millis(250);

pub(super) fn analyse<G: Searchable>(
    engine: &mut Engine<G>,
    game: &G,
    limits: &Limits,
    as_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut progress = Progress { started: Instant::now(), is_shown: io::stderr().is_terminal() };
    let Report { lines, depth, nodes, elapsed, .. } =
        engine.search_with(game, limits, &mut progress)?;
    let seconds = elapsed.as_secs_f64();
    if as_json {
        let mut report = json!({
            "game": G::NAME,
            "position": game.position().to_string(),
            "rules": game.rules().to_string(),
            "lines": Vec::from_iter(lines.iter().map(line_to_json)),
            "depth": depth,
            "nodes": nodes,
            "seconds": seconds,
        });
        for field in ["move", "score", "win_in", "expected_result", "pv"] {
            report[field] = report["lines"][0][field].clone();
        }
        return Ok(writeln!(out, "{report}")?);
    }
    let side = G::side_name(game.player());
    writeln!(out, "{side} to move: depth {depth}, {nodes} nodes, {seconds:.2} s")?;
    for line in &lines {
        writeln!(out, "{:<11} {}", worth(line), moves(line).join(", "))?;
    }
    Ok(())
}

/// A line's score in words, for the side to move.
pub(crate) fn worth<M>(line: &Line<M>) -> String {
    match line.win_in {
        Some(moves @ 1..) => format!("wins in {moves}"),
        Some(moves) => format!("loses in {}", -moves),
        None => format!("{:+} ({:.0}%)", line.score, 100.0 * expected_result(line.score)),
    }
}

fn moves(line: &Line<impl Display>) -> Vec<String> {
    line.pv.iter().map(ToString::to_string).collect()
}

fn line_to_json(line: &Line<impl Display>) -> Value {
    let pv = moves(line);
    json!({
        "move": pv.first(),
        "score": line.score,
        "win_in": line.win_in,
        "expected_result": expected_result(line.score),
        "pv": pv,
    })
}

/// Tells someone who is watching of each depth.
struct Progress {
    started: Instant,
    is_shown: bool,
}

impl<M: Display> Monitor<M> for Progress {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn progress(&mut self, Report { best, lines, depth, elapsed, .. }: &Report<M>) {
        if self.is_shown && *elapsed >= QUIET_TIME {
            // Progress is not worth ending a search for.
            let _ = writeln!(io::stderr(), "depth {depth}: {best}, {}", worth(&lines[0]));
        }
    }
}
