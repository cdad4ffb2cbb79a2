//! The text form of rules: a preset, switches, or both, as in `leiden,tiger_jumps=none`.

use crate::{ParseError, plain};

/// Reads rules. One of `presets` may come first, and `set` applies each switch after it.
pub(crate) fn parse<R: Copy + Default>(
    text: &str,
    presets: &[(&str, R)],
    set: impl Fn(R, &str, &str) -> Result<R, ParseError>,
) -> Result<R, ParseError> {
    plain::read(text, |text| parse_plain(text, presets, &set))
}

fn parse_plain<R: Copy + Default>(
    text: &str,
    presets: &[(&str, R)],
    set: impl Fn(R, &str, &str) -> Result<R, ParseError>,
) -> Result<R, ParseError> {
    let preset = |part: &str| {
        presets.iter().find_map(|(name, rules)| name.eq_ignore_ascii_case(part).then_some(*rules))
    };
    let mut parts = text.split(',').map(str::trim).peekable();
    let mut rules = R::default();
    if let Some(named) = parts.peek().and_then(|first| preset(first)) {
        rules = named;
        parts.next();
    }
    parts.try_fold(rules, |rules, part| {
        if preset(part).is_some() {
            return Err(ParseError::new("a switch (a preset can only come first)", part));
        }
        // A switch that stands alone is turned on.
        let (name, value) = part.split_once('=').unwrap_or((part, "true"));
        set(rules, name.trim(), value.trim())
    })
}

pub(crate) fn parse_flag(value: &str) -> Result<bool, ParseError> {
    [("true", true), ("false", false)]
        .into_iter()
        .find_map(|(name, flag)| name.eq_ignore_ascii_case(value).then_some(flag))
        .ok_or_else(|| ParseError::new("true or false", value))
}
