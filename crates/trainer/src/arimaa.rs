//! Arimaa's self-play, and what its inputs have in common.

use std::collections::HashMap;

use fastrand::Rng;
use trapline_core::arimaa::{Builder, Game, Move, Piece, Position, Role, Side, Square};
use trapline_search::arimaa::Network;
use trapline_search::training::Technique;
use trapline_search::training::arimaa::{
    self as network, INPUTS, OUTPUTS, PIECE_PLANES, PLANES, TRAP_CODES,
};
use trapline_search::{Engine, Evaluate, Limits, MAX_EVALUATION};

use crate::labels::{self, Ply};
use crate::model::Shape;
use crate::samples::{Sample, Samples};
use crate::subject::{Generation, Subject};

/// A game is cut off after this many turns.
const MAX_TURNS: usize = 200;
/// One turn in this many is drawn from several good ones, and one in this many more is random.
const EXPLORATION_ODDS: (u32, u32) = (12, 6);
const EXPLORED_TURNS: usize = 24;
/// A game ends at this score, but one in this many is played out, to check such scores.
const RESIGNATION: (i32, u32) = (800, 5);

/// What several inputs share.
#[derive(PartialEq, Eq, Hash)]
enum Factor {
    Plane(usize),
    Rank(usize, usize),
    /// A square, or its like beside another trap.
    Quadrant(usize, usize, usize),
    AnyPiece(usize, usize),
    /// A code's value at either trap, and each of its two digits.
    Code(usize, usize),
    Digit(usize, bool, usize),
}

impl Subject for Game {
    /// The effort is the width of the beam that chooses each turn.
    const SCHEDULE: &[Generation] = &[
        Generation { games: 1_000, effort: 2, kept: 1, epochs: 12 },
        Generation { games: 1_000, effort: 2, kept: 2, epochs: 6 },
        Generation { games: 1_000, effort: 2, kept: 2, epochs: 5 },
        Generation { games: 2_000, effort: 2, kept: 2, epochs: 4 },
        Generation { games: 2_000, effort: 2, kept: 2, epochs: 3 },
        Generation { games: 2_000, effort: 3, kept: 3, epochs: 2 },
        Generation { games: 2_000, effort: 3, kept: 3, epochs: 2 },
        Generation { games: 3_000, effort: 3, kept: 4, epochs: 2 },
        Generation { games: 3_000, effort: 3, kept: 4, epochs: 2 },
    ];

    const TECHNIQUES: &[Technique] = &[Technique::Aspiration];

    fn shape() -> Shape {
        let mut shape = Shape { outputs: OUTPUTS, spread: 0.04, ..Shape::default() };
        let mut numbers = HashMap::new();
        for input in 0..INPUTS {
            // A group is a plane or a code, of a friend or an enemy.
            let (group, value) = (input / 64, input % 64);
            let (rank, file) = (value / 8, value % 8);
            let (opposite, mirrored, factors) = if group < 2 * PLANES {
                let quadrant = Factor::Quadrant(group, rank.min(7 - rank), file.min(7 - file));
                let mut factors = vec![Factor::Plane(group), Factor::Rank(group, rank), quadrant];
                factors.extend(
                    (group < 2 * PIECE_PLANES).then_some(Factor::AnyPiece(group % 2, value)),
                );
                (input ^ 64 ^ 56, input ^ 7, factors)
            } else {
                let is_of_trap = group < 2 * (PLANES + TRAP_CODES);
                let other_trap =
                    if is_of_trap { ((group - 2 * PLANES) ^ 2) + 2 * PLANES } else { group };
                let either = group.min(other_trap);
                let digits =
                    [Factor::Digit(either, true, rank), Factor::Digit(either, false, file)];
                let factors = digits.into_iter().chain([Factor::Code(either, value)]).collect();
                (input ^ 64, other_trap * 64 + value, factors)
            };
            shape.opposite.push(opposite as u16);
            shape.mirrored.push(mirrored as u16);
            let number = |factor| {
                let next = numbers.len();
                *numbers.entry(factor).or_insert(next)
            };
            shape.shared.push(factors.into_iter().map(number).collect());
        }
        shape
    }

    fn network(weights: &[u8]) -> Network {
        network::network(weights)
    }

