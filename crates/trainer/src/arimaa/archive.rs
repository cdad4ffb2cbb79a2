//! The folder of games that have been played.
//!
//! Its files are numbered from `00000.games`. A line is a ply: the position, its share of a point,
//! whether the game is cut there and whether it is calm, with `|` between them. A blank line ends a game.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use fastrand::Rng;
use rayon::prelude::*;
use trapline_search::training::arimaa::{network, with_beam};

use super::play::{self, Ply};
use crate::files::write_whole;
use crate::maths::mix;

pub(super) const GAMES_PER_FILE: usize = 1000;
/// Older games are left on the disk. These take about a gigabyte of memory.
const MOST_KEPT: usize = 300_000;

pub(super) struct Archive {
    folder: PathBuf,
    /// The latest games, the oldest first.
    pub(super) kept: Vec<Vec<Ply>>,
    /// The number of files, and of all games in them.
    files: usize,
    pub(super) games: usize,
}

impl Archive {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let mut archive = Self { folder: folder.into(), kept: Vec::new(), files: 0, games: 0 };
        while let Some(path) = Some(archive.next_path()).filter(|path| path.exists()) {
            let bytes =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let games = str::from_utf8(&bytes).ok().and_then(read_games);
            archive
                .keep(games.with_context(|| format!("{} is damaged: delete it", path.display()))?);
        }
        Ok(archive)
    }

    /// Lets some weights play, with a beam of this width, until the folder has `total` games.
    pub(super) fn fill(&mut self, weights: &[u8], width: u8, total: usize) -> Result<()> {
        let player = network(weights)?;
        // Other weights meet other openings, also in a new folder.
        let seed = weights.iter().fold(0, |seed, &byte| mix(seed, byte.into()));
        let one_game = |number: usize| {
            let random = &mut Rng::with_seed(mix(seed, number as u64));
            with_beam(&player, |beam| play::game(beam, width.into(), random))
        };
        while self.games < total {
            let (numbers, started) =
                (self.games..total.min(self.games + GAMES_PER_FILE), Instant::now());
            self.add(numbers.into_par_iter().map(one_game).collect())?;
            eprintln!("{} games; the last file took {:.0?}", self.games, started.elapsed());
        }
        Ok(())
    }

    /// Saves games as the next file.
    pub(super) fn add(&mut self, games: Vec<Vec<Ply>>) -> Result<()> {
        let mut text = String::new();
        for game in &games {
            for Ply { position, share, is_cut, is_calm } in game {
                writeln!(text, "{position}|{share}|{is_cut}|{is_calm}")?;
            }
            text.push('\n');
        }
        write_whole(&self.next_path(), text.as_bytes())?;
        self.keep(games);
        Ok(())
    }

    fn next_path(&self) -> PathBuf {
        self.folder.join(format!("{:05}.games", self.files))
    }

    fn keep(&mut self, games: Vec<Vec<Ply>>) {
        (self.files, self.games) = (self.files + 1, self.games + games.len());
        self.kept.extend(games);
        self.kept.drain(..self.kept.len().saturating_sub(MOST_KEPT));
    }
}

fn read_games(text: &str) -> Option<Vec<Vec<Ply>>> {
    let read_game = |lines: &str| {
        let plies: Vec<Ply> = lines.lines().map(read_ply).collect::<Option<_>>()?;
        plies.last()?.is_cut.then_some(plies)
    };
    text.strip_suffix("\n\n")?.split("\n\n").map(read_game).collect()
}

fn read_ply(line: &str) -> Option<Ply> {
    let [position, share, is_cut, is_calm] = line.split('|').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Ply {
        position: position.parse().ok()?,
        share: share.parse().ok().filter(|share| (0.0..=1.0).contains(share))?,
        is_cut: is_cut.parse().ok()?,
        is_calm: is_calm.parse().ok()?,
    })
}
