//! Games in which a few pieces wander at random, capture nothing, and often repeat a position.

use trapline_core::{arimaa, jungle};

/// The length of each game.
pub const MOVES: usize = 100_000;

/// How often a refused move takes back the one before it too, so that no dead end is final.
const RETREAT_ONE_IN: usize = 4;

/// Single steps by all but the rabbits.
pub fn arimaa() -> arimaa::Game {
    let start = format!("g [r....dce{}ECD....R]", ".".repeat(48));
    let mut game = arimaa::Game::from_position(start.parse().expect("the start is valid"));
    let mut random = fastrand::Rng::with_seed(0);
    while game.moves().len() < MOVES {
        let Some(step) = random.choice(game.legal_steps()) else { break };
        let harmless =
            step.piece().role != arimaa::Role::Rabbit && !arimaa::TRAPS.contains(step.to());
        if harmless && game.is_legal(step.into()) {
            game.push(step.into()).expect("it was just checked");
        } else if random.usize(..RETREAT_ONE_IN) == 0 {
            game.pop().ok();
        }
    }
    game
}

/// Under the `leiden` rules, which count repetitions and have no limit on quiet plies.
pub fn jungle() -> jungle::Game {
    let mut game = jungle::Game::with_rules(jungle::Rules::LEIDEN);
    let mut random = fastrand::Rng::with_seed(0);
    while game.moves().len() < MOVES {
        let Some(chosen) = random.choice(game.legal_moves()) else { break };
        game.push(chosen).expect("a listed move is legal");
        if game.last_capture().is_some() || game.outcome().is_some() {
            game.pop().expect("a move was just played");
            if random.usize(..RETREAT_ONE_IN) == 0 {
                game.pop().ok();
            }
        }
    }
    game
}
