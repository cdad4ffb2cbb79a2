//! The ways to reflect a position that leave its play the same.

use crate::{arimaa, jungle};

/// A way to reflect the board: the files reversed, the colours swapped, both or neither.
///
/// A position's `canonical` returns the one that it used. Every symmetry is its own inverse, so
/// [`apply`](Self::apply) maps a move to the canonical position and also back from it.
///
/// ```
/// use trapline_core::jungle::{Move, Position};
///
/// let position = Position::new().play("g3g4".parse()?)?;
/// let (same, symmetry) = position.canonical();
/// let reply: Move = "a7a6".parse()?;
/// assert!(same.is_legal(symmetry.apply(reply)));
/// assert_eq!(symmetry.apply(symmetry.apply(reply)), reply);
/// # Ok::<(), trapline_core::jungle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// Whether the files are reversed, as by a position's `mirrored`.
    pub mirrored: bool,
    /// Whether the colours are swapped, as by a position's `flipped`.
    pub flipped: bool,
}

impl Symmetry {
    /// The image of a move, a step or a square.
    #[inline]
    pub fn apply<T: Symmetric>(self, value: T) -> T {
        value.under(self)
    }
}

/// What a [`Symmetry`] can map: the moves, steps and squares of both games.
pub trait Symmetric {
    /// The image under a symmetry.
    #[must_use]
    fn under(self, symmetry: Symmetry) -> Self;
}

macro_rules! symmetric {
    ($($type:ty),+) => {$(
        impl Symmetric for $type {
            #[inline]
            fn under(self, symmetry: Symmetry) -> Self {
                let turned = if symmetry.flipped { self.flipped() } else { self };
                if symmetry.mirrored { turned.mirrored() } else { turned }
            }
        }
    )+};
}

symmetric!(arimaa::Move, arimaa::Square, arimaa::Step, jungle::Move, jungle::Square);
