//! Lists of legal moves and steps, which make a Python object only when one is asked for.

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PySlice, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, PyClass};
use serde::{Deserialize, Serialize};
use trapline_core::{arimaa as arimaa_core, jungle as jungle_core};

use crate::convert::{self, Reduced};
use crate::errors::Raise;
use crate::values::{arimaa, jungle};

/// How many items a `repr` shows.
const SHOWN: usize = 8;

/// Legal moves or steps: a read-only sequence that makes each item when it is asked for.
///
/// `in` takes an item or its notation. An Arimaa turn is found in any legal order of steps.
#[pyclass(frozen, sequence, module = "trapline._native")]
pub(crate) struct MoveList(Items);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Items {
    JungleMoves(Vec<jungle_core::Move>),
    ArimaaSteps(Vec<arimaa_core::Step>),
    #[serde(with = "stored_turns")]
    ArimaaTurns(arimaa_core::MoveList),
    // The core's own lists, with their running totals. They are stored as the first two kinds.
    #[serde(skip)]
    JungleList(jungle_core::MoveList, [usize; 4]),
    #[serde(skip)]
    ArimaaList(arimaa_core::StepList, [usize; 4]),
}

/// The one object for a small value, by its number.
fn interned<'py, T: PyClass + Into<PyClassInitializer<T>>>(
    py: Python<'py>,
    objects: &[PyOnceLock<Py<PyAny>>],
    number: usize,
    value: T,
) -> PyResult<Bound<'py, PyAny>> {
    let object = match objects[number].get(py) {
        Some(known) => known,
        None => objects[number].get_or_try_init(py, || Py::new(py, value).map(Py::into_any))?,
    };
    Ok(object.bind(py).clone())
}

fn jungle_move(py: Python<'_>, item: jungle_core::Move) -> PyResult<Bound<'_, PyAny>> {
    static MOVES: [PyOnceLock<Py<PyAny>>; 4096] = [const { PyOnceLock::new() }; 4096];
    interned(py, &MOVES, item.pack().into(), jungle::Move(item))
}

fn arimaa_step(py: Python<'_>, item: arimaa_core::Step) -> PyResult<Bound<'_, PyAny>> {
    static STEPS: [PyOnceLock<Py<PyAny>>; 4096] = [const { PyOnceLock::new() }; 4096];
    let piece = 8 * item.piece().side as usize + item.piece().role as usize;
    let number = (4 * piece + item.direction() as usize) * 64 + item.from().index();
    interned(py, &STEPS, number, arimaa::Step(item))
}

/// A list of turns is stored as what it is made from, which is far smaller.
mod stored_turns {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
    use trapline_core::arimaa::{MoveList, Position};

    pub(super) fn serialize<S: Serializer>(
        turns: &MoveList,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        (turns.start(), turns.repetitions()).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<MoveList, D::Error> {
        let (start, repetitions) = <(Position, Vec<Position>)>::deserialize(deserializer)?;
        let each_twice: Vec<u64> =
            repetitions.iter().flat_map(|position| [position.key(); 2]).collect();
        start.legal_moves_after(&each_twice).map_err(de::Error::custom)
    }
}

impl From<jungle_core::MoveList> for MoveList {
    fn from(moves: jungle_core::MoveList) -> Self {
        Self(Items::JungleList(moves, moves.totals()))
    }
}

impl From<arimaa_core::StepList> for MoveList {
    fn from(steps: arimaa_core::StepList) -> Self {
        Self(Items::ArimaaList(steps, steps.totals()))
    }
}

impl MoveList {
    pub(crate) fn of_turns(
        turns: Result<arimaa_core::MoveList, arimaa_core::PhaseError>,
    ) -> PyResult<Self> {
        match turns {
            // A finished game's list does not always follow from its position, so it keeps none.
            Ok(turns) if turns.is_empty() => Ok(Self(Items::ArimaaSteps(Vec::new()))),
            Ok(turns) => Ok(Self(Items::ArimaaTurns(turns))),
            Err(why) => Err(why.raise()),
        }
    }

    #[inline(always)]
    fn get<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Option<Bound<'py, PyAny>>> {
        match &self.0 {
            Items::JungleMoves(moves) => moves.get(index).map(|&item| jungle_move(py, item)),
            Items::JungleList(moves, totals) => {
                moves.get_by_totals(totals, index).map(|item| jungle_move(py, item))
            }
            Items::ArimaaSteps(steps) => steps.get(index).map(|&item| arimaa_step(py, item)),
            Items::ArimaaList(steps, totals) => {
                steps.get_by_totals(totals, index).map(|item| arimaa_step(py, item))
            }
            Items::ArimaaTurns(turns) => {
                turns.get(index).map(|item| arimaa::Move(item).into_bound_py_any(py))
            }
        }
        .transpose()
    }

    fn find(&self, item: &Bound<'_, PyAny>) -> Option<usize> {
        match &self.0 {
            Items::JungleMoves(moves) => {
                let wanted = jungle::Move::read(item).ok()?;
                moves.iter().position(|&listed| listed == wanted)
            }
            Items::ArimaaSteps(steps) => {
                let wanted = arimaa::Step::read(item).ok()?;
                steps.iter().position(|&listed| listed == wanted)
            }
            Items::JungleList(moves, _) => {
                let wanted = jungle::Move::read(item).ok()?;
                moves.iter().position(|listed| listed == wanted)
            }
            Items::ArimaaList(steps, _) => {
                let wanted = arimaa::Step::read(item).ok()?;
                steps.iter().position(|listed| listed == wanted)
            }
            Items::ArimaaTurns(turns) => turns.index_of(arimaa::Move::read(item).ok()?),
        }
    }

    fn list<'py>(
        &self,
        py: Python<'py>,
        indices: impl Iterator<Item = usize>,
    ) -> PyResult<Bound<'py, PyList>> {
        PyList::new(
            py,
            indices
                .filter_map(|index| self.get(py, index).transpose())
                .collect::<PyResult<Vec<_>>>()?,
        )
    }
}

