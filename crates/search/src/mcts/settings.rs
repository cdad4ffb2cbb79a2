//! The settings of a search.

use std::fmt;
use std::str::FromStr;

use trapline_core::ParseError;

use super::Error;

/// How a search shares out its simulations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// AlphaZero's.
    #[default]
    Puct,
    /// That of Danihelka and others (2022): sequential halving at the root, and a policy that the
    /// values have improved. A network learns from it even with a few simulations.
    Gumbel,
}

impl FromStr for Algorithm {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text {
            "puct" => Ok(Self::Puct),
            "gumbel" => Ok(Self::Gumbel),
            _ => Err(ParseError::new("an algorithm: puct or gumbel", text)),
        }
    }
}

/// How to search, and how to choose an action afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mcts {
    pub(super) algorithm: Algorithm,
    pub(super) simulations: u32,
    pub(super) leaves: u32,
    pub(super) considered: u32,
    pub(super) exploration: f32,
    pub(super) noise: f32,
    pub(super) noise_alpha: f32,
    pub(super) temperature: f32,
    pub(super) temperature_moves: Option<usize>,
}

impl Mcts {
    /// The most simulations of one search.
    pub const MAX_SIMULATIONS: u32 = 10_000_000;

    /// The most leaves of one tree in a round.
    pub const MAX_LEAVES: u32 = 4096;

    /// 400 simulations of PUCT with no noise, and then the most visited action.
    pub const fn new() -> Self {
        Self {
            algorithm: Algorithm::Puct,
            simulations: 400,
            leaves: 1,
            considered: 16,
            exploration: 1.5,
            noise: 0.0,
            noise_alpha: 0.3,
            temperature: 0.0,
            temperature_moves: None,
        }
    }

    /// Sets how many simulations a search adds to each tree. Each takes some 250 bytes.
    #[must_use]
    pub const fn with_simulations(self, simulations: u32) -> Self {
        Self { simulations, ..self }
    }

    /// How many simulations a search adds to each tree.
    pub const fn simulations(&self) -> u32 {
        self.simulations
    }

    /// Sets the algorithm. Gumbel's has no use for the exploration. Any noise or temperature above 0
    /// makes it draw its contenders by Gumbel noise, and it always chooses the one that wins.
    #[must_use]
    pub const fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets how many leaves each tree may offer in a round. The default is 1. More make fewer and
    /// larger batches, but each is chosen without the answers to the others.
    #[must_use]
    pub const fn with_leaves(self, leaves: u32) -> Self {
        Self { leaves, ..self }
    }

    /// Sets how many of the root's actions contend in Gumbel's search. The default is 16.
    #[must_use]
    pub const fn with_considered(self, considered: u32) -> Self {
        Self { considered, ..self }
    }

    /// The same search for a move that will teach nothing: so many simulations, and no Dirichlet noise.
    #[must_use]
    pub const fn cheapened(self, simulations: u32) -> Self {
        Self { simulations, noise: 0.0, ..self }
    }

    pub(super) const fn explores(&self) -> bool {
        self.noise > 0.0 || self.temperature > 0.0
    }

    /// Sets the weight of the prior against the values found, PUCT's *c*. The default is 1.5.
    #[must_use]
    pub const fn with_exploration(self, exploration: f32) -> Self {
        Self { exploration, ..self }
    }

    /// Replaces this share of the root's prior by Dirichlet noise. The smaller `alpha` is, the fewer
    /// actions get it. AlphaZero had 0.25 and, in chess, 0.3.
    #[must_use]
    pub const fn with_noise(self, share: f32, alpha: f32) -> Self {
        Self { noise: share, noise_alpha: alpha, ..self }
    }

    /// Chooses in proportion to the visits to the power `1 / temperature`, in the first so many
    /// `moves` of a game or in all. After those, or at 0, it takes the most visited action.
    #[must_use]
    pub const fn with_temperature(self, temperature: f32, moves: Option<usize>) -> Self {
        Self { temperature, temperature_moves: moves, ..self }
    }

    /// Checks that the settings are in range, as a search does.
    ///
    /// # Errors
    ///
    /// [`Error::Setting`] names the first setting that is out of range.
    pub fn check(&self) -> Result<(), Error> {
        let wrong = |name, range, value: f64| Err(Error::Setting { name, range, value });
        if !(1..=Self::MAX_SIMULATIONS).contains(&self.simulations) {
            return wrong("simulations", "1 to 10,000,000", self.simulations.into());
        } else if !(1..=Self::MAX_LEAVES).contains(&self.leaves) {
            return wrong("leaves", "1 to 4,096", self.leaves.into());
        } else if !(1..=u16::MAX.into()).contains(&self.considered) {
            return wrong("considered", "1 to 65,535", self.considered.into());
        }
        let ranges = [
            ("exploration", self.exploration, 0.0..=1000.0, "0 to 1000"),
            ("noise", self.noise, 0.0..=1.0, "0 to 1"),
            ("noise_alpha", self.noise_alpha, 0.001..=1000.0, "0.001 to 1000"),
            ("temperature", self.temperature, 0.0..=1000.0, "0 to 1000"),
        ];
        let first_wrong = ranges.into_iter().find(|(_, value, range, _)| !range.contains(value));
        first_wrong.map_or(Ok(()), |(name, value, _, range)| wrong(name, range, value.into()))
    }
}

impl Default for Mcts {
    fn default() -> Self {
        Self::new()
    }
}

/// The settings that matter, such as `simulations=400,exploration=1.5`.
impl fmt::Display for Mcts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "simulations={},exploration={}", self.simulations, self.exploration)?;
        if self.algorithm == Algorithm::Gumbel {
            write!(f, ",algorithm=gumbel,considered={}", self.considered)?;
        }
        if self.leaves > 1 {
            write!(f, ",leaves={}", self.leaves)?;
        }
        if self.noise > 0.0 {
            write!(f, ",noise={},noise_alpha={}", self.noise, self.noise_alpha)?;
        }
        if self.temperature > 0.0 {
            write!(f, ",temperature={}", self.temperature)?;
            self.temperature_moves
                .map_or(Ok(()), |moves| write!(f, ",temperature_moves={moves}"))?;
        }
        Ok(())
    }
}
