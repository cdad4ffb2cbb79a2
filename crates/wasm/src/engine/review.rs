//! A review of a game.

use std::time::Duration;

use serde::Serialize;
use trapline_records::Record;
use trapline_search::review::{self, Review, Severity, annotate};
use trapline_search::{Engine, Limits, Searchable};

use super::host::{Watch, tell};
use crate::channel::{Json, json, texts};
use crate::failure::{Failure, Fallible, Kind};
use crate::record::Fields;

const USUAL_TIME: Duration = Duration::from_millis(200);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Assessment {
    score: Option<i32>,
    win_in: Option<i32>,
    expected_result: f64,
}

#[derive(Serialize)]
struct JudgedMove<'a> {
    ply: usize,
    label: &'a str,
    mover: &'static str,
    played: String,
    best: String,
    line: Vec<String>,
    before: Assessment,
    after: Assessment,
    loss: f64,
    fault: Option<&'static str>,
}

/// Tells of each move as it is judged, and then gives the annotated record.
pub(super) fn review<G: Searchable>(
    engine: &mut Engine<G>,
    game: &G,
    limits: Limits,
    record: &Record,
) -> Fallible<Json> {
    let limits = if limits == Limits::new() { limits.with_time(USUAL_TIME) } else { limits };
    limits.check()?;
    let assessment = |review::Assessment { score, win_in, expected_result, .. }| Assessment {
        score,
        win_in,
        expected_result,
    };
    let mut moves = Vec::new();
    for judged in Review::with_monitor(engine, game, limits, Watch::start()) {
        let judged = judged.map_err(|why| Failure::new(Kind::Other, "search", &why))?;
        tell(&json(JudgedMove {
            ply: judged.ply,
            label: &judged.label,
            mover: G::side_name(judged.mover),
            played: judged.played.to_string(),
            best: judged.best.to_string(),
            line: texts(&judged.line),
            before: assessment(judged.before),
            after: assessment(judged.after),
            loss: judged.loss,
            fault: judged.fault().map(Severity::name),
        })?);
        moves.push(judged);
    }
    json(Fields::of(&annotate(record, &moves)?))
}
