//! A length of time, as a time control writes it.

use core::{fmt, time::Duration};

pub(super) const MINUTE: u32 = 60;
pub(super) const HOUR: u32 = 60 * MINUTE;
/// Each unit's letter and seconds, in the order that they are written.
const UNITS: [(char, u32); 4] = [('d', 24 * HOUR), ('h', HOUR), ('m', MINUTE), ('s', 1)];
const DECIMALS: usize = 9;

/// Reads `1m30s`, `1:30` or `2`. The first number with no unit counts `bare` seconds each, and a
/// colon goes on to the next smaller unit.
pub(super) fn read(text: &str, mut bare: u32) -> Option<Duration> {
    let mut rest = text;
    if let Some(after) = text.strip_prefix(':') {
        (rest, bare) = (after, bare / 60);
    }
    let (mut total, mut last_unit) = (Duration::ZERO, u32::MAX);
    loop {
        let end = rest.find(|letter: char| letter != '.' && !letter.is_ascii_digit());
        let (number, after) = rest.split_at(end.unwrap_or(rest.len()));
        let mut letters = after.chars();
        last_unit = match letters.next() {
            // `1m30` is 90 seconds to a person, and 31 minutes to the reference controller.
            None | Some(':') if bare == 0 || bare >= last_unit => return None,
            None | Some(':') => {
                let unit = bare;
                bare /= 60;
                unit
            }
            Some(letter) => UNITS.iter().find(|unit| unit.0 == letter)?.1,
        };
        (total, rest) = (total.checked_add(amount(number, last_unit)?)?, letters.as_str());
        if rest.is_empty() {
            return Some(total);
        }
    }
}

/// A decimal number of some unit. It is read without floats, so that `0.1s` is exact.
fn amount(number: &str, unit: u32) -> Option<Duration> {
    let (whole, decimals) = number.split_once('.').unwrap_or((number, "0"));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(whole) || !is_digits(decimals) {
        return None;
    }
    let scale = 10_u32.pow(DECIMALS.checked_sub(decimals.len())? as u32);
    Duration::new(whole.parse().ok()?, decimals.parse::<u32>().ok()? * scale).checked_mul(unit)
}

/// Displays with units, which mean the same in every field.
pub(super) struct Time(pub(super) Duration);

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_zero() {
            return f.write_str("0");
        }
        let (mut seconds, mut fraction) = (self.0.as_secs(), self.0.subsec_nanos());
        for (letter, unit) in UNITS {
            let count = seconds / u64::from(unit);
            seconds %= u64::from(unit);
            if unit == 1 && fraction > 0 {
                let mut width = DECIMALS;
                while fraction % 10 == 0 {
                    (fraction, width) = (fraction / 10, width - 1);
                }
                write!(f, "{count}.{fraction:0width$}{letter}")?;
            } else if count > 0 {
                write!(f, "{count}{letter}")?;
            }
        }
        Ok(())
    }
}
