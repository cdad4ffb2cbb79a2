//! What `trapline.match` and `trapline.tournament` stand on: games without the GIL, which Ctrl-C stops.

mod function;
pub(crate) mod player;
pub(crate) mod remote;

use std::path::PathBuf;

use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use trapline_arena::{
    Error, Match, MatchGame, MatchResult, Sprt, Totals, Tournament, TournamentResult, Watcher,
    read_openings,
};
use trapline_records::printable;
use trapline_search::Searchable;

use crate::either::{either, either_for, either_of};
use crate::errors::{self, Raise};
use crate::ticker::Ticker;
use crate::{any_game, records};

/// The arguments of either call, as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Plan<'py> {
    game: String,
    players: Vec<Bound<'py, PyAny>>,
    gauntlet: bool,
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
type MatchParts<'py> = (Vec<GameParts<'py>>, String, String);

/// The matches, the ratings as JSON, and the text of both.
type ResultParts<'py> = (Vec<MatchParts<'py>>, String, String);

/// Plays all the games. Use `trapline.match` or `trapline.tournament`.
#[pyfunction]
pub(crate) fn play_tournament<'py>(
    plan: Plan<'py>,
    watcher: &Bound<'py, PyAny>,
) -> PyResult<ResultParts<'py>> {
    let (py, mut relay) = (watcher.py(), Relay::new(watcher));
    let plan: either_of!(Tournament) = either_for!(any_game::named(&plan.game)?, plan.read()?);
    let result = either!(plan, |plan| {
        watcher.call_method1("begin", (plan.total_games(),))?;
        py.detach(|| plan.run_with(&mut relay))
    });
    result_parts(py, relay.finish(result)?)
}

fn result_parts(py: Python<'_>, result: TournamentResult) -> PyResult<ResultParts<'_>> {
    let ratings = serde_json::to_string(&result.ratings).map_err(errors::general)?;
    let text = result.to_string();
    let matches = result.matches.into_iter().map(|result| match_parts(py, result));
    Ok((matches.collect::<PyResult<_>>()?, ratings, text))
}

fn match_parts(py: Python<'_>, result: MatchResult) -> PyResult<MatchParts<'_>> {
    let games = result.games.into_iter().map(|game| {
        let winner = game.winner();
        let fault = game.fault.map(|fault| printable(&fault).into_owned());
        Ok((records::parts(py, game.record)?, game.round, game.opening_moves, winner, fault))
    });
    let totals = serde_json::to_string(&result.totals).map_err(errors::general)?;
    Ok((games.collect::<PyResult<_>>()?, totals, result.totals.to_string()))
}

impl Plan<'_> {
    fn read<G: Searchable>(&self) -> PyResult<Tournament<G>> {
        let players = self.players.iter().map(player::read::<G>).collect::<PyResult<Vec<_>>>()?;
        let plan = match (self.sprt, &players[..]) {
            (Some([elo0, elo1, alpha, beta]), [a, b]) => {
                let test = Sprt::new(elo0, elo1).and_then(|test| test.with_errors(alpha, beta));
                Match::new(a.clone(), b.clone()).with_sprt(test.map_err(errors::of_arena)?).into()
            }
            _ if self.gauntlet => Tournament::gauntlet(players),
            _ => Tournament::round_robin(players),
        };
        let mut plan = plan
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
        Ok(self.file.iter().fold(plan, Tournament::with_file))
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
            self.call("forfeit", (shown(game.names()), game.round, game.winner(), fault.clone()));
        }
    }

    fn progress(&mut self, ended: usize, totals: &Totals) {
        let llr = totals.sprt.map(|test| test.llr);
        self.call("progress", (ended, shown(totals.names()), totals.all.to_string(), llr));
    }
}

fn shown(names: [&str; 2]) -> [String; 2] {
    names.map(|name| printable(name).into_owned())
}
