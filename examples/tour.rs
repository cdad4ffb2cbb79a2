//! A tour of both games: `cargo run --release --example tour`.

use std::error::Error;

use trapline::{arimaa, jungle};

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(1);
    jungle_tour(&mut random)?;
    arimaa_tour(&mut random)?;
    Ok(())
}

fn jungle_tour(random: &mut fastrand::Rng) -> Result<jungle::Game, Box<dyn Error>> {
    let mut game = jungle::Game::new();
    println!("== Jungle ==\n\n{game}\n");

    let moves: Vec<String> = game.legal_moves().iter().map(|legal| legal.to_string()).collect();
    println!("Red has {} moves: {}", moves.len(), moves.join(" "));

    for text in ["g3g4", "a7a6", "g4f4", "a6b6", "c3c4"] {
        match game.push(text.parse()?) {
            Ok(()) => println!("{text} is played."),
            Err(why) => println!("{text} is illegal: {why}."),
        }
    }

    // Each side captures when it can, and otherwise moves at random.
    while let Some(any) = random.choice(game.legal_moves()) {
        let captures = |&candidate: &jungle::Move| game.position().captured_by(candidate).is_some();
        game.push(game.legal_moves().iter().find(captures).unwrap_or(any))?;
    }
    println!("\nAfter {} plies:\n\n{game}\n", game.moves().len());
    Ok(game)
}

fn arimaa_tour(random: &mut fastrand::Rng) -> Result<arimaa::Game, Box<dyn Error>> {
    let mut game = arimaa::Game::from_position(arimaa::Position::opening());
    println!("== Arimaa ==\n\n{game}\n");

    let turns = game.legal_moves()?;
    let some: Vec<String> = turns.iter().step_by(900).map(|turn| turn.to_string()).collect();
    println!("Gold has {} distinct turns, such as: {}", turns.len(), some.join(", "));

    for text in ["Ee2n Ee3n Ee4n Ee5n", "cf7s", "Ee6w ed7s", "Ee6s me7s"] {
        match game.push(text.parse()?) {
            Ok(()) => println!("{} is played.", game.moves()[game.moves().len() - 1]),
            Err(why) => println!("{text} is illegal: {why}."),
        }
    }

    // Each side goals when it can, and otherwise plays a turn at random.
    while let Some(any) = random.choice(&game.legal_moves()?) {
        let position = *game.position();
        let wins = |&turn: &arimaa::Move| {
            let outcome = position.play_unchecked(turn).outcome();
            outcome.is_some_and(|outcome| outcome.winner == Some(position.side_to_move()))
        };
        let goal = if position.can_goal() { game.legal_moves()?.iter().find(wins) } else { None };
        game.push(goal.unwrap_or(any))?;
    }
    println!("\nAfter {} turns:\n\n{game}", game.moves().len());
    Ok(game)
}

#[test]
fn both_games_are_played_to_their_end() {
    let mut random = fastrand::Rng::with_seed(1);
    assert!(jungle_tour(&mut random).unwrap().outcome().is_some());
    assert!(arimaa_tour(&mut random).unwrap().outcome().is_some());
}
