//! `trapline tablebase`.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use trapline_core::jungle::{Game, Position, Rules, Value};
use trapline_tablebase::{Build, Error, Material, Progress, Tablebase, Totals};

use crate::failure::{self, Failure};
use crate::games::{Reading, Source};
use crate::signals;
use crate::variant::Variant;

/// How often progress is logged, where there is no terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// The steps of the progress bar.
const BAR_STEPS: f64 = 1000.0;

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

#[derive(Args)]
pub(crate) struct BuildOptions {
    #[command(flatten)]
    common: Common,
    /// Every ending of up to this many pieces: 2, 3 or 4 [default: 4, unless an ending is given]
    #[arg(long, value_name = "N")]
    pieces: Option<usize>,
    /// An ending of up to five pieces, such as ELTvre, with all that it leads to; may be repeated
    #[arg(long = "ending", value_name = "PIECES")]
    endings: Vec<Material>,
    /// A preset, switches, or both, such as leiden,tiger_jumps=none
    #[arg(long, value_name = "R", default_value = "standard")]
    rules: String,
    /// Only say what the build needs
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    working: Working,
}

#[derive(Args)]
pub(crate) struct ProbeOptions {
    #[command(flatten)]
    common: Common,
    /// Positions, or games for their last position: a FEN, a file, or - for standard input
    #[arg(value_name = "POSITION", required_unless_present = "position")]
    sources: Vec<PathBuf>,
    /// One position, as the other commands take it
    #[arg(long, value_name = "TEXT", conflicts_with = "sources")]
    position: Option<String>,
    #[command(flatten)]
    reading: Reading,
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
        Command::Verify { common, working } => {
            let tables = Tablebase::open(&common.folder)?;
            tables.verify(working.threads, working.watcher()?)?;
            let count = tables.files().count();
            match common.json {
                true => Ok(writeln!(out, "{}", json!({ "tables": count, "verified": true }))?),
                false => Ok(writeln!(out, "every value of {count} tables follows from its moves")?),
            }
        }
    }
}

