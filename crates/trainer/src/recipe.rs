//! What the trainer knows of each game's engine.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use trapline_search::training::Technique;
use trapline_search::{Error, Searchable};

pub(crate) struct Recipe<G: Searchable> {
    /// The techniques that its search has.
    pub(crate) techniques: &'static [Technique],
    /// The network with the weights of a file.
    pub(crate) network: fn(&[u8]) -> Result<G::Evaluator, Error>,
    /// A random opening for a match.
    pub(crate) opening: fn(&mut Rng) -> G,
}

impl<G: Searchable> Recipe<G> {
    /// The bytes of a file of weights, and their network.
    pub(crate) fn read(&self, path: &Path) -> Result<(Vec<u8>, G::Evaluator)> {
        let read = || {
            let bytes = fs::read(path)?;
            let network = (self.network)(&bytes)?;
            anyhow::Ok((bytes, network))
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}
