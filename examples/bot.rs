//! A Jungle bot with its own evaluation, in a match on a clock against the level `easy`:
//! `cargo run --release --example bot`.

use trapline::arena::{Entrant, Match};
use trapline::jungle::{Game, Position, Role, Side, den};
use trapline::search::{Engine, Level};

/// For the side to move. The search sees to wins and draws.
fn evaluate(position: &Position) -> i32 {
    let mover = position.side_to_move();
    worth(position, mover) - worth(position, mover.opponent())
}

/// Strong pieces, near the enemy's den.
fn worth(position: &Position, side: Side) -> i32 {
    let goal = den(side.opponent());
    let own = position.pieces().filter(|(_, piece)| piece.side == side);
    own.map(|(square, piece)| {
        // The rat is worth more than its rank, since it swims and takes the elephant.
        let rank = if piece.role == Role::Rat { 5 } else { position.rules().rank(piece.role) };
        let distance = square.file().abs_diff(goal.file()) + square.rank().abs_diff(goal.rank());
        100 * i32::from(rank + 2) - 10 * i32::from(distance)
    })
    .sum()
}

/// Each game gets an engine of its own, which keeps its table from move to move.
fn mine() -> Entrant<Game> {
    Entrant::bot("mine", |_seed| Engine::new().with_evaluator(evaluate))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let on_a_clock = mine().with_clock("1s+0.02s".parse()?);
    println!("{}", Match::new(on_a_clock, Level::Easy).with_games(20).run()?.totals);
    Ok(())
}

#[test]
fn the_bot_beats_easy() {
    let plan = Match::new(mine().with_depth(6), Level::Easy).with_games(6);
    let tally = plan.run().unwrap().totals.all.tally;
    assert!(tally.wins > tally.losses, "{tally:?}");
}
