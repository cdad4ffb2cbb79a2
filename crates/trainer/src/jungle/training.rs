//! The command that trains, from nothing or from a file of weights.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use trapline_tablebase::Tablebase;

use super::RECIPE;
use super::fit::RATE;
use super::train::{Generation, train};
use crate::files::write_whole;

const fn first(games: u64, effort: u64, kept: usize, epochs: usize) -> Generation {
    Generation { games, effort, kept, epochs, rate: RATE }
}

/// The generations that start from nothing.
const SCHEDULE: &[Generation] = &[
    first(2_000, 600, 1, 12),
    first(3_000, 600, 1, 8),
    first(4_000, 800, 2, 6),
    first(6_000, 800, 2, 5),
    first(8_000, 1_000, 3, 4),
    first(10_000, 1_000, 3, 4),
    first(12_000, 1_000, 4, 4),
    first(14_000, 1_000, 4, 4),
    first(16_000, 1_200, 5, 4),
    first(18_000, 1_500, 6, 4),
    first(20_000, 2_000, 7, 8),
];

/// A generation that goes on from trained weights.
const TUNING: Generation =
    Generation { games: 20_000, effort: 600, kept: 14, epochs: 1, rate: RATE / 10.0 };

#[derive(clap::Args)]
pub(crate) struct Training {
    /// Where games and fits are saved. A run that was stopped goes on from them
    folder: PathBuf,
    /// The file of weights to write
    weights: PathBuf,
    /// Go on from these weights [default: start from nothing]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many generations of 20,000 games go on from them
    #[arg(long, requires = "from", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    generations: u16,
    /// Tables for the standard rules, whose values become labels
    #[arg(long, value_name = "FOLDER")]
    tablebase: Option<PathBuf>,
}

impl Training {
    pub(crate) fn run(&self) -> Result<()> {
        let start = self.from.as_deref().map(|path| RECIPE.read(path)).transpose()?;
        let start = start.map(|(bytes, _)| bytes);
        let tables = self.tablebase.as_ref().map(Tablebase::open).transpose()?;
        let tables = tables.map(|tables| Arc::new(tables) as _);
        let tuning = vec![TUNING; self.generations.into()];
        let schedule = if start.is_some() { &tuning } else { SCHEDULE };
        write_whole(
            &self.weights,
            &train(start.as_deref(), schedule, tables.as_ref(), &self.folder)?,
        )
    }
}
