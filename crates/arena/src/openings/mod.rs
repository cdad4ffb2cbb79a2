//! Where each pair of games starts.

pub(crate) mod file;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use fastrand::Rng;
use trapline_core::{AnyGame, Playable};
use trapline_search::{Engine, Limits, Searchable};

use crate::error::setting;
use crate::{Error, seed};

/// The random moves of an opening. Either count gives millions of positions. Arimaa's follow the
/// setups.
const JUNGLE_MOVES: usize = 6;
const ARIMAA_MOVES: usize = 2;
/// The search that judges an opening.
const JUDGE: Limits = Limits::new().with_nodes(10_000);
/// An opening within this score of even is balanced: each side expects 42% to 58%.
const BALANCE: i32 = 100;
/// How many lines are tried for a pair. If none is balanced, the one nearest to it is taken.
const TRIES: usize = 100;

pub(crate) enum Openings<G: Searchable> {
    Given(Vec<G>),
    Random(Box<RandomOpenings<G>>),
}

pub(crate) struct RandomOpenings<G: Searchable> {
    rules: G::Rules,
    seed: u64,
    judge: Engine<G>,
    /// By pair. Another version of the engine would judge otherwise, so these come from the file.
    stored: BTreeMap<usize, G>,
    /// The final position of each opening so far.
    used: HashSet<u64>,
}

impl<G: Searchable> Openings<G> {
    pub(crate) fn random(rules: G::Rules, seed: u64) -> Result<Self, Error> {
        let judge = Engine::with_hash_mb(1).map_err(|why| setting!("{why}"))?;
        let (stored, used) = Default::default();
        Ok(Self::Random(Box::new(RandomOpenings { rules, seed, judge, stored, used })))
    }

    pub(crate) fn given(games: &[G], rules: G::Rules) -> Result<Self, Error> {
        if games.is_empty() {
            return Err(setting!("the list of openings is empty"));
        }
        let check = |game: &G| {
            if game.is_mid_move() {
                return Err("a move is in progress".to_owned());
            }
            let game = replayed(game, usize::MAX, rules)?;
            game.outcome()
                .map_or(Ok(game), |end| Err(format!("the game is over, by {}", end.reason)))
        };
        let checked = (games.iter().zip(1..))
            .map(|(game, number)| check(game).map_err(|why| setting!("opening {number}: {why}")));
        checked.collect::<Result<_, _>>().map(Self::Given)
    }

    /// Text that differs when the openings do.
    pub(crate) fn identity(&self) -> String {
        let Self::Given(games) = self else { return "random".to_owned() };
        let mut text = String::new();
        for game in games {
            text += &game.unusual_start().map(ToString::to_string).unwrap_or_default();
            for played in game.moves() {
                let _ = write!(text, ",{played}");
            }
            text.push('\n');
        }
        format!("{} given, CRC-32 {:08x}", games.len(), crc32fast::hash(text.as_bytes()))
    }

    /// Notes the opening that a pair has in the match file.
    pub(crate) fn remember(&mut self, pair: usize, opening: G) {
        if let Self::Random(random) = self {
            random.used.insert(opening.key());
            random.stored.insert(pair, opening);
        }
    }

    /// Frees the memory of a pair that will not be dealt.
    pub(crate) fn forget(&mut self, pair: usize) {
        if let Self::Random(random) = self {
            random.stored.remove(&pair);
        }
    }

    /// The opening of a pair. Pairs are asked for once each, in order.
    pub(crate) fn deal(&mut self, pair: usize) -> Result<G, Error> {
        match self {
            Self::Given(games) => Ok(games[pair % games.len()].clone()),
            Self::Random(random) => {
                random.stored.remove(&pair).map_or_else(|| random.find(pair), Ok)
            }
        }
    }
}

impl<G: Searchable> RandomOpenings<G> {
    fn find(&mut self, pair: usize) -> Result<G, Error> {
        let mut random = Rng::with_seed(seed::derive(self.seed, pair as u64));
        let mut best: Option<(i32, G)> = None;
        for _ in 0..TRIES {
            let Some(line) = self.line(&mut random) else { continue };
            let undecided = self.search(&line, 0).filter(|found| found.win_in.is_none());
            let Some(tilt) = undecided.map(|found| found.score.abs()) else { continue };
            if best.as_ref().is_none_or(|(least, _)| tilt < *least) {
                best = Some((tilt, line));
            }
            if tilt <= BALANCE {
                break;
            }
        }
        let (_, opening) = best.ok_or_else(|| {
            setting!("no random opening is undecided under {}: give your own", self.rules)
        })?;
        self.used.insert(opening.key());
        Ok(opening)
    }

    /// A random line to a position not yet used.
    fn line(&mut self, random: &mut Rng) -> Option<G> {
        let mut game = G::with_rules(self.rules);
        let length = if game.is_setup() { ARIMAA_MOVES } else { JUNGLE_MOVES };
        // A random setup is far from sound.
        while game.is_setup() {
            game.push(self.search(&game, random.u64(..))?.best).ok()?;
        }
        for _ in 0..length {
            // A `usize` would be drawn differently on a 32-bit machine.
            game.push(game.random_move(|count| random.u32(..count as u32) as usize)?).ok()?;
        }
        (!self.used.contains(&game.key()) && !gives_a_piece_away(&game)).then_some(game)
    }

    fn search(&mut self, game: &G, seed: u64) -> Option<trapline_search::Report<G::Move>> {
        self.judge.clear();
        self.judge.search(game, &JUDGE.with_seed(seed)).ok()
    }
}

/// Whether an Arimaa opening has lost a piece, or leaves one open to capture. A search that weighs a
/// piece against a better position, or one loss against another, may still call it even.
fn gives_a_piece_away(game: &impl Playable) -> bool {
    let AnyGame::Arimaa(game) = game.clone().into() else { return false };
    let mut gives = game.moves().iter().any(|turn| turn.captures().next().is_some());
    for position in [*game.position(), game.position().with_other_side_to_move()] {
        position.for_each_direct_capture(|_, _| gives = true);
    }
    gives
}

/// The game's start and its first `moves` moves, under `rules`.
pub(crate) fn replayed<G: Playable>(game: &G, moves: usize, rules: G::Rules) -> Result<G, String> {
    let mut copy = game.restarted(rules);
    for (&played, number) in game.moves().iter().take(moves).zip(1..) {
        copy.push(played).map_err(|why| format!("move {number}, {played}: {why}"))?;
    }
    Ok(copy)
}
