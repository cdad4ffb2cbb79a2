//! Replays a file of Arimaa games and lists the legal turns of every position:
//! `cargo run --release --example archive -- FILE`.

use std::error::Error;
use std::process::ExitCode;

use trapline_core::arimaa::Game;
use trapline_records::Reader;

fn main() -> ExitCode {
    survey().map_or_else(
        |why| {
            eprintln!("error: {why}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn survey() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a file of Arimaa games")?;
    let (mut positions, mut turns) = (0, 0);
    for record in Reader::open(path)? {
        let recorded = record?.game.into_arimaa().ok_or("the file holds a game of Jungle")?;
        let mut game = Game::from_position(*recorded.start());
        for &played in recorded.moves() {
            if !played.is_setup() {
                positions += 1;
                turns += game.legal_moves()?.len();
            }
            game.push(played)?;
        }
    }
    println!("{turns} legal turns in {positions} positions");
    Ok(())
}
