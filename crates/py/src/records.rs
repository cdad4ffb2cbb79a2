//! What `trapline.read_games` and `trapline.write_games` stand on.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{IntoPyDict, PyDict};
use pyo3::{PyTraverseError, PyVisit};
use trapline_core::Player;
use trapline_records::{
    AnyGame, Error, ErrorKind, FileWriter, Format, GameResult, Record, Replayer, Termination,
};

use crate::errors::{self, os_error};
use crate::{any_game, words};

/// The games of a file. Use `trapline.read_games`.
#[pyclass(module = "trapline._native")]
pub(crate) struct Reader {
    reader: trapline_records::Reader<Box<dyn Read + Send + Sync>>,
    /// The function that it reads from, if any, for the garbage collector to see.
    chunks: Option<Arc<Py<PyAny>>>,
    replayer: Replayer,
    /// What `wanted` raised, which waits until the games before it have been given.
    refusal: Option<Py<PyBaseException>>,
    /// The process that has its threads, if it has any.
    process: Option<u32>,
}

/// The bytes that a Python function gives, some at each call and none at the end.
struct Chunks {
    next: Arc<Py<PyAny>>,
    chunk: Cursor<Vec<u8>>,
}

impl Read for Chunks {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let bytes = Python::attach(|py| -> PyResult<PyBackedBytes> {
                Ok(self.next.call0(py)?.extract(py)?)
            });
            self.chunk = Cursor::new(bytes.map_err(io::Error::other)?.to_vec());
        }
        self.chunk.read(out)
    }
}

/// The marks, scores and variations of a `trapline.Record`.
#[pyclass(frozen, module = "trapline._native")]
pub(crate) struct Annotations(pub(crate) trapline_records::Annotations);

#[pymethods]
impl Annotations {
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }
}

/// The fields of `trapline.Record`: tags, game, result, comments and annotations.
pub(crate) type Parts<'py> = (
    Bound<'py, PyDict>,
    Bound<'py, PyAny>,
    Option<Bound<'py, PyAny>>,
    BTreeMap<usize, String>,
    Option<Annotations>,
);

#[pymethods]
impl Reader {
    /// Reads the chunks of bytes that `chunks` gives or, if it is None, the file at `path`.
    #[new]
    fn new(
        path: Option<PathBuf>,
        chunks: Option<Py<PyAny>>,
        encoding: Option<&str>,
        rules: Option<&str>,
        trust_board: bool,
        threads: usize,
    ) -> PyResult<Self> {
        if threads > Replayer::MAX_THREADS {
            let most = Replayer::MAX_THREADS;
            return Err(errors::general(format_args!(
                "threads must be 1 to {most}, not {threads}"
            )));
        }
        let encoding = encoding.map(str::parse).transpose().map_err(|why| exception(&why))?;
        let chunks = chunks.map(Arc::new);
        let mut reader =
            trapline_records::Reader::<Box<dyn Read + Send + Sync>>::new(match chunks.clone() {
                Some(next) => Box::new(Chunks { next, chunk: Cursor::default() }),
                None => {
                    let path = path.as_deref().unwrap_or(Path::new(""));
                    let failure = |why| os_error(&why, Some(path), format_args!("{path:?}: {why}"));
                    Box::new(File::open(path).map_err(failure)?)
                }
            });
        if let Some(path) = path {
            reader = reader.with_name(path);
        }
        if let Some(encoding) = encoding {
            reader = reader.with_encoding(encoding);
        }
        if let Some(rules) = rules {
            reader = reader.with_rules(rules).map_err(|why| exception(&why))?;
        }
        let reader = if trust_board { reader.trusting_board() } else { reader };
        let process = (threads > 1).then(std::process::id);
        Ok(Self { reader, chunks, replayer: Replayer::new(threads), refusal: None, process })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.chunks.as_deref()).and_then(|()| visit.call(&self.refusal))
    }

    /// The fields of the next record whose tags `wanted` accepts, or None at the end.
    /// The error of a wrong game goes to `on_error`; that of the whole file is raised. The warning
    /// of inferred rules goes to `on_inferred`.
    fn read<'py>(
        &mut self,
        wanted: Option<&Bound<'py, PyAny>>,
        on_error: &Bound<'py, PyAny>,
        on_inferred: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Parts<'py>>> {
        let py = on_error.py();
        while let Some(replayed) = self.next(py, wanted)? {
            match replayed {
                Ok(record) => {
                    if let Some(inferred) = &record.inferred_rules {
                        on_inferred.call1((inferred.to_string(),))?;
                    }
                    return parts(py, record).map(Some);
                }
                Err(why) if why.game().is_some() => {
                    on_error.call1((exception(&why).into_value(py),))?
                }
                Err(why) => return Err(exception(&why)),
            };
        }
        Ok(None)
    }
}

