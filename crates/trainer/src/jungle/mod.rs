//! Jungle's self-play, and what its inputs have in common.

mod fit;
mod labels;
mod model;
mod samples;
#[cfg(test)]
mod tests;
mod train;

use std::num::NonZeroU32;

use fastrand::Rng;
use trapline_core::jungle::{Builder, Game, Jumps, Move, Position, Rules, Side, Square, traps};
use trapline_search::training::jungle as network;
use trapline_search::training::{self, Technique};
use trapline_search::{Engine, Evaluate, Limits};

use self::labels::Ply;
use self::samples::{Sample, Samples};
use self::train::Generation;
pub(crate) use self::train::train;
use crate::maths::share;
use crate::recipe::Recipe;

/// A game is cut off after this many plies.
const MAX_PLIES: usize = 400;
/// One move in this many is random.
const EXPLORATION_ODDS: u32 = 25;

/// The generations that make the weights in the crate.
pub(crate) const SCHEDULE: &[Generation] = &[
    Generation { games: 2_000, effort: 600, kept: 1, epochs: 12 },
    Generation { games: 3_000, effort: 600, kept: 1, epochs: 8 },
    Generation { games: 4_000, effort: 800, kept: 2, epochs: 6 },
    Generation { games: 6_000, effort: 800, kept: 2, epochs: 5 },
    Generation { games: 8_000, effort: 1_000, kept: 3, epochs: 4 },
    Generation { games: 10_000, effort: 1_000, kept: 3, epochs: 4 },
    Generation { games: 12_000, effort: 1_000, kept: 4, epochs: 4 },
    Generation { games: 14_000, effort: 1_000, kept: 4, epochs: 4 },
    Generation { games: 16_000, effort: 1_200, kept: 5, epochs: 4 },
    Generation { games: 18_000, effort: 1_500, kept: 6, epochs: 4 },
    Generation { games: 20_000, effort: 2_000, kept: 7, epochs: 8 },
];

pub(crate) const RECIPE: Recipe<Game> = Recipe {
    techniques: &[
        Technique::LateMoveReduction,
        Technique::LateMovePruning,
        Technique::ReverseFutility,
        Technique::Futility,
        Technique::Aspiration,
    ],
    network: network::network,
    opening: |random| {
        after_random_moves(Position::new().with_rules(with_limit(Rules::STANDARD, 100)), random)
    },
};

/// Plays a game against itself, and returns what that teaches.
fn teach<E: Evaluate<Position> + Clone>(
    evaluator: &E,
    nodes: u64,
    random: &mut Rng,
) -> anyhow::Result<Samples> {
    let mut engine = Engine::<Game>::with_hash_mb(1)?.with_evaluator(evaluator.clone());
    // So small a search gains little by them, and the weights then do not depend on their tuning.
    training::disable(&mut engine, RECIPE.techniques);
    let limits = &Limits::new().with_nodes(nodes);
    let (mut game, mut plies, mut ending) = (varied_start(random), Vec::new(), 0.5);
    while let Ok(found) = engine.search(&game, limits) {
        let position = *game.position();
        if found.win_in.is_some_and(|moves| moves.abs() <= 2) || plies.len() == MAX_PLIES {
            ending = share(found.score);
            break;
        }
        let explored = random.u32(..EXPLORATION_ODDS) == 0;
        let is_calm = is_calm(&position, found.best);
        plies.push(Ply { position, score: found.score, explored, is_calm });
        if explored || game.push(found.best).is_err() {
            play_at_random(&mut game, random);
        }
    }
    if game.outcome().is_some_and(|outcome| outcome.winner.is_some()) {
        ending = 0.0;
    }

    let mut samples = Samples::default();
    for (position, target) in labels::targets(&plies, ending) {
        let mover = position.side_to_move() as usize;
        let inputs: Vec<u16> = network::inputs(position).map(|seen| seen[mover]).collect();
        let (output, fading) = (network::output(position), network::fading(position));
        samples.push(Sample { inputs: &inputs, output, fading, target });
    }
    Ok(samples)
}

fn is_calm(position: &Position, best: Move) -> bool {
    let mover = position.side_to_move();
    position.captured_by(best).is_none()
        && !position.by_side(mover.opponent()).intersects(traps(mover))
}

/// Random play would mostly stay at home, so a move that does not go forward is drawn again, once.
fn play_at_random(game: &mut Game, random: &mut Rng) {
    let (moves, is_red) = (game.legal_moves(), game.side_to_move() == Side::Red);
    let goes_forward = |Move { from, to }: &Move| from.rank() != to.rank() && (from < to) == is_red;
    let chosen = random.choice(moves).filter(goes_forward).or_else(|| random.choice(moves));
    if let Some(chosen) = chosen {
        // A listed move is legal.
        let _ = game.push(chosen);
    }
}

/// A random opening, under rules that people play by, and at times with pieces missing.
fn varied_start(random: &mut Rng) -> Game {
    let mut builder = Builder::from(Position::new());
    builder.rules = varied_rules(random);
    if random.u32(..3) == 0 {
        let mut squares: Vec<Square> = Position::new().occupied().into_iter().collect();
        random.shuffle(&mut squares);
        for &square in &squares[..random.usize(1..=4)] {
            builder.set(square, None);
            if random.bool() {
                builder.set(square.flipped(), None);
            }
        }
    }
    after_random_moves(builder.build().unwrap_or_default(), random)
}

/// The random moves are not counted toward the draw.
fn after_random_moves(start: Position, random: &mut Rng) -> Game {
    let mut game = Game::from_position(start);
    for _ in 0..random.u32(4..40) {
        play_at_random(&mut game, random);
    }
    let mut builder = Builder::from(*game.position());
    builder.quiet_plies = 0;
    Game::from_position(builder.build().unwrap_or_default())
}

fn varied_rules(random: &mut Rng) -> Rules {
    let jumps = |random: &mut Rng| random.choice(Jumps::ALL).unwrap_or(Jumps::Both);
    let rules = match random.u32(..20) {
        0..10 => Rules::STANDARD,
        10..16 => Rules::STANDARD.with_tiger_jumps(Jumps::Sideways),
        16..18 => Rules::LEIDEN,
        _ => (Rules::STANDARD.with_lion_jumps(jumps(random)).with_tiger_jumps(jumps(random)))
            .with_elephant_takes_rat(random.bool())
            .with_rats_fight_across_bank(random.bool()),
    };
    // Under the standard limit nearly every even game is drawn, and teaches little.
    with_limit(rules, if random.u32(..4) == 0 { 50 } else { 100 })
}

fn with_limit(rules: Rules, plies: u32) -> Rules {
    rules.with_no_capture_limit(NonZeroU32::new(plies))
}
