//! The arguments of `go`.

use std::time::Duration;

use trapline_core::jungle::{Game, Move};
use trapline_search::{Limits, TimeLeft};

/// The search prunes, so it looks this many plies past the mate that it is asked for.
const MATE_MARGIN: u32 = 6;
/// For a `go` that must end by itself, but has no limit that could be read.
const USUAL_TIME: Duration = Duration::from_secs(1);

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    pub(super) limits: Limits,
    /// Whether `bestmove` must wait for `stop`.
    pub(super) is_infinite: bool,
    /// Whether the limits and `bestmove` must wait for `ponderhit`.
    pub(super) is_pondering: bool,
    /// A win in this many moves ends the search.
    pub(super) mate: Option<u32>,
    /// The legal ones of `searchmoves`.
    pub(super) moves: Vec<Move>,
    /// What was skipped, and why.
    pub(super) complaints: Vec<String>,
}

impl Go {
    /// It never fails, since every `go` must get its `bestmove`.
    pub(super) fn read(text: &str, game: &Game) -> Self {
        let mut go = Self::default();
        let (mut times, mut increments, mut moves_to_go) = ([None; 2], [Duration::ZERO; 2], 0);
        let (mut words, mut lists_moves) = (text.split_whitespace().peekable(), false);
        while let Some(word) = words.next() {
            // Below zero counts as zero: a controller that lets a flag fall sends such a time.
            let number = words.peek().and_then(|next| next.parse::<f64>().ok());
            let number = number.filter(|it| it.is_finite()).map(|it| it as u64);
            let (limits, side) = (go.limits, usize::from(word.starts_with('b')));
            let count = |number: u64| number.try_into().unwrap_or(u32::MAX);
            match (word, number) {
                ("infinite", _) => go.is_infinite = true,
                ("ponder", _) => go.is_pondering = true,
                ("searchmoves", _) => lists_moves = true,
                ("movetime", Some(time)) => {
                    go.limits = limits.with_time(Duration::from_millis(time))
                }
                ("nodes", Some(nodes)) => go.limits = limits.with_nodes(nodes.max(1)),
                ("depth", Some(depth)) => go.limit_depth(count(depth)),
                ("mate", Some(moves)) => {
                    go.mate = Some(count(moves));
                    go.limit_depth(count(moves).saturating_mul(2).saturating_add(MATE_MARGIN));
                }
                ("movestogo", Some(moves)) => moves_to_go = count(moves),
                ("wtime" | "btime", Some(time)) => times[side] = Some(Duration::from_millis(time)),
                ("winc" | "binc", Some(time)) => increments[side] = Duration::from_millis(time),
                _ => match word.parse().ok().filter(|_| lists_moves).map(|it| (it, game.check(it)))
                {
                    Some((legal, Ok(()))) => go.moves.push(legal),
                    Some((_, Err(why))) => go.complaints.push(format!("searchmoves {word}: {why}")),
                    None => go
                        .complaints
                        .push(format!("go skips {word:?}, which is unknown or lacks its number")),
                },
            }
            words.next_if(|_| number.is_some());
        }
        let mover = game.side_to_move() as usize;
        // The opponent's time is the best guess at one that is not given.
        if let Some(remaining) = times[mover].or(times[1 - mover]) {
            let mut clock = TimeLeft::new(remaining).with_increment(increments[mover]);
            clock.opponent_reserve = times[1 - mover].unwrap_or(remaining);
            clock.moves_to_go = Some(moves_to_go).filter(|&moves| moves > 0);
            go.limits = go.limits.with_clock(clock);
        }
        if go.limits == Limits::new() && !go.is_infinite {
            if go.is_pondering || !go.complaints.is_empty() {
                // The controller may have meant a limit, and would then never send `stop`.
                go.limits = go.limits.with_time(USUAL_TIME);
            } else {
                go.is_infinite = true;
            }
        }
        go
    }

    fn limit_depth(&mut self, depth: u32) {
        let deepest = self.limits.depth().unwrap_or(Limits::MAX_DEPTH);
        self.limits = self.limits.with_depth(depth.clamp(1, deepest));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mover_gets_its_own_clock() {
        let (text, mut game) = ("wtime 1000 btime -20 winc 30 binc 40 movestogo 5", Game::new());
        for (remaining, increment, next) in [(1000, 30, "g3g4"), (0, 40, "a7a6")] {
            let mut clock = TimeLeft::new(Duration::from_millis(remaining))
                .with_increment(Duration::from_millis(increment))
                .with_moves_to_go(5);
            clock.opponent_reserve = Duration::from_millis(1000 - remaining);
            let limits = Limits::new().with_clock(clock);
            assert_eq!(Go::read(text, &game), Go { limits, ..Go::default() });
            game.push(next.parse().unwrap()).unwrap();
        }
    }

    #[test]
    fn limits_combine_and_none_means_infinite() {
        let limits =
            Limits::new().with_time(Duration::from_millis(5)).with_nodes(6).with_depth(100);
        let read = |text| Go::read(text, &Game::new());
        assert_eq!(read("movetime 5 nodes 6 depth 255"), Go { limits, ..Go::default() });
        assert_eq!(read(""), Go { is_infinite: true, ..Go::default() });
    }
}
