//! A user's program: it plays both games, stores one, and solves an ending.

use trapline::arena::Match;
use trapline::records::{Format, Reader, Record, write_games};
use trapline::search::{Engine, Level};
use trapline::tablebase::Build;
use trapline::{arimaa, jungle};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = arimaa::Game::from_position(arimaa::Position::opening());
    game.push(Engine::new().search(&game, &Level::Easy.into())?.best)?;
    let record = Record::new(game);
    write_games("game.pgn", Format::Pgn, [&record])?;
    assert_eq!(Reader::open("game.pgn")?.next().transpose()?, Some(record));

    let played = Match::<jungle::Game>::new(Level::Easy, Level::Easy).with_games(2).run()?;
    assert_eq!(played.games.len(), 2);

    let tables = Build::new("tables", jungle::Rules::STANDARD).with_pieces(2).run()?;
    assert_eq!(tables.probe(&"l6/7/3C3/7/7/7/7/7/7 w".parse()?)?.plies, 3);
    Ok(())
}
