//! Rules, pieces, moves and steps: small values with a text form.

pub(crate) mod arimaa;
pub(crate) mod jungle;

/// JSON, pickling and copying by way of serde, for a class that wraps one Rust value.
macro_rules! pickle_methods {
    ($class:ident) => {
        #[pymethods]
        impl $class {
            fn __reduce__<'py>(
                object: &Bound<'py, Self>,
            ) -> PyResult<$crate::convert::Reduced<'py>> {
                $crate::convert::reduce(object, &object.try_borrow()?.0)
            }

            #[classmethod]
            fn _restore(_class: &Bound<'_, pyo3::types::PyType>, stored: &str) -> PyResult<Self> {
                $crate::convert::restore(stored).map(Self)
            }

            /// The JSON that Rust's serde stores for the same value.
            fn to_json(&self) -> PyResult<String> {
                serde_json::to_string(&self.0).map_err($crate::errors::general)
            }

            /// Reads what `to_json` wrote, and checks it against the rules.
            #[classmethod]
            #[pyo3(signature = (text, /))]
            fn from_json(_class: &Bound<'_, pyo3::types::PyType>, text: &str) -> PyResult<Self> {
                serde_json::from_str(text).map(Self).map_err($crate::errors::parse)
            }

            fn __copy__(&self) -> Self {
                self.clone()
            }

            #[pyo3(signature = (_memo, /))]
            fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
                self.clone()
            }
        }
    };
}

/// `read`, `str` and `repr` for a class whose Rust value has a text form.
macro_rules! notation_methods {
    ($class:ident) => {
        impl $class {
            /// The Rust value of an instance, or of its text.
            pub(crate) fn read(value: &Bound<'_, PyAny>) -> PyResult<rules::$class> {
                $crate::convert::read(value, |instance: &Self| instance.0, $crate::convert::parse)
            }
        }

        #[pymethods]
        impl $class {
            fn __str__(&self) -> String {
                self.0.to_string()
            }

            fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
                $crate::convert::repr::<Self>(py, self.0)
            }
        }

        $crate::values::pickle_methods!($class);
    };
}

/// `Rules`, with a property for each `switch`.
macro_rules! rules_methods {
    ($($(#[$doc:meta])+ $switch:ident: $type:ty $(= $convert:expr)?;)+) => {
        $crate::values::notation_methods!(Rules);

        impl Rules {
            pub(crate) fn read_optional(
                value: Option<&Bound<'_, PyAny>>,
            ) -> PyResult<Option<rules::Rules>> {
                value.map(Self::read).transpose()
            }
        }

        #[pymethods]
        impl Rules {
            #[new]
            #[pyo3(signature = (base=None, /, **switches))]
            fn new(
                base: Option<&Bound<'_, PyAny>>,
                switches: Option<&Bound<'_, pyo3::types::PyDict>>,
            ) -> PyResult<Self> {
                let mut rules = Self::read_optional(base)?.unwrap_or_default();
                for (name, value) in switches.into_iter().flatten() {
                    let name = name.to_string();
                    let known = [$(stringify!($switch)),+];
                    if !known.contains(&name.as_str()) {
                        let known = known.join(", ");
                        let message = format!("there is no switch {name:?}, only {known}");
                        return Err(pyo3::exceptions::PyTypeError::new_err(message));
                    }
                    let value = convert::switch_value(&value)?;
                    rules = rules.with_switch(&name, &value).map_err(|why| why.raise_in(name))?;
                }
                Ok(Self(rules))
            }

            $(
                $(#[$doc])+
                #[getter]
                fn $switch(&self) -> $type {
                    let value = self.0.$switch();
                    $(let value = $convert(value);)?
                    value
                }
            )+
        }
    };
}

pub(crate) use {notation_methods, pickle_methods, rules_methods};
