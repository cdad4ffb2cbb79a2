//! Time controls and clocks. Each game has its own two classes.

use std::time::Duration;

use pyo3::prelude::*;
use trapline_core::{GameLimit, Playable, Refusal, TimeControl, TimeUp};
use trapline_records::GameResult;

use crate::convert::duration;
use crate::errors::{self, Raise};
use crate::{values, words};

pub(crate) mod arimaa {
    super::classes!(arimaa, "trapline.arimaa");
}

pub(crate) mod jungle {
    super::classes!(jungle, "trapline.jungle");
}

/// A `TimeControl` of either game, or its text.
pub(crate) fn read_control(value: &Bound<'_, PyAny>) -> PyResult<TimeControl> {
    match value.is_instance_of::<jungle::TimeControl>() {
        true => jungle::TimeControl::read(value),
        false => arimaa::TimeControl::read(value),
    }
}

/// A copy of a `Clock` of either game.
pub(crate) fn read_clock(value: &Bound<'_, PyAny>) -> PyResult<trapline_core::Clock> {
    match value.cast::<jungle::Clock>() {
        Ok(clock) => Ok(clock.try_borrow()?.0.clone()),
        Err(_) => Ok(value.cast::<arimaa::Clock>()?.try_borrow()?.0.clone()),
    }
}

