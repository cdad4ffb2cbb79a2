//! `trapline tablebase`.

mod build;
mod probe;
mod stats;

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde_json::json;
use trapline_tablebase::{Error, Material, Progress, Tablebase};

use self::build::BuildOptions;
use self::probe::ProbeOptions;
use self::stats::stats;
use crate::failure::Failure;
use crate::meter::Meter;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Solve endings into a folder. A build that was stopped goes on where it was
    Build(BuildOptions),
    /// Give the value and the best moves of positions
    Probe(ProbeOptions),
    /// Count the wins, losses and draws with red to move
    Stats {
        #[command(flatten)]
        common: Common,
        /// Count only this ending, such as ELvr; may be repeated [default: all, by their pieces]
        #[arg(long = "ending", value_name = "PIECES")]
        endings: Vec<Material>,
    },
    /// Check every checksum, and each value against those after the position's moves
    Verify {
        #[command(flatten)]
        common: Common,
        /// Check the values of only so many positions of each table
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        sample: Option<u32>,
        #[command(flatten)]
        working: Working,
    },
}

#[derive(Args)]
pub(crate) struct Common {
    /// The folder of the tables
    folder: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub(crate) struct Working {
    /// How many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Show no progress
    #[arg(long)]
    quiet: bool,
}

impl Working {
    /// Shows progress, and stops the work on a signal.
    fn watcher(&self) -> Result<impl FnMut(Progress) -> ControlFlow<()> + use<>, Failure> {
        const STEPS: u64 = 1000;
        let mut meter = Meter::new(self.quiet, STEPS, "{bar:24} {msg}, {eta} left")?;
        Ok(move |Progress { done, tables, share, .. }| {
            let message = format!("{done} of {tables} tables, {:.0}%", 100.0 * share);
            meter.log(&message);
            meter.bar.set_position((share * STEPS as f64) as u64);
            meter.bar.set_message(message);
            if meter.is_signalled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}

impl From<Error> for Failure {
    fn from(why: Error) -> Self {
        match why {
            Error::Stopped => {
                Self::Interrupted("stopped; the tables that are finished are kept".into())
            }
            _ => Self::input(why),
        }
    }
}

pub(crate) fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::Build(options) => options.build(out),
        Command::Probe(options) => options.probe(out),
        Command::Stats { common, endings } => {
            stats(&Tablebase::open(&common.folder)?, endings, common.json, out)
        }
        Command::Verify { common, sample, working } => {
            let tables = Tablebase::open(&common.folder)?;
            let (threads, watch) = (working.threads, working.watcher()?);
            match *sample {
                Some(positions) => tables.verify_sample(positions, threads, watch)?,
                None => tables.verify(threads, watch)?,
            }
            let (count, checked) = (tables.files().count(), sample.map_or("", |_| "sampled "));
            let report = json!({ "tables": count, "verified": true, "sample": sample });
            let text = format!("every {checked}value of {count} tables follows from its moves");
            Ok(writeln!(out, "{}", if common.json { report.to_string() } else { text })?)
        }
    }
}

fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(1_000_000)
}

fn summary(tables: &Tablebase) -> String {
    let (count, bytes) = (tables.files().count(), tables.files().map(|(_, bytes)| bytes).sum());
    format!("{count} tables of {} MB for the rules {}", megabytes(bytes), tables.rules())
}
