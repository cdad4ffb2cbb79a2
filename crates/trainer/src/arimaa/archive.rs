//! The folder of games that have been played.
//!
//! Its files are numbered from `00000.games`. A line is a ply: the position, the share at which the
//! game is cut there or `-`, and whether it is calm, with `|` between them. A blank line ends a game.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::play::Ply;
use crate::files::write_whole;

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

    /// Saves games as the next file.
    pub(super) fn add(&mut self, games: Vec<Vec<Ply>>) -> Result<()> {
        let mut text = String::new();
        for game in &games {
            for Ply { position, cut, is_calm } in game {
                let cut = cut.map_or("-".to_owned(), |share| share.to_string());
                writeln!(text, "{position}|{cut}|{is_calm}")?;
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
        plies.last()?.cut.map(|_| plies)
    };
    text.strip_suffix("\n\n")?.split("\n\n").map(read_game).collect()
}

fn read_ply(line: &str) -> Option<Ply> {
    let (position, rest) = line.split_once('|')?;
    let (cut, is_calm) = rest.split_once('|')?;
    let share = || cut.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    let cut = if cut == "-" { None } else { Some(share()?) };
    Some(Ply { position: position.parse().ok()?, cut, is_calm: is_calm.parse().ok()? })
}
