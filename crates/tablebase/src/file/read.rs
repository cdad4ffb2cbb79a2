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

/// Bytes that can be read anywhere, by many threads at once.
pub(crate) trait Source: Sized {
    fn open(path: &Path) -> io::Result<Self>;
    fn len(&self) -> io::Result<u64>;
    fn read_at(&self, out: &mut [u8], offset: u64) -> io::Result<()>;
}

/// It is read and not mapped, since a mapped file that is cut short crashes its reader.
impl Source for File {
    fn open(path: &Path) -> io::Result<Self> {
        // To open a pipe would wait for its other end.
        match path.metadata()?.is_file() {
            true => Self::open(path),
            false => Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a plain file")),
        }
    }

    fn len(&self) -> io::Result<u64> {
        Ok(self.metadata()?.len())
    }

    #[cfg(unix)]
    fn read_at(&self, out: &mut [u8], offset: u64) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(self, out, offset)
    }

    #[cfg(windows)]
    fn read_at(&self, out: &mut [u8], offset: u64) -> io::Result<()> {
        let count = std::os::windows::fs::FileExt::seek_read(self, out, offset)?;
        if count == out.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}

#[derive(Debug)]
pub(crate) struct Table<S = File> {
    pub(crate) path: PathBuf,
    pub(crate) header: Header,
    pub(crate) layout: Layout,
    pub(crate) file_bytes: u64,
    index_start: u64,
    seed: u32,
    /// The file is kept open only once it has been probed.
    opened: OnceLock<Opened<S>>,
}

#[derive(Debug)]
struct Opened<S> {
    source: S,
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

impl<S: Source> Table<S> {
    /// Checks the header and the length.
    pub(crate) fn open(path: PathBuf) -> Result<Self, Error> {
        Self::of(&S::open(&path).map_err(Error::io(&path))?, path)
    }

    fn of(source: &S, path: PathBuf) -> Result<Self, Error> {
        let file_bytes = source.len().map_err(Error::io(&path))?;
        let mut start = vec![0; file_bytes.min(header::MAX_BYTES as u64) as usize];
        source.read_at(&mut start, 0).map_err(Error::io(&path))?;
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

    fn damaged(&self, why: &'static str) -> Error {
        Error::Damaged { path: self.path.clone(), why }
    }

    const fn blocks_start(&self) -> u64 {
        self.index_start + 8 * blocks(&self.layout) as u64
    }

    fn read(&self, source: &S, out: &mut [u8], offset: u64) -> Result<(), Error> {
        source.read_at(out, offset).map_err(|why| match why.kind() {
            io::ErrorKind::UnexpectedEof => self.damaged("it is cut off"),
            _ => Error::io(&self.path)(why),
        })
    }

    fn reopened(&self) -> Result<Opened<S>, Error> {
        self.with_index(S::open(&self.path).map_err(Error::io(&self.path))?)
    }

    fn with_index(&self, source: S) -> Result<Opened<S>, Error> {
        let mut index = filled(0, 8 * blocks(&self.layout))?;
        self.read(&source, &mut index, self.index_start)?;
        let ends = index.as_chunks().0.iter().map(|&end| u32::from_le_bytes(end));
        let offsets = Vec::from_iter([0].into_iter().chain(ends));
        let sizes = CHECKSUM_BYTES as u32..=(block::MAX_BYTES + CHECKSUM_BYTES) as u32;
        let fits =
            |pair: &[u32]| pair[1].checked_sub(pair[0]).is_some_and(|len| sizes.contains(&len));
        if matches(self.header.index_checksum, crc32fast::hash(&index))
            && offsets.windows(2).all(fits)
        {
            Ok(Opened { source, offsets })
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

    pub(crate) fn code(&self, half: Side, places: Places) -> Result<Code, Error> {
        let Opened { source, offsets } = match self.opened.get() {
            Some(opened) => opened,
            None => self.reopened().map(|opened| self.opened.get_or_init(|| opened))?,
        };
        let (cell, block_cells) = (self.layout.cell(places), block::ROWS * self.layout.width);
        let number = half as usize * blocks(&self.layout) + cell / block_cells;
        let mut bytes = [0; block::MAX_BYTES + CHECKSUM_BYTES];
        let bytes = &mut bytes[..(offsets[number + 1] - offsets[number]) as usize];
        self.read(source, bytes, self.blocks_start() + u64::from(offsets[number]))?;
        let mut cells = [0; block::MAX_CELLS];
        self.unpack_block(number, bytes, &mut cells[..=cell % block_cells])?;
        Ok(cells[cell % block_cells])
    }

    pub(crate) fn unpack(&self) -> Result<Unpacked, Error> {
        self.unpack_from(&self.reopened()?)
    }

    fn unpack_from(&self, opened: &Opened<S>) -> Result<Unpacked, Error> {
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
        Opened { source, offsets }: &Opened<S>,
        places: impl Iterator<Item = &'a mut [Code]>,
    ) -> Result<(), Error> {
        let (mut bytes, mut start) = (Vec::new(), 0);
        for ((number, span), cells) in offsets.windows(2).enumerate().zip(places) {
            if number % BLOCKS_A_READ == 0 {
                start = span[0];
                bytes.resize(
                    (offsets[(number + BLOCKS_A_READ).min(offsets.len() - 1)] - start) as usize,
                    0,
                );
                self.read(source, &mut bytes, self.blocks_start() + u64::from(start))?;
            }
            self.unpack_block(
                number,
                &bytes[(span[0] - start) as usize..(span[1] - start) as usize],
                cells,
            )?;
        }
        Ok(())
    }
}

impl Source for &[u8] {
    fn open(_: &Path) -> io::Result<Self> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn len(&self) -> io::Result<u64> {
        Ok(<[u8]>::len(self) as u64)
    }

    fn read_at(&self, out: &mut [u8], offset: u64) -> io::Result<()> {
        io::Read::read_exact(&mut self.get(offset as usize..).unwrap_or_default(), out)
    }
}

/// Reads bytes as a table's file, whole and cell by cell, and says whether the two ways agree. It is
/// for the fuzzer in this repository, and may change in any release.
pub fn read_any_bytes(bytes: &[u8]) -> Result<bool, Error> {
    let table = Table::of(&bytes, PathBuf::new())?;
    let opened = table.with_index(bytes)?;
    let whole = table.unpack_from(table.opened.get_or_init(|| opened))?;
    let mut agree = true;
    for row in (0..table.layout.rows).step_by(table.layout.rows / 8) {
        let (mut places, free) = table.layout.places(row);
        places[table.layout.last()] = free.checked_ilog2().unwrap_or(0) as u8;
        agree &= table.code(Side::Blue, places)? == whole.code(Side::Blue, places);
    }
    Ok(agree)
}
