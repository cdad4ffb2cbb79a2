//! The names of encodings.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::error::Place;
use crate::{Error, ErrorKind, printable};

/// Python's and Windows' names that the Encoding Standard lacks.
const ALIASES: [(&str, &str); 9] = [
    ("utf8sig", "utf-8"),
    ("utf16", "utf-16le"),
    ("utf16le", "utf-16le"),
    ("utf16be", "utf-16be"),
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
    ("cp950", "big5"),
    ("macroman", "macintosh"),
];

/// How a file's bytes stand for text. It is parsed from a name that browsers or Python use.
///
/// ```
/// use trapline_records::{Encoding, Reader};
///
/// let encoding: Encoding = "cp1251".parse()?;
/// let mut games = Reader::new(&b"[Red \"\xdf\xed\"] g3g4"[..]).with_encoding(encoding);
/// assert_eq!(games.next().ok_or("no game")??.tags.get("Red"), Some("Ян"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// What is written, and what Rust's strings are.
    pub const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);

    pub(super) fn is_utf16(self) -> bool {
        self.0 == UTF_16LE || self.0 == UTF_16BE
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let joined = name.trim().to_ascii_lowercase().replace(['-', '_', ' '], "");
        let alias = ALIASES.iter().find(|(alias, _)| *alias == joined).map(|&(_, label)| label);
        ([alias.unwrap_or(name), &name.replace('_', "-"), &joined].into_iter())
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()))
            .map(Self)
            // Lines are found before they are decoded.
            .filter(|found| found.0.is_ascii_compatible() || found.is_utf16())
            .ok_or_else(|| {
                let expected = "an encoding such as utf-8, utf-16, windows-1252 or gb18030";
                Error::new(ErrorKind::expected(expected, name), Place::default())
            })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// A warning that a file is not UTF-8, and that its encoding was guessed. Only names and comments
/// can be wrong for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EncodingGuess {
    /// The file, if it has a name.
    pub path: Option<PathBuf>,
    /// The first line that was read by the guess.
    pub line: u64,
    /// Windows-1252 or GB18030.
    pub encoding: Encoding,
}

impl fmt::Display for EncodingGuess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}, ", printable(&path.to_string_lossy()))?;
        }
        let Self { line, encoding, .. } = self;
        write!(f, "line {line}: this is not UTF-8, so it was read as {encoding}; ")?;
        f.write_str("if names look wrong, give the right encoding")
    }
}
