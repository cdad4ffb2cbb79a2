//! What `trapline.match` stands on: a match without the GIL, which Ctrl-C stops.

mod function;
mod player;
pub(crate) mod remote;

use std::path::PathBuf;

use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use trapline_arena::{Error, Match, MatchGame, MatchResult, Sprt, Totals, Watcher, read_openings};
use trapline_records::printable;
use trapline_search::Searchable;

use crate::either::{either, either_for, either_of};
use crate::errors::{self, Raise};
use crate::ticker::Ticker;
use crate::{any_game, records};

/// The arguments of `trapline.match`, as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Plan<'py> {
    game: String,
    players: [Bound<'py, PyAny>; 2],
    games: Bound<'py, PyAny>,
    rules: String,
    openings: Option<Vec<Bound<'py, PyAny>>>,
    openings_file: Option<PathBuf>,
    seed: Bound<'py, PyAny>,
    max_moves: Bound<'py, PyAny>,
    parallel: Option<Bound<'py, PyAny>>,
    sprt: Option<[f64; 4]>,
    file: Option<PathBuf>,
}

/// The fields of a record, then the round, the moves of the opening, the winner and the fault.
type GameParts<'py> = (records::Parts<'py>, usize, usize, Option<usize>, Option<String>);

/// The games, the totals as JSON, and their text.
type ResultParts<'py> = (Vec<GameParts<'py>>, String, String);

/// Plays a match. Use `trapline.match`.
#[pyfunction]
pub(crate) fn play_match<'py>(
    plan: Plan<'py>,
    watcher: &Bound<'py, PyAny>,
) -> PyResult<ResultParts<'py>> {
    let (py, mut relay) = (watcher.py(), Relay::new(watcher));
    let plan: either_of!(Match) = either_for!(any_game::named(&plan.game)?, plan.read()?);
    let result = either!(plan, |plan| py.detach(|| plan.run_with(&mut relay)));
    result_parts(py, relay.finish(result)?)
}

fn result_parts(py: Python<'_>, result: MatchResult) -> PyResult<ResultParts<'_>> {
    let games = result.games.into_iter().map(|game| {
        let winner = game.winner();
        let fault = game.fault.map(|fault| printable(&fault).into_owned());
        Ok((records::parts(py, game.record)?, game.round, game.opening_moves, winner, fault))
    });
    let totals = serde_json::to_string(&result.totals).map_err(errors::general)?;
    Ok((games.collect::<PyResult<_>>()?, totals, result.totals.to_string()))
}

impl Plan<'_> {
    fn read<G: Searchable>(&self) -> PyResult<Match<G>> {
        let [a, b] = &self.players;
        let mut plan = Match::new(player::read::<G>(a)?, player::read(b)?)
            .with_games(count("games", &self.games)?)
            .with_rules(self.rules.parse().map_err(Raise::raise)?)
            .with_seed(count("seed", &self.seed)?)
            .with_max_moves(count("max_moves", &self.max_moves)?);
        if let Some(parallel) = &self.parallel {
            plan = plan.with_parallel(count("parallel", parallel)?);
        }
        if let Some(games) = &self.openings {
            plan = plan.with_openings(any_game::all_as(games)?);
        }
        if let Some(path) = &self.openings_file {
            plan = plan.with_openings(read_openings(path).map_err(errors::of_arena)?);
        }
        if let Some([elo0, elo1, alpha, beta]) = self.sprt {
            let test = Sprt::new(elo0, elo1).and_then(|test| test.with_errors(alpha, beta));
            plan = plan.with_sprt(test.map_err(errors::of_arena)?);
        }
        Ok(self.file.iter().fold(plan, Match::with_file))
    }
}

/// A whole number that fits. The match checks its range.
fn count<T: TryFrom<u64>>(name: &str, value: &Bound<'_, PyAny>) -> PyResult<T> {
    let out_of_range = || errors::general(format_args!("{name} cannot be {value}"));
    match value.extract::<u64>() {
        Ok(number) => T::try_from(number).map_err(|_| out_of_range()),
        Err(why) if why.is_instance_of::<PyOverflowError>(value.py()) => Err(out_of_range()),
        Err(_) => Err(errors::wrong_type(value, "trapline", &format!("an int for {name}"))),
    }
}

/// Passes the match's news on to a Python object. An exception stops the match.
struct Relay {
    to: Py<PyAny>,
    ticker: Ticker,
}

impl Relay {
    fn new(watcher: &Bound<'_, PyAny>) -> Self {
        Self { to: watcher.clone().unbind(), ticker: Ticker::new() }
    }

    /// The match's result, unless an exception stopped it.
    fn finish<T>(self, result: Result<T, Error>) -> PyResult<T> {
        self.ticker.finish(result.map_err(errors::of_arena))
    }

    fn call(&mut self, method: &str, arguments: impl for<'py> PyCallArgs<'py>) {
        let _ = self.ticker.call(|py| self.to.call_method1(py, method, arguments));
    }
}

impl Watcher for Relay {
    fn should_stop(&mut self) -> bool {
        self.ticker.tick(|py| self.to.call_method0(py, "tick")).is_break()
    }

    fn game_ended(&mut self, game: &MatchGame) {
        if let Some(fault) = &game.fault {
            self.call("forfeit", (game.round, game.winner(), fault.clone()));
        }
    }

    fn progress(&mut self, ended: usize, totals: &Totals) {
        self.call("progress", (ended, totals.all.to_string(), totals.sprt.map(|test| test.llr)));
    }
}
