//! The start of a table's file. docs/formats.md has its fields.

use std::path::Path;

use trapline_core::jungle::Rules;

use crate::{Error, Material, Totals};

pub(crate) const VERSION: u16 = 1;
const MAGIC: [u8; 8] = *b"trapline";

/// Longer than any header.
pub(super) const MAX_BYTES: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) material: Material,
    pub(crate) rules: Rules,
    /// With red to move, and with blue.
    pub(crate) totals: [Totals; 2],
    /// The length of all blocks.
    pub(super) blocks_bytes: u32,
    pub(super) index_checksum: u32,
}

impl Header {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &self.material.sets()].concat();
        for Totals { wins, losses, draws, longest_win, longest_loss } in self.totals {
            bytes.extend([wins, losses, draws].map(u64::to_le_bytes).as_flattened());
            bytes.extend([longest_win, longest_loss].map(u32::to_le_bytes).as_flattened());
        }
        bytes.extend([self.blocks_bytes, self.index_checksum].map(u32::to_le_bytes).as_flattened());
        let rules = self.rules.to_string();
        bytes.extend((rules.len() as u16).to_le_bytes().into_iter().chain(rules.bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The header that the bytes start with, and its length.
    pub(super) fn read(bytes: &[u8], path: &Path) -> Result<(Self, usize), Error> {
        let damaged = |why| Error::Damaged { path: path.to_owned(), why };
        let mut fields = Fields(bytes);
        if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
            return Err(damaged("it is not a table"));
        }
        let cut_off = || damaged("it is cut off");
        let version = fields.take::<8>().and(fields.take()).map(u16::from_le_bytes);
        match version.ok_or_else(cut_off)? {
            VERSION => {}
            found => return Err(Error::Version { path: path.to_owned(), found }),
        }
        let (header, len, checksum) = fields.rest_of_header(bytes.len()).ok_or_else(cut_off)?;
        match header {
            Some(header) if super::matches(checksum, crc32fast::hash(&bytes[..len - 4])) => {
                Ok((header, len))
            }
            _ => Err(damaged("its header fails its checksum")),
        }
    }
}

struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn totals(&mut self) -> Option<Totals> {
        let [wins, losses, draws] =
            [self.take()?, self.take()?, self.take()?].map(u64::from_le_bytes);
        Some(Totals { wins, losses, draws, longest_win: self.word()?, longest_loss: self.word()? })
    }

    /// The header if it makes sense, its length and its checksum. `whole` is how many bytes there
    /// were at first.
    fn rest_of_header(&mut self, whole: usize) -> Option<(Option<Header>, usize, u32)> {
        let material = Material::from_sets(self.take()?);
        let totals = [self.totals()?, self.totals()?];
        let (blocks_bytes, index_checksum) = (self.word()?, self.word()?);
        let rules_len = usize::from(u16::from_le_bytes(self.take()?));
        let rules =
            str::from_utf8(self.0.split_off(..rules_len)?).ok().and_then(|text| text.parse().ok());
        let checksum = self.word()?;
        let header = material.zip(rules).map(|(material, rules)| Header {
            material,
            rules,
            totals,
            blocks_bytes,
            index_checksum,
        });
        Some((header, whole - self.0.len(), checksum))
    }
}
