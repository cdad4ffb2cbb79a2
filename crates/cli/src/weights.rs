//! `trapline weights`, and the option `--weights` of other commands.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use trapline_core::{AnyGame, arimaa, jungle};
use trapline_search::{Searchable, Trained};

use crate::failure::Failure;
use crate::start;

#[derive(Args)]
pub(crate) struct Options {
    /// Which game
    #[arg(value_name = "GAME", value_parser = start::game_parser())]
    game: AnyGame,
    /// The file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Raw weights, as the trainer writes them [default: the engine's own]
    #[arg(long, value_name = "FILE")]
    raw: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<(), Failure> {
    let raw = options.raw.as_deref();
    let file = match options.game {
        AnyGame::Jungle(_) => pack::<jungle::Game>(raw),
        AnyGame::Arimaa(_) => pack::<arimaa::Game>(raw),
    };
    fs::write(&options.output, file?).map_err(|why| Failure::in_option("--output", why))
}

fn pack<G: Searchable>(raw: Option<&Path>) -> Result<Vec<u8>, Failure> {
    let raw = raw.map(fs::read).transpose().map_err(|why| Failure::in_option("--raw", why))?;
    G::Evaluator::pack(raw.as_deref().unwrap_or(G::Evaluator::shipped()))
        .map_err(|why| Failure::in_option("--raw", why))
}

#[derive(Args, Clone)]
pub(crate) struct Weights {
    /// A file of weights to judge by, as `trapline weights` writes [default: the engine's own]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl Weights {
    pub(crate) fn network<G: Searchable>(&self) -> Result<G::Evaluator, Failure> {
        let opened = self.weights.as_ref().map(G::Evaluator::open).transpose();
        Ok(opened.map_err(|why| Failure::in_option("--weights", why))?.unwrap_or_default())
    }
}
