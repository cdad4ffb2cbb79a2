//! What `trapline.jungle.Tablebase` stands on.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use numpy::PyArray1;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use trapline_core::jungle::{self as rules, Side, Solution};
use trapline_tablebase::{Build, Error, Material, Progress, Totals, WholeTable};

use crate::errors;
use crate::jungle::{Game, Position};
use crate::ticker::Ticker;
use crate::values::jungle::{Move, Rules};

/// How many positions are probed between two looks for a signal.
const PROBES_A_SPELL: usize = 4096;

/// A folder of tables. Use `trapline.jungle.Tablebase`.
#[pyclass(frozen, module = "trapline._native")]
pub(crate) struct Tablebase(pub(crate) Arc<trapline_tablebase::Tablebase>);

/// The options of `Tablebase.build`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options<'py> {
    folder: PathBuf,
    rules: Option<Bound<'py, PyAny>>,
    pieces: Option<usize>,
    endings: Vec<String>,
    threads: Option<usize>,
}

impl Options<'_> {
    fn build(&self) -> PyResult<Build> {
        let rules = Rules::read_optional(self.rules.as_ref())?.unwrap_or_default();
        let mut build = Build::new(&self.folder, rules);
        for text in &self.endings {
            build = build.with_ending(ending(text)?);
        }
        let build = self.pieces.into_iter().fold(build, Build::with_pieces);
        Ok(self.threads.into_iter().fold(build, Build::with_threads))
    }
}

type Arrays<'py> = (Bound<'py, PyArray1<i8>>, Bound<'py, PyArray1<u8>>);

#[pymethods]
impl Tablebase {
    #[new]
    fn new(py: Python<'_>, folder: PathBuf) -> PyResult<Self> {
        let tables = py.detach(|| trapline_tablebase::Tablebase::open(folder));
        Ok(Self(Arc::new(tables.map_err(exception)?)))
    }

    /// The tables to build and to keep, and the bytes of disk and memory.
    #[staticmethod]
    fn needs(py: Python<'_>, options: Options<'_>) -> PyResult<(usize, usize, u64, u64)> {
        let build = options.build()?;
        let needs = py.detach(|| build.needs()).map_err(exception)?;
        Ok((needs.tables, needs.kept, needs.disk_bytes, needs.memory_bytes))
    }

    /// `tell` is given the tables done, those to do, and the share of the work.
    #[staticmethod]
    fn build(options: Options<'_>, tell: &Bound<'_, PyAny>) -> PyResult<()> {
        let build = options.build()?;
        watched(tell, |watch| build.run_with(watch).map(drop))
    }

    fn verify(
        &self,
        sample: Option<u32>,
        threads: Option<usize>,
        tell: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        watched(tell, |watch| match sample {
            Some(positions) => self.0.verify_sample(positions, threads, watch),
            None => self.0.verify(threads, watch),
        })
    }

    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    fn max_pieces(&self) -> usize {
        self.0.max_pieces()
    }

    fn endings(&self) -> Vec<String> {
        self.0.endings().map(|ending| ending.to_string()).collect()
    }

    /// The wins, losses and draws of these endings together, and the longest win and loss.
    fn totals(&self, endings: Vec<String>) -> PyResult<(u64, u64, u64, u32, u32)> {
        let totals = endings.iter().map(|text| self.0.totals(ending(text)?).map_err(exception));
        let Totals { wins, losses, draws, longest_win, longest_loss, .. } =
            totals.sum::<PyResult<_>>()?;
        Ok((wins, losses, draws, longest_win, longest_loss))
    }

    fn probe(&self, position: &Bound<'_, PyAny>) -> PyResult<(&'static str, u32, Vec<Move>)> {
        let (start, game) = self.question(position)?;
        let game = game.unwrap_or_else(|| rules::Game::from_position(start));
        let found = position.py().detach(|| self.0.probe_game(&game)).map_err(exception)?;
        Ok((found.value.name(), found.plies, found.moves.into_iter().map(Move).collect()))
    }

    fn probe_batch<'py>(&self, positions: &Bound<'py, PyAny>) -> PyResult<Arrays<'py>> {
        let (py, mut items) = (positions.py(), positions.try_iter()?);
        let (mut values, mut plies) = (Vec::new(), Vec::new());
        loop {
            py.check_signals()?;
            let spell = items.by_ref().take(PROBES_A_SPELL).map(|item| self.question(&item?));
            let spell = spell.collect::<PyResult<Vec<_>>>()?;
            let solved = py.detach(|| {
                spell.iter().try_for_each(|(position, game)| {
                    let solution = match game.as_ref().map(|game| self.0.probe_game(game)) {
                        Some(found) => {
                            found.map(|it| Solution { value: it.value, plies: it.plies })
                        }
                        None => self.0.solution(position),
                    }?;
                    values.push(solution.value as i8);
                    plies.push(solution.plies.min(u8::MAX.into()) as u8);
                    Ok(())
                })
            });
            solved.map_err(|why| exception_at(format!("position {}: ", values.len()), why))?;
            if spell.len() < PROBES_A_SPELL {
                return Ok((PyArray1::from_vec(py, values), PyArray1::from_vec(py, plies)));
            }
        }
    }

    /// The ending's usual text, and its two flat arrays.
    fn table<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        side: &str,
    ) -> PyResult<(String, Arrays<'py>)> {
        let (ending, side) = (ending(text)?, side.parse::<Side>().map_err(errors::parse)?);
        let WholeTable { values, plies, .. } =
            py.detach(|| self.0.whole_table(ending, side)).map_err(exception)?;
        Ok((ending.to_string(), (PyArray1::from_vec(py, values), PyArray1::from_vec(py, plies))))
    }
}

impl Tablebase {
    /// The position of a game, a position, or a FEN under the tables' rules; and the game, if its
    /// past counts.
    fn question(
        &self,
        value: &Bound<'_, PyAny>,
    ) -> PyResult<(rules::Position, Option<rules::Game>)> {
        if let Ok(game) = value.cast::<Game>() {
            let game = &game.try_borrow()?.0;
            return Ok((*game.position(), game.rules().repetition_draw().then(|| game.clone())));
        }
        let (position, is_text) =
            (Position::read(Some(value), None)?, !value.is_instance_of::<Position>());
        Ok((if is_text { position.with_rules(self.0.rules()) } else { position }, None))
    }
}

fn ending(text: &str) -> PyResult<Material> {
    text.parse().map_err(errors::parse)
}

/// Runs long work without the GIL, until a signal's handler or `tell` raises.
fn watched(
    tell: &Bound<'_, PyAny>,
    work: impl FnOnce(&mut dyn FnMut(Progress) -> ControlFlow<()>) -> Result<(), Error> + Send,
) -> PyResult<()> {
    let (py, tell, mut ticker) = (tell.py(), tell.as_unbound(), Ticker::new());
    let mut watch = |Progress { done, tables, share, .. }| {
        ticker.call(|py| tell.call1(py, (done, tables, share)))
    };
    let result = py.detach(|| work(&mut watch));
    ticker.finish(result.map_err(exception))
}

fn exception(why: Error) -> PyErr {
    exception_at(String::new(), why)
}

fn exception_at(place: String, why: Error) -> PyErr {
    match &why {
        Error::Io { path, source } => errors::os_error(source, Some(path), &why),
        Error::OutOfMemory(_) => PyMemoryError::new_err(why.to_string()),
        Error::NoTable(_) | Error::TooManyPieces { .. } => {
            errors::missing_table(format!("{place}{why}"))
        }
        _ => errors::general(format_args!("{place}{why}")),
    }
}
