//! Arimaa's self-play and fitting.

mod archive;
mod fit;
mod model;
mod play;
#[cfg(test)]
mod tests;
mod train;

use fastrand::Rng;
use trapline_core::arimaa::{Game, Move, Side};
use trapline_search::arimaa::Network;
use trapline_search::training::Technique;
use trapline_search::training::arimaa::{self as network, Factors, WIDTH};
use trapline_search::{Engine, Limits};

pub(crate) use self::train::Training;
use crate::subject::Subject;

impl Subject for Game {
    const TECHNIQUES: &[Technique] = &[Technique::Aspiration];

    fn weight_bytes() -> usize {
        Factors::of(0).total * WIDTH * size_of::<i16>()
    }

    fn network(weights: &[u8]) -> Result<Network, trapline_search::Error> {
        network::network(weights)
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
