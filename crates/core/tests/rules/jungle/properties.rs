//! The crate against the reference, on random positions under random rules.

use trapline_core::jungle::{ACTIONS, Bitboard, Builder, Game, Move, Position, Rules, Square};
use trapline_core::{Direction, Play};

use super::{drawn, move_of, position_of, random};
use crate::reference::jungle::{Played, State, move_text};
use crate::reference::{At, DIRECTIONS};
use crate::support::{
    assert_play, choose, ending, for_all, hash_of, parse, picks, reloaded, sorted, words,
};

fn legal(state: &State, earlier: &[Played]) -> Vec<(At, At)> {
    if state.ending(earlier).is_some() { Vec::new() } else { state.moves_after(earlier) }
}

fn action(red: bool, (from, to): (At, At)) -> usize {
    let seen = |(file, rank): At| if red { (file, rank) } else { (6 - file, 8 - rank) };
    let (from, to) = (seen(from), seen(to));
    let way = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    DIRECTIONS.iter().position(|direction| direction.1 == way).unwrap() * 63
        + (from.1 * 7 + from.0) as usize
}

#[test]
fn moves_results_and_outcomes_are_those_of_the_reference() {
    for_all(60, random::state(), |state| {
        let (position, expected) = (position_of(&state), legal(&state, &[]));
        assert_eq!(ending(position.outcome()), state.ending(&[]));
        assert_eq!(words(position.legal_moves()), words(expected.iter().copied().map(move_text)));
        assert_eq!(position.legal_moves().len(), expected.len());
        for chosen in expected {
            let next = position.play(move_of(chosen)).unwrap();
            assert_eq!(next.to_string(), state.play(chosen).fen());
            assert_eq!(next, position.play_unchecked(move_of(chosen)));
            let victim = position.captured_by(move_of(chosen)).map_or('.', |piece| piece.letter());
            assert_eq!(victim, state.at(chosen.1));
        }
    });
}

#[test]
fn parts_of_the_move_list_agree_with_the_whole() {
    for_all(20, (random::state(), proptest::num::u64::ANY), |(state, bits)| {
        let (position, targets) = (position_of(&state), Bitboard::from_bits(bits));
        let moves = position.legal_moves();
        let to_targets = moves.iter().filter(|listed| targets.contains(listed.to));
        assert!(position.legal_moves_to(targets).iter().eq(to_targets));
        for way in Direction::ALL {
            let that_way = || moves.iter().filter(|listed| listed.direction() == Some(way));
            assert_eq!(moves.movable_toward(way), that_way().map(|listed| listed.from).collect());
            assert!(
                Square::ALL.into_iter().filter_map(|from| moves.toward(from, way)).eq(that_way())
            );
        }
    });
}

#[test]
fn perft_counts_like_the_reference() {
    fn leaves(state: &State, depth: u8) -> u64 {
        match (depth, state.ending(&[])) {
            (0, _) => 1,
            (_, Some((Some(_), _))) => 0,
            _ => {
                state.moves().into_iter().map(|chosen| leaves(&state.play(chosen), depth - 1)).sum()
            }
        }
    }
    for_all(4, (random::state(), 0..4_u8), |(state, depth)| {
        assert_eq!(position_of(&state).perft(depth), leaves(&state, depth));
    });
}

#[test]
fn generator_and_checker_agree_on_every_pair_of_squares() {
    for_all(8, random::state(), |state| {
        let position = position_of(&state);
        let moves = position.legal_moves();
        let listed: Vec<Move> = moves.iter().collect();
        assert!((0..=listed.len()).all(|index| moves.get(index) == listed.get(index).copied()));
        for from in Square::ALL {
            assert_eq!(
                moves.movable().contains(from),
                listed.iter().any(|listed| listed.from == from)
            );
            for to in Square::ALL {
                let candidate = Move::new(from, to);
                let answers = [
                    position.is_legal(candidate),
                    position.check(candidate).is_ok(),
                    moves.contains(candidate),
                    moves.destinations(from).contains(to),
                ];
                assert_eq!(answers, [listed.contains(&candidate); 4], "{candidate}");
            }
        }
    });
}

