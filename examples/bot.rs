//! A Jungle bot with its own evaluation, in a match against the level `easy`:
//! `cargo run --release --example bot`.

use trapline::arena::{Entrant, Error, Fault, Match, MatchResult};
use trapline::jungle::{Game, Position, Role, Side, den};
use trapline::search::{Engine, Level, Limits};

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

fn play(games: usize) -> Result<MatchResult, Error> {
    // Each game gets a bot of its own, which keeps its table from move to move.
    let bot = Entrant::bot("mine", |seed| {
        let mut engine = Engine::new().with_evaluator(evaluate);
        let limits = Limits::new().with_depth(6).with_seed(seed);
        move |game: &Game| match engine.search(game, &limits) {
            Ok(found) => Ok(found.best),
            Err(_) => Err(Fault::Resignation),
        }
    });
    Match::new(bot, Level::Easy).with_games(games).run()
}

fn main() -> Result<(), Error> {
    println!("{}", play(40)?.totals);
    Ok(())
}

#[test]
fn the_bot_beats_easy() {
    let tally = play(6).unwrap().totals.all.tally;
    assert!(tally.wins > tally.losses, "{tally:?}");
}
