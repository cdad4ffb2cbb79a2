//! Fixed searches, whose node total changes whenever the search or an evaluation does.

use std::time::Duration;

use crate::{Engine, Error, Limits, Searchable};

const HASH_MB: usize = 16;

#[cfg(feature = "jungle")]
const JUNGLE_DEPTH: u32 = 15;
/// Rules and FEN.
#[cfg(feature = "jungle")]
const JUNGLE: [(&str, &str); 6] = [
    ("standard", "l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L w 0 1"),
    ("standard", "7/1d1w1c1/1lp2te/1r5/7/5R1/ETW1PL1/2C1D2/7 w 18 10"),
    ("standard", "7/2dc3/3w1e1/l2p3/2r1R2/3P2L/1EW4/3C1D1/7 b 4 31"),
    ("standard", "7/3c3/2d4/6e/1R5/l6/4L2/2CW3/7 w 30 60"),
    ("leiden", "7/2dwc2/l2p1t1/1r4e/E4R1/7/1TWP1L1/2C1D2/7 b 21 11"),
    ("tiger_jumps=sideways", "7/2d1c2/1l1we2/3t3/E1r1R2/3T3/2WP1L1/3CD2/7 w 6 25"),
];

#[cfg(feature = "arimaa")]
const ARIMAA_DEPTH: u32 = 8;
#[cfg(feature = "arimaa")]
const ARIMAA: [&str; 2] = [
    "g [rrrddrrrrhcemchr................................RHCMECHRRRRDDRRR]",
    "s [rr...r.rr.cd.cr..h.E.dh..H..e..r.....m..RD.C.CH..R.M.D.RRRR...RR]",
];

/// One search of [`bench()`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BenchSearch {
    /// `arimaa` or `jungle`.
    pub game: &'static str,
    /// The position, on one line.
    pub position: &'static str,
    /// The move that was found.
    pub best: String,
    /// How many positions were visited.
    pub nodes: u64,
    /// How long it took.
    pub elapsed: Duration,
}

/// Searches fixed positions of each game to a fixed depth, one as each item is asked for. The sum of
/// their nodes is the engine's signature: the same on every machine.
pub fn bench() -> impl Iterator<Item = Result<BenchSearch, Error>> {
    let searches = std::iter::empty();
    #[cfg(feature = "jungle")]
    let searches = searches.chain(JUNGLE.into_iter().filter_map(|(rules, text)| {
        use trapline_core::jungle::{Game, Position};
        let game = Game::from_position(Position::from_text(text, rules.parse().ok()?).ok()?);
        Some(search(text, &game, JUNGLE_DEPTH))
    }));
    #[cfg(feature = "arimaa")]
    let searches = searches.chain(ARIMAA.into_iter().filter_map(|text| {
        let game = trapline_core::arimaa::Game::from_position(text.parse().ok()?);
        Some(search(text, &game, ARIMAA_DEPTH))
    }));
    searches
}

fn search<G: Searchable>(
    position: &'static str,
    game: &G,
    depth: u32,
) -> Result<BenchSearch, Error> {
    let found = Engine::with_hash_mb(HASH_MB)?.search(game, &Limits::new().with_depth(depth))?;
    let (best, nodes, elapsed) = (found.best.to_string(), found.nodes, found.elapsed);
    Ok(BenchSearch { game: G::NAME, position, best, nodes, elapsed })
}
