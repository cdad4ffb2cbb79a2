//! The names of encodings.

use std::fmt;
use std::str::FromStr;

use crate::error::Place;
use crate::{Error, ErrorKind};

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
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let joined = name.trim().to_ascii_lowercase().replace(['-', '_', ' '], "");
        let alias = ALIASES.iter().find(|(alias, _)| *alias == joined).map(|&(_, label)| label);
        ([alias.unwrap_or(name), &name.replace('_', "-"), &joined].into_iter())
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()))
            .map(Self)
            .ok_or_else(|| {
                let expected = "an encoding such as utf-8, utf-16le, windows-1252, gb18030 or big5";
                Error::new(ErrorKind::expected(expected, name), Place::default())
            })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}
