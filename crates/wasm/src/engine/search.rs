//! One search.

use std::collections::HashSet;
use std::fmt::Display;

use serde::{Deserialize, Serialize};
use trapline_core::{Playable, arimaa};
use trapline_search::{Engine, Level, Limits, Report, Searchable, TimeLeft, expected_result};

use super::host::{Watch, tell};
use crate::channel::{Json, json, texts};
use crate::failure::{Failure, Fallible, Kind};
use crate::times::Times;

#[derive(Deserialize)]
pub(super) struct Options {
    level: Option<String>,
    contempt: Option<u32>,
    clock: Option<Times>,
    multipv: usize,
    moves: Option<Vec<String>>,
    seed: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Line {
    r#move: String,
    score: i32,
    win_in: Option<i32>,
    expected_result: f64,
    pv: Vec<String>,
}

#[derive(Serialize)]
struct Found<'a> {
    #[serde(flatten)]
    first: &'a Line,
    lines: &'a [Line],
    depth: u32,
    nodes: u64,
    seconds: f64,
}

pub(super) fn search<G: Searchable>(
    engine: &mut Engine<G>,
    game: &G,
    begun: Option<Vec<G::Move>>,
    limits: Limits,
    options: &Options,
) -> Fallible<Json>
where
    Failure: From<G::TextError>,
{
    let limits = options.added_to(limits, game)?;
    let mut watch = Watch::start();
    watch.on_progress = |report| _ = found(report).inspect(tell);
    watch.root_moves = match (&options.moves, begun) {
        (None, begun) => begun.unwrap_or_default(),
        (Some(moves), None) if !moves.is_empty() && !game.is_setup() => {
            let legal = |text: &String| -> Result<_, G::TextError> {
                let chosen = text.parse::<G::Move>().map_err(Into::into)?;
                Ok(game.check(chosen).map(|()| chosen)?)
            };
            moves.iter().map(legal).collect::<Result<_, _>>()?
        }
        _ => {
            let message = "moves must name a move at least, and is not for a setup or mid-turn";
            return Err(Failure::new(Kind::Other, "search", &message));
        }
    };
    found(&engine.search_with(game, &limits, &mut watch)?)
}

impl Options {
    fn added_to(&self, mut limits: Limits, game: &impl Playable) -> Fallible<Limits> {
        if let Some(times) = &self.clock
            && let Some(left) = TimeLeft::on(&times.clock()?, game.position())
        {
            limits = limits.with_clock(left);
        }
        let is_endless = limits == Limits::new();
        limits = match self.level.as_deref() {
            Some("hint") if is_endless => Limits::HINT,
            Some("hint") => limits.with_level(Level::Hard).with_contempt(0),
            Some(level) => limits.with_level(level.parse()?),
            None if is_endless => Limits::ANALYSIS,
            None => limits,
        };
        limits = self.contempt.map_or(limits, |contempt| limits.with_contempt(contempt));
        Ok(limits.with_multipv(self.multipv).with_seed(self.seed))
    }
}

fn found<M: Display>(report: &Report<M>) -> Fallible<Json> {
    let lines = Vec::from_iter(report.lines.iter().map(|line| Line {
        r#move: line.pv[0].to_string(),
        score: line.score,
        win_in: line.win_in,
        expected_result: expected_result(line.score),
        pv: texts(&line.pv),
    }));
    let (depth, nodes, seconds) = (report.depth, report.nodes, report.elapsed.as_secs_f64());
    json(Found { first: &lines[0], lines: &lines, depth, nodes, seconds })
}

/// Takes back a turn in progress, and gives the whole turns that begin with its steps: a shortest
/// one for each board.
pub(super) fn take_back_steps(game: &mut arimaa::Game) -> Option<Vec<arimaa::Move>> {
    let turn = game.is_mid_move().then(|| *game.turn())?;
    game.pop().ok()?;
    let (mut turns, mut next) = (vec![turn], 0);
    let (mut moves, mut seen) = (Vec::new(), HashSet::new());
    while let Some(&turn) = turns.get(next) {
        if let Ok((whole, after)) = turn.end(&[])
            && game.is_legal(whole)
            && seen.insert(after)
        {
            moves.push(whole);
        }
        let steps = (turn.steps_left() > 0).then(|| turn.legal_steps(&[]));
        for step in steps.into_iter().flatten() {
            let mut longer = turn;
            turns.extend(longer.push_step(step, &[]).ok().map(|_| longer));
        }
        next += 1;
    }
    Some(moves)
}
