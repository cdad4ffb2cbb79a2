//! The two halves of a match or a tournament whose games are played in other processes.

use std::sync::Mutex;

use pyo3::prelude::*;
use trapline_arena::{Fixture, MatchGame, Tournament};

use super::{Plan, Relay, ResultParts, result_parts};
use crate::either::{either, either_for, either_of, sole_use};
use crate::{any_game, errors, records};

/// The players, the round, the opening and the seed.
type FixtureParts<'py> = ([usize; 2], usize, Bound<'py, PyAny>, u64);

/// The books. They are gone once they are finished.
#[pyclass(frozen, module = "trapline._native")]
pub(crate) struct Schedule {
    books: Mutex<Option<either_of!(trapline_arena::Schedule)>>,
    /// How many games are played at once.
    #[pyo3(get)]
    boards: usize,
}

fn finished() -> PyErr {
    errors::general("the match is finished")
}

#[pymethods]
impl Schedule {
    #[new]
    fn new(plan: Plan<'_>, watcher: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (mut relay, boards) = (Relay::new(watcher), &mut 0);
        let books = either_for!(any_game::named(&plan.game)?, {
            let plan = plan.read()?;
            let books = plan.schedule().map_err(errors::of_arena)?;
            watcher.call_method1("begin", (plan.total_games(),))?;
            books.report(&mut relay);
            *boards = plan.boards();
            books
        });
        relay.finish(Ok(Self { books: Mutex::new(Some(books)), boards: *boards }))
    }

    fn deal<'py>(&self, py: Python<'py>) -> PyResult<Option<FixtureParts<'py>>> {
        either!(sole_use(&self.books, "match")?.as_mut().ok_or_else(finished)?, |books| {
            let Some(Fixture { players, round, opening, seed }) =
                py.detach(|| books.deal()).map_err(errors::of_arena)?
            else {
                return Ok(None);
            };
            Ok(Some((players, round, any_game::copy_to_python(py, &opening)?, seed)))
        })
    }

    fn book(&self, record: &Bound<'_, PyAny>, watcher: &Bound<'_, PyAny>) -> PyResult<()> {
        let game = MatchGame::from_record(records::record_of(record)?).map_err(errors::general)?;
        let mut relay = Relay::new(watcher);
        let booked =
            either!(sole_use(&self.books, "match")?.as_mut().ok_or_else(finished)?, |books| books
                .book(game, &mut relay));
        relay.finish(booked)
    }

    fn is_over(&self) -> PyResult<bool> {
        Ok(either!(sole_use(&self.books, "match")?.as_mut().ok_or_else(finished)?, |books| books
            .is_over()))
    }

    fn finish<'py>(&self, py: Python<'py>) -> PyResult<ResultParts<'py>> {
        let books = sole_use(&self.books, "match")?.take().ok_or_else(finished)?;
        result_parts(py, either!(books, |books| books.finish()))
    }

    /// Lets go of the file.
    fn close(&self) -> PyResult<()> {
        *sole_use(&self.books, "match")? = None;
        Ok(())
    }
}

/// Plays games that a schedule has dealt, and gives the fields of their records.
#[pyfunction]
pub(crate) fn play_fixtures<'py>(
    plan: Plan<'py>,
    fixtures: Vec<FixtureParts<'py>>,
    watcher: &Bound<'py, PyAny>,
) -> PyResult<Vec<records::Parts<'py>>> {
    let (py, mut relay) = (watcher.py(), Relay::new(watcher));
    let plan: either_of!(Tournament) = either_for!(any_game::named(&plan.game)?, plan.read()?);
    let played = either!(plan, |plan| {
        let fixtures =
            any_game::copy_each(fixtures.into_iter(), |(players, round, opening, seed)| {
                Ok(Fixture { players, round, opening: any_game::copy_as(&opening)?, seed })
            })?;
        py.detach(|| plan.play(fixtures, &mut relay))
    });
    relay.finish(played)?.into_iter().map(|game| records::parts(py, game.record)).collect()
}
