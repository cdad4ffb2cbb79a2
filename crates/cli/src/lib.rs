//! The `trapline` command, as a function.

mod analyse;
mod bench;
mod convert;
mod failure;
mod games;
mod matches;
mod meter;
mod perft;
mod play;
mod replay;
mod serve;
mod signals;
mod start;
mod tablebase;
mod weights;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use clap::{Parser, Subcommand};

use crate::failure::Failure;

const SUCCESS: u8 = 0;
const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;
const INTERRUPTED: u8 = 130;

/// Rules and engines for Arimaa and Jungle (Dou Shou Qi).
#[derive(Parser)]
#[command(name = "trapline", version)]
#[command(after_help = "Exit status: 0 for success, 1 for bad input, 2 for bad usage.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal, against the computer or another player
    Play(play::Options),
    /// Find the best moves of a position, or judge every move of a record
    #[command(alias = "analyze")]
    Analyse(analyse::Options),
    /// Run the fixed searches whose node total is the engine's signature
    Bench(bench::Options),
    /// Count the move sequences of a given length
    Perft(perft::Options),
    /// Check every move of every game in files of games
    Replay(replay::Options),
    /// Write games as JSON Lines, or as records in the shape of PGN
    Convert(convert::Options),
    /// Play a match between two levels or engines
    Match(matches::MatchOptions),
    /// Rate several levels or engines in a round robin or a gauntlet
    Tournament(matches::TournamentOptions),
    /// Build, probe and check perfect Jungle endings
    #[command(subcommand)]
    Tablebase(tablebase::Command),
    /// Write a file of weights for an engine to judge by
    Weights(weights::Options),
    /// Be a Jungle engine that speaks UCI on standard input and output
    Uci(weights::Weights),
    /// Be an Arimaa engine that speaks AEI on standard input and output
    Aei(weights::Weights),
}

/// Runs the command on the standard streams. The first argument is the program's name. Returns the
/// exit status: 0 for success, 1 for bad input and 2 for bad usage.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let command = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command,
        Err(usage) => {
            // There is nowhere left to report a failure to print.
            let _ = usage.print();
            return if usage.use_stderr() { BAD_USAGE } else { SUCCESS };
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let result = match command {
        Command::Play(options) => play::run(&options, &mut out),
        Command::Analyse(options) => analyse::run(&options, &mut out),
        Command::Bench(options) => bench::run(&options, &mut out),
        Command::Perft(options) => perft::run(&options, &mut out),
        Command::Replay(options) => replay::run(&options, &mut out),
        Command::Convert(options) => convert::run(&options, &mut out),
        Command::Match(options) => matches::run_match(&options, &mut out),
        Command::Tournament(options) => matches::run_tournament(&options, &mut out),
        Command::Tablebase(command) => tablebase::run(&command, &mut out),
        Command::Weights(options) => weights::run(&options),
        Command::Uci(weights) => serve::uci(&weights, &mut out),
        Command::Aei(weights) => serve::aei(&weights, &mut out),
    };
    match out.flush().map_err(Failure::from).and(result) {
        Ok(()) => SUCCESS,
        Err(Failure::Output(why)) if why.kind() == io::ErrorKind::BrokenPipe => SUCCESS,
        Err(Failure::Reported) => BAD_INPUT,
        Err(failure) => {
            failure::report(&failure);
            match failure {
                Failure::Interrupted(_) => INTERRUPTED,
                Failure::Usage(_) => BAD_USAGE,
                _ => BAD_INPUT,
            }
        }
    }
}
