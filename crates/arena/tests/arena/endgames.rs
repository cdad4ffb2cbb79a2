//! The search with solved endings.

use std::fs;
use std::sync::Arc;

use trapline_core::jungle::{Builder, Game, Position, Rules, Square, Value};
use trapline_search::{Engine, Error, Limits};
use trapline_tablebase::{Build, Material, Tablebase};

fn engine_with(tables: &Arc<Tablebase>) -> Engine<Game> {
    let mut engine = Engine::with_hash_mb(1).unwrap();
    engine.set_endgames(Some(tables.clone()));
    engine
}

/// Positions of an ending with red to move, in which the game goes on.
fn positions(ending: &str) -> impl Iterator<Item = Position> {
    let (ending, mut random) = (ending.parse::<Material>().unwrap(), fastrand::Rng::with_seed(1));
    let place = move || {
        let mut builder = Builder::new();
        ending
            .pieces()
            .for_each(|piece| _ = builder.set(Square::ALL[random.usize(..63)], Some(piece)));
        builder.build().ok().filter(|it| Material::of(it) == Some(ending) && it.outcome().is_none())
    };
    std::iter::repeat_with(place).flatten()
}

#[test]
fn long_wins_are_converted_with_no_ply_to_spare() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Arc::new(Build::new(&folder, Rules::STANDARD).with_pieces(3).run().unwrap());
    let mut engine = engine_with(&tables);
    let solved = positions("DCvd").map(|position| (position, tables.solution(&position).unwrap()));
    let long = solved.filter(|(_, found)| found.value == Value::Win && found.plies >= 25);
    for ((position, found), nodes) in long.take(12).zip([1, 100, 5000].into_iter().cycle()) {
        let mut builder = Builder::from(position);
        builder.quiet_plies = 50 - found.plies;
        let mut game = Game::from_position(builder.build().unwrap());
        while game.outcome().is_none() {
            let report =
                engine.search(&game, &Limits::new().with_nodes(nodes).with_multipv(3)).unwrap();
            assert!(report.score.abs() > 19_000 && report.lines.is_sorted_by_key(|it| -it.score));
            game.push(report.best).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(position.side_to_move()), "{position}");
    }
}

#[test]
fn a_capture_into_the_tables_is_judged_by_them() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Arc::new(Build::new(&folder, Rules::STANDARD).with_pieces(2).run().unwrap());
    let mut engine = engine_with(&tables);
    let captures_to_win = |position: &Position| {
        let next = position
            .legal_moves_to(position.occupied())
            .into_iter()
            .map(|it| position.play_unchecked(it));
        next.map(|it| tables.solution(&it).unwrap())
            .any(|it| it.value == Value::Loss && it.plies > 10)
    };
    let games =
        Vec::from_iter(positions("Lvdc").filter(captures_to_win).take(20).map(Game::from_position));
    for game in &games {
        assert!(engine.search(game, &Limits::new().with_depth(1)).unwrap().score > 19_000);
    }

    for (ending, _) in tables.files() {
        fs::write(folder.path().join(format!("{ending}.jtb").to_lowercase()), "").unwrap();
    }
    let why = engine.search(&games[0], &Limits::new().with_depth(1)).unwrap_err();
    assert!(matches!(&why, Error::Endgames(text) if text.contains("cut off")), "{why}");
}
