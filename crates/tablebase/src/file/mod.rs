//! A table's file: a header, where each block ends, and the blocks, each with its checksum.

pub(crate) mod block;
mod header;
mod read;
mod write;

use std::path::{Path, PathBuf};

pub(crate) use self::header::{Header, VERSION};
pub use self::read::read_any_file;
pub(crate) use self::read::{Table, Unpacked};
pub(crate) use self::write::write;
use crate::Material;
use crate::layout::Layout;

pub(crate) const EXTENSION: &str = "jtb";

const CHECKSUM_BYTES: usize = 4;

/// In lower case, since some systems ignore case.
pub(crate) fn path_in(folder: &Path, material: Material) -> PathBuf {
    folder.join(format!("{material}.{EXTENSION}").to_ascii_lowercase())
}

/// The blocks for one side to move.
const fn blocks(layout: &Layout) -> usize {
    layout.rows.div_ceil(block::ROWS)
}

/// What the checksums of a table's blocks start from, so that those of another table fail them.
fn seed(material: Material, rules: trapline_core::jungle::Rules) -> u32 {
    let switches = [rules.no_capture_limit().map_or(0, u32::from), material.index() as u32];
    crc32fast::hash(switches.map(u32::to_le_bytes).as_flattened())
}

fn block_checksum(seed: u32, number: usize, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed ^ number as u32);
    hasher.update(bytes);
    hasher.finalize()
}

/// A fuzzer cannot find checksums, and so would never reach what lies behind them.
#[allow(unexpected_cfgs, reason = "cargo-fuzz sets it")]
const fn matches(stored: u32, computed: u32) -> bool {
    stored == computed || cfg!(fuzzing)
}