impl Reader {
    fn next(
        &mut self,
        py: Python<'_>,
        wanted: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Option<Result<Record, Error>>> {
        if self.process.is_some_and(|process| process != std::process::id()) {
            return Err(errors::general("a reader with threads cannot go on after a fork"));
        }
        while self.replayer.has_room()
            && self.refusal.is_none()
            && let Some(found) = py.detach(|| self.reader.next_unchecked())
        {
            let is_wanted = match (wanted, &found) {
                (Some(wanted), Ok(unchecked)) => (unchecked.tags().iter().into_py_dict(py))
                    .and_then(|tags| wanted.call1((tags,))?.is_truthy()),
                _ => Ok(true),
            };
            match is_wanted {
                Ok(true) => self.replayer.push(found),
                Ok(false) => {}
                Err(why) => self.refusal = Some(why.into_value(py)),
            }
            py.check_signals()?;
        }
        match py.detach(|| self.replayer.pop()) {
            None => self
                .refusal
                .take()
                .map_or(Ok(None), |why| Err(PyErr::from_value(why.into_bound(py).into_any()))),
            replayed => Ok(replayed),
        }
    }
}

pub(crate) fn parts(py: Python<'_>, record: Record) -> PyResult<Parts<'_>> {
    let Record { tags, game, comments, annotations, result, .. } = record;
    let result = result.map(|result| outcome(py, result, &game));
    Ok((
        tags.iter().into_py_dict(py)?,
        any_game::to_python(py, game)?,
        result.transpose()?,
        comments,
        (!annotations.is_empty()).then_some(Annotations(annotations)),
    ))
}

fn outcome<'py>(
    py: Python<'py>,
    GameResult { winner, reason }: GameResult,
    game: &AnyGame,
) -> PyResult<Bound<'py, PyAny>> {
    words::outcome(py, winner.map(|winner| game.side_name(winner)), reason.name())
}

/// The result that the tags `Result` and `Termination` give a game, if they give one.
#[pyfunction]
pub(crate) fn result_of_tags<'py>(
    tags: Vec<(String, String)>,
    game: &Bound<'py, PyAny>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let (py, game) = (game.py(), any_game::from_python(game)?);
    let result = GameResult::from_tags(&tags.into_iter().collect(), &game);
    result.map(|result| outcome(py, result, &game)).transpose()
}

/// Raises if the board contradicts the result.
#[pyfunction]
pub(crate) fn check_result(result: &Bound<'_, PyAny>, game: &Bound<'_, PyAny>) -> PyResult<()> {
    let game = any_game::from_python(game)?;
    result_of(result, &game)?.check(&game).map_err(errors::general)
}

/// Whether the text is more likely games or positions than the name of a file.
#[pyfunction]
pub(crate) fn looks_like_games(text: &str) -> bool {
    trapline_records::looks_like_games(text)
}

const FORMATS: [(&str, Format); 4] = [
    ("jsonl", Format::JsonLines),
    ("pgn", Format::Pgn),
    ("moves", Format::Moves),
    ("position", Format::Position),
];

/// The format with this name or, if there is no name, that which the path suggests.
fn format_of(name: Option<&str>, path: &Path) -> PyResult<Format> {
    let Some(name) = name else {
        return Format::for_path(path).ok_or_else(|| {
            errors::general(format_args!(
                r#"{path:?} names no format: end it in .jsonl or .pgn, or pass format="jsonl""#
            ))
        });
    };
    let known = FORMATS.iter().find(|(known, _)| *known == name).map(|&(_, format)| format);
    known.ok_or_else(|| {
        let names = FORMATS.map(|(known, _)| known);
        errors::general(format_args!("format must be one of {names:?}, not {name:?}"))
    })
}

