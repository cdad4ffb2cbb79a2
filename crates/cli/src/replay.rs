//! `trapline replay`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};
use trapline_core::{Playable, with_game};
use trapline_records::{GameResult, InferredRules, Record, Replayer, printable};

use crate::failure::{self, Failure};
use crate::games::{Reading, Records, Source};

#[derive(Args)]
#[command(
    after_help = "Each game gets a line. A wrong game is reported on standard error and skipped, \
                        and the exit status is then 1."
)]
pub(crate) struct Options {
    /// Games or positions in any format that is read: a file, - for standard input, or the text
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Also list the legal turns before every turn played, and report how many there were
    #[arg(long)]
    turns: bool,
    /// How many threads check the moves [default: one for each core, or 1 for a pipe]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Replayer::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Print a JSON object for each game, one a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Default)]
struct Totals {
    games: u64,
    moves: usize,
    turns: usize,
    inferred: u64,
    errors: u64,
}

pub(crate) fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut totals = Totals::default();
    for source in options.files.iter().map(|file| Source::of(file)) {
        match source.open(&options.reading) {
            Ok(records) => options.replay(&source, records, &mut totals, out)?,
            Err(why) => totals.add_error(&why, out)?,
        }
    }
    if !options.json {
        write!(out, "{}, {}", counted(totals.games, "game"), counted(totals.moves as u64, "move"))?;
        if options.turns {
            write!(out, ", {}", counted(totals.turns as u64, "legal turn"))?;
        }
        if totals.inferred > 0 {
            write!(out, ", {} under inferred rules", counted(totals.inferred, "game"))?;
        }
        if totals.errors > 0 {
            write!(out, ", {}", counted(totals.errors, "error"))?;
        }
        writeln!(out)?;
    }
    if totals.errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}

impl Totals {
    fn add_error(&mut self, why: &impl Display, out: &mut impl Write) -> io::Result<()> {
        // Keeps the two streams in order on a terminal.
        out.flush()?;
        failure::report(why);
        self.errors += 1;
        Ok(())
    }
}

impl Options {
    fn replay(
        &self,
        source: &Source,
        records: Records,
        totals: &mut Totals,
        out: &mut impl Write,
    ) -> io::Result<()> {
        // Threads read ahead, which would hold back the reports on a pipe's games.
        let is_file = matches!(source, Source::File(path) if path.is_file());
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or_else(|| if is_file { cores() } else { 1 }, usize::from);
        for (record, number) in records.without_warnings(threads).zip(1_u64..) {
            let record = match record {
                Ok(record) => record,
                Err(why) => {
                    totals.add_error(&why, out)?;
                    continue;
                }
            };
            let turns =
                self.turns.then(|| with_game!(&record.game, |game| legal_turn_counts(game)));
            totals.games += 1;
            totals.inferred += u64::from(record.inferred_rules.is_some());
            totals.moves += record.game.ply();
            totals.turns += turns.iter().flatten().sum::<usize>();
            if self.json {
                writeln!(
                    out,
                    "{}",
                    printable(&to_json(source, number, &record, turns).to_string())
                )?;
            } else {
                writeln!(out, "{}{}", source.heading(number), describe(&record, turns))?;
            }
        }
        Ok(())
    }
}

/// How many legal turns there were to choose from, for each turn played.
fn legal_turn_counts<G: Playable>(game: &G) -> Vec<usize> {
    let mut earlier = game.restarted(game.rules());
    let count = |&played: &G::Move| {
        let count = earlier.legal_moves().ok().map(|turns| turns.len());
        earlier.push(played).ok().and(count)
    };
    game.moves().iter().filter_map(count).collect()
}

pub(crate) fn describe(record: &Record, turns: Option<Vec<usize>>) -> String {
    let Record { tags, game, inferred_rules, .. } = record;
    let id = tags.get("id").map_or(String::new(), |id| format!(" (id {})", id.escape_debug()));
    let ending = record.ending().map_or("no result".to_owned(), |end| end.describe(game));
    let rules = game.rules_text();
    let mut parts = vec![counted(game.ply() as u64, "move"), ending];
    parts.extend((rules != "standard").then(|| format!("rules {rules}")));
    let needing = inferred_rules.iter().flat_map(InferredRules::moves);
    parts.extend(needing.map(|entry| format!("inferred from {entry:?}")));
    parts.extend(turns.map(|turns| counted(turns.iter().sum::<usize>() as u64, "legal turn")));
    format!("{id}: {}", parts.join(", "))
}

pub(crate) fn to_json(
    source: &Source,
    number: u64,
    record: &Record,
    turns: Option<Vec<usize>>,
) -> Value {
    let Record { tags, game, result, .. } = record;
    let ending = |GameResult { winner, reason }| {
        let winner = winner.map(|winner| game.side_name(winner));
        json!({ "winner": winner, "reason": reason.name() })
    };
    let position = with_game!(game, |game| game.position().to_string());
    let mut report = json!({
        "file": source.name(),
        "game": number,
        "variant": game.name(),
        "tags": Map::from_iter(tags.iter().map(|(name, value)| (name.to_owned(), value.into()))),
        "rules": game.rules_text(),
        "inferred_from": record.inferred_rules.as_ref().map(InferredRules::moves),
        "moves": game.ply(),
        "position": position,
        "outcome": game.outcome().map(Into::into).map(ending),
        "result": result.map(ending),
    });
    if let Some(turns) = turns {
        report["legal_turns"] = turns.into();
    }
    report
}

fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
