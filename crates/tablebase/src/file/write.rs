//! Packs a solved table, and puts its file in place whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use rayon::prelude::*;
use trapline_core::jungle::{Rules, Side};

use super::{Header, block, block_checksum, blocks, seed};
use crate::Error;
use crate::error::reserved;
use crate::solve::Solved;
use crate::work::Work;

/// How many blocks a thread packs at once.
const BLOCKS_A_PART: usize = 4096;

#[derive(Default)]
struct Part {
    bytes: Vec<u8>,
    /// Where each block ends in them.
    ends: Vec<u32>,
}

pub(crate) fn write(
    path: &Path,
    solved: &Solved<'_>,
    rules: Rules,
    work: &Work,
) -> Result<(), Error> {
    let layout = solved.layout;
    let (per_side, seed) = (blocks(layout), seed(layout.material, rules));
    let mut parts = Vec::from_iter(
        (0..2 * per_side).step_by(BLOCKS_A_PART).map(|first| (first, Part::default())),
    );
    work.each(layout.is_large(), parts.par_iter_mut(), |(first, part)| {
        let mut cells = [0; block::MAX_CELLS];
        for number in (*first..2 * per_side).take(BLOCKS_A_PART) {
            let first_row = number % per_side * block::ROWS;
            let cells = &mut cells[..(layout.rows - first_row).min(block::ROWS) * layout.width];
            for (cells, row) in cells.chunks_mut(layout.width).zip(first_row..) {
                solved.write_row(Side::ALL[number / per_side], row, cells);
            }
            let start = part.bytes.len();
            part.bytes.try_reserve(2 * block::MAX_BYTES).map_err(|_| Error::OutOfMemory(start))?;
            block::pack(cells, layout.width, &mut part.bytes);
            part.bytes.extend(block_checksum(seed, number, &part.bytes[start..]).to_le_bytes());
            part.ends.push(part.bytes.len() as u32);
        }
        part.bytes.shrink_to_fit();
        Ok(())
    })?;

    let (mut index, mut blocks_bytes) = (reserved(8 * per_side)?, 0);
    for (_, part) in &parts {
        index.extend(part.ends.iter().flat_map(|end| (blocks_bytes + end).to_le_bytes()));
        blocks_bytes += part.bytes.len() as u32;
    }
    let (material, totals, index_checksum) =
        (layout.material, Side::ALL.map(|mover| solved.totals(mover)), crc32fast::hash(&index));
    let header = Header { material, rules, totals, blocks_bytes, index_checksum }.to_bytes();
    let pieces = [&header, &index].into_iter().chain(parts.iter().map(|(_, part)| &part.bytes));

    // The folder is locked, so this name is free, or left by a build that was killed.
    let draft = path.with_extension("part");
    let written = write_all(&draft, pieces).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| drop(fs::remove_file(&draft))).map_err(Error::io(path))
}

fn write_all<'a>(path: &Path, mut pieces: impl Iterator<Item = &'a Vec<u8>>) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    pieces.try_for_each(|bytes| file.write_all(bytes))?;
    file.into_inner()?.sync_all()
}
