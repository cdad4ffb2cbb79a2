use crate::{Limits, MAX_HASH_MB, MAX_THREADS};

/// Why a search cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum Error {
    /// The game has ended, as the text says.
    #[error("the game is over: {0}")]
    GameOver(String),
    /// An Arimaa turn or setup has been begun.
    #[error("a move is in progress: finish it or take it back before searching")]
    MidTurn,
    /// The depth limit is out of range.
    #[error("the depth must be from 1 to {max}, not {0}", max = Limits::MAX_DEPTH)]
    Depth(u32),
    /// The contempt is out of range.
    #[error("the contempt must be from 0 to {max}, not {0}", max = Limits::MAX_CONTEMPT)]
    Contempt(u32),
    /// No line was asked for.
    #[error("the number of lines must be at least 1")]
    NoLines,
    /// The table's size is out of range.
    #[error("the hash size must be from 1 to {MAX_HASH_MB} MB, not {0}")]
    HashSize(usize),
    /// The system refused a table of this many megabytes.
    #[error("there is not enough memory for a hash table of {0} MB")]
    OutOfMemory(usize),
    /// The number of threads is out of range.
    #[error("the number of threads must be from 1 to {MAX_THREADS}, not {0}")]
    Threads(usize),
    /// The solved endings are damaged or for other rules, as the text says.
    #[error("{0}")]
    Endgames(String),
    /// Raw weights have another size than the network's.
    #[error("the weights have {found} bytes, but this network's have {expected}")]
    Weights { found: usize, expected: usize },
    /// A file does not start as a file of weights does.
    #[error("it is not a file of weights: `trapline weights` writes one, also of raw weights")]
    NotWeights,
    /// A file of weights does not agree with its checksum.
    #[error("the weights are damaged or cut short: their checksum is wrong")]
    WeightsDamaged,
    /// A file of weights has this version, which is not known.
    #[error("the file of weights has version {0}, and this build reads version 1")]
    WeightsVersion(String),
    /// A file of weights is for another game.
    #[error("the weights are for {found}, not {expected}")]
    WeightsGame { found: String, expected: &'static str },
    /// A file of weights is for a network with other inputs, or another shape.
    #[error("the weights have the layout {found}, and this build's network has {expected}")]
    WeightsLayout { found: String, expected: &'static str },
    /// The system refused a thread, as the text says.
    #[error("cannot start a search thread: {0}")]
    Spawn(String),
}
