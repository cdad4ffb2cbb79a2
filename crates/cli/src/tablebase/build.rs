use std::io::{self, Write};
use std::time::Instant;

use clap::Args;
use serde_json::json;
use trapline_core::jungle::Rules;
use trapline_tablebase::{Build, Material, Needs};

use super::{Common, Working, megabytes, summary};
use crate::failure::Failure;

#[derive(Args)]
pub(crate) struct BuildOptions {
    #[command(flatten)]
    common: Common,
    /// Every ending of up to this many pieces, from 2 to 5 [default: 4, unless an ending is given]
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

impl BuildOptions {
    pub(super) fn build(&self, out: &mut impl Write) -> Result<(), Failure> {
        let rules: Rules = self.rules.parse().map_err(|why| Failure::in_option("--rules", why))?;
        let mut build = Build::new(&self.common.folder, rules);
        build = self.endings.iter().copied().fold(build, Build::with_ending);
        build = self.pieces.into_iter().fold(build, Build::with_pieces);
        build = self.working.threads.into_iter().fold(build, Build::with_threads);

        let Needs { tables: count, kept, disk_bytes, memory_bytes, .. } = build.needs()?;
        let (disk, memory) = (megabytes(disk_bytes), megabytes(memory_bytes));
        let mut text = format!(
            "{count} tables to build and {kept} kept: at most about {disk} MB of disk and {memory} MB of memory"
        );
        let mut report = json!({
            "tables": count, "kept": kept, "disk_bytes": disk_bytes, "memory_bytes": memory_bytes,
        });
        if !self.dry_run {
            if !self.working.quiet {
                let _ = writeln!(io::stderr(), "{text}");
            }
            let started = Instant::now();
            let tables = build.run_with(self.working.watcher()?)?;
            let (seconds, folder) = (started.elapsed().as_secs_f64(), summary(&tables));
            report["seconds"] = seconds.into();
            text = format!("built {count} tables in {seconds:.1} s; the folder has {folder}");
        }
        Ok(writeln!(out, "{}", if self.common.json { report.to_string() } else { text })?)
    }
}
