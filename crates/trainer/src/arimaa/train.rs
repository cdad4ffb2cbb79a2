//! Self-play and fitting, from no knowledge. The number of threads changes no result.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::archive::{Archive, GAMES_PER_FILE};
use super::student::Student;
use crate::files;

/// The weights are fitted again when the games have grown by one such part.
const GROWTH: usize = 4;
/// A fit needs many steps whatever the data, so fewer games than this are studied more often.
const LEAST_FITTED: usize = 8_000;

#[derive(clap::Args)]
pub(crate) struct Training {
    /// Where the games are saved. A later run goes on from them
    pub(super) folder: PathBuf,
    /// The file of weights to write after each fit
    pub(super) weights: PathBuf,
    /// How many games the folder is to have
    #[arg(long, default_value_t = 200_000)]
    pub(super) games: usize,
    /// Weights that play all the new games, in place of the latest fit. Only the last fit is then made
    #[arg(long)]
    pub(super) player: Option<PathBuf>,
    /// The width of the beam that chooses each turn
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..))]
    pub(super) width: u8,
    /// How often a fit studies each game, on average
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..))]
    pub(super) epochs: u8,
    /// Fit only the weighted sum of the inputs, without the hidden layer
    #[arg(long)]
    pub(super) linear: bool,
}

impl Training {
    pub(crate) fn run(&self) -> Result<()> {
        let mut archive = Archive::open(&self.folder)?;
        if let Some(player) = &self.player {
            archive.fill(&super::RECIPE.read(player)?.0, self.width, self.games)?;
        }
        loop {
            let weights = self.fit(&archive)?;
            if archive.games >= self.games {
                return Ok(());
            }
            let next = archive.games + (archive.games / GROWTH).max(GAMES_PER_FILE);
            archive.fill(&weights, self.width, next.min(self.games))?;
        }
    }

    fn fit(&self, archive: &Archive) -> Result<Vec<u8>> {
        let (games, started) = (&archive.kept, Instant::now());
        let student = Student::new(self.linear, games.len() as u64);
        if games.is_empty() {
            return Ok(student.to_weights());
        }
        let studied = usize::from(self.epochs) * games.len().max(LEAST_FITTED.min(8 * games.len()));
        let weights = student.study(games, studied, 1.0).to_weights();
        files::write_whole(&self.weights, &weights)?;
        eprintln!("fitted to {} games in {:.0?}", games.len(), started.elapsed());
        Ok(weights)
    }
}
