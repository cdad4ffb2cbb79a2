//! Forced results against brute force, wherever the search is stopped and whatever has been repeated.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use fastrand::Rng;
use trapline_core::jungle::{self, Solution, Value};
use trapline_core::{Play, arimaa};
use trapline_search::{Engine, Level, Limits};
use trapline_tablebase::{Build, Tablebase};

use crate::support::{
    Tested, assert_legal, assert_whole, engine, forces_win, jungle_game, jungle_skirmish, search,
};

fn arimaa_game(text: &str) -> arimaa::Game {
    arimaa::Game::from_position(text.parse().unwrap())
}

fn leiden(fen: &str, moves: &str) -> jungle::Game {
    let mut game = jungle_game(fen, "leiden");
    moves.split(' ').for_each(|text| game.push(text.parse().unwrap()).unwrap());
    game
}

fn tables_for(rules: jungle::Rules) -> (Arc<Tablebase>, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Arc::new(Build::new(&folder, rules).with_pieces(2).run().unwrap()), folder)
}

/// Plays on, mostly back to earlier positions, and never to the game's end.
fn shuffle<G: Tested>(game: &mut G, random: &mut Rng, key: impl Fn(&G) -> u64) {
    let mut seen = HashSet::from([key(game)]);
    let after = |game: &mut G, chosen, look: &dyn Fn(&G) -> bool| {
        assert!(game.accepts(chosen));
        let found = game.verdict().is_none() && look(game);
        game.take_back();
        found
    };
    for _ in 0..random.usize(..16) {
        let mut moves = game.choices();
        // Arimaa lists the single steps first, which are the likeliest to be undone.
        moves.truncate(16);
        moves.retain(|&chosen| after(game, chosen, &|_| true));
        random.shuffle(&mut moves);
        let comes_back = |game: &G| {
            let mut game = game.clone();
            seen.contains(&key(&game))
                || game.choices().into_iter().take(16).any(|reply| {
                    assert!(game.accepts(reply));
                    let is_back = seen.contains(&key(&game));
                    game.take_back();
                    is_back
                })
        };
        let back = moves.iter().find(|&&chosen| after(game, chosen, &comes_back));
        let Some(&chosen) = back.filter(|_| random.u8(..8) > 0).or(moves.first()) else { return };
        assert!(game.accepts(chosen));
        seen.insert(key(game));
    }
}

/// Stops a search at many points, and checks each claim of up to `most` plies. Returns their number.
fn check_claims<G: Tested + std::fmt::Debug>(
    engine: &mut Engine<G>,
    game: &mut G,
    random: &mut Rng,
    most: i32,
) -> usize {
    let (us, mut checked) = (game.player(), Vec::new());
    for bits in 0..15 {
        let limits = Limits::new().with_nodes(random.u64(1 << bits..2 << bits) - 1);
        let limits = limits.with_multipv(random.choice([1, 1, 3]).unwrap());
        let level = random.choice([Level::Easy, Level::Normal, Level::Hard, Level::Hard]).unwrap();
        let found = engine.search(game, &limits.with_level(level)).unwrap();
        assert_legal(game, &found);
        found.lines.iter().for_each(|line| assert_whole(game, line));
        // A loss holds for every move, and so for the position.
        let whole = found.win_in.filter(|&moves| moves < 0).map(|moves| (None, moves));
        let of_lines = found.lines.iter().filter_map(|it| Some((Some(it.pv[0]), it.win_in?)));
        for claim @ (first, moves) in of_lines.chain(whole) {
            let (winner, plies) =
                if moves > 0 { (us, 2 * moves - 1) } else { (us.opponent(), -2 * moves) };
            if plies <= most && !checked.contains(&claim) {
                let mut game = game.clone();
                let played = first.is_some_and(|first| game.accepts(first));
                let holds = forces_win(&mut game, winner, plies - i32::from(played));
                assert!(holds, "{claim:?} at {level} {limits:?} in {game:?}");
                checked.push(claim);
            }
        }
    }
    checked.len()
}

