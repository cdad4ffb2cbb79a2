//! Attacks, threats and distances against the reference's moves.

use std::collections::BTreeSet;

use trapline_core::jungle::{
    Bitboard, DENS, Game, Move, Position, Role, Rules, Side, Square, TRAPS,
};

use super::random::state;
use super::{move_of, played, position_of};
use crate::reference::jungle::{State, den, squares};
use crate::support::{choose, for_all, parse, picks, sorted, words};

/// The reference's moves for a side. A game that is over, but not for want of a move, has none.
fn moves_of(state: &State, side: Side) -> Vec<Move> {
    let state = State { red_to_move: side == Side::Red, ..*state };
    let moves = state.moves().into_iter().filter(|_| state.ending(&[]).is_none());
    sorted(moves.map(move_of))
}

#[test]
fn attacks_threats_and_captures_are_the_moves_of_either_side() {
    for_all(8, state(), |state| {
        let position = position_of(&state);
        let passed = State { red_to_move: !state.red_to_move, ..state };
        assert_eq!(position.with_other_side_to_move().to_string(), passed.fen());

        let moves = Side::ALL.map(|side| moves_of(&state, side));
        for side in Side::ALL {
            let takes = |it: &&Move| position.by_side(side.opponent()).contains(it.to);
            let captures = Vec::from_iter(moves[side as usize].iter().filter(takes).copied());
            assert_eq!(
                position.threatened(side.opponent()),
                captures.iter().map(|it| it.to).collect()
            );
            if side == position.side_to_move() {
                assert_eq!(sorted(position.captures()), captures);
            }
        }
        let all = || moves.iter().flatten();
        for square in Square::ALL {
            let targets = all().filter(|it| it.from == square).map(|it| it.to);
            assert_eq!(position.attacks(square), targets.collect::<Bitboard>());
            let attackers = all().filter(|it| it.to == square).map(|it| it.from);
            assert_eq!(position.attackers(square), attackers.collect::<Bitboard>());
        }
    });
}

#[test]
fn the_den_distance_is_that_of_the_piece_alone() {
    for_all(1, state(), |state| {
        let position = position_of(&state);
        for (from, square) in squares().map(|at| (at, move_of((at, at)).from)) {
            let (letter, mut ring, mut moves) = (state.at(from), BTreeSet::from([from]), 0);
            let red_to_move = letter.is_ascii_uppercase();
            while letter != '.' && !ring.contains(&den(!red_to_move)) {
                let onward = |at| {
                    let mut alone = State { board: [['.'; 7]; 9], red_to_move, ..state };
                    alone.set(at, letter);
                    alone.moves().into_iter().map(|(_, to)| to)
                };
                (ring, moves) = (ring.into_iter().flat_map(onward).collect(), moves + 1);
            }
            assert_eq!(position.den_distance(square), (letter != '.').then_some(moves), "{square}");
        }
    });
}

#[test]
fn who_takes_whom_is_what_happens_on_plain_land() {
    for_all(1, state(), |mut state| {
        let rules = position_of(&state).rules();
        (state.board, state.red_to_move) = ([['.'; 7]; 9], true);
        for (attacker, victim) in
            Role::ALL.into_iter().flat_map(|it| Role::ALL.map(|other| (it, other)))
        {
            state.set((0, 0), attacker.letter());
            state.set((0, 1), victim.letter().to_ascii_lowercase());
            assert_eq!(rules.can_take(attacker, victim), state.moves().contains(&((0, 0), (0, 1))));
        }
    });
    let ranks = |rules| {
        [Square::F2, Square::C3, Square::D5].map(|it| Position::new().with_rules(rules).rank(it))
    };
    assert_eq!(ranks(Rules::STANDARD), [Some(3), Some(4), None]);
    assert_eq!(ranks(Rules::LEIDEN), [Some(4), Some(3), None]);
    assert_eq!([words(DENS), words(TRAPS)], ["d1 d9", "c1 c9 d2 d8 e1 e9"]);
}

#[test]
fn a_game_counts_repetitions_and_lists_its_captures_under_any_rules() {
    for_all(2, (state(), picks(60)), |(state, picks)| {
        let mut game = Game::from_position(position_of(&state));
        for pick in picks {
            let (now, legal) = (*game.position(), sorted(game.legal_moves()));
            let occurrences = game.positions().iter().filter(|it| it.key() == now.key());
            assert_eq!(game.repetitions(), occurrences.count());
            let captures = legal.iter().copied().filter(|it| now.occupied().contains(it.to));
            assert_eq!(sorted(game.captures()), Vec::from_iter(captures));
            // Going back makes repetitions likely.
            let back = game.moves().iter().nth_back(1).map(|it| Move::new(it.to, it.from));
            let back = back.filter(|back| pick % 4 > 0 && legal.contains(back));
            let Some(chosen) = back.or(choose(&legal, pick)) else { break };
            game.push(chosen).unwrap();
        }
    });
    let game = played(Position::new(), &"g3g4 a7a6 g4g3 a6a7 ".repeat(5));
    assert_eq!(game.repetitions(), 6);
    assert_eq!(Game::from_position(parse("l6/7/7/7/7/7/7/7/L6 w 30 40")).repetitions(), 1);
}

#[test]
fn a_capture_that_chasing_forbids_is_the_positions_but_not_the_games() {
    let start = Position::from_text("l6/7/7/7/7/7/6c/7/6E w", parse("chase=7-3")).unwrap();
    let game = played(start, "g1g2 a9a8 g2g1 a8a7 g1g2 a7a6 g2g1 a6a5 g1g2 a5a4 g2g1 g3g2");
    assert_eq!([words(game.position().captures()), words(game.captures())], ["g1g2", ""]);
}