#[pymethods]
impl MoveList {
    fn __len__(&self) -> usize {
        match &self.0 {
            Items::JungleMoves(moves) => moves.len(),
            Items::ArimaaSteps(steps) => steps.len(),
            Items::ArimaaTurns(turns) => turns.len(),
            Items::JungleList(_, [.., len]) | Items::ArimaaList(_, [.., len]) => *len,
        }
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, len) = (index.py(), self.__len__());
        if let Ok(slice) = index.cast::<PySlice>() {
            let span = slice.indices(len as isize)?;
            let indices = (0..span.slicelength as isize)
                .map(|count| (span.start + count * span.step) as usize);
            return self.list(py, indices).map(Bound::into_any);
        }
        let missing =
            || PyIndexError::new_err(format!("index {index} is out of range: there are {len}"));
        let index: isize = convert::integer(index, missing)?;
        let from_start = if index < 0 { len.wrapping_add_signed(index) } else { index as usize };
        self.get(py, from_start)?.ok_or_else(missing)
    }

    fn __iter__(list: Py<Self>) -> MoveListIterator {
        MoveListIterator { list, next: 0 }
    }

    fn __contains__(&self, item: &Bound<'_, PyAny>) -> bool {
        match &self.0 {
            Items::ArimaaTurns(turns) => {
                arimaa::Move::read(item).is_ok_and(|turn| turns.contains(turn))
            }
            _ => self.find(item).is_some(),
        }
    }

    /// The place of an item. For an Arimaa turn, that of the one that leaves the same board.
    #[pyo3(signature = (item, /))]
    fn index(&self, item: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.find(item).ok_or_else(|| PyValueError::new_err(format!("{item:?} is not in the list")))
    }

    /// 1 if the item is in the list, else 0.
    #[pyo3(signature = (item, /))]
    fn count(&self, item: &Bound<'_, PyAny>) -> usize {
        self.__contains__(item).into()
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        let comparable = other.is_instance_of::<Self>()
            || other.is_instance_of::<PyList>()
            || other.is_instance_of::<PyTuple>();
        if !comparable || other.len()? != self.__len__() {
            return Ok(false);
        }
        self.list(other.py(), 0..self.__len__())?
            .eq(other.try_iter()?.collect::<PyResult<Vec<_>>>()?)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let len = self.__len__();
        let mut shown: Vec<_> =
            self.list(py, 0..SHOWN)?.iter().map(|item| item.to_string()).collect();
        shown.extend((len > SHOWN).then(|| "...".to_owned()));
        Ok(format!("<MoveList of {len}: {}>", shown.join(", ")))
    }

    fn __reduce__<'py>(list: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        match &list.get().0 {
            Items::JungleList(moves, _) => {
                convert::reduce(list, &Items::JungleMoves(moves.iter().collect()))
            }
            Items::ArimaaList(steps, _) => {
                convert::reduce(list, &Items::ArimaaSteps(steps.iter().collect()))
            }
            stored => convert::reduce(list, stored),
        }
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, stored: &str) -> PyResult<Self> {
        convert::restore(stored).map(Self)
    }
}

#[pyclass(module = "trapline._native")]
struct MoveListIterator {
    list: Py<MoveList>,
    next: usize,
}

#[pymethods]
impl MoveListIterator {
    fn __iter__(iterator: Py<Self>) -> Py<Self> {
        iterator
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.next += 1;
        self.list.get().get(py, self.next - 1)
    }
}
