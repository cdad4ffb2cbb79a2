//! The openings and rules of the games that teach.

use std::num::NonZeroU32;
use std::ops::Range;

use fastrand::Rng;
use trapline_core::jungle::{Builder, Chase, Game, Jumps, Move, Position, Rules, Side, Square};

const RANDOM_MOVES: Range<u32> = 4..40;
/// So few leave the game even.
const FEW_RANDOM_MOVES: Range<u32> = 2..10;

/// An opening for a match. Under the standard limit, nearly every game between equals is drawn.
pub(super) fn for_match(random: &mut Rng) -> Game {
    let start = Position::new().with_rules(with_limit(Rules::STANDARD, 100));
    after_random_moves(start, RANDOM_MOVES, random)
}

/// The usual start under the standard rules, and a few random moves.
pub(super) fn even(random: &mut Rng) -> Game {
    after_random_moves(Position::new(), FEW_RANDOM_MOVES, random)
}

/// A random opening, under rules that people play by, and at times with pieces missing.
pub(super) fn varied(random: &mut Rng) -> Game {
    let mut builder = Builder::from(Position::new());
    builder.rules = varied_rules(random);
    if random.u32(..3) == 0 {
        let mut squares: Vec<Square> = Position::new().occupied().into_iter().collect();
        random.shuffle(&mut squares);
        // One such game in four starts near the tables.
        let most = if random.u32(..4) == 0 { 10 } else { 4 };
        for &square in &squares[..random.usize(most - 3..=most)] {
            builder.set(square, None);
            if random.bool() {
                builder.set(square.flipped(), None);
            }
        }
    }
    after_random_moves(builder.build().unwrap_or_default(), RANDOM_MOVES, random)
}

/// Random play would mostly stay at home, so a move that does not go forward is drawn again, once.
pub(super) fn play_at_random(game: &mut Game, random: &mut Rng) {
    let (moves, is_red) = (game.legal_moves(), game.side_to_move() == Side::Red);
    let goes_forward = |Move { from, to }: &Move| from.rank() != to.rank() && (from < to) == is_red;
    let chosen = random.choice(moves).filter(goes_forward).or_else(|| random.choice(moves));
    if let Some(chosen) = chosen {
        // A listed move is legal.
        let _ = game.push(chosen);
    }
}

/// The random moves are not counted toward the draw.
fn after_random_moves(start: Position, moves: Range<u32>, random: &mut Rng) -> Game {
    let mut game = Game::from_position(start);
    for _ in 0..random.u32(moves) {
        play_at_random(&mut game, random);
    }
    let mut builder = Builder::from(*game.position());
    builder.quiet_plies = 0;
    Game::from_position(builder.build().unwrap_or_default())
}

fn varied_rules(random: &mut Rng) -> Rules {
    let jumps = |random: &mut Rng| random.choice(Jumps::ALL).unwrap_or(Jumps::Both);
    let rules = match random.u32(..20) {
        0..11 => Rules::STANDARD,
        11..15 => Rules::STANDARD.with_tiger_jumps(Jumps::Sideways),
        15..16 => Rules::LEIDEN,
        _ => (Rules::STANDARD.with_lion_jumps(jumps(random)).with_tiger_jumps(jumps(random)))
            .with_leopard_jumps(jumps(random))
            .with_elephant_takes_rat(random.bool())
            .with_rats_fight_across_bank(random.bool())
            .with_equals_both_die(random.bool())
            .with_chase(random.choice(Chase::ALL).unwrap_or(Chase::None)),
    };
    with_limit(rules, [50, 50, 50, 50, 100, 200][random.usize(..6)])
}

fn with_limit(rules: Rules, plies: u32) -> Rules {
    rules.with_no_capture_limit(NonZeroU32::new(plies))
}
