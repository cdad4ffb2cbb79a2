//! A small Arimaa engine on the core alone, with a transposition table and a quiescence search:
//! `cargo run --release --example alphabeta_arimaa -- "POSITION"`.

use std::collections::HashMap;
use std::iter::once_with;

use trapline::arimaa::{Error, Move, Position, Side};

const WIN: i32 = 100_000;

#[derive(Default)]
struct Engine {
    /// For each position's key: the depth searched, bounds on the score, and the best turn, packed.
    table: HashMap<u64, (usize, [i32; 2], u64)>,
    /// For each depth, the last turn that was best there. Trying it often saves listing the turns.
    killers: HashMap<usize, Move>,
}

/// Strong pieces that are not frozen, and traps that are guarded twice, for the side to move.
fn evaluate(position: &Position) -> i32 {
    let (board, frozen) = (position.board(), position.frozen());
    let worth = |side: Side| {
        let own = board.by_side(side);
        let ranks = own.into_iter().filter_map(|square| position.rank(square));
        let material: i32 = ranks.map(|rank| 100 * i32::from(rank)).sum();
        material + 20 * board.guarded_twice(side).len() as i32 - 10 * (own & frozen).len() as i32
    };
    worth(position.side_to_move()) - worth(position.side_to_move().opponent())
}

impl Engine {
    /// The depth is in whole turns. Below 1 it follows goals and captures alone.
    fn search(&mut self, position: &Position, depth: usize, alpha: i32, beta: i32) -> i32 {
        if let Some(outcome) = position.outcome() {
            return if outcome.winner == Some(position.side_to_move()) { WIN } else { -WIN };
        } else if depth == 0 {
            let mut score = if position.can_goal() { WIN } else { evaluate(position) };
            position.for_each_direct_capture(|_, next| {
                if score < beta {
                    score = score.max(-self.search(next, 0, -beta, -alpha.max(score)));
                }
            });
            return score;
        }
        let known = self.table.get(&position.key()).copied();
        match known.filter(|entry| entry.0 >= depth).map(|entry| entry.1) {
            Some([least, most]) if least >= beta || least == most => return least,
            Some([_, most]) if most <= alpha => return most,
            _ => {}
        }

        let hints =
            [known.and_then(|entry| Move::unpack(entry.2)), self.killers.get(&depth).copied()];
        let hints = hints.into_iter().flatten().filter(|&hint| position.is_legal(hint));
        let listed =
            once_with(|| Vec::from_iter(position.legal_moves().iter().flatten())).flatten();
        let (mut score, mut best) = (-WIN - 1, 0);
        for turn in hints.chain(listed) {
            let next = position.play_unchecked(turn);
            let reply = -self.search(&next, depth - 1, -beta, -alpha.max(score));
            if reply > score {
                (score, best) = (reply, turn.pack());
                self.killers.insert(depth, turn);
            }
            if score >= beta.min(WIN) {
                break;
            }
        }
        let bounds =
            [if score > alpha { score } else { -WIN }, if score < beta { score } else { WIN }];
        self.table.insert(position.key(), (depth, bounds, best));
        score
    }
}

/// Searches one turn deeper at a time, so that it finds the quickest win.
fn best_move(position: &Position, most_depth: usize) -> Option<(Move, i32)> {
    let (mut engine, mut score) = (Engine::default(), 0);
    for depth in 1..=most_depth {
        score = engine.search(position, depth, -WIN - 1, WIN + 1);
        if score.abs() == WIN {
            break;
        }
    }
    let best = Move::unpack(engine.table.get(&position.key())?.2)?;
    Some((position.annotate(best).ok()?, score))
}

fn main() -> Result<(), Error> {
    let position = std::env::args().nth(1).map_or(Ok(Position::opening()), |text| text.parse())?;
    match best_move(&position, 2) {
        Some((best, score)) => println!("{best} scores {score}"),
        None => println!("there is no turn: the game is over, or in its setup"),
    }
    Ok(())
}

#[test]
fn it_takes_a_camel_and_sees_a_goal_in_two_turns() {
    let found = |text: &str, depth| best_move(&text.parse().unwrap(), depth).unwrap();
    let camel = "g [rrrrrrrr..................m.......E.....................R.......]";
    assert!(found(camel, 1).0.to_string().contains("mc6x"));
    let race = "g [.......r........................................R...............]";
    assert!(found(race, 1).1 < WIN && found(race, 2).1 == WIN);
}
