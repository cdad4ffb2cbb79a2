//! A small Jungle engine on the core alone, with a transposition table and a quiescence search:
//! `cargo run --release --example alphabeta_jungle -- "FEN"`.

use std::collections::HashMap;

use trapline::jungle::{Error, Move, Position, Side};

const WIN: i32 = 100_000;

/// What a search to some depth found: bounds on the score, and the best move, packed.
#[derive(Clone, Copy)]
struct Entry {
    depth: u8,
    bounds: [i32; 2],
    best: u16,
}

type Table = HashMap<u64, Entry>;

/// Strong pieces near the enemy den, for the side to move.
fn evaluate(position: &Position) -> i32 {
    let worth = |side: Side| -> i32 {
        let of = |square| Some((position.rank(square)?, position.den_distance(square)?));
        let pieces = position.by_side(side).into_iter().filter_map(of);
        pieces.map(|(rank, moves)| 100 * i32::from(rank + 3) - 10 * i32::from(moves)).sum()
    };
    worth(position.side_to_move()) - worth(position.side_to_move().opponent())
}

/// Below depth 1 it follows captures alone, so that no score is taken in the middle of an exchange.
fn search(table: &mut Table, position: &Position, depth: u8, alpha: i32, beta: i32) -> i32 {
    if let Some(outcome) = position.outcome() {
        let score = |winner| if winner == position.side_to_move() { WIN } else { -WIN };
        return outcome.winner.map_or(0, score);
    }
    let known = table.get(&position.key()).copied();
    match known.filter(|entry| entry.depth >= depth).map(|entry| entry.bounds) {
        Some([least, most]) if least >= beta || least == most => return least,
        Some([_, most]) if most <= alpha => return most,
        _ => {}
    }

    // The table's move comes first, then the captures of the strongest pieces.
    let hint = known.and_then(|entry| Move::unpack(entry.best));
    let mut moves =
        Vec::from_iter(if depth > 0 { position.legal_moves() } else { position.captures() });
    moves.sort_by_key(|&it| std::cmp::Reverse((Some(it) == hint, position.rank(it.to))));

    let (mut score, mut best) = (if depth > 0 { -WIN - 1 } else { evaluate(position) }, 0);
    for candidate in moves {
        if score >= beta {
            break;
        }
        let next = position.play_unchecked(candidate);
        let reply = -search(table, &next, depth.saturating_sub(1), -beta, -alpha.max(score));
        if reply > score {
            (score, best) = (reply, candidate.pack());
        }
    }
    let bounds = [if score > alpha { score } else { -WIN }, if score < beta { score } else { WIN }];
    if depth > 0 {
        table.insert(position.key(), Entry { depth, bounds, best });
    }
    score
}

/// Searches one ply deeper at a time, so that it finds the quickest win.
fn best_move(position: &Position, most_depth: u8) -> Option<(Move, i32)> {
    let (mut table, mut score) = (Table::new(), 0);
    for depth in 1..=most_depth {
        score = search(&mut table, position, depth, -WIN - 1, WIN + 1);
        if score.abs() == WIN {
            break;
        }
    }
    Some((Move::unpack(table.get(&position.key())?.best)?, score))
}

fn main() -> Result<(), Error> {
    let position = std::env::args().nth(1).map_or(Ok(Position::new()), |fen| fen.parse())?;
    match best_move(&position, 8) {
        Some((best, score)) => println!("{best} scores {score}"),
        None => println!("the game is over"),
    }
    Ok(())
}

#[test]
fn it_sees_a_recapture_and_beats_random_play() {
    // The tiger may take the cat, but the lion would take the tiger.
    let bait: Position = "7/7/7/7/7/7/7/Tcl4/7 w".parse().unwrap();
    assert_ne!(best_move(&bait, 1).unwrap().0.to_string(), "a2b2");

    let (mut position, mut random) = (Position::new(), fastrand::Rng::with_seed(0));
    while position.outcome().is_none() {
        let chosen = match position.side_to_move() {
            Side::Red => best_move(&position, 4).map(|found| found.0),
            Side::Blue => random.choice(position.legal_moves()),
        };
        position = position.play(chosen.unwrap()).unwrap();
    }
    assert_eq!(position.outcome().unwrap().winner, Some(Side::Red));
}
