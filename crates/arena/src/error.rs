use std::io;
use std::path::PathBuf;

/// Why a match, a batch of games or self-play could not start or go on. What a player does wrong in a game is a
/// [`Fault`](crate::Fault), and only loses that game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting of the match or of a player makes no sense.
    #[error("{0}")]
    Setting(String),
    /// A player cannot be made ready to play.
    #[error("cannot start player {player:?}: {why}")]
    Start {
        /// The player's name.
        player: String,
        /// What went wrong.
        why: String,
    },
    /// The machine failed a player, or our own engine failed. The game is not scored.
    #[error("cannot go on with player {player:?}: {why}")]
    Failed {
        /// The player's name.
        player: String,
        /// What went wrong.
        why: String,
    },
    /// The match file, or a file of openings, cannot be read or written.
    #[error("{}: {source}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// Another run has the match file open.
    #[error("{} is in use by another run", path.display())]
    InUse {
        /// The match file.
        path: PathBuf,
    },
    /// The file holds something other than the games of a match. It is left as it was.
    #[error("{}, line {line}: not a game of a match: {why}", path.display())]
    NotAMatch {
        /// The file.
        path: PathBuf,
        /// The first wrong line, from 1.
        line: usize,
        /// What is wrong with it.
        why: String,
    },
    /// The file holds a match with other settings. It is left as it was.
    #[error(
        "{} holds a match whose {setting} is {stored:?}, not {given:?}: \
         restore the setting or name another file",
        path.display()
    )]
    Changed {
        /// The match file.
        path: PathBuf,
        /// The first setting that differs.
        setting: &'static str,
        /// Its value in the file.
        stored: String,
        /// Its value now.
        given: String,
    },
    /// A player has the same settings as in the file's games, but another program, other code or
    /// other weights. The file is left as it was.
    #[error(
        "{} holds the games of another player: {tag} was {stored:?}, and has changed to {given:?}: \
         restore the player, name another file or, if it plays the same, set its identity to \
         {:?}",
        path.display(),
        if tag.ends_with("identity") { stored } else { "same" }
    )]
    OtherPlayer {
        /// The match file.
        path: PathBuf,
        /// The first tag that differs.
        tag: String,
        /// Its value in the file.
        stored: String,
        /// Its value now.
        given: String,
    },
    /// An action for a batch of games is not legal.
    #[error("action {action} is illegal in game {index}: {why}")]
    IllegalAction {
        /// The game's place in the batch.
        index: usize,
        /// The action.
        action: usize,
        /// Why the game refused it.
        why: String,
    },
    /// The system refused memory for a batch of games or of examples.
    #[error("there is not enough memory for so many games or examples at once")]
    OutOfMemory,
    /// A tree search failed.
    #[error(transparent)]
    Mcts(#[from] trapline_search::mcts::Error),
    /// The system refused a thread.
    #[error("cannot start a thread: {0}")]
    Thread(#[source] io::Error),
}

/// Shorthand for a wrong setting.
macro_rules! setting {
    ($($message:tt)+) => { $crate::Error::Setting(format!($($message)+)) };
}

pub(crate) use setting;

pub(crate) fn check_range(name: &str, value: usize, most: usize) -> Result<(), Error> {
    let wrong = || setting!("{name} must be from 1 to {most}, not {value}");
    (1..=most).contains(&value).then_some(()).ok_or_else(wrong)
}
