//! The stored form of a clock. Its history is left out while it is empty.

use core::{fmt, str::FromStr, time::Duration};

use serde::de::{self, MapAccess, SeqAccess, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Clock, TimeControl};
use crate::ParseError;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Clock", deny_unknown_fields)]
struct Stored {
    control: Heading,
    reserves: [Duration; 2],
    elapsed: Duration,
    #[cfg(feature = "alloc")]
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    history: alloc::vec::Vec<super::referee::Before>,
}

/// A binary format may not name its fields, so there the first one says whether a history follows.
struct Heading {
    control: TimeControl,
    has_history: bool,
}

const HAS_HISTORY: &str = " with history";

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.control, if self.has_history { HAS_HISTORY } else { "" })
    }
}

impl FromStr for Heading {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let control = text.strip_suffix(HAS_HISTORY);
        Ok(Self { control: control.unwrap_or(text).parse()?, has_history: control.is_some() })
    }
}

crate::serde_text::serde_as_text!(Heading: "a time control");

impl Serialize for Clock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let heading = Heading {
            control: self.control,
            #[cfg(feature = "alloc")]
            has_history: !self.history.is_empty() && !serializer.is_human_readable(),
            #[cfg(not(feature = "alloc"))]
            has_history: false,
        };
        let stored = Stored {
            control: heading,
            reserves: self.reserves,
            elapsed: self.elapsed,
            #[cfg(feature = "alloc")]
            history: self.history.clone(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Clock {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = &["control", "reserves", "elapsed", "history"];
        let stored = deserializer.deserialize_struct("Clock", fields, Visitor)?;
        Ok(Self {
            control: stored.control.control,
            reserves: stored.reserves,
            elapsed: stored.elapsed,
            #[cfg(feature = "alloc")]
            history: stored.history,
        })
    }
}

struct Visitor;

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a clock")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Stored, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Stored, A::Error> {
        let control: Heading = next(&mut fields, "control")?;
        Ok(Stored {
            reserves: next(&mut fields, "reserves")?,
            elapsed: next(&mut fields, "elapsed")?,
            #[cfg(feature = "alloc")]
            history: if control.has_history { next(&mut fields, "history")? } else { [].into() },
            control,
        })
    }
}

fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
    name: &'static str,
) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| de::Error::missing_field(name))
}
