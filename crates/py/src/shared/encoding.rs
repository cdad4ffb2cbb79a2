//! What learning code asks of a `Game`.

macro_rules! encoding_methods {
    () => {
        #[pymethods]
        impl Game {
            /// The planes that `trapline.Encoding` names, from the mover's side, as zeros and ones.
            ///
            /// The dtype is float32, or uint8. The array is new, or else `out`.
            #[pyo3(signature = (*, dtype=None, out=None))]
            fn observation<'py>(
                &self,
                py: Python<'py>,
                dtype: Option<&Bound<'py, PyAny>>,
                out: Option<&Bound<'py, PyAny>>,
            ) -> PyResult<Bound<'py, PyAny>> {
                encoding::observation(py, &self.0, dtype, out)
            }

            /// Whether each action is legal.
            ///
            /// The dtype is bool, or uint8, int8 or float32. The array is new, or else `out`.
            #[pyo3(signature = (*, dtype=None, out=None))]
            fn action_mask<'py>(
                &self,
                py: Python<'py>,
                dtype: Option<&Bound<'py, PyAny>>,
                out: Option<&Bound<'py, PyAny>>,
            ) -> PyResult<Bound<'py, PyAny>> {
                encoding::action_mask(py, &self.0, dtype, out)
            }

            /// The legal actions in increasing order: integers in the mover's frame, for learning
            /// code.
            fn legal_actions(&self) -> Vec<usize> {
                self.0.legal_actions().iter().collect()
            }

            /// Plays an action. An illegal one raises IllegalMoveError and changes nothing.
            #[pyo3(signature = (action, /))]
            fn push_action(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
                let action = encoding::action::<rules::Game>(action)?;
                self.0
                    .push_action(action)
                    .map_err(|why| refusal(why, format_args!("action {action}"), self.0.position()))
            }

            /// A legal action in notation: a Jungle move, or an Arimaa step, placement or "pass".
            #[pyo3(signature = (action, /))]
            fn action_text(&self, action: &Bound<'_, PyAny>) -> PyResult<String> {
                let action = encoding::action::<rules::Game>(action)?;
                self.0
                    .action_text(action)
                    .map_err(|why| refusal(why, format_args!("action {action}"), self.0.position()))
            }

            /// The legal action that `action_text` writes so.
            #[pyo3(signature = (text, /))]
            fn parse_action(&self, text: &Bound<'_, PyString>) -> PyResult<usize> {
                self.0.parse_action(&text.to_string_lossy()).map_err(Raise::raise)
            }

            /// The actions that play a legal move, or its text. In Jungle there is one.
            #[pyo3(signature = (r#move, /))]
            fn actions_of(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
                let mut after = self.clone();
                after.push(r#move)?;
                after.0.actions_since(self.ply()).ok_or_else(|| {
                    errors::general("the setup leaves gaps, which actions cannot do")
                })
            }
        }
    };
}

pub(crate) use encoding_methods;
