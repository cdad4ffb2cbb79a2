//! The forms that observations take in an array.

use numpy::{Element, PyArrayDescr};
use pyo3::prelude::*;
use pyo3::types::PyString;
use trapline_arena::Error;
use trapline_arena::learning::{ExampleQueue, Examples, StepBuffers, VecEnv};
use trapline_core::Playable;

use crate::arrays;

/// A dtype that `plane_dtype` has accepted, or "packed".
#[derive(Clone, Copy)]
pub(crate) enum Dtype {
    Floats,
    Bytes,
    Packed,
}

impl FromPyObject<'_, '_> for Dtype {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(match value.is_instance_of::<PyString>() {
            true => Self::Packed,
            false if arrays::has_byte_planes(&*value.cast::<PyArrayDescr>()?)? => Self::Bytes,
            false => Self::Floats,
        })
    }
}

/// Calls a function whose type parameters are a game, which is inferred, and a [`Form`].
macro_rules! in_form {
    ($dtype:expr, $function:ident($($argument:expr),*)) => {
        match $dtype {
            $crate::learning::form::Dtype::Floats => $function::<_, f32>($($argument),*),
            $crate::learning::form::Dtype::Bytes => $function::<_, u8>($($argument),*),
            $crate::learning::form::Dtype::Packed => {
                $function::<_, $crate::learning::form::Packed>($($argument),*)
            }
        }
    };
}

pub(super) use in_form;

pub(super) trait Form<G: Playable> {
    type Value: Element + Send;

    /// The shape of so many observations.
    fn shape(rows: usize) -> Vec<usize>;
    fn observe(game: &G, out: &mut [Self::Value]);
    /// Without actions, it only observes.
    fn step(
        env: &mut VecEnv<G>,
        actions: Option<&[usize]>,
        out: StepBuffers<'_, Self::Value>,
    ) -> Result<(), Error>;
    fn take(queue: &mut ExampleQueue<G>, most: usize) -> Result<Examples<Self::Value>, Error>;

    /// A new array of these games' observations.
    fn stack<'py>(py: Python<'py>, games: &[&G]) -> PyResult<Bound<'py, PyAny>> {
        let shape = Self::shape(games.len());
        arrays::written(py, &shape, None, |rows| {
            let rows = rows.chunks_exact_mut(shape[1..].iter().product());
            rows.zip(games).for_each(|(row, game)| Self::observe(game, row));
        })
    }
}

macro_rules! form {
    ($form:ty: $value:ty, $plane:expr, $observe:ident, $step:ident, $take:ident) => {
        impl<G: Playable> Form<G> for $form {
            type Value = $value;

            fn shape(rows: usize) -> Vec<usize> {
                [&[rows, G::SHAPE[0]][..], &$plane].concat()
            }

            #[inline]
            fn observe(game: &G, out: &mut [$value]) {
                game.$observe(out);
            }

            fn step(
                env: &mut VecEnv<G>,
                actions: Option<&[usize]>,
                out: StepBuffers<'_, $value>,
            ) -> Result<(), Error> {
                match actions {
                    Some(actions) => env.$step(actions, out),
                    None => env.$observe(out),
                }
            }

            fn take(queue: &mut ExampleQueue<G>, most: usize) -> Result<Examples<$value>, Error> {
                queue.$take(most)
            }
        }
    };
}

pub(super) enum Packed {}

form!(f32: f32, [G::SHAPE[1], G::SHAPE[2]], observe, step, take);
form!(u8: u8, [G::SHAPE[1], G::SHAPE[2]], observe, step, take);
form!(Packed: u8, [size_of::<u64>()], observe_packed, step_packed, take_packed);
