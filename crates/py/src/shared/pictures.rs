//! Pictures, which `trapline._drawing` draws from what the classes tell any caller.

use super::*;

/// Calls a function of `trapline._drawing` on a builder, position or game.
fn draw<'py>(
    function: &str,
    subject: &Bound<'py, PyAny>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    subject.py().import("trapline._drawing")?.call_method(function, (subject,), options)
}

macro_rules! picture_methods {
    ($class:ident, $function:literal, $last_move:literal) => {
        #[pymethods]
        impl $class {
            /// The board as an SVG picture. The options are keywords.
            ///
            /// size: the width in pixels.
            /// flipped: whether the second player sits at the bottom.
            /// arrows: moves or pairs of squares. A colour may follow, as in ("a1", "a2", "red").
            /// highlights: squares, or a mapping of squares to colours.
            /// pieces: "animals", or "characters" for Chinese ones.
            /// language: "en", "zh-Hans" or "zh-Hant", for the characters and the pieces' titles.
            /// theme: "colour", or "print" for greys on white.
            /// badges: whether to show Jungle's ranks and Arimaa's frozen pieces.
            #[doc = $last_move]
            #[pyo3(signature = (**options))]
            fn svg<'py>(
                subject: &Bound<'py, Self>,
                options: Option<&Bound<'py, PyDict>>,
            ) -> PyResult<Bound<'py, PyAny>> {
                draw($function, subject, options)
            }

            fn _repr_svg_<'py>(subject: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                Self::svg(subject, None)?.call_method0("_repr_svg_")
            }
        }
    };
}

picture_methods!(Builder, "builder_svg", "");
picture_methods!(Position, "position_svg", " last_move: a move to mark.");
picture_methods!(Game, "game_svg", " last_move: whether to mark what was last played.");

#[pymethods]
impl Game {
    /// The whole game as an animated SVG picture, which plays over and over.
    ///
    /// `seconds` is the time for each Jungle move or Arimaa step, 1 by default. The other
    /// options are those of `svg`, except for `arrows`, `highlights` and `last_move`.
    #[pyo3(signature = (**options))]
    fn animation<'py>(
        game: &Bound<'py, Self>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        draw("animation", game, options)
    }
}
