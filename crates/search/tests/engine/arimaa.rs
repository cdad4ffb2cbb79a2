//! The Arimaa engine against brute force, and what it knows of repetition and setups.

use std::collections::HashSet;

use fastrand::Rng;
use trapline_core::arimaa::{Builder, Game, Move, Piece, Position, Rules, Square};
use trapline_search::arimaa::Network;
use trapline_search::{Evaluate, Level, Limits};

use crate::support::{Tested, assert_legal, assert_whole, search};

const ONE_TURN: Limits = Limits::new().with_depth(4);

fn game_of(text: &str, rules: Rules, turns: &[&str]) -> Game {
    let mut game = Game::from_position(Position::from_text(text, rules).unwrap());
    turns.iter().for_each(|turn| game.push(turn.parse().unwrap()).unwrap());
    game
}

/// The last few positions of random games, where goals are near.
fn endgames(count: usize) -> impl Iterator<Item = Game> {
    let mut random = Rng::with_seed(0);
    (0..count).map(move |_| {
        let mut game = Game::opening();
        game.play_out(usize::MAX, |choices| random.usize(..choices));
        for _ in 0..random.usize(1..10) {
            game.pop().unwrap();
        }
        Game::from_position(*game.position())
    })
}

/// The game without the pieces on every third square, which opens ways to the goal.
fn thinned(game: Game) -> Option<Game> {
    let mut builder = Builder::from(*game.position());
    for square in Square::ALL.into_iter().step_by(3) {
        builder.set(square, None);
    }
    builder.build().ok().filter(|position| position.outcome().is_none()).map(Game::from_position)
}

fn wins_at_once(position: &Position, turn: Move) -> bool {
    let outcome = position.play_unchecked(turn).outcome();
    outcome.is_some_and(|outcome| outcome.winner == Some(position.side_to_move()))
}

fn allows_a_goal(position: &Position, turn: Move) -> bool {
    let after = position.play_unchecked(turn);
    after.can_goal() || after.outcome().is_some() && !wins_at_once(position, turn)
}

