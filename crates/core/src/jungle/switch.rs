//! The kinds of switch, each as text and as bits of a word.
//!
//! Every position carries its rules, and every move copies them, so they are kept in one word.

use core::fmt::Display;
use core::num::NonZeroU32;

use super::{Chase, Jumps};
use crate::{ParseError, switches};

pub(super) struct Flag;

impl Flag {
    pub(super) const MASK: u64 = 1;

    #[inline(always)]
    pub(super) const fn unpack(bits: u64) -> bool {
        bits != 0
    }

    pub(super) const fn pack(value: bool) -> u64 {
        value as u64
    }

    pub(super) fn read(text: &str) -> Result<bool, ParseError> {
        switches::parse_flag(text)
    }

    pub(super) fn text(value: bool) -> impl Display {
        value
    }
}

/// A switch whose value is one of an enum's four.
macro_rules! choice {
    ($kind:ident, $type:ident: $a:ident, $b:ident, $c:ident, $d:ident) => {
        pub(super) struct $kind;

        impl $kind {
            pub(super) const MASK: u64 = 3;

            #[inline(always)]
            pub(super) const fn unpack(bits: u64) -> $type {
                match bits {
                    0 => $type::$a,
                    1 => $type::$b,
                    2 => $type::$c,
                    _ => $type::$d,
                }
            }

            pub(super) const fn pack(value: $type) -> u64 {
                value as u64
            }

            pub(super) fn read(text: &str) -> Result<$type, ParseError> {
                text.parse()
            }

            pub(super) fn text(value: $type) -> impl Display {
                value
            }
        }
    };
}

choice!(Ways, Jumps: None, Lengthwise, Sideways, Both);
choice!(Bans, Chase: None, SevenThree, SeventeenFive, Both);

pub(super) struct Limit;

impl Limit {
    pub(super) const MASK: u64 = u32::MAX as u64;

    #[inline(always)]
    pub(super) const fn unpack(bits: u64) -> Option<NonZeroU32> {
        NonZeroU32::new(bits as u32)
    }

    pub(super) const fn pack(value: Option<NonZeroU32>) -> u64 {
        if let Some(plies) = value { plies.get() as u64 } else { 0 }
    }

    pub(super) fn read(text: &str) -> Result<Option<NonZeroU32>, ParseError> {
        if text.eq_ignore_ascii_case("none") {
            return Ok(None);
        }
        let expected = "a number of plies from 1 to 4294967295, or none";
        text.parse().map(Some).map_err(|_| ParseError::new(expected, text))
    }

    pub(super) fn text(value: Option<NonZeroU32>) -> impl Display {
        struct Plies(Option<NonZeroU32>);

        impl Display for Plies {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                match self.0 {
                    Some(plies) => write!(f, "{plies}"),
                    None => f.write_str("none"),
                }
            }
        }
        Plies(value)
    }
}
