//! Reads cells from a table's file in place, or unpacks it all.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use trapline_core::jungle::Side;

use super::{CHECKSUM_BYTES, Header, block, block_checksum, blocks, header, matches, seed};
use crate::Error;
use crate::code::Code;
use crate::error::filled;
use crate::layout::{Layout, Places};

/// How many blocks are read at once to unpack a whole table.
const BLOCKS_A_READ: usize = 1024;

/// A file is read and not mapped, since a mapped file that is cut short crashes its reader.
fn open_plain(path: &Path) -> io::Result<File> {
    // To open a pipe would wait for its other end.
    match path.metadata()?.is_file() {
        true => File::open(path),
        false => Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a plain file")),
    }
}

#[cfg(unix)]
fn read_at(file: &File, out: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, out, offset)
}

#[cfg(windows)]
fn read_at(file: &File, out: &mut [u8], offset: u64) -> io::Result<()> {
    let count = std::os::windows::fs::FileExt::seek_read(file, out, offset)?;
    if count == out.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) path: PathBuf,
    pub(crate) header: Header,
    pub(crate) layout: Layout,
    pub(crate) file_bytes: u64,
    index_start: u64,
    seed: u32,
    /// The file is kept open only once it has been probed.
    opened: OnceLock<Opened>,
}

#[derive(Debug)]
struct Opened {
    file: File,
    /// Where each block starts among the blocks, and where the last ends.
    offsets: Vec<u32>,
}

/// A whole table in memory. The cells that are no position hold anything.
pub(crate) struct Unpacked {
    pub(crate) layout: Layout,
    /// For red to move, and for blue.
    pub(crate) halves: [Vec<Code>; 2],
}

impl Unpacked {
    #[inline]
    pub(crate) fn code(&self, half: Side, places: Places) -> Code {
        self.halves[half as usize][self.layout.cell(places)]
    }
}

impl Table {
    /// Checks the header and the length.
    pub(crate) fn open(path: PathBuf) -> Result<Self, Error> {
        let file = open_plain(&path).map_err(Error::io(&path))?;
        let file_bytes = file.metadata().map_err(Error::io(&path))?.len();
        let mut start = vec![0; file_bytes.min(header::MAX_BYTES as u64) as usize];
        read_at(&file, &mut start, 0).map_err(Error::io(&path))?;
        let (header, index_start) = Header::read(&start, &path)?;
        let (layout, seed) = (Layout::new(header.material), seed(header.material, header.rules));
        let (index_start, opened) = (index_start as u64, OnceLock::new());
        let table = Self { path, header, layout, file_bytes, index_start, seed, opened };
        match table.blocks_start() + u64::from(table.header.blocks_bytes) {
            expected if file_bytes < expected => Err(table.damaged("it is cut off")),
            expected if file_bytes > expected => Err(table.damaged("it goes on past its end")),
            _ => Ok(table),
        }
    }

    pub(crate) fn damaged(&self, why: &'static str) -> Error {
        Error::Damaged { path: self.path.clone(), why }
    }

    const fn blocks_start(&self) -> u64 {
        self.index_start + 8 * blocks(&self.layout) as u64
    }

    fn read(&self, file: &File, out: &mut [u8], offset: u64) -> Result<(), Error> {
        read_at(file, out, offset).map_err(|why| match why.kind() {
            io::ErrorKind::UnexpectedEof => self.damaged("it is cut off"),
            _ => Error::io(&self.path)(why),
        })
    }

    fn reopened(&self) -> Result<Opened, Error> {
        let file = open_plain(&self.path).map_err(Error::io(&self.path))?;
        let mut index = filled(0, 8 * blocks(&self.layout))?;
        self.read(&file, &mut index, self.index_start)?;
        let ends = index.as_chunks().0.iter().map(|&end| u32::from_le_bytes(end));
        let offsets = Vec::from_iter([0].into_iter().chain(ends));
        let sizes = CHECKSUM_BYTES as u32..=(block::MAX_BYTES + CHECKSUM_BYTES) as u32;
        let fits =
            |pair: &[u32]| pair[1].checked_sub(pair[0]).is_some_and(|len| sizes.contains(&len));
        if matches(self.header.index_checksum, crc32fast::hash(&index))
            && offsets.windows(2).all(fits)
        {
            Ok(Opened { file, offsets })
        } else {
            Err(self.damaged("its index fails its checksum"))
        }
    }

