//! What the trainer must agree with the engine on. None of it is a stable interface.

pub use crate::jungle::layer::shape::{HIDDEN_ONE, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, WIDTH};
pub use crate::technique::Technique;
use crate::{Engine, Searchable};

/// The score that a network's output of 1 stands for.
pub const SCALE: i32 = crate::score::SCALE;

/// Turns these techniques off, and the others on.
pub fn disable<G: Searchable, E>(engine: &mut Engine<G, E>, techniques: &[Technique]) {
    engine.disabled = techniques.to_vec();
}

/// Jungle's network.
pub mod jungle {
    use trapline_core::jungle::{Position, Role};

    use crate::jungle::Network;
    pub use crate::jungle::network::Players;
    use crate::jungle::{inputs, network};

    /// The animal that each kind of input is a form of.
    pub const KINDS: [Role; 19] = inputs::KINDS;
    /// The number of inputs of the pieces, which come first.
    pub const PIECE_INPUTS: usize = inputs::PIECE_INPUTS;
    /// The number of inputs of the no-capture count, which come last, from the fewest plies left.
    pub const COUNTS: usize = inputs::COUNTS;
    /// The number of inputs.
    pub const INPUTS: usize = inputs::INPUTS;
    /// The first input that is a pair of enemies. Each pair has [`OFFSETS`] in a row.
    pub const FIRST_PAIR: usize = inputs::FIRST_PAIR;
    /// How many ways a pair can stand.
    pub const OFFSETS: usize = inputs::OFFSETS;
    /// The number of outputs for each of the [`Players`].
    pub const QUARTERS: usize = network::QUARTERS;
    /// The number of outputs.
    pub const OUTPUTS: usize = network::OUTPUTS;

    /// The network with the weights of a file.
    pub fn network(bytes: &[u8]) -> Result<Network, crate::Error> {
        Network::from_bytes(bytes)
    }

    /// Each input as red sees it, and as blue does.
    pub fn inputs(position: &Position) -> impl Iterator<Item = [u16; 2]> {
        inputs::all(position).into_iter()
    }

    /// The number of the pair of a friend and an enemy, by their standard ranks.
    pub const fn pair(friend: Role, enemy: Role) -> usize {
        inputs::pair(friend as usize, enemy as usize)
    }

    /// The hand-made evaluation.
    pub fn rough_evaluation(position: &Position) -> i32 {
        crate::jungle::rough_evaluation(position)
    }

    /// The output that scores a position.
    pub fn output(position: &Position, players: Players) -> usize {
        network::output(position, players)
    }

    /// What the search multiplies an evaluation by.
    pub fn fading(position: &Position) -> f32 {
        let (part, whole) = crate::jungle::fading(position);
        part as f32 / whole as f32
    }
}

/// Arimaa's network, and a quick way to play with it.
pub mod arimaa {
    use crate::arimaa::Network;
    pub use crate::arimaa::inputs::{
        BIAS, BROAD, Factors, HEAD, HEAD_ENDS, INPUTS, ONE, OUTPUT_ROWS, UNITS, WIDTH,
    };
    pub use crate::arimaa::network::for_each_input;
    pub use crate::arimaa::quick::{LikelyTurns, with_beam};

    /// The network with the weights of a file.
    pub fn network(bytes: &[u8]) -> Result<Network, crate::Error> {
        Network::from_bytes(bytes)
    }

    /// The policy, whose rows end a file of weights.
    pub mod policy {
        pub use crate::arimaa::policy::inputs::{FIRST_OUTPUT, LANES, ROWS, StepInputs};
        pub use crate::arimaa::policy::{CEILING, for_each_choice};
    }
}
