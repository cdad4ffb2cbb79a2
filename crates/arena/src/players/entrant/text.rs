//! A player as text: `uci,time=50ms,option.Hash=64,cmd=./engine --quiet`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use trapline_search::Searchable;

use super::{Entrant, Kind, Settings};
use crate::error::{Error, setting};
use crate::protocol::client::Protocol;

impl<G: Searchable> FromStr for Entrant<G> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let entrant = read(text).map_err(|why| setting!("player {text:?}: {why}"))?;
        entrant.check()?;
        Ok(entrant)
    }
}

fn read<G: Searchable>(text: &str) -> Result<Entrant<G>, String> {
    let (kind, mut rest) = text.split_once(',').unwrap_or((text, ""));
    let kind = kind.trim().to_ascii_lowercase();
    let mut entrant = match Protocol::ALL.into_iter().find(|protocol| protocol.name() == kind) {
        Some(protocol) => Entrant::command(protocol, [""; 0]),
        None if kind == "engine" => Entrant::engine(),
        None => Entrant::level(kind.parse().map_err(
            |_| "expected easy, normal, hard, engine, uci, jcei or aei, then settings after commas",
        )?),
    };
    while !rest.trim().is_empty() {
        if let Some(line) = rest.trim_start().strip_prefix("cmd=") {
            let Kind::Outside(_, words) = &mut entrant.kind else {
                return Err("cmd is for uci, jcei and aei".to_owned());
            };
            *words = split(line).ok_or("the command has an unclosed quote")?;
            break;
        }
        let item;
        (item, rest) = rest.split_once(',').unwrap_or((rest, ""));
        let (name, value) = item.split_once('=').unwrap_or((item, ""));
        entrant = set(entrant, name.trim(), value.trim())?;
    }
    Ok(entrant)
}

fn set<G: Searchable>(entrant: Entrant<G>, name: &str, value: &str) -> Result<Entrant<G>, String> {
    fn number<T: FromStr>(name: &str, value: &str) -> Result<T, String> {
        value.parse().map_err(|_| format!("{name} must be a whole number in range, not {value:?}"))
    }
    let time = || {
        read_time(value).ok_or_else(|| format!("{name} must be like 50ms or 1.5s, not {value:?}"))
    };
    Ok(match name {
        "name" if value.is_empty() => return Err("the name is empty".to_owned()),
        "name" => entrant.with_name(value),
        "identity" => entrant.with_identity(value),
        "time" => entrant.with_time(time()?),
        "clock" => entrant.with_clock(value.parse().map_err(|why| format!("clock: {why}"))?),
        "nodes" => entrant.with_nodes(number(name, value)?),
        "depth" => entrant.with_depth(number(name, value)?),
        "contempt" => entrant.with_contempt(number(name, value)?),
        "threads" => entrant.with_threads(number(name, value)?),
        "hash" => entrant.with_hash_mb(number(name, value)?),
        "tablebase" => entrant.with_tablebase(value),
        "weights" => entrant.with_weights(value),
        "send_moves" => entrant.with_send_moves(
            value.parse().map_err(|_| format!("{name} must be true or false, not {value:?}"))?,
        ),
        "timeout" => entrant.with_timeout(time()?),
        _ => match name.strip_prefix("option.") {
            Some(option) => entrant.with_option(option, value),
            None => {
                return Err(format!(
                    "expected name, identity, time, clock, nodes, depth, contempt, threads, hash, \
                     tablebase, weights, send_moves, timeout, option.NAME or cmd, found {name:?}"
                ));
            }
        },
    })
}

fn read_time(text: &str) -> Option<Duration> {
    let (number, unit) = match text.strip_suffix("ms") {
        Some(number) => (number, 1e-3),
        None => (text.strip_suffix('s')?, 1.0),
    };
    Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * unit).ok()
}

fn split(line: &str) -> Option<Vec<String>> {
    // On Windows a backslash belongs to a path, and escapes nothing.
    if cfg!(windows) { shlex::split(&line.replace('\\', r"\\")) } else { shlex::split(line) }
}

/// The settings come in a fixed order, since a match file knows a player by this text.
/// The identity has a tag of its own there, and is left out.
impl<G: Searchable> fmt::Display for Entrant<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match &self.kind {
            Kind::Engine(level) => level.map_or("engine", |level| level.name()),
            Kind::Outside(protocol, _) => protocol.name(),
            Kind::Bot(..) => "bot",
            Kind::Mcts(..) => "mcts",
        })?;
        if let Kind::Mcts(mcts, _) = &self.kind {
            write!(f, ",{mcts}")?;
        }
        let Settings { name, time, clock, nodes, depth, threads, hash_mb, .. } = &self.settings;
        let Settings { contempt, tablebase, weights, send_moves, timeout, options, .. } =
            &self.settings;
        let in_milliseconds = |time: Duration| format!("{}ms", time.as_nanos() as f64 / 1e6);
        let values = [
            ("name", name.clone()),
            ("time", time.map(in_milliseconds)),
            ("clock", clock.map(|control| control.to_string())),
            ("nodes", nodes.map(|nodes| nodes.to_string())),
            ("depth", depth.map(|depth| depth.to_string())),
            ("contempt", contempt.map(|contempt| contempt.to_string())),
            ("threads", threads.map(|threads| threads.to_string())),
            ("hash", hash_mb.map(|megabytes| megabytes.to_string())),
            ("tablebase", tablebase.as_ref().map(|folder| folder.display().to_string())),
            ("weights", weights.as_ref().map(|file| file.display().to_string())),
            ("send_moves", send_moves.map(|sends| sends.to_string())),
            ("timeout", timeout.map(in_milliseconds)),
        ];
        for (name, value) in values {
            value.map_or(Ok(()), |value| write!(f, ",{name}={value}"))?;
        }
        for (name, value) in options {
            write!(f, ",option.{name}={value}")?;
        }
        if let Kind::Outside(_, words) = &self.kind {
            let quote = |word| shlex::try_quote(word).unwrap_or(Cow::Borrowed(word));
            let words: Vec<_> = words.iter().map(String::as_str).map(quote).collect();
            write!(f, ",cmd={}", words.join(" "))?;
        }
        Ok(())
    }
}

impl<G: Searchable> fmt::Debug for Entrant<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entrant({self})")
    }
}
