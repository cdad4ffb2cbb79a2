//! `trapline analyse`.

mod file;
mod position;
mod report;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, value_parser};
use trapline_core::{AnyGame, arimaa, jungle};
use trapline_search::{DEFAULT_HASH_MB, Engine, Limits, MAX_HASH_MB, MAX_THREADS, Searchable};

pub(crate) use self::position::worth;
use crate::failure::Failure;
use crate::games::{Reading, Source};
use crate::start;
use crate::weights::Weights;

/// How long a search takes if no limit is given: of one position, and of each in a record.
const POSITION_TIME: Duration = Duration::from_millis(1500);
const RECORD_TIME: Duration = Duration::from_millis(200);

/// A year.
const MAX_SECONDS: f64 = 365.0 * 24.0 * 3600.0;

#[derive(Args, Clone)]
#[command(
    after_help = "The first limit to be reached ends each search. With none, a position gets \
                        1.5 s, and each move of a record 0.2 s. A score of 0 is even, and 300 \
                        promises 73% of a point."
)]
pub(crate) struct Options {
    /// jungle or arimaa. It may be left out before a FILE, whose games say which they are
    #[arg(value_name = "GAME", value_parser = OsStringValueParser::new().try_map(Subject::read))]
    subject: Subject,
    /// Judge every move of these games, or search these positions: a file, - for standard input, or
    /// the text
    #[arg(value_name = "FILE", conflicts_with = "position")]
    file: Option<PathBuf>,
    /// Judge only this game of the file, counted from 1
    #[arg(long, value_name = "N", conflicts_with = "position", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Write the games with scores, marks and better lines to this .pgn or .jsonl file
    #[arg(long, short, value_name = "FILE", conflicts_with = "position")]
    output: Option<PathBuf>,
    /// How many games to judge at once [default: as many as the cores allow]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS as i64))]
    parallel: Option<u16>,
    /// A Jungle FEN, or an Arimaa position on one line or as a diagram [default: the start, after
    /// the setups]
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    #[command(flatten)]
    reading: Reading,
    /// How many of the position's best moves to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    multipv: u16,
    /// How long each search may take
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<Duration>,
    /// How many positions each search may visit
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How deep to search: in plies for Jungle, in steps for Arimaa
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Limits::MAX_DEPTH)))]
    depth: Option<u32>,
    /// How many threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_THREADS as i64))]
    threads: u32,
    /// The size of the engine's table
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_HASH_MB as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_HASH_MB as i64))]
    hash: u32,
    /// A folder of Jungle endgame tables to play by
    #[arg(long, value_name = "FOLDER")]
    tablebase: Option<PathBuf>,
    #[command(flatten)]
    weights: Weights,
    /// Print a JSON object: one for a position, or one a line for each game
    #[arg(long)]
    json: bool,
}

/// The first argument.
#[derive(Clone)]
enum Subject {
    Game(Box<AnyGame>),
    Games(Source),
}

impl Subject {
    fn read(argument: OsString) -> Result<Self, &'static str> {
        if let Ok(game) = AnyGame::named(&argument.to_string_lossy()) {
            return Ok(Self::Game(game.into()));
        }
        match Source::of(argument.as_ref()) {
            Source::File(path) if !path.exists() => Err("it is not jungle, arimaa or a file"),
            source => Ok(Self::Games(source)),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds such as 0.5, from 0 to a year's")
}

pub(crate) fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    match (&options.subject, &options.file) {
        (Subject::Game(kind), Some(path)) => {
            file::review(options, Source::of(path), Some((**kind).clone()), out)
        }
        (Subject::Game(_), None) if options.game.is_some() || options.output.is_some() => {
            Err(Failure::Usage("--game and --output need a FILE"))
        }
        (Subject::Game(kind), None) => match **kind {
            AnyGame::Jungle(_) => options.analyse::<jungle::Game>(kind, out),
            AnyGame::Arimaa(_) => options.analyse::<arimaa::Game>(kind, out),
        },
        (Subject::Games(source), None) if options.position.is_none() => {
            file::review(options, source.clone(), None, out)
        }
        (Subject::Games(_), _) => Err(Failure::Usage("give one FILE, or a game and --position")),
    }
}

impl Options {
    fn engine<G: Searchable>(&self) -> Result<Engine<G>, Failure> {
        let mut engine = Engine::from_evaluator(self.weights.network::<G>()?, self.hash as usize)?;
        engine.set_threads(self.threads as usize)?;
        start::use_tablebase(&mut engine, self.tablebase.as_deref())?;
        Ok(engine)
    }

    fn analyse<G: Searchable>(&self, kind: &AnyGame, out: &mut impl Write) -> Result<(), Failure> {
        let mut engine = self.engine()?;
        let text = self.position.clone().unwrap_or_else(|| start::opening(kind));
        let game: G = start::game(Some(&text), &self.reading)?;
        position::analyse(&mut engine, &game, &self.limits(POSITION_TIME), self.json, out)
    }

    fn limits(&self, default_time: Duration) -> Limits {
        let mut limits = Limits::new().with_multipv(self.multipv.into());
        limits = self.nodes.map_or(limits, |nodes| limits.with_nodes(nodes));
        limits = self.depth.map_or(limits, |depth| limits.with_depth(depth));
        let is_endless = self.nodes.is_none() && self.depth.is_none();
        let time = self.seconds.or(is_endless.then_some(default_time));
        time.map_or(limits, |time| limits.with_time(time))
    }
}
