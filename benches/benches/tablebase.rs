//! Builds every four-piece table and the largest kind of five, and probes them at random:
//! `cargo bench -p trapline-benches --bench tablebase`. It needs 400 MB in the temporary folder.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use trapline_core::jungle::{Builder, Position, Rules, Side, Square};
use trapline_tablebase::{Build, Material, Tablebase};

/// Two rats make the most placements.
const FIVE_PIECES: &str = "ELRvtr";
const PROBES: usize = 1_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let (all, five) = (Build::new(&folder, Rules::STANDARD), FIVE_PIECES.parse()?);
    println!("| tables | seconds | disk MB | peak MB | µs a probe |\n|---|--:|--:|--:|--:|");
    let mut earlier_bytes = 0;
    for (name, build, endings) in [
        ("all of up to four pieces", all.clone(), Material::all(4).collect()),
        (FIVE_PIECES, all.with_ending(five), vec![five]),
    ] {
        let started = Instant::now();
        let tables = build.run()?;
        let (seconds, peak) = (started.elapsed().as_secs_f64(), peak_megabytes());
        let bytes: u64 = tables.files().map(|(_, bytes)| bytes).sum();
        let (disk, probe) = ((bytes - earlier_bytes) / 1_000_000, probe_time(&tables, &endings)?);
        println!("| {name} | {seconds:.0} | {disk} | {peak} | {probe:.1} |");
        earlier_bytes = bytes;
    }
    Ok(())
}

/// The most memory that the process has held, on Linux.
fn peak_megabytes() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let field = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    let kilobytes = field.and_then(|number| number.parse::<u64>().ok());
    kilobytes.map_or("unknown".to_owned(), |kilobytes| (kilobytes * 1024 / 1_000_000).to_string())
}

/// In microseconds, once other positions have opened the files.
fn probe_time(tables: &Tablebase, endings: &[Material]) -> Result<f64, Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(0);
    let mut next = || placed(endings[random.usize(..endings.len())], &mut random);
    let positions = Vec::from_iter(std::iter::repeat_with(&mut next).flatten().take(2 * PROBES));
    let mut seconds = 0.0;
    for round in positions.chunks(PROBES) {
        let started = Instant::now();
        for position in round {
            black_box(tables.solution(position)?);
        }
        seconds = started.elapsed().as_secs_f64();
    }
    Ok(1e6 * seconds / PROBES as f64)
}

/// The pieces on random squares, if that makes a game that goes on.
fn placed(ending: Material, random: &mut fastrand::Rng) -> Option<Position> {
    let mut builder = Builder::new();
    builder.side_to_move = random.choice(Side::ALL)?;
    for piece in ending.pieces() {
        builder.set(random.choice(Square::ALL)?, Some(piece));
    }
    builder.build().ok().filter(|it| Material::of(it) == Some(ending) && it.outcome().is_none())
}
