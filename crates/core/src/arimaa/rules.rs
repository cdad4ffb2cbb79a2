//! The two rule sets, and their text form.

use core::{fmt, str::FromStr};

use super::Role;
use crate::{ParseError, switches};

/// The rules that a position is played under.
///
/// The text form is a preset (`standard` or `pre-2008`), the switch `handicap`, or both.
///
/// ```
/// use trapline_core::arimaa::Rules;
///
/// const OLD: Rules = Rules::PRE_2008.with_handicap(true);
/// assert_eq!(OLD.to_string(), "pre-2008,handicap=true");
/// assert_eq!("pre-2008,handicap=true".parse(), Ok(OLD));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pre_2008: bool,
    handicap: bool,
}

impl Rules {
    /// The preset `standard`: today's rules.
    pub const STANDARD: Self = Self { pre_2008: false, handicap: false };

    /// The preset `pre-2008`: play goes on after a side has lost its rabbits, and a third
    /// repetition may be played, which loses.
    pub const PRE_2008: Self = Self { pre_2008: true, handicap: false };

    /// Whether this is the older rule set, [`PRE_2008`](Self::PRE_2008).
    #[inline]
    pub const fn is_pre_2008(&self) -> bool {
        self.pre_2008
    }

    /// Whether a setup may be short, as long as it has a rabbit. Standard: no.
    #[inline]
    pub const fn handicap(&self) -> bool {
        self.handicap
    }

    /// Sets [`handicap`](Self::handicap).
    #[must_use]
    pub const fn with_handicap(self, handicap: bool) -> Self {
        Self { handicap, ..self }
    }

    /// An animal's strength, from 1 for the rabbit to 6 for the elephant.
    #[inline]
    pub const fn rank(&self, role: Role) -> u8 {
        role as u8 + 1
    }

    /// Whether one animal can push, pull and freeze another, and so capture it.
    #[inline]
    pub const fn can_take(&self, attacker: Role, victim: Role) -> bool {
        self.rank(attacker) > self.rank(victim)
    }

    /// Sets a switch by its name and the text of its value.
    ///
    /// # Errors
    ///
    /// No switch has that name, or the switch has no such value.
    pub fn with_switch(self, name: &str, value: &str) -> Result<Self, ParseError> {
        match name {
            "handicap" => switches::parse_flag(value).map(|flag| self.with_handicap(flag)),
            _ => Err(ParseError::new("a preset (standard, pre-2008) or the switch handicap", name)),
        }
    }
}

const PRESETS: [(&str, Rules); 2] = [("standard", Rules::STANDARD), ("pre-2008", Rules::PRE_2008)];

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(PRESETS[usize::from(self.pre_2008)].0)?;
        f.write_str(if self.handicap { ",handicap=true" } else { "" })
    }
}

crate::display::debug_as_text!(Rules);

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        switches::parse(text, &PRESETS, Self::with_switch)
    }
}
