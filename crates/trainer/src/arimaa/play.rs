//! Games of the beam against itself.

use fastrand::Rng;
use trapline_core::arimaa::{Builder, Game, Move, Position, Role};
use trapline_search::MAX_EVALUATION;
use trapline_search::training::arimaa::LikelyTurns;

use super::play_at_random;
use crate::maths::share;

/// A game is cut off after this many turns.
const MAX_TURNS: usize = 200;
/// One turn in this many is drawn from several good ones, and one in this many more is random.
const EXPLORATION_ODDS: (u32, u32) = (12, 6);
const EXPLORED_TURNS: usize = 24;
/// The beam is this many times as wide for those turns, and for one in this many of the others. Only
/// they teach the policy, which would learn little from the turns that it likes best already.
const TEACHING: (u32, usize) = (11, 4);
/// A game ends at this score, but one in this many is played out, to check such scores.
const RESIGNATION: (i32, u32) = (900, 4);

/// One turn of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ply {
    pub(super) position: Position,
    /// The best turn, whether or not it was played, if a wide beam looked for it.
    pub(super) best: Option<Move>,
    /// The mover's share of a point, by the search.
    pub(super) share: f32,
    /// Whether the game did not go on by the best turn, so that the later plies tell nothing of it.
    pub(super) is_cut: bool,
    /// Whether the best turn captures nothing. The search relies on the network only there.
    pub(super) is_calm: bool,
}

/// Plays a game, whose last ply is cut.
pub(super) fn game(likely_turns: LikelyTurns<'_>, width: usize, random: &mut Rng) -> Vec<Ply> {
    let (mut game, mut plies) = (varied_start(random), Vec::new());
    let resigns_at =
        if random.u32(..RESIGNATION.1) == 0 { MAX_EVALUATION / 2 } else { RESIGNATION.0 };
    loop {
        let (position, mover) = (*game.position(), game.side_to_move());
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        if let Some(winner) = winner.or(position.can_goal().then_some(mover)) {
            plies.push(Ply {
                position,
                best: None,
                share: f32::from(winner == mover),
                is_cut: true,
                is_calm: false,
            });
            return plies;
        }
        let explores = random.u32(..EXPLORATION_ODDS.0) == 0;
        let teaches = explores || random.u32(..TEACHING.0) == 0;
        let width = if teaches { TEACHING.1 * width } else { width };
        let turns = likely_turns(&game, width, if explores { EXPLORED_TURNS } else { 1 });
        let score = turns.first().map_or(-MAX_EVALUATION, |&(_, score)| score);
        let enemies = |at: &Position| at.board().by_side(mover.opponent()).len();
        let best = turns.first().map(|&(best, _)| best);
        let is_calm =
            best.is_some_and(|best| enemies(&position.play_unchecked(best)) == enemies(&position));
        let best = best.filter(|_| teaches);
        let ends = score.abs() >= resigns_at || plies.len() == MAX_TURNS;
        plies.push(Ply { position, best, share: share(score), is_cut: explores || ends, is_calm });
        if ends {
            return plies;
        }
        let chosen =
            random.choice(turns).filter(|_| !explores || random.u32(..EXPLORATION_ODDS.1) > 0);
        if chosen.is_none_or(|(turn, _)| game.push(turn).is_err()) {
            play_at_random(&mut game, random);
        }
    }
}

/// An opening, at times with pieces missing: mostly the same ones on both sides.
fn varied_start(random: &mut Rng) -> Game {
    let opening = super::opening(random);
    let mut builder = Builder::from(*opening.position());
    for _ in 0..if random.bool() { 0 } else { random.u32(1..=6) } {
        let Some((square, piece)) = random.choice(builder.board.pieces().collect::<Vec<_>>())
        else {
            break;
        };
        if piece.role != Role::Elephant || random.u32(..8) == 0 {
            builder.set(square, None);
            let like = random.choice(builder.board.by_piece(piece.flipped()));
            like.filter(|_| random.u32(..3) > 0).map(|square| builder.set(square, None));
        }
    }
    builder.build().map_or(opening, Game::from_position)
}