#[test]
fn a_game_played_by_actions_follows_the_reference_and_undoes_to_its_start() {
    assert_eq!((ACTIONS, Game::ACTIONS), (252, 252));
    for_all(8, (random::state(), picks(60)), |(mut state, picks)| {
        let mut game = Game::from_position(position_of(&state));
        let (mut earlier, mut keys, mut snapshots) = (Vec::new(), Vec::new(), Vec::new());
        let mut history: Vec<(At, At)> = Vec::new();
        for pick in picks {
            let (moves, end, red) =
                (legal(&state, &earlier), state.ending(&earlier), state.red_to_move);
            assert_eq!(game.position().to_string(), state.fen());
            assert_eq!(ending(game.outcome()), end);
            if state.rules.chase == "none" {
                assert_eq!(ending(game.position().outcome_after(&keys)), end);
            }
            assert_eq!(words(game.legal_moves()), words(moves.iter().copied().map(move_text)));
            assert_play(&game, red, &sorted(moves.iter().map(|&each| action(red, each))), end);

            // Going back and forth brings repetitions about.
            let back = history.iter().rev().nth(1).map(|&(from, to)| (to, from));
            let back = back.filter(|back| pick % 3 != 0 && moves.contains(back));
            let Some(chosen) = back.or(choose(&moves, pick / 3)) else { break };
            assert_eq!(game.position().action_of(move_of(chosen)), Ok(action(red, chosen)));
            snapshots.push(game.clone());
            keys.push(game.position().key());
            game.apply(action(red, chosen)).unwrap();
            assert_eq!(game.last_capture().map_or('.', |piece| piece.letter()), state.at(chosen.1));
            history.push(chosen);
            earlier.push((state, chosen));
            state = state.play(chosen);
        }
        assert_eq!(reloaded(&game).outcome(), game.outcome());
        for (before, last) in snapshots.iter().zip(history).rev() {
            assert_eq!(game.pop(), Ok(move_of(last)));
            assert_eq!(
                (&game, game.outcome(), game.legal_moves()),
                (before, before.outcome(), before.legal_moves())
            );
            assert_eq!(game.position().to_string(), before.position().to_string());
        }
    });
}

#[test]
fn text_diagram_builder_and_serde_round_trip() {
    for_all(8, random::state(), |state| {
        let position = position_of(&state);
        assert_eq!(position.to_string(), state.fen());
        assert_eq!(Builder::from(position).build(), Ok(position));
        assert_eq!(parse::<Rules>(&position.rules().to_string()), position.rules());
        assert_eq!(hash_of(reloaded(&position)), hash_of(position));
        let diagram = position.diagram().to_string();
        let rows: Vec<&str> = diagram.lines().take(9).map(|line| &line[1..]).collect();
        assert!(drawn(&rows.join("\n"), "w").pieces().eq(position.pieces()));
        for chosen in position.legal_moves() {
            assert_eq!(parse::<Move>(&chosen.to_string()), reloaded(&chosen));
        }
    });
}

#[test]
fn mirroring_and_flipping_commute_with_moves() {
    fn check(position: Position, image: fn(&Position) -> Position, moved: fn(Move) -> Move) {
        assert_eq!(image(&image(&position)), position);
        assert_eq!(
            words(image(&position).legal_moves()),
            words(position.legal_moves().iter().map(moved))
        );
        for chosen in position.legal_moves() {
            assert_eq!(
                image(&position).play(moved(chosen)),
                position.play(chosen).map(|next| image(&next))
            );
        }
    }
    for_all(8, random::state(), |state| {
        let position = position_of(&state);
        check(position, Position::mirrored, Move::mirrored);
        check(position, Position::flipped, Move::flipped);
        let actions = |position| Game::from_position(position).legal_actions();
        assert_eq!(actions(position.flipped()), actions(position));
    });
}
