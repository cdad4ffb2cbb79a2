//! Statistics over a file of games, in any format that trapline reads:
//! `cargo run --release --example statistics -- FILE`.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Read;
use std::process::ExitCode;

use trapline::records::Reader;
use trapline::{AnyGame, arimaa, jungle};

#[derive(Default)]
struct Statistics {
    games: usize,
    /// Those from which a move was played, and all the moves that were legal in them.
    positions: usize,
    choices: usize,
    results: BTreeMap<String, usize>,
}

fn main() -> ExitCode {
    report().map_or_else(
        |why| {
            eprintln!("error: {why}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn report() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a file of games")?;
    let Statistics { games, positions, choices, results } = gather(Reader::open(path)?)?;
    println!("{games} games, with {choices} legal moves in {positions} positions");
    results.iter().for_each(|(result, count)| println!("{count:8}  {result}"));
    Ok(())
}

fn gather(reader: Reader<impl Read>) -> Result<Statistics, Box<dyn Error>> {
    let mut all = Statistics::default();
    for record in reader {
        let record = record?;
        let result = record.result.map_or("no result".into(), |it| it.describe(&record.game));
        *all.results.entry(result).or_default() += 1;
        let choices = match &record.game {
            AnyGame::Arimaa(game) => arimaa_choices(game)?,
            AnyGame::Jungle(game) => jungle_choices(game),
        };
        all.games += 1;
        all.positions += choices.len();
        all.choices += choices.iter().sum::<usize>();
    }
    Ok(all)
}

fn jungle_choices(game: &jungle::Game) -> Vec<usize> {
    game.positions()[..game.moves().len()].iter().map(|it| it.legal_moves().len()).collect()
}

/// Setups are too many to list.
fn arimaa_choices(game: &arimaa::Game) -> Result<Vec<usize>, arimaa::PhaseError> {
    let turns = game.positions()[..game.moves().len()].iter().filter(|it| !it.is_setup());
    turns.map(|position| Ok(position.legal_moves()?.len())).collect()
}

#[test]
fn each_position_before_a_move_is_counted() {
    let all = gather(Reader::new("1. g3g4 a7a6 1-0\n\n1. a3a4 1-0".as_bytes())).unwrap();
    assert_eq!((all.games, all.positions, all.choices), (2, 3, 72));
    assert_eq!(Vec::from_iter(all.results.into_values()), [2]);
}