macro_rules! classes {
    ($game:ident, $module:tt) => {
        use trapline_core::$game as rules;

        use super::*;
        use crate::values::$game::Move;
        use crate::$game::Game;

        /// The time that each player gets, made from text such as "5m+3s" or "15s/1m30s/100/2m".
        ///
        /// The first form is a base time and an increment. The fields of the second are the time per
        /// move, the starting reserve, the percent of unused time that is banked, the reserve's cap, the
        /// game limit and the limit per turn. The last four may be left out.
        #[pyclass(frozen, eq, hash, module = $module)]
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

            /// The seconds in each side's reserve at the start, which is also the base time.
            #[getter]
            fn reserve(&self) -> f64 {
                self.0.reserve().as_secs_f64()
            }

            /// The seconds that are added after each move, or None if the control is not of that form.
            #[getter]
            fn increment(&self) -> Option<f64> {
                in_seconds(self.0.increment())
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

            /// The game limit, if it is a number of turns: the second player's move of that number is the last.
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
        /// It never reads the time. `push` is told how long a move took, and `pop` takes a move back.
        #[pyclass(eq, module = $module)]
        #[derive(Clone, PartialEq)]
        pub(crate) struct Clock(pub(super) rules::Clock);

        values::pickle_methods!(Clock);

        #[pymethods]
        impl Clock {
            #[new]
            #[pyo3(signature = (control, /, *, reserves = None, elapsed = 0.0))]
            fn new(
                control: &Bound<'_, PyAny>,
                reserves: Option<[f64; 2]>,
                elapsed: f64,
            ) -> PyResult<Self> {
                let mut clock = rules::Clock::new(TimeControl::read(control)?);
                for (side, reserve) in rules::Side::ALL.into_iter().zip(reserves.iter().flatten()) {
                    clock.set_reserve(side, duration("a reserve", reserve)?);
                }
                clock.set_elapsed(duration("elapsed", &elapsed)?);
                Ok(Self(clock))
            }

            /// The control that it applies.
            #[getter]
            fn control(&self) -> TimeControl {
                TimeControl(self.0.control())
            }

            /// The seconds in the first player's reserve, and in the second's.
            #[getter]
            fn reserves(&self) -> (f64, f64) {
                rules::Side::ALL.map(|side| self.0.reserve(side).as_secs_f64()).into()
            }

            /// The seconds of all moves so far, which count toward the game limit.
            #[getter]
            fn elapsed(&self) -> f64 {
                self.0.elapsed().as_secs_f64()
            }

            /// The most seconds that the game's next move may take, or None if there is no limit.
            #[pyo3(signature = (game, /))]
            fn allowance(&self, game: &Bound<'_, PyAny>) -> PyResult<Option<f64>> {
                Ok(in_seconds(self.0.allowance(own(game)?.try_borrow()?.0.position())))
            }

            /// The outcome by "time" or "score" once the next move has taken this long, or else
            /// None. A limit in turns shows at once, with 0 seconds.
            #[pyo3(signature = (game, /, seconds = 0.0))]
            fn check<'py>(&self, game: &Bound<'py, PyAny>, seconds: f64) -> PyResult<Ending<'py>> {
                let (game, taken) = (own(game)?.try_borrow()?, duration("seconds", &seconds)?);
                ending(game.py(), &game.0, self.0.check(game.0.position(), taken))
            }

            /// Accounts for the game's next move, and does not play it. If the move came too late,
            /// the clock is unchanged and the outcome is returned, as by `check`.
            #[pyo3(signature = (game, /, seconds))]
            fn charge<'py>(
                &mut self,
                game: &Bound<'py, PyAny>,
                seconds: f64,
            ) -> PyResult<Ending<'py>> {
                let (game, taken) = (own(game)?.try_borrow()?, duration("seconds", &seconds)?);
                ending(game.py(), &game.0, self.0.charge(game.0.position(), taken))
            }

            /// Checks a move that took this long, charges the clock and plays the move.
            ///
            /// A late move returns the outcome, and an illegal one raises IllegalMoveError. Either
            /// way nothing changes. A move that is played returns None.
            #[pyo3(signature = (game, r#move, /, seconds))]
            fn push<'py>(
                &mut self,
                game: &Bound<'py, PyAny>,
                r#move: &Bound<'_, PyAny>,
                seconds: f64,
            ) -> PyResult<Ending<'py>> {
                let (game, chosen) = (own(game)?, Move::read(r#move)?);
                let (mut game, taken) = (game.try_borrow_mut()?, duration("seconds", &seconds)?);
                match self.0.push(&mut game.0, chosen, taken) {
                    Ok(()) => Ok(None),
                    Err(Refusal::TimeUp(why)) => ending(game.py(), &game.0, Err(why)),
                    Err(Refusal::IllegalMove(why)) => {
                        Err(errors::refusal(why, chosen, game.0.position()))
                    }
                }
            }

            /// Takes back the game's last move, restores the times before it, and returns the move.
            /// It must have been played by `push`.
            #[pyo3(signature = (game, /))]
            fn pop(&mut self, game: &Bound<'_, PyAny>) -> PyResult<Move> {
                self.0.pop(&mut own(game)?.try_borrow_mut()?.0).map(Move).map_err(Raise::raise)
            }

            fn __repr__(&self) -> String {
                let (control, reserves, elapsed) =
                    (self.0.control(), self.reserves(), self.elapsed());
                let name = rules::Game::NAME;
                format!("{name}.Clock('{control}', reserves={reserves:?}, elapsed={elapsed:?})")
            }
        }

        fn own<'a, 'py>(game: &'a Bound<'py, PyAny>) -> PyResult<&'a Bound<'py, Game>> {
            game.cast()
                .map_err(|_| errors::wrong_type(game, $module, concat!("a ", $module, ".Game")))
        }
    };
}

use classes;

type Ending<'py> = Option<Bound<'py, PyAny>>;

fn ending<'py, G: Playable>(
    py: Python<'py>,
    game: &G,
    checked: Result<(), TimeUp<G::Side>>,
) -> PyResult<Ending<'py>> {
    let Err(why) = checked else { return Ok(None) };
    let GameResult { winner, reason } = GameResult::of_time_up(why, game);
    words::outcome(py, winner.map(G::side_name), reason.name()).map(Some)
}

fn in_seconds(time: Option<Duration>) -> Option<f64> {
    time.map(|time| time.as_secs_f64())
}
