//! The reader behind `trapline.read_games`.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use trapline_core::arimaa::Side;
use trapline_records::{Error, ErrorKind, Record};

use crate::{arimaa, errors, words};

/// The games of a file. Use `trapline.read_games`.
#[pyclass(module = "trapline._native")]
pub(crate) struct Reader(trapline_records::Reader<BufReader<File>>);

type Parts<'py> = (Bound<'py, PyDict>, arimaa::Game, Option<Bound<'py, PyAny>>);

#[pymethods]
impl Reader {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        trapline_records::Reader::open(path).map(Self).map_err(|why| exception(&why))
    }

    /// The tags, game and result of the next game whose tags `wanted` accepts, or None at the end.
    /// The error of a wrong game goes to `on_error`; that of the whole file is raised.
    fn read<'py>(
        &mut self,
        wanted: Option<&Bound<'py, PyAny>>,
        on_error: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Parts<'py>>> {
        let py = on_error.py();
        while let Some(found) = py.detach(|| self.0.next_unchecked()) {
            py.check_signals()?;
            if let (Some(wanted), Ok(unchecked)) = (wanted, &found)
                && !wanted.call1((unchecked.tags().iter().into_py_dict(py)?,))?.is_truthy()?
            {
                continue;
            }
            match found.and_then(|unchecked| unchecked.replay()) {
                Ok(record) => return parts(py, record).map(Some),
                Err(why) if why.game().is_some() => {
                    on_error.call1((exception(&why).into_value(py),))?
                }
                Err(why) => return Err(exception(&why)),
            };
        }
        Ok(None)
    }
}

fn parts(py: Python<'_>, Record { tags, game, result, .. }: Record) -> PyResult<Parts<'_>> {
    let result = result
        .map(|result| words::outcome(py, result.winner.map(Side::name), result.reason.name()));
    Ok((tags.iter().into_py_dict(py)?, arimaa::Game(game), result.transpose()?))
}

fn exception(why: &Error) -> PyErr {
    match why.kind() {
        // With its number, `OSError` picks the right subclass, such as `FileNotFoundError`.
        ErrorKind::Io(cause) => match cause.raw_os_error().filter(|_| cfg!(unix)) {
            Some(number) => {
                let text = cause.to_string().replace(&format!(" (os error {number})"), "");
                PyOSError::new_err((
                    number,
                    text,
                    why.path().map(|path| path.as_os_str().to_owned()),
                ))
            }
            None => std::io::Error::new(cause.kind(), why.to_string()).into(),
        },
        ErrorKind::IllegalMove(cause) => errors::illegal_move(why, cause.reason()),
        ErrorKind::InvalidPosition(_) => errors::invalid_position(why),
        _ => errors::parse(why),
    }
}
