//! Fits the evaluations to the engine's own games. docs/engine.md has the commands and the method.

mod arimaa;
mod files;
mod jungle;
mod matches;
mod maths;
mod recipe;

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, Parser, Subcommand};
use trapline_search::{Limits, Searchable};

use crate::recipe::Recipe;

/// The scores that promise about three quarters of a point, and the search that finds them.
const BORDER: Range<i32> = 250..450;
const BORDER_NODES: u64 = 20_000;

/// Trains and tests trapline's engines, on every core or on RAYON_NUM_THREADS of them.
#[derive(Parser)]
enum Arguments {
    /// For Arimaa
    #[command(subcommand)]
    Arimaa(ArimaaCommand),
    /// For Jungle
    #[command(subcommand)]
    Jungle(JungleCommand),
}

#[derive(Subcommand)]
enum ArimaaCommand {
    /// Improve a file of weights by one generation of games, if a match shows a gain
    Generation(arimaa::Generation),
    /// Make the weights from nothing
    Train(arimaa::Training),
    #[command(flatten)]
    Test(Test),
}

#[derive(Subcommand)]
enum JungleCommand {
    /// Make the weights from nothing, or improve a file of them
    Train(jungle::Training),
    #[command(flatten)]
    Test(Test),
}

#[derive(Subcommand)]
enum Test {
    /// Play one file of weights against another
    Compare {
        first: PathBuf,
        second: PathBuf,
        #[command(flatten)]
        size: Size,
    },
    /// Print positions on the border between a win and a draw, for `trapline match --openings`
    Openings { count: u64 },
    /// Measure what each technique of the search is worth
    Ablate {
        /// Only these techniques, such as LateMoveReduction; the others stay on
        techniques: Vec<String>,
        #[command(flatten)]
        size: Size,
    },
}

#[derive(Args)]
struct Size {
    /// How many openings, each played from both sides
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    pairs: u64,
    /// The nodes for each move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// The time for each move, in place of the nodes
    #[arg(long)]
    microseconds: Option<u64>,
}

fn main() -> Result<()> {
    match Arguments::parse() {
        Arguments::Arimaa(ArimaaCommand::Generation(generation)) => generation.run(),
        Arguments::Arimaa(ArimaaCommand::Train(training)) => training.run(),
        Arguments::Arimaa(ArimaaCommand::Test(test)) => run(&arimaa::RECIPE, test),
        Arguments::Jungle(JungleCommand::Train(training)) => training.run(),
        Arguments::Jungle(JungleCommand::Test(test)) => run(&jungle::RECIPE, test),
    }
}

fn run<G: Searchable<Evaluator: Clone>>(recipe: &Recipe<G>, test: Test) -> Result<()> {
    match test {
        Test::Compare { first, second, size } => {
            let networks = [recipe.read(&first)?.1, recipe.read(&second)?.1];
            let players = networks.map(|it| matches::entrant(it, Vec::new(), size.limits()));
            println!("{}", recipe.play(players, 0..size.pairs)?);
        }
        Test::Openings { count } => {
            for seed in 0..count {
                let opening = recipe.uneven_opening(seed, BORDER_NODES, &BORDER)?;
                writeln!(io::stdout(), "{}", opening.position())?;
            }
        }
        Test::Ablate { techniques, size } => {
            let all = recipe.techniques;
            let named = |name: &String| {
                let found = all.iter().find(|known| format!("{known:?}") == *name);
                found.copied().with_context(|| format!("{name} is not one of {all:?}"))
            };
            let chosen = techniques.iter().map(named).collect::<Result<Vec<_>>>()?;
            let techniques = if chosen.is_empty() { all } else { &chosen };
            let gains = recipe.ablate(techniques, size.limits(), size.pairs)?;
            for (technique, elo) in techniques.iter().zip(gains) {
                println!("{technique:?}: Elo {}", elo.context("no pair of games counted")?);
            }
        }
    }
    Ok(())
}

impl Size {
    fn limits(&self) -> Limits {
        match self.microseconds {
            Some(time) => Limits::new().with_time(Duration::from_micros(time)),
            None => Limits::new().with_nodes(self.nodes),
        }
    }
}
