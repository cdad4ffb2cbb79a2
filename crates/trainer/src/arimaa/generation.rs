//! One generation: play and fine-tune by turns, check on held-out games, match, and keep only a
//! winner. It needs nothing but a file of weights.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use trapline_search::Limits;
use trapline_search::training::arimaa::network;

use super::archive::Archive;
use super::student::Student;
use super::{RECIPE, fit};
use crate::files::write_whole;
use crate::matches::entrant;

/// The weights are tuned after each round of this many games, and play the next.
const ROUND: usize = 4_000;
/// One such part of a round, its end, is held out of that round's fit.
const HELD_OUT: usize = 5;
/// A line for each generation: the games that the folder had, `kept` or `dropped`, and why.
const LOG: &str = "generations.txt";

#[derive(clap::Args)]
pub(crate) struct Generation {
    /// Where the games and the results are saved. A run that was stopped goes on from them
    pub(super) folder: PathBuf,
    /// The weights to improve. The file is replaced if the new ones win
    pub(super) weights: PathBuf,
    /// How many new games to play
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(HELD_OUT as i64..))]
    pub(super) games: u32,
    /// The width of the beam that chooses each turn
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..))]
    pub(super) width: u8,
    /// How many games the fits study for each that is played
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    pub(super) epochs: u8,
    /// The learning rate, as a share of that of weights that know nothing
    #[arg(long, default_value_t = 0.08)]
    pub(super) rate: f32,
    /// How many openings the match has, each played from both sides
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) pairs: u64,
    /// The nodes for each move of the match
    #[arg(long, default_value_t = 3_000)]
    pub(super) nodes: u64,
}

impl Generation {
    pub(crate) fn run(&self) -> Result<()> {
        anyhow::ensure!(
            self.rate > 0.0 && self.rate <= 1.0,
            "the rate must be above 0, and at most 1"
        );
        let (weights, before) = RECIPE.read(&self.weights)?;
        let (mut archive, path) = (Archive::open(&self.folder)?, self.folder.join(LOG));
        let log = match fs::read_to_string(&path) {
            Err(why) if why.kind() == io::ErrorKind::NotFound => String::new(),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let judged = read_log(&log).with_context(|| format!("{} is damaged", path.display()))?;
        let total = archive.games.max(judged + self.games as usize);
        let tuned = self.learn(&mut archive, weights.clone(), judged, total)?;

        let (after, unseen) = (network(&tuned)?, self.held_out());
        let held_out = &archive.kept[archive.kept.len().saturating_sub(unseen)..];
        let errors = [&before, &after].map(|network| fit::error(network, held_out));
        let losses = [&weights, &tuned].map(|it| Student::from_weights(it).policy.loss(held_out));
        let mut why = format!(
            "held-out error {:.6} to {:.6}, policy {:.3} to {:.3}",
            errors[0], errors[1], losses[0], losses[1]
        );
        let mut wins = false;
        if errors[1] < errors[0] || losses[1] < losses[0] {
            let limits = Limits::new().with_nodes(self.nodes);
            let players = [after, before].map(|it| entrant(it, Vec::new(), limits));
            let first = total as u64 * self.pairs;
            let standing = RECIPE.play(players, first..first + self.pairs)?;
            wins = standing.elo.is_some_and(|elo| elo.low > 0.0);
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

    /// Plays and tunes, from when the folder had `start` games until it has `total`. Each round's
    /// weights are saved in place of those before.
    fn learn(
        &self,
        archive: &mut Archive,
        mut weights: Vec<u8>,
        start: usize,
        total: usize,
    ) -> Result<Vec<u8>> {
        let saved = |games: usize| self.folder.join(format!("tuned-{games}.bin"));
        let mut games = (start + 1..=total).rfind(|&games| saved(games).exists()).unwrap_or(start);
        if games > start {
            weights = RECIPE.read(&saved(games))?.0;
        }
        while games < total {
            // The last round is never a short one, so that the held-out games are all its own.
            let next = if total - games < 2 * ROUND { total } else { games + ROUND };
            archive.fill(&weights, self.width, next)?;
            let known = &archive.kept[..archive.kept.len() - self.held_out()];
            let studied = usize::from(self.epochs) * (next - games);
            weights = Student::from_weights(&weights).study(known, studied, self.rate).to_weights();
            write_whole(&saved(next), &weights)?;
            // The first round may have no file before it.
            let _ = fs::remove_file(saved(games));
            games = next;
        }
        Ok(weights)
    }

    fn held_out(&self) -> usize {
        ROUND.min(self.games as usize) / HELD_OUT
    }
}

/// How many games there were at the last generation.
fn read_log(log: &str) -> Option<usize> {
    log.lines().try_fold(0, |_, line| line.split_once(' ')?.0.parse().ok())
}