#[test]
fn even_a_search_stopped_at_once_takes_a_win_and_stops_a_goal() {
    let mut counts = [0; 2];
    for game in endgames(150) {
        let (position, turns) = (game.position(), game.legal_moves().unwrap());
        let can_win = turns.iter().any(|turn| wins_at_once(position, turn));
        let can_defend = turns.iter().any(|turn| !allows_a_goal(position, turn));
        for nodes in [0, 3000] {
            let found = search(&game, Limits::new().with_nodes(nodes));
            assert_eq!(wins_at_once(position, found.best), can_win, "{position}");
            assert_eq!(found.win_in == Some(1), can_win, "{position}");
            assert_eq!(!allows_a_goal(position, found.best), can_defend, "{position}");
        }
        let is_threatened = position.with_other_side_to_move().can_goal();
        counts[0] += usize::from(can_win);
        counts[1] += usize::from(!can_win && can_defend && is_threatened);
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

fn assert_wins_in_two(game: &Game, best: Move) {
    let after = game.position().play(best).unwrap();
    for reply in &after.legal_moves().unwrap() {
        let next = after.play_unchecked(reply);
        let any_win = || next.legal_moves().unwrap().iter().any(|turn| wins_at_once(&next, turn));
        assert!(allows_a_goal(&after, reply) || any_win(), "{}: {best}, {reply}", game.position());
    }
}

#[test]
fn a_win_in_two_leaves_no_defence() {
    let mut proved = 0;
    for game in endgames(200).filter_map(thinned) {
        let found = search(&game, ONE_TURN);
        assert_legal(&game, &found);
        if found.win_in == Some(2) {
            assert_wins_in_two(&game, found.best);
            proved += 1;
        }
    }
    assert!(proved >= 5, "{proved}");
}

#[test]
fn past_the_first_depth_no_win_in_two_is_allowed_unawares() {
    // With this evaluation the beam has nothing to guide it to the win.
    let mut engine = crate::support::engine().with_evaluator(|_: &Position| 0);
    let is_won_in_two = |mut game: Game, turn| {
        game.push(turn).unwrap();
        game.outcome().is_none() && matches!(search(&game, ONE_TURN).win_in, Some(1 | 2))
    };
    let mut escapes = 0;
    for game in endgames(200).filter_map(thinned) {
        let [blind, found] = [4, 5].map(|depth| {
            engine.search(&game, &Limits::new().with_depth(depth).with_nodes(300_000)).unwrap()
        });
        if found.depth == 5 && found.win_in.is_none() {
            assert!(!is_won_in_two(game.clone(), found.best), "{}", game.position());
            escapes += usize::from(is_won_in_two(game, blind.best));
        }
    }
    assert!(escapes >= 2, "{escapes}");
}

#[test]
fn the_puzzles_are_proved() {
    let Some(data) = std::env::var_os("TRAPLINE_DATA") else {
        return eprintln!("skipping the puzzles: TRAPLINE_DATA is not set");
    };
    let files = std::path::Path::new(&data).join("public/arimaa_puzzles").read_dir().unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let puzzles: Vec<_> = paths.filter(|path| path.extension() == Some("ari".as_ref())).collect();
    assert_eq!(puzzles.len(), 50);
    for path in puzzles {
        let game = Game::from_position(std::fs::read_to_string(&path).unwrap().parse().unwrap());
        let found = search(&game, ONE_TURN);
        assert!(matches!(found.win_in, Some(1 | 2)), "{path:?}: {found:?}");
        assert_wins_in_two(&game, found.best);
        assert_whole(&game, &found.lines[0]);
    }
}

#[test]
fn normal_proves_only_the_wins_that_it_needs() {
    let won = "g [.r......r.....r.h...EH...rH.MrR..r............r.R.C..C.RRRRDDR.R]";
    let found = search(&game_of(won, Rules::STANDARD, &[]), Level::Normal.into());
    assert_eq!(found.win_in, Some(1));
    assert!(found.nodes < 1_000_000, "{}", found.nodes);
}

/// Gold's rabbit on b7 has two squares, and silver's cat on h1 has moves to spare.
const SHUT_IN: &str = "s [rr.......Rr....................................................c]";

#[test]
fn it_wins_by_leaving_only_third_repetitions() {
    let turns = ["ch1n", "Rb7w", "ch2s", "Ra7e", "ch1n", "Rb7w"];
    let mut game = game_of(SHUT_IN, Rules::STANDARD, &turns);
    let lines = search(&game, ONE_TURN.with_multipv(usize::MAX)).lines;
    let line = lines.iter().find(|line| line.pv[0].to_string() == "ch2s").unwrap();
    assert_eq!(line.win_in, Some(1));
    game.push(lines[0].pv[0]).unwrap();
    assert_eq!(game.outcome().unwrap().winner.unwrap().name(), "silver");
}

#[test]
fn it_plays_no_third_repetition_even_where_the_rules_list_one() {
    let start = "g [rrrrrrrr......e..................................E......RRRRRRRR]";
    let turns = ["Eb2n", "eg7w", "Eb3s", "ef7e", "Eb2n", "eg7w", "Eb3s"];
    // For this evaluation silver wants nothing but to be back at the start.
    let home: Position = start.parse().unwrap();
    let is_home = |position: &Position| if position.key() == home.key() { -1000 } else { 0 };
    for rules in [Rules::STANDARD, Rules::PRE_2008] {
        let mut engine = crate::support::engine().with_evaluator(is_home);
        let first_time = engine.search(&game_of(start, rules, &turns[..3]), &ONE_TURN).unwrap();
        assert_eq!(first_time.best.to_string(), "ef7e");
        let mut game = game_of(start, rules, &turns);
        game.push(engine.search(&game, &ONE_TURN).unwrap().best).unwrap();
        assert!(game.position() != game.start() && game.outcome().is_none());
    }
}

#[test]
fn setups_are_legal_and_varied_and_silvers_elephant_avoids_golds_file() {
    let mut seen = HashSet::new();
    for seed in 0..100 {
        let mut game = Game::new();
        for _ in 0..2 {
            game.push(search(&game, Limits::new().with_seed(seed)).best).unwrap();
        }
        let [gold, silver] = ['E', 'e'].map(|letter| {
            game.board().by_piece(Piece::from_letter(letter).unwrap()).first().unwrap()
        });
        assert_eq!((gold.rank(), silver.rank(), gold.file() + silver.file()), (1, 6, 7));
        seen.insert(*game.position());
    }
    assert!(seen.len() > 50, "{}", seen.len());
}

#[test]
fn easy_captures_when_it_can() {
    let game = game_of(
        "g [.......r..................r.......E.....................R.......]",
        Rules::STANDARD,
        &[],
    );
    let picks = (0..30).map(|seed| search(&game, Limits::from(Level::Easy).with_seed(seed)).best);
    let picks: HashSet<Move> = picks.collect();
    let takes = |turn: &Move| turn.captures().any(|lost| lost.piece.letter() == 'r');
    assert!(picks.len() > 5 && picks.iter().all(takes), "{picks:?}");
}

#[test]
fn easy_walks_none_of_its_pieces_into_a_trap() {
    for seed in 0..40 {
        let game = Game::midgame(seed);
        let best = search(&game, Limits::from(Level::Easy).with_seed(seed)).best;
        assert!(best.captures().all(|lost| lost.piece.side != game.side_to_move()), "{best}");
    }
}

#[test]
fn a_brief_search_plays_a_turn_that_a_long_one_respects() {
    let loss = |seed| {
        let game = Game::midgame(seed);
        let [brief, whole] = [Limits::new().with_nodes(3000), ONE_TURN].map(|it| search(&game, it));
        assert!(brief.depth >= 4, "{brief:?}");
        let mut after = game.clone();
        after.push(brief.best).unwrap();
        let mut best = game.clone();
        best.push(whole.best).unwrap();
        search(&after, ONE_TURN).score - search(&best, ONE_TURN).score
    };
    assert!((0..10).map(loss).sum::<i32>() < 10 * 20);
}

#[test]
fn the_network_scores_the_same_updated_as_afresh_and_for_either_colour() {
    let network = Network::default();
    let afresh = |position: &Position| network.score(position, &network.start(position));
    let positions: Vec<Position> = endgames(100).map(|game| *game.position()).collect();
    for (index, before) in positions.iter().enumerate() {
        let step = before.single_steps().get(0).unwrap();
        for after in [before.after_step_unchecked(step), positions[index / 2]] {
            let mut next = network.start(&Position::opening());
            network.advance(before, &network.start(before), &after, &mut next);
            let scores = [network.score(&after, &next), afresh(&after.flipped().unwrap())];
            assert_eq!(scores, [afresh(&after); 2]);
        }
    }
}

#[test]
fn a_search_cut_off_before_its_first_depth_still_says_who_is_ahead() {
    let text = "[.......r................................RHCMECHRRRRDDRRR........]";
    for (side, sign) in [("g", 1), ("s", -1)] {
        let game = game_of(&format!("{side} {text}"), Rules::STANDARD, &[]);
        let found = search(&game, Limits::new().with_nodes(1));
        assert!(found.depth == 0 && sign * found.score > 300, "{side}: {found:?}");
    }
}