#[test]
fn jungles_claims_hold() {
    let (mut random, mut engine, mut claims) = (Rng::with_seed(0), engine(), 0);
    for _ in 0..500 {
        let mut game = jungle_skirmish(&mut random);
        shuffle(&mut game, &mut random, |game| game.position().key());
        // The table is to hold what was true before the last moves were played.
        search_earlier(&mut engine, &game);
        claims += check_claims(&mut engine, &mut game, &mut random, 6);
    }
    assert!(claims > 500, "{claims}");
}

/// Few pieces in one corner, of which one a side has paced to and fro until it may not, or nearly.
fn chase_game(random: &mut Rng) -> jungle::Game {
    let mut builder = jungle::Builder::new();
    builder.rules = (jungle::Rules::STANDARD.with_chase(jungle::Chase::ALL[random.usize(1..4)]))
        .with_repetition_draw(random.u8(..4) == 0)
        .with_equals_both_die(random.bool());
    for side in [0, 1, random.usize(..2)].map(|index| jungle::Side::ALL[index]) {
        let piece = jungle::Piece::new(side, random.choice(jungle::Role::ALL).unwrap());
        builder.set(jungle::Square::new(random.u8(..3), random.u8(..5)).unwrap(), Some(piece));
    }
    let Some(start) = builder.build().ok().filter(|start| start.outcome().is_none()) else {
        return chase_game(random);
    };
    let mut game = jungle::Game::from_position(start);
    let plies = if game.rules().chase() == jungle::Chase::SeventeenFive { 30..36 } else { 8..15 };
    for _ in 0..random.usize(plies) {
        let back = game.moves().iter().rev().nth(1).map(|it| jungle::Move::new(it.to, it.from));
        let back = back.filter(|&back| game.is_legal(back) && random.u8(..30) > 0);
        game.push(back.or(random.choice(game.legal_moves())).unwrap()).unwrap();
        if game.outcome().is_some() {
            game.pop().unwrap();
        }
    }
    game
}

#[test]
fn under_chasing_claims_hold_and_short_wins_are_found() {
    let (mut random, mut engine, mut changed) = (Rng::with_seed(3), engine(), 0);
    for _ in 0..600 {
        let mut game = chase_game(&mut random);
        search_earlier(&mut engine, &game);
        check_claims(&mut engine, &mut game, &mut random, 8);
        let mut without_past = jungle::Game::from_position(*game.position());
        let found = engine.search(&game, &Limits::new().with_nodes(50_000)).unwrap();
        for (winner, sign) in [(game.player(), 1), (game.player().opponent(), -1)] {
            let wins = forces_win(&mut game, winner, 6);
            assert!(!wins || found.win_in.is_some_and(|moves| moves * sign > 0), "{game:?}");
            changed += usize::from(wins != forces_win(&mut without_past, winner, 6));
        }
    }
    assert!(changed >= 10, "{changed}");
}

#[test]
fn under_chasing_the_engine_plays_without_tables() {
    let mut game = jungle_game("7/7/7/3l3/7/7/7/7/C6 w", "chase=7-3");
    let (tables, _folder) = tables_for(jungle::Rules::STANDARD);
    let mut engine = engine();
    engine.set_endgames(Some(tables));
    while game.outcome().is_none() {
        game.push(engine.search(&game, &Limits::new().with_nodes(5000)).unwrap().best).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner, Some(jungle::Side::Blue));
}

fn search_earlier(engine: &mut Engine<jungle::Game>, game: &jungle::Game) {
    let without_past = jungle::Game::from_position(*game.position());
    engine.search(&without_past, &Limits::new().with_nodes(2000)).unwrap();
}

#[test]
fn arimaas_claims_hold() {
    let (mut random, mut engine, mut claims) = (Rng::with_seed(0), engine(), 0);
    for _ in 0..100 {
        let mut game = arimaa_skirmish(&mut random);
        shuffle(&mut game, &mut random, |game| game.position().key());
        claims += check_claims(&mut engine, &mut game, &mut random, 4);
    }
    assert!(claims > 100, "{claims}");
}

