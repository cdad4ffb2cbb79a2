//! The folder of games that have been played.
//!
//! Its files are numbered from `00000.games`. Each is a list of games in postcard's format, and a
//! game is a list of [`Stored`] plies.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use fastrand::Rng;
use rayon::prelude::*;
use trapline_core::arimaa::{Move, Position};
use trapline_search::training::arimaa::{network, with_beam};

use super::play::{self, Ply};
use crate::files::write_whole;
use crate::maths::mix;

pub(super) const GAMES_PER_FILE: usize = 1000;
/// Older games are left on the disk. These take about 1.5 gigabytes of memory.
const MOST_KEPT: usize = 300_000;

/// A ply's position and best turn in their packed forms, its share, and whether it is cut and calm.
type Stored<Bytes> = (Bytes, Option<u64>, f32, bool, bool);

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
            let games = read_games(&bytes);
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
        let store = |ply: &Ply| -> Stored<Vec<u8>> {
            let Ply { position, best, share, is_cut, is_calm } = *ply;
            (position.to_bytes().to_vec(), best.map(Move::pack), share, is_cut, is_calm)
        };
        let stored: Vec<Vec<_>> =
            games.iter().map(|game| game.iter().map(store).collect()).collect();
        write_whole(&self.next_path(), &postcard::to_allocvec(&stored)?)?;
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

fn read_games(bytes: &[u8]) -> Option<Vec<Vec<Ply>>> {
    let read_game = |stored: Vec<_>| {
        let plies: Vec<Ply> = stored.into_iter().map(read_ply).collect::<Option<_>>()?;
        plies.last()?.is_cut.then_some(plies)
    };
    postcard::from_bytes::<Vec<_>>(bytes).ok()?.into_iter().map(read_game).collect()
}

fn read_ply((position, best, share, is_cut, is_calm): Stored<&[u8]>) -> Option<Ply> {
    let position = Position::from_bytes(position).ok()?;
    let best = match best {
        Some(packed) => Some(Move::unpack(packed)?),
        None => None,
    };
    (0.0..=1.0).contains(&share).then_some(Ply { position, best, share, is_cut, is_calm })
}
