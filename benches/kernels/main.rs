//! Runs each hot loop between two calls of `mark`, and names it on standard error with its units of
//! work. `.ci/arm count` counts the instructions.

use std::hint::black_box;

use trapline_core::{Playable, arimaa, jungle};
use trapline_search::Evaluate;

const MOVES: usize = 40;

#[allow(unsafe_code, reason = "the emulator's log must have its plain name")]
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn mark() {
    black_box(());
}

fn measure(name: &str, mut work: impl FnMut() -> usize) {
    // The first run allocates.
    work();
    mark();
    let units = black_box(work());
    mark();
    eprintln!("{name}\t{units}");
}

fn random_game<G: Playable>(mut game: G) -> G {
    let (mut random, mut actions) = (fastrand::Rng::with_seed(0), Vec::new());
    while game.moves().len() < MOVES && game.verdict().is_none() {
        actions.clear();
        game.for_each_action(|action| actions.push(action));
        game.apply(actions[random.usize(..actions.len())]).expect("a listed action is legal");
    }
    game
}

fn network_and_planes<G: Playable>(name: &str, game: &G, network: &impl Evaluate<G::Position>) {
    let positions = game.positions();
    let mut states = Vec::from_iter(positions.iter().map(|position| network.start(position)));
    measure(&format!("{name}: updating the network by a move"), || {
        for (at, pair) in positions.windows(2).enumerate() {
            let (known, rest) = states.split_at_mut(at + 1);
            network.advance(&pair[0], &known[at], &pair[1], &mut rest[0]);
        }
        positions.len() - 1
    });
    measure(&format!("{name}: the network's score"), || {
        let scores = positions.iter().zip(&states).map(|(it, state)| network.score(it, state));
        black_box(scores.sum::<i32>());
        positions.len()
    });
    let mut planes = vec![0_u8; G::OBSERVATION_LEN];
    measure(&format!("{name}: an observation"), || {
        game.observe(black_box(&mut planes));
        1
    });
}

fn main() {
    let game = random_game(jungle::Game::new());
    network_and_planes("Jungle", &game, &trapline_search::jungle::Network::default());
    let game = random_game(arimaa::Game::from_position(arimaa::Position::opening()));
    network_and_planes("Arimaa", &game, &trapline_search::arimaa::Network::default());
    measure("Arimaa: listing a turn", || {
        game.positions()[10].legal_moves().map_or(0, |it| it.len())
    });
}
