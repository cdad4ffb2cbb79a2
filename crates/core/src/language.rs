//! The languages that pieces are named in, and moves described in.

use core::fmt;
use core::str::FromStr;

use crate::ParseError;

/// A language for the names of sides and pieces, and for moves in words.
///
/// Its text form is a language tag. `FromStr` also reads the tags of regions and the names of
/// locales, such as `en-GB`, `zh-TW` and `zh_CN.UTF-8`. A bare `zh` is simplified Chinese.
///
/// ```
/// use trapline_core::Language;
/// use trapline_core::jungle::{Position, Role};
///
/// let language: Language = "zh-TW".parse()?;
/// assert_eq!(Role::Lion.name_in(language), "獅");
/// let words = Position::new().describe("g3g4".parse()?, language)?;
/// assert_eq!(words.to_string(), "紅方鼠從 g3 走到 g4。");
/// # Ok::<(), trapline_core::jungle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `en`.
    #[default]
    English,
    /// `zh-Hans`.
    SimplifiedChinese,
    /// `zh-Hant`.
    TraditionalChinese,
}

/// The sides and animals of both games, with a column for each language.
const NAMES: [[&str; Language::ALL.len()]; 15] = [
    ["red", "红方", "紅方"],
    ["blue", "蓝方", "藍方"],
    ["gold", "金方", "金方"],
    ["silver", "银方", "銀方"],
    ["rat", "鼠", "鼠"],
    ["rabbit", "兔", "兔"],
    ["cat", "猫", "貓"],
    ["dog", "狗", "狗"],
    ["wolf", "狼", "狼"],
    ["leopard", "豹", "豹"],
    ["tiger", "虎", "虎"],
    ["lion", "狮", "獅"],
    ["horse", "马", "馬"],
    ["camel", "骆驼", "駱駝"],
    ["elephant", "象", "象"],
];

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[Self::English, Self::SimplifiedChinese, Self::TraditionalChinese];

    /// The language's tag: `en`, `zh-Hans` or `zh-Hant`.
    pub const fn tag(self) -> &'static str {
        ["en", "zh-Hans", "zh-Hant"][self as usize]
    }

    /// The name of a side or animal of either game, given its English name in lower case.
    pub fn translate(self, name: &str) -> Option<&'static str> {
        NAMES.iter().find(|names| names[0] == name).map(|names| names[self as usize])
    }

    /// The one character that stands for an animal on a Chinese set. English has none.
    pub fn character(self, animal: &str) -> Option<char> {
        self.translate(animal)?.chars().next_back().filter(|_| self != Self::English)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.tag())
    }
}

impl FromStr for Language {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut parts = text.trim().split(['-', '_', '.']);
        let mut next_is_in = |known: &[&str]| {
            let part = parts.next().unwrap_or_default();
            known.iter().position(|known| known.eq_ignore_ascii_case(part))
        };
        match next_is_in(&["en", "zh"]) {
            Some(0) => Ok(Self::English),
            // A script comes before any region, and overrules it.
            Some(_) if next_is_in(&["Hant", "TW", "HK", "MO"]).is_some() => {
                Ok(Self::TraditionalChinese)
            }
            Some(_) => Ok(Self::SimplifiedChinese),
            None => Err(ParseError::new("a language: en, zh-Hans or zh-Hant", text)),
        }
    }
}

/// Writes the one of three format strings that is in the given language.
macro_rules! say {
    ($f:expr, $language:expr, $english:literal, $simplified:literal, $traditional:literal) => {
        match $language {
            $crate::Language::English => write!($f, $english),
            $crate::Language::SimplifiedChinese => write!($f, $simplified),
            $crate::Language::TraditionalChinese => write!($f, $traditional),
        }
    };
}

pub(crate) use say;
