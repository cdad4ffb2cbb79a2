//! Serde by way of the text forms, so that what is read is checked by the one parser.

use core::{fmt, marker::PhantomData, str::FromStr};

use serde::de;

pub(crate) struct TextVisitor<T>(pub(crate) &'static str, pub(crate) PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> de::Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! serde_as_text {
    ($($type:ty: $expected:literal),+ $(,)?) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str($crate::serde_text::TextVisitor(
                    $expected,
                    core::marker::PhantomData,
                ))
            }
        }
    )+};
}

/// Defines a private newtype with its field's text form.
macro_rules! text_wrapper {
    ($name:ident($inner:ty)) => {
        struct $name($inner);

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl core::str::FromStr for $name {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    };
}

pub(crate) use {serde_as_text, text_wrapper};

/// Plays stored moves, and names the first that is illegal.
#[cfg(feature = "alloc")]
pub(crate) fn replay<M: Copy + fmt::Display, W: fmt::Display, E: de::Error>(
    moves: &[M],
    mut push: impl FnMut(M) -> Result<(), W>,
) -> Result<(), E> {
    moves.iter().zip(1_usize..).try_for_each(|(&stored, number)| {
        push(stored)
            .map_err(|why| E::custom(format_args!("stored move {number} ({stored}): {why}")))
    })
}

serde_as_text!(crate::Reason: "the reason that a game ended");
