//! The two halves of a match whose games are played in other processes.

use std::sync::Mutex;

use pyo3::prelude::*;
use trapline_arena::{Fixture, MatchGame};
use trapline_core::{AnyGame, arimaa, jungle};
use trapline_search::Searchable;

use super::{Plan, Relay, ResultParts, result_parts};
use crate::either::{Either, either, either_for, sole_use};
use crate::{any_game, errors, records};

/// The round, the opening and the seed.
type FixtureParts<'py> = (usize, Bound<'py, PyAny>, u64);
type Books<G> = Option<trapline_arena::Schedule<G>>;

/// A match's books. They are gone once it is finished.
#[pyclass(frozen, module = "trapline._native")]
pub(crate) struct Schedule {
    books: Mutex<Either<Books<arimaa::Game>, Books<jungle::Game>>>,
    /// How many games are played at once.
    #[pyo3(get)]
    boards: usize,
}

/// Evaluates the same code for the open books of either game.
macro_rules! with_books {
    ($schedule:expr, |$books:ident| $body:expr) => {
        either!(&mut *sole_use(&$schedule.books, "match")?, |books| {
            let $books = Option::as_mut(books).ok_or_else(finished)?;
            $body
        })
    };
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
            books.report(&mut relay);
            *boards = plan.boards();
            Some(books)
        });
        relay.finish(Ok(Self { books: Mutex::new(books), boards: *boards }))
    }

    fn deal<'py>(&self, py: Python<'py>) -> PyResult<Option<FixtureParts<'py>>> {
        with_books!(self, |books| {
            let Some(Fixture { round, opening, seed }) =
                py.detach(|| books.deal()).map_err(errors::of_arena)?
            else {
                return Ok(None);
            };
            Ok(Some((round, any_game::copy_to_python(py, &opening)?, seed)))
        })
    }

    fn book(&self, record: &Bound<'_, PyAny>, watcher: &Bound<'_, PyAny>) -> PyResult<()> {
        let game = MatchGame::from_record(records::record_of(record)?).map_err(errors::general)?;
        let mut relay = Relay::new(watcher);
        let booked = with_books!(self, |books| books.book(game, &mut relay));
        relay.finish(booked)
    }

    fn is_over(&self) -> PyResult<bool> {
        Ok(with_books!(self, |books| books.is_over()))
    }

    fn finish<'py>(&self, py: Python<'py>) -> PyResult<ResultParts<'py>> {
        either!(&mut *sole_use(&self.books, "match")?, |books| {
            result_parts(py, books.take().ok_or_else(finished)?.finish())
        })
    }

    /// Lets go of the file.
    fn close(&self) -> PyResult<()> {
        either!(&mut *sole_use(&self.books, "match")?, |books| **books = None);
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
    let play = match any_game::named(&plan.game)? {
        AnyGame::Arimaa(_) => play::<arimaa::Game>,
        AnyGame::Jungle(_) => play::<jungle::Game>,
    };
    let played = play(&plan, fixtures, watcher)?;
    played.into_iter().map(|game| records::parts(watcher.py(), game.record)).collect()
}

fn play<G: Searchable>(
    plan: &Plan<'_>,
    fixtures: Vec<FixtureParts<'_>>,
    watcher: &Bound<'_, PyAny>,
) -> PyResult<Vec<MatchGame>> {
    let read =
        |(round, opening, seed)| Ok(Fixture { round, opening: any_game::copy_as(&opening)?, seed });
    let fixtures = fixtures.into_iter().map(read).collect::<PyResult<Vec<Fixture<G>>>>()?;
    let (plan, mut relay) = (plan.read()?, Relay::new(watcher));
    let played = watcher.py().detach(|| plan.play(fixtures, &mut relay));
    relay.finish(played)
}
