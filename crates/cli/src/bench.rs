//! `trapline bench`.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use serde_json::json;
use trapline_core::InstructionSet;
use trapline_search::BenchSearch;

use crate::failure::Failure;

#[derive(Args)]
#[command(
    after_help = "The last line is the total of nodes. It is the same on every machine, and \
                        changes whenever the search or an evaluation does."
)]
pub(crate) struct Options {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let (mut total, mut time, mut searches) = (0, Duration::ZERO, Vec::new());
    for search in trapline_search::bench() {
        let BenchSearch { game, position, best, nodes, elapsed, .. } = search?;
        (total, time) = (total + nodes, time + elapsed);
        let seconds = elapsed.as_secs_f64();
        if options.json {
            searches.push(json!({
                "game": game, "position": position, "move": best, "nodes": nodes, "seconds": seconds,
            }));
        } else {
            writeln!(out, "{game} {nodes:>10} nodes {seconds:>7.3} s  {position}  {best}")?;
            out.flush()?;
        }
    }
    let (seconds, set) = (time.as_secs_f64(), InstructionSet::detect().name());
    if options.json {
        writeln!(
            out,
            "{}",
            json!({ "searches": searches, "nodes": total, "seconds": seconds, "simd": set })
        )?;
    } else {
        writeln!(
            out,
            "{seconds:.3} s, {:.0} nodes a second, {set}\n{total}",
            total as f64 / seconds
        )?;
    }
    Ok(())
}
