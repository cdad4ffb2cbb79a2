//! A scoresheet as a file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use trapline_core::{Playable, Player, TimeControl};
use trapline_records::{Format, Record, write_games};

use super::scoresheet::{Computer, Scoresheet};
use super::timer::Timer;
use crate::failure::Failure;
use crate::games::{Reading, Source};

/// The tag that holds the computer's side and level, such as `blue normal`, or `none`.
const COMPUTER_TAG: &str = "Computer";
const NO_COMPUTER: &str = "none";
/// The tag that holds the text of a [`Timer`].
const CLOCK_TAG: &str = "PlayClock";

impl Computer {
    fn read<G: Playable>(text: &str) -> Option<Self> {
        let (side, level) = text.split_once(' ')?;
        Some(Self { player: player_named::<G>(side)?, level: level.parse().ok()? })
    }
}

pub(super) fn player_named<G: Playable>(name: &str) -> Option<Player> {
    let is_named = |&player: &Player| G::side_name(player).eq_ignore_ascii_case(name);
    [Player::First, Player::Second].into_iter().find(is_named)
}

impl<G: Playable> Scoresheet<G> {
    /// A `control` starts a new clock, in place of any that was saved.
    pub(super) fn load(
        path: &Path,
        number: u64,
        reading: &Reading,
        control: Option<TimeControl>,
    ) -> Result<Self, Failure> {
        let source = Source::of(path);
        if matches!(source, Source::StandardInput) {
            return Err(Failure::in_option("--resume", "standard input is needed for the moves"));
        }
        let mut records = source.open(reading)?;
        let record = records.numbered(number)?;
        let game: G = source.game_of(&record, number)?;
        let computer = match record.tags.get(COMPUTER_TAG) {
            Some(NO_COMPUTER) => None,
            tag => tag.and_then(Computer::read::<G>).or(Some(Computer::against(&game))),
        };
        let is_own = record.tags.get(COMPUTER_TAG).is_some() && number == 1 && path.is_file();
        let file = (is_own && records.next().is_none()).then(|| path.to_owned());
        let ruling = record.result.filter(|&result| Some(result) != game.outcome().map(Into::into));
        let timer = match (control, record.tags.get(CLOCK_TAG)) {
            (None, Some(text)) => Some(Timer::read(text, &game).ok_or_else(|| {
                let why = format!("the tag {CLOCK_TAG} does not fit the game");
                Failure::in_option(
                    "--resume",
                    format_args!("{why}: start a new clock with --clock"),
                )
            })?),
            _ => control.map(|control| Timer::new(control, &game)),
        };
        let Record { tags, comments, annotations, .. } = record;
        Ok(Self { game, computer, ruling, timer, tags, comments, annotations, file })
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<(), Failure> {
        let computer =
            self.computer.map_or(NO_COMPUTER.to_owned(), |Computer { player, level }| {
                format!("{} {level}", G::side_name(player))
            });
        let mut record = Record::new(self.game.clone());
        record.tags = self.tags.clone();
        record.tags.set(COMPUTER_TAG, computer);
        self.timer.iter().for_each(|timer| record.tags.set(CLOCK_TAG, timer.to_string()));
        record.comments = self.comments.clone();
        record.annotations = self.annotations.clone();
        record.result = self.result();
        write_games(path, Format::for_path(path).unwrap_or(Format::Pgn), [record])
            .map_err(|why| Failure::Input(format!("cannot save to {path:?}: {why}")))?;
        self.file = Some(path.to_owned());
        Ok(())
    }

    /// Saves under an unused name, in the first of the working, home and temporary folders that can
    /// be written.
    pub(super) fn save_to_new_file(&mut self) -> Result<PathBuf, Failure> {
        let mut saved = self.save_in(&env::current_dir().unwrap_or_default());
        for folder in env::home_dir().into_iter().chain([env::temp_dir()]) {
            saved = saved.or_else(|why| self.save_in(&folder).or(Err(why)));
        }
        saved
    }

    fn save_in(&mut self, folder: &Path) -> Result<PathBuf, Failure> {
        let mut number = 1;
        let path = loop {
            let path = folder.join(format!("{}-{number}.pgn", G::NAME));
            // Creating the file claims its name, even against a game that ends at the same moment.
            match File::create_new(&path) {
                Ok(_) => break path,
                Err(why) if why.kind() == io::ErrorKind::AlreadyExists => number += 1,
                Err(why) => return Err(Failure::Input(format!("cannot save to {path:?}: {why}"))),
            }
        };
        self.save(&path).inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok(path)
    }
}