    /// Checks a block, and fills `cells` with its start.
    #[inline]
    fn unpack_block(&self, number: usize, bytes: &[u8], cells: &mut [Code]) -> Result<(), Error> {
        (bytes.split_last_chunk())
            .filter(|(bytes, sum)| {
                matches(u32::from_le_bytes(**sum), block_checksum(self.seed, number, bytes))
            })
            .and_then(|(bytes, _)| block::unpack(bytes, self.layout.width, cells))
            .ok_or_else(|| self.damaged("a block fails its checksum"))
    }

    /// Where a block starts and ends, read alone. If that is wrong, the block fails its checksum.
    fn span(&self, file: &File, number: usize) -> Result<[u32; 2], Error> {
        let mut ends = [[0; 4]; 2];
        self.read(file, ends.as_flattened_mut(), self.index_start + 4 * number as u64 - 4)?;
        let [start, end] = ends.map(u32::from_le_bytes);
        Ok([if number == 0 { 0 } else { start }, end])
    }

    /// The first probe opens the file for good, if `may_keep` allows that.
    pub(crate) fn code(
        &self,
        half: Side,
        places: Places,
        may_keep: impl FnOnce() -> bool,
    ) -> Result<Code, Error> {
        if self.opened.get().is_none() && may_keep() {
            self.reopened().map(|opened| self.opened.get_or_init(|| opened))?;
        }
        let (cell, block_cells) = (self.layout.cell(places), block::ROWS * self.layout.width);
        let number = half as usize * blocks(&self.layout) + cell / block_cells;
        let for_now;
        let (file, [start, end]) = match self.opened.get() {
            Some(Opened { file, offsets }) => (file, [offsets[number], offsets[number + 1]]),
            None => {
                for_now = open_plain(&self.path).map_err(Error::io(&self.path))?;
                (&for_now, self.span(&for_now, number)?)
            }
        };
        let mut bytes = [0; block::MAX_BYTES + CHECKSUM_BYTES];
        let bytes = (end.checked_sub(start).and_then(|len| bytes.get_mut(..len as usize)))
            .ok_or_else(|| self.damaged("its index fails its checksum"))?;
        self.read(file, bytes, self.blocks_start() + u64::from(start))?;
        let mut cells = [0; block::MAX_CELLS];
        self.unpack_block(number, bytes, &mut cells[..=cell % block_cells])?;
        Ok(cells[cell % block_cells])
    }

    pub(crate) fn unpack(&self) -> Result<Unpacked, Error> {
        let opened = &self.reopened()?;
        let mut halves = [filled(0, self.layout.cells())?, filled(0, self.layout.cells())?];
        let block_cells = block::ROWS * self.layout.width;
        self.unpack_into(opened, halves.iter_mut().flat_map(|half| half.chunks_mut(block_cells)))?;
        Ok(Unpacked { layout: self.layout.clone(), halves })
    }

    /// Checks every checksum.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.unpack_into(&self.reopened()?, std::iter::repeat_with(<&mut [Code]>::default))
    }

    /// `places` gives the cells to fill for each block in turn.
    fn unpack_into<'a>(
        &self,
        Opened { file, offsets }: &Opened,
        places: impl Iterator<Item = &'a mut [Code]>,
    ) -> Result<(), Error> {
        let (mut bytes, mut start) = (Vec::new(), 0);
        for ((number, span), cells) in offsets.windows(2).enumerate().zip(places) {
            if number % BLOCKS_A_READ == 0 {
                start = span[0];
                let end = offsets[(number + BLOCKS_A_READ).min(offsets.len() - 1)];
                bytes.resize((end - start) as usize, 0);
                self.read(file, &mut bytes, self.blocks_start() + u64::from(start))?;
            }
            let block = &bytes[(span[0] - start) as usize..(span[1] - start) as usize];
            self.unpack_block(number, block, cells)?;
        }
        Ok(())
    }
}

/// Reads a file as a table, whole and cell by cell, and says whether the ways agree. The first
/// cells are read without keeping the file open. It is for the fuzzer in this repository, and may change in any release.
pub fn read_any_file(path: &Path) -> Result<bool, Error> {
    let table = Table::open(path.to_owned())?;
    let whole = table.unpack()?;
    let mut agree = true;
    for row in (0..table.layout.rows).step_by(table.layout.rows / 8) {
        let is_late = || 2 * row > table.layout.rows;
        let (mut places, free) = table.layout.places(row);
        places[table.layout.last()] = free.checked_ilog2().unwrap_or(0) as u8;
        for half in Side::ALL {
            agree &= table.code(half, places, is_late)? == whole.code(half, places);
        }
    }
    Ok(agree)
}