/// The text of a `trapline.Record`, for a file with this name.
#[pyfunction]
pub(crate) fn record_text(
    record: &Bound<'_, PyAny>,
    format: Option<&str>,
    name: PathBuf,
) -> PyResult<String> {
    record_of(record)?.text(format_of(format, &name)?).map_err(errors::general)
}

/// Writes each `trapline.Record` of an iterable. Use `trapline.write_games`.
#[pyfunction]
pub(crate) fn write_games(
    path: PathBuf,
    records: &Bound<'_, PyAny>,
    format: Option<&str>,
    append: bool,
) -> PyResult<()> {
    let (py, format) = (records.py(), format_of(format, &path)?);
    let failure = |why: io::Error| os_error(&why, Some(&path), format_args!("{path:?}: {why}"));
    let open = if append { FileWriter::append } else { FileWriter::create };
    let mut file = py.detach(|| open(&path, format)).map_err(failure)?;
    for (record, number) in records.try_iter()?.zip(1_u64..) {
        py.check_signals()?;
        let record = record_of(&record?)?;
        py.detach(|| file.write(&record)).map_err(|why| match why.kind() {
            io::ErrorKind::InvalidInput => errors::general(format_args!("game {number}: {why}")),
            _ => failure(why),
        })?;
    }
    py.detach(|| file.finish()).map_err(failure)
}

pub(crate) fn record_of(object: &Bound<'_, PyAny>) -> PyResult<Record> {
    let mut record = Record::new(any_game::from_python(&object.getattr("game")?)?);
    let tags = object.getattr("tags")?.call_method0("items")?.try_iter()?;
    record.tags = tags.map(|tag| tag?.extract::<(String, String)>()).collect::<PyResult<_>>()?;
    record.comments = object.getattr("comments")?.extract()?;
    let annotations: Option<PyRef<'_, Annotations>> = object.getattr("_annotations")?.extract()?;
    record.annotations = annotations.map(|it| it.0.clone()).unwrap_or_default();
    let result = object.getattr("result")?;
    record.result = (!result.is_none()).then(|| result_of(&result, &record.game)).transpose()?;
    Ok(record)
}

pub(crate) fn result_of(outcome: &Bound<'_, PyAny>, game: &AnyGame) -> PyResult<GameResult> {
    let winner: Option<String> = outcome.getattr("winner")?.extract()?;
    let winner = winner.map(|name| {
        ([Player::First, Player::Second].into_iter())
            .find(|&player| game.side_name(player) == name)
            .ok_or_else(|| errors::general(format_args!("{name} is no side of {}", game.name())))
    });
    let reason: String = outcome.getattr("reason")?.extract()?;
    let reason = Termination::from_name(&reason)
        .ok_or_else(|| errors::general(format_args!("{reason:?} is no trapline.Reason")))?;
    Ok(GameResult { winner: winner.transpose()?, reason })
}

pub(crate) fn exception(why: &Error) -> PyErr {
    let ErrorKind::Io(cause) = why.kind() else { return exception_of(why.kind(), why) };
    match cause.get_ref().and_then(|inner| inner.downcast_ref::<PyErr>()) {
        Some(raised) => Python::attach(|py| raised.clone_ref(py)),
        None => os_error(cause, why.path(), why),
    }
}

pub(crate) fn exception_of(kind: &ErrorKind, message: impl Display) -> PyErr {
    match kind {
        ErrorKind::IllegalArimaaMove(cause) => errors::illegal_move(message, cause.reason()),
        ErrorKind::IllegalJungleMove(cause) => errors::illegal_move(message, cause.reason()),
        ErrorKind::InvalidArimaaPosition(_) | ErrorKind::InvalidJunglePosition(_) => {
            errors::invalid_position(message)
        }
        _ => errors::parse(message),
    }
}
