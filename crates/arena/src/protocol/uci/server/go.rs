//! The arguments of `go`.

use std::time::Duration;

use trapline_core::jungle::Side;
use trapline_search::{Limits, TimeLeft};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Go {
    pub(super) limits: Limits,
    /// Whether `bestmove` must wait for `stop`.
    pub(super) is_infinite: bool,
}

impl Go {
    pub(super) fn read(text: &str, mover: Side) -> Result<Self, String> {
        let [own_time, own_increment] = match mover {
            Side::Red => ["wtime", "winc"],
            Side::Blue => ["btime", "binc"],
        };
        let (mut limits, mut is_infinite, mut has_clocks) = (Limits::new(), false, false);
        let (mut remaining, mut increment, mut moves_to_go) = (None, Duration::ZERO, 0);
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            let mut at_least = |least: i64| {
                let value = words.next().unwrap_or_default();
                let number = value.parse::<i64>().ok().filter(|&number| number >= least);
                let wanted = if least < 0 { String::new() } else { format!(" from {least} up") };
                (number.map(|number| number.max(0).unsigned_abs()))
                    .ok_or_else(|| format!("{word} needs a whole number{wanted}, not {value:?}"))
            };
            match word {
                "infinite" => is_infinite = true,
                "movetime" => limits = limits.with_time(Duration::from_millis(at_least(0)?)),
                "nodes" => limits = limits.with_nodes(at_least(1)?),
                "depth" => {
                    limits = limits.with_depth(at_least(1)?.min(Limits::MAX_DEPTH.into()) as u32);
                }
                "movestogo" => moves_to_go = at_least(0)?.try_into().unwrap_or(u32::MAX),
                "wtime" | "btime" | "winc" | "binc" => {
                    // A controller that lets a flag fall sends a time below zero.
                    let time = Duration::from_millis(at_least(i64::MIN)?);
                    has_clocks = true;
                    if word == own_time {
                        remaining = Some(time);
                    } else if word == own_increment {
                        increment = time;
                    }
                }
                _ => {
                    return Err(format!(
                        "go takes wtime, btime, winc, binc, movestogo, movetime, nodes, depth and \
                         infinite, not {word:?}"
                    ));
                }
            }
        }
        if let Some(remaining) = remaining {
            let clock = TimeLeft::new(remaining).with_increment(increment);
            limits = limits.with_clock(if moves_to_go > 0 {
                clock.with_moves_to_go(moves_to_go)
            } else {
                clock
            });
        }
        let is_unlimited = limits == Limits::new();
        if is_unlimited && has_clocks && !is_infinite {
            return Err(format!("{mover} is to move, and there is no {own_time}"));
        }
        Ok(Self { limits, is_infinite: is_infinite || is_unlimited })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mover_gets_its_own_clock() {
        let text = "wtime 1000 btime -20 winc 30 binc 40 movestogo 5";
        for (mover, remaining, increment) in [(Side::Red, 1000, 30), (Side::Blue, 0, 40)] {
            let clock = TimeLeft::new(Duration::from_millis(remaining))
                .with_increment(Duration::from_millis(increment))
                .with_moves_to_go(5);
            let limits = Limits::new().with_clock(clock);
            assert_eq!(Go::read(text, mover), Ok(Go { limits, is_infinite: false }));
        }
    }

    #[test]
    fn limits_combine_and_none_means_infinite() {
        let limits =
            Limits::new().with_time(Duration::from_millis(5)).with_nodes(6).with_depth(100);
        let read = |text| Go::read(text, Side::Red);
        assert_eq!(read("movetime 5 nodes 6 depth 255"), Ok(Go { limits, is_infinite: false }));
        assert_eq!(read(""), Ok(Go { limits: Limits::new(), is_infinite: true }));
    }
}