impl Working {
    /// Shows progress, and stops the work on a signal.
    fn watcher(&self) -> Result<impl FnMut(Progress) -> ControlFlow<()> + use<>, Failure> {
        let signalled = signals::catch()?;
        let bar =
            if self.quiet { ProgressBar::hidden() } else { ProgressBar::new(BAR_STEPS as u64) };
        let style = ProgressStyle::with_template("{bar:24} {msg}, {eta} left");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let mut logged = (!self.quiet && !io::stderr().is_terminal()).then(Instant::now);
        Ok(move |Progress { done, tables, share, .. }| {
            let message = format!("{done} of {tables} tables, {:.0}%", 100.0 * share);
            if logged.take_if(|last| last.elapsed() >= LOG_INTERVAL).is_some() {
                logged = Some(Instant::now());
                let _ = writeln!(io::stderr(), "{message}");
            }
            bar.set_position((share * BAR_STEPS) as u64);
            bar.set_message(message);
            if signalled.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}

fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(1_000_000)
}

impl BuildOptions {
    fn build(&self, out: &mut impl Write) -> Result<(), Failure> {
        let rules: Rules = self.rules.parse().map_err(|why| Failure::in_option("--rules", why))?;
        let mut build = self
            .endings
            .iter()
            .copied()
            .fold(Build::new(&self.common.folder, rules), Build::with_ending);
        build = self.pieces.into_iter().fold(build, Build::with_pieces);
        build = self.working.threads.into_iter().fold(build, Build::with_threads);

        let needs = build.needs()?;
        let (disk, memory) = (megabytes(needs.disk_bytes), megabytes(needs.memory_bytes));
        let plan = format!(
            "{} tables to build and {} kept: at most about {disk} MB of disk and {memory} MB of memory",
            needs.tables, needs.kept
        );
        let mut report = json!({
            "tables": needs.tables,
            "kept": needs.kept,
            "disk_bytes": needs.disk_bytes,
            "memory_bytes": needs.memory_bytes,
        });
        if self.dry_run {
            return Ok(writeln!(
                out,
                "{}",
                if self.common.json { report.to_string() } else { plan }
            )?);
        } else if !self.working.quiet {
            let _ = writeln!(io::stderr(), "{plan}");
        }
        let started = Instant::now();
        let tables = build.run_with(self.working.watcher()?)?;
        let seconds = started.elapsed().as_secs_f64();
        if self.common.json {
            report["seconds"] = seconds.into();
            return Ok(writeln!(out, "{report}")?);
        }
        Ok(writeln!(
            out,
            "built {} tables in {seconds:.1} s; the folder has {}",
            needs.tables,
            summary(&tables)
        )?)
    }
}

fn summary(tables: &Tablebase) -> String {
    let bytes = tables.files().map(|(_, bytes)| bytes).sum();
    format!(
        "{} tables of {} MB for the rules {}",
        tables.files().count(),
        megabytes(bytes),
        tables.rules()
    )
}

impl ProbeOptions {
    fn probe(&self, out: &mut impl Write) -> Result<(), Failure> {
        let tables = Tablebase::open(&self.common.folder)?;
        let mut reading = self.reading.clone();
        reading.rules.get_or_insert_with(|| tables.rules().to_string());
        if self.position.is_some() {
            return self.report(
                &tables,
                Game::from_options(self.position.as_deref(), &reading)?.position(),
                out,
            );
        }
        let mut result = Ok(());
        for source in self.sources.iter().map(|argument| Source::of(argument)) {
            for (record, number) in source.open(&reading)?.zip(1..) {
                let game = record
                    .map_err(Failure::input)
                    .and_then(|it| source.game_of::<Game>(&it, number));
                failure::go_on(
                    game.and_then(|game| self.report(&tables, game.position(), out)),
                    &mut result,
                )?;
            }
        }
        result
    }

    fn report(
        &self,
        tables: &Tablebase,
        position: &Position,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let found =
            tables.probe(position).map_err(|why| Failure::Input(format!("{position}: {why}")))?;
        let moves = Vec::from_iter(found.moves.iter().map(ToString::to_string));
        let (value, plies, side) = (found.value, found.plies, position.side_to_move());
        let line = match value {
            _ if self.common.json => {
                let (position, value) = (position.to_string(), value.name());
                json!({ "position": position, "value": value, "plies": plies, "moves": moves })
                    .to_string()
            }
            _ if moves.is_empty() => format!("{position}: {value} for {side}; the game is over"),
            Value::Draw => format!("{position}: draw; best {}", moves.join(" ")),
            _ => format!(
                "{position}: {value} for {side}, {plies} {} to a capture or the end; best {}",
                if plies == 1 { "ply" } else { "plies" },
                moves.join(" ")
            ),
        };
        Ok(writeln!(out, "{line}")?)
    }
}

fn stats(
    tables: &Tablebase,
    endings: &[Material],
    as_json: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let all = Vec::from_iter(tables.endings());
    let pieces = |ending: &Material| ending.pieces().count();
    let groups = match endings {
        [] => Vec::from_iter(all.chunk_by(|a, b| pieces(a) == pieces(b))),
        _ => endings.chunks(1).collect(),
    };
    let total = |group: &&[Material]| group.iter().map(|&ending| tables.totals(ending)).sum();
    let totals = groups.iter().map(total).collect::<Result<Vec<Totals>, _>>()?;
    let rows = groups.iter().zip(totals);
    if as_json {
        let rows = rows.map(|(group, totals)| {
            json!({
                "pieces": pieces(&group[0]),
                "ending": (!endings.is_empty()).then(|| group[0].to_string()),
                "endings": group.len(),
                "positions": totals.positions(),
                "wins": totals.wins,
                "losses": totals.losses,
                "draws": totals.draws,
                "longest_win": totals.longest_win,
                "longest_loss": totals.longest_loss,
            })
        });
        let report = json!({
            "rules": tables.rules().to_string(),
            "tables": tables.files().count(),
            "bytes": tables.files().map(|(_, bytes)| bytes).sum::<u64>(),
            "totals": Vec::from_iter(rows),
        });
        return Ok(writeln!(out, "{report}")?);
    }
    writeln!(out, "{}", summary(tables))?;
    writeln!(
        out,
        "pieces  endings    positions         wins       losses        draws  longest win"
    )?;
    for (group, totals @ Totals { wins, losses, draws, longest_win, .. }) in rows {
        let name =
            if endings.is_empty() { pieces(&group[0]).to_string() } else { group[0].to_string() };
        let (count, positions) = (group.len(), totals.positions());
        writeln!(
            out,
            "{name:6} {count:8} {positions:12} {wins:12} {losses:12} {draws:12} {longest_win:12}"
        )?;
    }
    Ok(())
}
