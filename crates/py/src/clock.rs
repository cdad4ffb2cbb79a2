//! Arimaa's time controls.

use std::time::Duration;

use pyo3::prelude::*;
use trapline_core::arimaa::{self as rules, GameLimit, Side, TimeUp};
use trapline_records::Termination;

use crate::arimaa::{Game, NAME};
use crate::{convert, values, words};

/// The time that each player gets, made from text such as "15s/1m30s/100/2m".
///
/// The fields are the time per move, the starting reserve, the percent of unused time that is
/// banked, the reserve's cap, the game limit and the limit per turn. The last four may be left out.
#[pyclass(frozen, eq, hash, module = "trapline.arimaa")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct TimeControl(rules::TimeControl);

values::notation_methods!(TimeControl);

#[pymethods]
impl TimeControl {
    #[new]
    fn new(text: &Bound<'_, PyAny>) -> PyResult<Self> {
        Self::read(text).map(Self)
    }

    /// The seconds that each move gets before it draws on the reserve.
    #[getter]
    fn move_time(&self) -> f64 {
        self.0.move_time().as_secs_f64()
    }

    /// The seconds in each side's reserve at the start.
    #[getter]
    fn reserve(&self) -> f64 {
        self.0.reserve().as_secs_f64()
    }

    /// How much of a move's unused time is added to the reserve, from 0 to 100.
    #[getter]
    fn percent(&self) -> u8 {
        self.0.percent()
    }

    /// The cap on the reserve in seconds, or None.
    #[getter]
    fn max_reserve(&self) -> Option<f64> {
        in_seconds(self.0.max_reserve())
    }

    /// The game limit, if it is a time, in seconds.
    #[getter]
    fn max_game_time(&self) -> Option<f64> {
        let GameLimit::Time(time) = self.0.game_limit()? else { return None };
        Some(time.as_secs_f64())
    }

    /// The game limit, if it is a number of turns: silver's move of that number is the last.
    #[getter]
    fn max_turns(&self) -> Option<u32> {
        let GameLimit::Turns(turns) = self.0.game_limit()? else { return None };
        Some(turns)
    }

    /// The most seconds that a turn may take, or None.
    #[getter]
    fn max_move_time(&self) -> Option<f64> {
        in_seconds(self.0.max_move_time())
    }
}

/// Both sides' time in one game, under a TimeControl or its text.
///
/// It reads no clock. Tell it how long a move took with `charge`, before the move is pushed.
#[pyclass(eq, module = "trapline.arimaa")]
#[derive(Clone, PartialEq)]
pub(crate) struct Clock(rules::Clock);

values::pickle_methods!(Clock);

#[pymethods]
impl Clock {
    #[new]
    #[pyo3(signature = (control, /, *, reserves = None, elapsed = 0.0))]
    fn new(control: &Bound<'_, PyAny>, reserves: Option<[f64; 2]>, elapsed: f64) -> PyResult<Self> {
        let mut clock = rules::Clock::new(TimeControl::read(control)?);
        for (side, reserve) in Side::ALL.into_iter().zip(reserves.iter().flatten()) {
            clock.set_reserve(side, convert::duration("a reserve", reserve)?);
        }
        clock.set_elapsed(convert::duration("elapsed", &elapsed)?);
        Ok(Self(clock))
    }

    /// The control that it applies.
    #[getter]
    fn control(&self) -> TimeControl {
        TimeControl(self.0.control())
    }

    /// The seconds in gold's reserve, and in silver's.
    #[getter]
    fn reserves(&self) -> (f64, f64) {
        Side::ALL.map(|side| self.0.reserve(side).as_secs_f64()).into()
    }

    /// The seconds of all moves so far, which count toward the game limit.
    #[getter]
    fn elapsed(&self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }

    /// The most seconds that the game's next move may take, or None if there is no limit.
    #[pyo3(signature = (game, /))]
    fn allowance(&self, game: PyRef<'_, Game>) -> Option<f64> {
        in_seconds(self.0.allowance(game.0.position()))
    }

    /// The outcome by "time" or "score" once the next move has taken this long, or else None. A
    /// limit in turns shows at once, with 0 seconds.
    #[pyo3(signature = (game, /, seconds = 0.0))]
    fn check<'py>(&self, game: PyRef<'py, Game>, seconds: f64) -> PyResult<Ending<'py>> {
        ending(&game, self.0.check(game.0.position(), convert::duration("seconds", &seconds)?))
    }

    /// Accounts for the game's next move. If that came too late, the clock is unchanged and the
    /// outcome is returned, as by `check`.
    #[pyo3(signature = (game, /, seconds))]
    fn charge<'py>(&mut self, game: PyRef<'py, Game>, seconds: f64) -> PyResult<Ending<'py>> {
        ending(&game, self.0.charge(game.0.position(), convert::duration("seconds", &seconds)?))
    }

    fn __repr__(&self) -> String {
        let (control, reserves, elapsed) = (self.0.control(), self.reserves(), self.elapsed());
        format!("{NAME}.Clock('{control}', reserves={reserves:?}, elapsed={elapsed:?})")
    }
}

type Ending<'py> = Option<Bound<'py, PyAny>>;

fn ending<'py>(game: &PyRef<'py, Game>, checked: Result<(), TimeUp>) -> PyResult<Ending<'py>> {
    let Err(why) = checked else { return Ok(None) };
    let reason = if why == TimeUp::GameLimit { Termination::Score } else { Termination::Time };
    let winner = why.winner(game.0.positions());
    words::outcome(game.py(), Some(winner.name()), reason.name()).map(Some)
}

fn in_seconds(time: Option<Duration>) -> Option<f64> {
    time.map(|time| time.as_secs_f64())
}
