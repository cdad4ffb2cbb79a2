//! Arimaa's self-play and fitting.

mod archive;
mod fit;
mod generation;
mod model;
mod play;
mod policy;
mod student;
#[cfg(test)]
mod tests;
mod train;
mod weights;

use fastrand::Rng;
use trapline_core::arimaa::{Game, Side};
use trapline_search::training::Technique;
use trapline_search::training::arimaa::network;
use trapline_search::{Engine, Limits};

pub(crate) use self::generation::Generation;
pub(crate) use self::train::Training;
use crate::recipe::Recipe;

pub(crate) const RECIPE: Recipe<Game> =
    Recipe { techniques: &[Technique::Aspiration], network, opening };

fn opening(random: &mut Rng) -> Game {
    let mut game = Game::new();
    for _ in Side::ALL {
        let limits = Limits::new().with_seed(random.u64(..));
        let sound = Engine::with_hash_mb(1).and_then(|mut engine| engine.search(&game, &limits));
        if random.u32(..4) == 0 || !sound.is_ok_and(|found| game.push(found.best).is_ok()) {
            play_at_random(&mut game, random);
        }
    }
    for _ in 0..random.u32(1..5) {
        play_at_random(&mut game, random);
    }
    game
}

fn play_at_random(game: &mut Game, random: &mut Rng) {
    game.play_out(game.moves().len() + 1, |choices| random.usize(..choices));
}
