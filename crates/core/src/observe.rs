//! Games as a network sees them: planes of squares.

use crate::Play;

/// The version of both games' planes and action numbers. A release never changes what a version
/// means.
pub const ENCODING_VERSION: u32 = 1;

/// A game that can be shown to a network. Both `Game` types implement it, and so can a game of your
/// own: it will never gain a required method.
///
/// In both games every value is 0 or 1, the board is in the mover's frame as actions are, and
/// reversing the columns gives the observation of the mirrored game.
///
/// ```
/// # #[cfg(feature = "alloc")] {
/// use trapline_core::Observe;
/// use trapline_core::jungle::{Game, PLANES, Square};
///
/// let mut planes = vec![0.0_f32; Game::OBSERVATION_LEN];
/// Game::new().observe(&mut planes);
/// assert_eq!((PLANES[0], planes[Square::G3.index()]), ("own_rat", 1.0));
/// # }
/// ```
pub trait Observe: Play {
    /// The planes, rows and columns of an observation.
    const SHAPE: [usize; 3];

    /// The number of values in an observation.
    const OBSERVATION_LEN: usize = Self::SHAPE[0] * Self::SHAPE[1] * Self::SHAPE[2];

    /// Overwrites `out`, which has room for one observation, plane by plane and row by row.
    fn observe<T: From<u8> + Copy>(&self, out: &mut [T]);
}
