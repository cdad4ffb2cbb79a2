//! One generation: play, fine-tune, check on held-out games, match, and keep only a winner. It needs
//! nothing but a file of weights.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use rayon::prelude::*;
use trapline_search::Limits;
use trapline_search::training::arimaa::network;

use super::archive::Archive;
use super::model::Model;
use super::{RECIPE, fit};
use crate::files::write_whole;
use crate::matches::entrant;

/// One game in this many is held out of the fit.
const HELD_OUT: usize = 10;
/// Each of these shares of a new model's learning rate is tried. The held-out games choose.
const RATES: [f32; 3] = [0.03, 0.1, 0.3];
/// A line for each generation: the games that the folder had, `kept` or `dropped`, and why.
const LOG: &str = "generations.txt";

#[derive(clap::Args)]
pub(crate) struct Generation {
    /// Where the games and the results are saved. A run that was stopped goes on from them
    pub(super) folder: PathBuf,
    /// The weights to improve. The file is replaced if the new ones win
    pub(super) weights: PathBuf,
    /// How many new games to play
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(HELD_OUT as i64..))]
    pub(super) games: u32,
    /// The width of the beam that chooses each turn
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..))]
    pub(super) width: u8,
    /// How often the fit studies each game, on average
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..))]
    pub(super) epochs: u8,
    /// How many openings the match has, each played from both sides
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) pairs: u64,
    /// The nodes for each move of the match
    #[arg(long, default_value_t = 5_000)]
    pub(super) nodes: u64,
}

impl Generation {
    pub(crate) fn run(&self) -> Result<()> {
        let (weights, before) = RECIPE.read(&self.weights)?;
        let (mut archive, path) = (Archive::open(&self.folder)?, self.folder.join(LOG));
        let log = match fs::read_to_string(&path) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => String::new(),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let (judged, learned) =
            read_log(&log).with_context(|| format!("{} is damaged", path.display()))?;
        archive.fill(&weights, self.width, judged + self.games as usize)?;

        // The games of generations that were dropped are learned with the new ones.
        let (total, mut games) = (archive.games, archive.kept);
        games.drain(..games.len().saturating_sub(total - learned));
        let held_out: Vec<_> = games.iter_mut().step_by(HELD_OUT).map(std::mem::take).collect();
        games.retain(|game| !game.is_empty());

        let studied = usize::from(self.epochs) * games.len();
        let tune = |&rate: &f32| {
            let tuned =
                fit::tune(Model::from_weights(&weights), &games, studied, rate).to_weights();
            let error = fit::error(&network(&tuned)?, &held_out);
            eprintln!("at a rate of {rate}, the held-out error is {error:.6}");
            Ok((error, tuned))
        };
        let fits: Vec<_> = RATES.par_iter().map(tune).collect::<Result<_>>()?;
        let (error, tuned) =
            fits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).context("no fit")?;
        let error_before = fit::error(&before, &held_out);

        let (mut wins, mut why) =
            (false, format!("held-out error {error_before:.6} to {error:.6}"));
        if error < error_before {
            let limits = Limits::new().with_nodes(self.nodes);
            let players = [network(&tuned)?, before].map(|it| entrant(it, Vec::new(), limits));
            let first = total as u64 * self.pairs;
            let standing = RECIPE.play(players, first..first + self.pairs)?;
            wins = standing.tally.wins > standing.tally.losses;
            why += &format!("; {standing} at {} nodes", self.nodes);
        }
        if wins {
            write_whole(&self.folder.join(format!("before-{total}.bin")), &weights)?;
            write_whole(&self.weights, &tuned)?;
        }
        let line = format!("{total} {}: {why}\n", if wins { "kept" } else { "dropped" });
        print!("{line}");
        write_whole(&path, (log + &line).as_bytes())
    }
}

/// How many games there were at the last generation, and at the last that was kept.
fn read_log(log: &str) -> Option<(usize, usize)> {
    log.lines().try_fold((0, 0), |(_, learned), line| {
        let (games, verdict) = line.split_once(' ')?;
        let games = games.parse().ok()?;
        Some((games, if verdict.starts_with("kept") { games } else { learned }))
    })
}
