//! One function for both games. It opens at random, lets the engine play on, and writes the record:
//! `cargo run --release --example generic`.

use std::error::Error;
use std::io::{self, Write};

use fastrand::Rng;
use trapline::records::{Format, Record, Writer};
use trapline::search::{Engine, Limits, Searchable};
use trapline::{arimaa, jungle};

/// In Arimaa, the first two are the setups.
const RANDOM_MOVES: usize = 4;

fn play<G: Searchable>(max_moves: usize, out: impl Write) -> Result<(), Box<dyn Error>> {
    let (mut game, mut random) = (G::new(), Rng::with_seed(1));
    while game.moves().len() < RANDOM_MOVES
        && let Some(chosen) = game.random_move(|count| random.usize(..count))
    {
        game.push(chosen)?;
    }

    let mut engine = Engine::new();
    while game.moves().len() < max_moves && game.outcome().is_none() {
        let found = engine.search(&game, &Limits::new().with_nodes(10_000))?;
        game.push(found.best)?;
    }

    let mut record = Record::new(game);
    record.comments.insert(RANDOM_MOVES, "The engine plays from here.".into());
    Ok(Writer::new(out, Format::Pgn).write(&record)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    play::<jungle::Game>(200, io::stdout())?;
    play::<arimaa::Game>(200, io::stdout())
}

#[test]
fn both_records_are_read_back() {
    let mut text = Vec::new();
    play::<jungle::Game>(6, &mut text).unwrap();
    play::<arimaa::Game>(6, &mut text).unwrap();
    let games = trapline::records::Reader::new(&text[..]).map(|record| record.unwrap().game);
    let read = Vec::from_iter(games.map(|game| (game.name(), game.ply())));
    assert_eq!(read, [("jungle", 6), ("arimaa", 6)]);
}
