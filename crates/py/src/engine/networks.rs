//! Files of weights, and what `trapline.evaluate` stands on.

use std::io;
use std::path::{Path, PathBuf};

use numpy::PyArray1;
use pyo3::prelude::*;
use trapline_core::{arimaa, jungle, with_game};
use trapline_search::{self as search, Error, Searchable, Trained};

use super::Exposed;
use crate::{any_game, convert, errors};

/// The network of a file, under its game. With no file, each game has its default.
#[derive(Clone, Default)]
pub(crate) struct Networks {
    pub(super) arimaa: Option<search::arimaa::Network>,
    pub(super) jungle: Option<search::jungle::Network>,
}

impl Networks {
    pub(super) fn open(path: Option<&Path>) -> PyResult<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let cause = |why: &io::Error| why.get_ref()?.downcast_ref::<Error>().cloned();
        let opened = match Trained::open(path) {
            Err(why) if matches!(cause(&why), Some(Error::WeightsGame { .. })) => {
                Trained::open(path).map(|network| Self { arimaa: Some(network), jungle: None })
            }
            opened => opened.map(|network| Self { arimaa: None, jungle: Some(network) }),
        };
        opened.map_err(|why| {
            let message = format!("{}: {why}", path.display());
            match cause(&why) {
                Some(_) => errors::parse(message),
                None => errors::os_error(&why, Some(path), message),
            }
        })
    }

    pub(super) fn of<G: Exposed>(&self) -> PyResult<G::Evaluator> {
        match G::network(self) {
            Some(network) => Ok(network.clone()),
            None if self.arimaa.is_none() && self.jungle.is_none() => Ok(Default::default()),
            None => Err(errors::wrong_game(format_args!("the weights are not for {}", G::NAME))),
        }
    }

    fn evaluate<G: Exposed>(
        &self,
        network: &mut Option<G::Evaluator>,
        position: &G::Position,
    ) -> PyResult<i32> {
        Ok(match network {
            Some(network) => network.evaluate(position),
            None => network.insert(self.of::<G>()?).evaluate(position),
        })
    }
}

/// The static score of each position.
#[pyfunction]
pub(crate) fn evaluate<'py>(
    positions: &Bound<'py, PyAny>,
    weights: Option<PathBuf>,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    let (py, networks) = (positions.py(), Networks::open(weights.as_deref())?);
    let (mut for_arimaa, mut for_jungle, mut scores) = (None, None, Vec::new());
    for item in positions.try_iter()? {
        let mut item = item?;
        if item.is_instance_of::<crate::arimaa::Game>()
            || item.is_instance_of::<crate::jungle::Game>()
        {
            item = item.getattr("position")?;
        }
        py.check_signals()?;
        scores.try_reserve(1).map_err(errors::out_of_memory)?;
        scores.push(if let Ok(position) = item.cast::<crate::arimaa::Position>() {
            networks.evaluate::<arimaa::Game>(&mut for_arimaa, &position.get().0)?
        } else if let Ok(position) = item.cast::<crate::jungle::Position>() {
            networks.evaluate::<jungle::Game>(&mut for_jungle, &position.get().0)?
        } else {
            return Err(errors::wrong_type(&item, "trapline", "a Position or a Game"));
        });
    }
    Ok(PyArray1::from_vec(py, scores))
}

/// The bytes of a file of raw weights, or of the engine's own.
#[pyfunction]
pub(crate) fn pack_weights(game: &str, raw: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<u8>> {
    fn pack<G: Searchable>(_: &G, raw: Option<&[u8]>) -> Result<Vec<u8>, Error> {
        G::Evaluator::pack(raw.unwrap_or(G::Evaluator::shipped()))
    }
    let raw = raw.map(convert::bytes).transpose()?;
    let raw = raw.as_ref().map(|raw| raw.as_bytes());
    with_game!(&any_game::named(game)?, |game| pack(game, raw)).map_err(errors::general)
}