/// A rabbit a side, and up to two more pieces, close together.
fn arimaa_skirmish(random: &mut Rng) -> arimaa::Game {
    loop {
        let mut builder = arimaa::Builder::new();
        builder.rules = random.choice([arimaa::Rules::STANDARD, arimaa::Rules::PRE_2008]).unwrap();
        builder.side_to_move = random.choice(arimaa::Side::ALL).unwrap();
        let extra = [(); 2].map(|()| random.choice(*b"RrCdH").unwrap());
        for &letter in b"Rr".iter().chain(&extra[..random.usize(..=2)]) {
            let ranks = match letter {
                b'R' => 0..4,
                b'r' => 4..8,
                _ => 0..8,
            };
            let square = arimaa::Square::new(random.u8(..3), random.u8(ranks)).unwrap();
            builder.set(square, arimaa::Piece::from_letter(letter.into()));
        }
        let start = builder.build().ok().filter(|it| it.outcome().is_none() && !it.is_setup());
        if let Some(start) = start {
            return arimaa::Game::from_position(start);
        }
    }
}

#[test]
fn a_refuted_first_turn_is_not_the_positions_value() {
    let game = arimaa_game("s [....d.r...rERrc....mcRH....r.Mh.r...r..rRhDC...C.HeR.D....R.....]");
    for nodes in (5_000..=35_000).step_by(5_000) {
        assert_eq!(search(&game, Limits::new().with_nodes(nodes)).win_in, None, "{nodes}");
    }
    let game = arimaa_game("g [........r..r....................................R...............]");
    for nodes in (0..3000).step_by(100) {
        assert!(search(&game, Limits::new().with_nodes(nodes)).win_in.unwrap_or(0) >= 0, "{nodes}");
    }
}

#[test]
fn no_turn_allows_a_win_at_once_while_another_does_not() {
    let mut random = Rng::with_seed(1);
    let shut_in =
        arimaa_game("g [...........h..r....................................R............]");
    let mut dangers = 0;
    for mut game in (0..60).map(|_| arimaa_skirmish(&mut random)).chain([shut_in]) {
        let enemy = game.player().opponent();
        if forces_win(&mut game, enemy, 2) {
            continue;
        }
        let loses = |turn| {
            let mut game = game.clone();
            game.accepts(turn) && forces_win(&mut game, enemy, 1)
        };
        for limits in [0, 500, 50_000].map(|nodes| Limits::new().with_nodes(nodes)) {
            assert!(!loses(search(&game, limits).best), "{game:?} {limits:?}");
        }
        assert!(!loses(search(&game, Level::Normal.into()).best), "{game:?}");
        dangers += usize::from(game.choices().into_iter().any(loses));
    }
    assert!(dangers > 10, "{dangers}");
}

#[test]
fn a_third_repetition_stops_an_attack_on_the_den() {
    let game = leiden("2R4/7/4w2/7/7/7/7/7/7 b", "e7e8 c9c8 e8e7 c8c9 e7e8 c9c8");
    let (tables, _folder) = tables_for(game.rules());
    let mut engine = engine();
    for tables in [None, Some(tables as Arc<dyn jungle::Endgames>)] {
        engine.set_endgames(tables);
        let found = engine.search(&game, &Limits::new().with_nodes(50_000)).unwrap();
        assert_eq!((found.best.to_string().as_str(), found.win_in), ("e8d8", None));
    }
}

#[test]
fn with_tables_the_winner_avoids_a_third_repetition_and_the_loser_takes_one() {
    let mut game = leiden("7/7/7/7/7/5r1/L6/7/7 w", "a3a2 f4f5 a2a3 f5f4 a3a2 f4f5 a2a3");
    let (tables, _folder) = tables_for(game.rules());
    let mut engine = engine();
    engine.set_endgames(Some(tables.clone()));
    let mut best = |game: &_| engine.search(game, &Limits::new().with_nodes(100)).unwrap().best;

    let mut drawn = game.clone();
    drawn.push("f5f4".parse().unwrap()).unwrap();
    assert_eq!(tables.probe_game(&drawn).unwrap().value, Value::Draw);
    while game.outcome().is_none() {
        game.push(best(&game)).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner, Some(jungle::Side::Blue));

    let lost = leiden("7/7/7/3l3/7/7/7/7/C6 b", "d6d5 a1a2 d5d6 a2a1 d6d5 a1a2 d5d6");
    assert_eq!(tables.probe(lost.position()).unwrap().value, Value::Loss);
    assert_eq!(best(&lost).to_string(), "a2a1");
}

