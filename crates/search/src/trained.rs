//! What the two games' networks have in common.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use trapline_core::Outcome;

use crate::{Error, Evaluate, score, weights};

/// No more of a file than this is read. It is far more than any network has.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// A game's own network, which judges positions of type `P`. Its default has the weights that ship
/// with the crate.
///
/// A file of weights names its game and its network's layout, and has a version and a checksum.
/// Inside it are the raw weights, as the trainer writes them.
///
/// ```
/// # #[cfg(feature = "jungle")] {
/// use trapline_core::jungle::Position;
/// use trapline_search::Trained;
/// use trapline_search::jungle::{Engine, Network};
///
/// let file = Network::pack(Network::shipped())?;
/// let network = Network::from_weights(&file)?;
/// assert!(network.evaluate(&Position::new()).abs() < 100);
/// let engine = Engine::from_evaluator(network, 16)?;
/// # }
/// # Ok::<(), trapline_search::Error>(())
/// ```
pub trait Trained<P>: Evaluate<P> + Default + Clone + Send + 'static {
    /// The game's name.
    const GAME: &'static str;
    /// The name of the network's inputs and shape. Weights fit only their own layout.
    const LAYOUT: &'static str;

    /// The raw weights that ship with the crate.
    fn shipped() -> &'static [u8];

    /// The network with these raw weights.
    ///
    /// # Errors
    ///
    /// They have another size than this layout's.
    fn from_raw(raw: &[u8]) -> Result<Self, Error>;

    /// The score of a position for the side to move, without a search. A finished game scores as
    /// it ended, and an Arimaa game that is not yet set up scores 0.
    fn evaluate(&self, position: &P) -> i32;

    /// The bytes of a file of these raw weights.
    ///
    /// # Errors
    ///
    /// As for [`from_raw`](Self::from_raw).
    fn pack(raw: &[u8]) -> Result<Vec<u8>, Error> {
        Self::from_raw(raw).map(|_| weights::pack(raw, Self::GAME, Self::LAYOUT))
    }

    /// The network in the bytes of a file of weights.
    ///
    /// # Errors
    ///
    /// The bytes are not such a file, are damaged, or are for another game, layout or version.
    fn from_weights(file: &[u8]) -> Result<Self, Error> {
        Self::from_raw(weights::unpack(file, Self::GAME, Self::LAYOUT)?)
    }

    /// The network in a file of weights.
    ///
    /// # Errors
    ///
    /// The file cannot be read. An error of [`from_weights`](Self::from_weights) comes inside one of
    /// the kind [`InvalidData`](io::ErrorKind::InvalidData).
    fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut file = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut file)?;
        Self::from_weights(&file).map_err(|why| io::Error::new(io::ErrorKind::InvalidData, why))
    }
}

/// The score of a position by its outcome, or else by the network.
fn score_of<P, S: PartialEq>(
    network: &impl Evaluate<P>,
    position: &P,
    mover: S,
    outcome: Option<Outcome<S>>,
) -> i32 {
    match outcome.map(|outcome| outcome.winner) {
        None => score::undecided(network.score(position, &network.start(position))),
        Some(None) => score::DRAW,
        Some(Some(winner)) if winner == mover => score::win_at(0),
        Some(Some(_)) => score::loss_at(0),
    }
}

#[cfg(feature = "jungle")]
impl Trained<trapline_core::jungle::Position> for crate::jungle::Network {
    const GAME: &'static str = "jungle";
    const LAYOUT: &'static str = crate::jungle::network::LAYOUT;

    fn shipped() -> &'static [u8] {
        crate::jungle::network::BYTES
    }

    fn from_raw(raw: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(raw)
    }

    fn evaluate(&self, position: &trapline_core::jungle::Position) -> i32 {
        score_of(self, position, position.side_to_move(), position.outcome())
    }
}

#[cfg(feature = "arimaa")]
impl Trained<trapline_core::arimaa::Position> for crate::arimaa::Network {
    const GAME: &'static str = "arimaa";
    const LAYOUT: &'static str = crate::arimaa::network::LAYOUT;

    fn shipped() -> &'static [u8] {
        crate::arimaa::network::BYTES
    }

    fn from_raw(raw: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(raw)
    }

    fn evaluate(&self, position: &trapline_core::arimaa::Position) -> i32 {
        if position.is_setup() {
            return score::DRAW;
        }
        score_of(self, position, position.side_to_move(), position.outcome())
    }
}