    fn first_evaluation(position: &Position) -> i32 {
        const WORTH: [i32; 6] = [130, 170, 210, 320, 520, 1000];
        const RABBIT_ADVANCE: [i32; 8] = [0, 0, -4, -6, 0, 15, 40, 0];
        let (board, frozen) = (position.board(), position.frozen());
        let worth = |(square, piece): (Square, Piece)| {
            let rank = if piece.side == Side::Gold { square.rank() } else { 7 - square.rank() };
            let from_edge = square.file().min(7 - square.file()) + rank.min(7 - rank).min(2);
            let (worth, friends) = (WORTH[piece.role as usize], board.by_side(piece.side));
            let guards = trapline_core::arimaa::TRAPS.neighbors().contains(square);
            let place = match piece.role {
                Role::Rabbit => RABBIT_ADVANCE[usize::from(rank)],
                _ => i32::from(from_edge + rank.min(4)) * worth / 100,
            };
            let total = worth
                + place
                + 10 * i32::from(guards)
                + 4 * i32::from(friends.neighbors().contains(square))
                - i32::from(frozen.contains(square)) * worth / 10;
            if piece.side == position.side_to_move() { total } else { -total }
        };
        board.pieces().map(worth).sum()
    }

    fn opening(random: &mut Rng) -> Self {
        let mut game = Self::new();
        for _ in Side::ALL {
            let limits = Limits::new().with_seed(random.u64(..));
            let sound =
                Engine::with_hash_mb(1).and_then(|mut engine| engine.search(&game, &limits));
            if random.u32(..4) == 0 || !sound.is_ok_and(|found| game.play(found.best)) {
                play_at_random(&mut game, random);
            }
        }
        for _ in 0..random.u32(1..5) {
            play_at_random(&mut game, random);
        }
        game
    }

    fn teach<E: Evaluate<Position> + Clone>(
        evaluator: &E,
        width: u64,
        random: &mut Rng,
    ) -> anyhow::Result<Samples> {
        let (mut game, mut plies, mut ending) = (varied_start(random), Vec::new(), 0.0);
        let resigns_at =
            if random.u32(..RESIGNATION.1) == 0 { MAX_EVALUATION } else { RESIGNATION.0 };
        while game.outcome().is_none() {
            let position = *game.position();
            let explored = random.u32(..EXPLORATION_ODDS.0) == 0;
            let wanted = if explored { EXPLORED_TURNS } else { 1 };
            let turns = network::likely_turns(&game, evaluator, width as usize, wanted);
            let (best, score) =
                turns.first().map_or((None, -MAX_EVALUATION), |&(best, score)| (Some(best), score));
            if position.can_goal() || score.abs() >= resigns_at || plies.len() == MAX_TURNS {
                ending = if position.can_goal() { 1.0 } else { labels::share(score) };
                break;
            }
            let enemies =
                |after: &Position| after.board().by_side(position.side_to_move().opponent()).len();
            let is_calm = best
                .is_some_and(|best| enemies(&position.play_unchecked(best)) == enemies(&position));
            plies.push(Ply { position, score, explored, is_calm });
            let chosen =
                random.choice(turns).filter(|_| !explored || random.u32(..EXPLORATION_ODDS.1) > 0);
            if !chosen.is_some_and(|(turn, _)| game.play(turn)) {
                play_at_random(&mut game, random);
            }
        }
        if game.outcome().is_some_and(|outcome| outcome.winner == Some(game.side_to_move())) {
            ending = 1.0;
        }

        let mut samples = Samples::default();
        for (position, target) in labels::targets(&plies, ending) {
            let mover = position.side_to_move() as usize;
            let inputs: Vec<u16> =
                network::inputs(position).iter().map(|seen| seen[mover]).collect();
            samples.push(Sample {
                inputs: &inputs,
                output: network::output(position),
                fading: 1.0,
                target,
            });
        }
        Ok(samples)
    }

    fn position_text(&self) -> String {
        self.position().to_string()
    }

    fn play(&mut self, chosen: Move) -> bool {
        self.push(chosen).is_ok()
    }
}

fn play_at_random(game: &mut Game, random: &mut Rng) {
    game.play_out(game.moves().len() + 1, |choices| random.usize(..choices));
}

/// An opening, at times with pieces missing: mostly the same ones on both sides.
fn varied_start(random: &mut Rng) -> Game {
    let opening = <Game as Subject>::opening(random);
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