/// Solves a game of two pieces by sweeps over all that it can come to, without tables.
fn solve_by_sweeps(game: &jungle::Game) -> Solution {
    let fresh = |position: &jungle::Position| {
        let mut builder = jungle::Builder::from(*position);
        builder.quiet_plies = 0;
        builder.build().unwrap_or(*position)
    };
    let times = |key| game.positions().iter().filter(|it| it.key() == key).count();
    let (mut known, mut open) = (HashMap::new(), vec![(fresh(game.position()), Vec::new())]);
    let (mut seen, mut done) = (HashSet::new(), 0);
    while let Some(&(position, _)) = open.get(done) {
        for chosen in position.legal_moves() {
            let next = fresh(&position.play_unchecked(chosen));
            open[done].1.push(next.key());
            if let Some(finished) = Solution::of_finished(&next) {
                known.insert(next.key(), finished);
            } else if times(next.key()) < 2 && seen.insert(next.key()) {
                open.push((next, Vec::new()));
            }
        }
        done += 1;
    }
    let limit = game.rules().no_capture_limit().map_or(u32::MAX, |it| it.get());
    for plies in 1..=limit - game.position().quiet_plies() {
        let solution = |children: &[u64]| {
            let worth = |key| known.get(key).map_or(Solution::DRAW, |it| it.before_move(false));
            children.iter().map(worth).max_by_key(|it| it.merit()).filter(|it| it.plies == plies)
        };
        if let Some(found) = solution(&open[0].1) {
            return found;
        }
        let solved =
            open[1..].iter().filter_map(|(it, children)| Some((it.key(), solution(children)?)));
        let solved: Vec<_> = solved.collect();
        if solved.is_empty() {
            break;
        }
        known.extend(solved);
    }
    Solution::DRAW
}

#[test]
fn probes_of_a_game_and_claims_with_tables_hold() {
    let (mut random, mut changed) = (Rng::with_seed(2), 0);
    for rules in [
        "leiden",
        "repetition_draw,no_capture_limit=24,tiger_jumps=sideways",
        "leiden,equals_both_die,leopard_jumps=both",
    ] {
        let rules: jungle::Rules = rules.parse().unwrap();
        let (tables, _folder) = tables_for(rules);
        let mut engine = engine();
        engine.set_endgames(Some(tables.clone()));
        for _ in 0..60 {
            let mut game = two_pieces(rules, &mut random);
            shuffle(&mut game, &mut random, |game| game.position().key());
            let probe = tables.probe_game(&game).unwrap();
            let found = Solution { value: probe.value, plies: probe.plies };
            assert_eq!(found, solve_by_sweeps(&game), "{game:?}");
            changed += usize::from(found != tables.solution(game.position()).unwrap());

            check_claims(&mut engine, &mut game, &mut random, 6);
            let best = engine.search(&game, &Limits::new().with_nodes(100)).unwrap().best;
            game.push(best).unwrap();
            assert_eq!(tables.probe_game(&game).unwrap().value, -found.value, "{game:?}");
        }
    }
    assert!(changed >= 10, "{changed}");
}

fn two_pieces(rules: jungle::Rules, random: &mut Rng) -> jungle::Game {
    loop {
        let mut builder = jungle::Builder::new();
        builder.rules = rules;
        for side in jungle::Side::ALL {
            let piece = jungle::Piece::new(side, random.choice(jungle::Role::ALL).unwrap());
            builder.set(random.choice(jungle::Square::ALL).unwrap(), Some(piece));
        }
        if let Some(start) = builder.build().ok().filter(|start| start.outcome().is_none()) {
            return jungle::Game::from_position(start);
        }
    }
}
