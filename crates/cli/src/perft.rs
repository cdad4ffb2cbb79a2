//! `trapline perft`.

use std::fmt::Display;
use std::io::Write;
use std::time::Instant;

use clap::Args;
use serde_json::{Map, json};
use trapline_core::{AnyGame, MoveTree, Perft, Playable, arimaa, jungle};

use crate::failure::Failure;
use crate::games::Reading;
use crate::start;

#[derive(Args)]
#[command(
    after_help = "A line ends at a win; draws and repetition are ignored. An Arimaa move is a whole \
                        turn, and turns that leave the same board count once. The last line is the count alone."
)]
pub(crate) struct Options {
    /// Which game
    #[arg(ignore_case = true, value_parser = start::game_parser())]
    game: AnyGame,
    /// How many moves deep
    #[arg(long, value_name = "N")]
    depth: u8,
    /// A Jungle FEN, or an Arimaa position on one line or as a diagram [default: the start, after
    /// the setups]
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    #[command(flatten)]
    reading: Reading,
    /// How many threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Perft::MAX_THREADS as i64))]
    threads: u16,
    /// List each first move with its share of the count
    #[arg(long)]
    divide: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    match options.game {
        AnyGame::Jungle(_) => options.count::<jungle::Game>(out),
        AnyGame::Arimaa(_) => options.count::<arimaa::Game>(out),
    }
}

impl Options {
    fn count<G>(&self, out: &mut impl Write) -> Result<(), Failure>
    where
        G: Playable<Position: MoveTree<Move: Display>>,
    {
        let text = self.position.clone().unwrap_or_else(|| start::opening(&self.game));
        let game = start::game::<G>(Some(&text), &self.reading)?;
        if game.is_mid_move() {
            return Err(Failure::in_option(
                "--position",
                "a turn is in progress: take its steps off",
            ));
        }
        let position = game.position();

        let started = Instant::now();
        let counts = Perft::new(self.depth).with_threads(self.threads.into()).run(position);
        let counts = counts.map_err(|why| Failure::in_option("--position", why))?;
        let seconds = started.elapsed().as_secs_f64();

        let listed = if self.divide { &counts.by_move[..] } else { &[] };
        let mut shares: Vec<_> =
            listed.iter().map(|(first, count)| (first.to_string(), *count)).collect();
        shares.sort_unstable();
        if self.json {
            let mut report = json!({
                "game": G::NAME,
                "position": position.to_string(),
                "rules": game.rules().to_string(),
                "depth": self.depth,
                "nodes": counts.total,
                "seconds": seconds,
            });
            if self.divide {
                report["moves"] =
                    Map::from_iter(shares.into_iter().map(|(first, count)| (first, count.into())))
                        .into();
            }
            return Ok(writeln!(out, "{report}")?);
        }
        for (first, count) in shares {
            writeln!(out, "{first}: {count}")?;
        }
        Ok(writeln!(out, "{}", counts.total)?)
    }
}
