//! Starts with pieces missing and random openings.

use fastrand::Rng;
use trapline_core::{AnyGame, Playable, arimaa, jungle};

/// One start in this many is left as it is.
const UNCHANGED_ODDS: u32 = 8;
/// Each side keeps a piece with its own chance, which is at least this.
const LEAST_SHARE: f32 = 0.25;
/// Random play would mostly stay at home, so an action is drawn up to so many times, until it goes
/// forward. With 24 actions and 3 draws, a network that knows nothing wins half as many games.
const MOST_ACTIONS: u32 = 96;
const DRAWS: usize = 5;
/// A variation that ends the game is drawn again. Some starts have no other kind.
const TRIES: usize = 16;

/// The variation has no past, and is never over.
pub(super) fn vary<G: Playable>(start: &G, random: &mut Rng) -> G {
    let tries = if random.u32(..UNCHANGED_ODDS) == 0 { 0 } else { TRIES };
    (0..tries).find_map(|_| variation(start, random)).unwrap_or_else(|| start.clone())
}

fn variation<G: Playable>(start: &G, random: &mut Rng) -> Option<G> {
    let mut game = start.clone();
    while game.is_setup() {
        play_at_random(&mut game, random)?;
    }
    let shares = [(); 2].map(|()| LEAST_SHARE + (1.0 - LEAST_SHARE) * random.f32());
    let mut game = rebuilt(game, |side| random.f32() < shares[side])?;
    (0..random.u32(..=MOST_ACTIONS)).try_for_each(|_| play_at_random(&mut game, random))?;
    while game.is_mid_move() {
        play_at_random(&mut game, random)?;
    }
    rebuilt(game, |_| true)
}

/// In both games, the first actions are the steps forward from each square.
fn play_at_random<G: Playable>(game: &mut G, random: &mut Rng) -> Option<()> {
    let (mut legal, squares) = (Vec::new(), G::SHAPE[1] * G::SHAPE[2]);
    game.for_each_action(|action| legal.push(action));
    let mut draw = || legal.get(random.u32(..legal.len().max(1) as u32) as usize).copied();
    let forward = (1..DRAWS).filter_map(|_| draw()).find(|&action| action < squares);
    game.apply(forward.or_else(draw)?).ok()
}

/// A new game of the pieces that `keeps` passes, given the number of each one's side. Jungle's count
/// toward the draw starts again.
fn rebuilt<G: Playable>(game: G, mut keeps: impl FnMut(usize) -> bool) -> Option<G> {
    let rebuilt: AnyGame = match game.into() {
        AnyGame::Jungle(game) => {
            let mut builder = jungle::Builder::from(*game.position());
            for (square, piece) in game.position().pieces() {
                builder.set(square, keeps(piece.side as usize).then_some(piece));
            }
            builder.quiet_plies = 0;
            jungle::Game::from_position(builder.build().ok()?).into()
        }
        AnyGame::Arimaa(game) => {
            let mut builder = arimaa::Builder::from(*game.position());
            for square in game.position().board().occupied() {
                let piece = builder.piece_at(square).filter(|piece| keeps(piece.side as usize));
                builder.set(square, piece);
            }
            arimaa::Game::from_position(builder.build().ok()?).into()
        }
    };
    G::from_any(&rebuilt).filter(|game| game.verdict().is_none() && !game.is_setup()).cloned()
}
