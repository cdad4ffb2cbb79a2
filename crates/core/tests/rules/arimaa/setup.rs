//! The setup phase.

use proptest::prelude::*;
use trapline_core::arimaa::{ACTIONS, END_TURN, Game, PhaseError, Position, Rules};
use trapline_core::{Play, UndoError};

use super::{GOLD_SETUP, SILVER_SETUP, observed, played, reference_board};
use crate::reference::arimaa::Board;
use crate::support::{assert_play, choose, described, for_all, parse, picks, reloaded};

const HANDICAP: Rules = Rules::STANDARD.with_handicap(true);

#[test]
fn gold_then_silver_sets_up_and_no_outcome_comes_before() {
    let mut game = Game::new();
    for setup in [GOLD_SETUP, SILVER_SETUP] {
        assert!(parse::<Position>(&game.position().to_string()).is_setup());
        assert_eq!((game.outcome(), game.position().outcome()), (None, None));
        assert_eq!(game.legal_moves(), Err(PhaseError::InSetup));
        assert!(game.legal_steps().is_empty() && !game.position().can_goal());
        game.push(parse(setup)).unwrap();
    }
    assert_eq!((game.position(), game.position().move_number()), (&Position::opening(), 2));
    assert_eq!(game.pop_step(), Err(UndoError::NoStep));
}

#[test]
fn a_handicap_setup_may_be_short_and_have_gaps() {
    let mut game = played(Position::new().with_rules(HANDICAP), "Rd2 Ea1, rh8");
    assert_eq!((game.position().is_setup(), game.outcome()), (false, None));
    assert_eq!(game.pop_action(), Err(UndoError::SetupWithGaps));
    assert_eq!(game.pop(), Ok(parse("rh8")));
}

#[test]
fn a_capture_that_leaves_gold_alone_at_home_ends_the_game() {
    let start = Position::new().with_rules(HANDICAP);
    let game = played(start, "Ra1, rc7, Ra1e, rc7s rc6x");
    assert_eq!(described(reloaded(game.position()).outcome()), "gold wins by elimination");
}

#[test]
fn actions_fill_the_home_ranks_in_order_and_undo_one_by_one() {
    assert_eq!((ACTIONS, Game::ACTIONS, END_TURN), (263, 263, 256));
    for_all(2, (any::<bool>(), picks(40)), |(handicap, picks)| {
        let mut game = Game::with_rules(Rules::STANDARD.with_handicap(handicap));
        let (mut board, mut gold, mut placed) = (Board::EMPTY, true, String::new());
        let mut snapshots = Vec::new();
        for pick in picks {
            let left = |&(letter, _): &(char, usize)| {
                placed.matches(letter).count() < "RRRRRRRRCCDDHHME".matches(letter).count()
            };
            let mut actions = Vec::from_iter((handicap && placed.contains('R')).then_some(256));
            actions.extend("RCDHME".chars().zip(257..).filter(left).map(|(_, action)| action));
            assert_play(&game, gold, &actions, None);
            snapshots.push(observed(&reloaded(&game)));
            reloaded(game.turn());

            let action = choose(&actions, pick).unwrap();
            game.apply(action).unwrap();
            if let Some((letter, _)) = "RCDHME".chars().zip(257..).find(|pair| pair.1 == action) {
                let (file, rank) = (placed.len() as i32 % 8, placed.len() as i32 / 8);
                let (rank, piece) =
                    if gold { (rank, letter) } else { (7 - rank, letter.to_ascii_lowercase()) };
                board.set((file, rank), piece);
                placed.push(letter);
            }
            assert_eq!(reference_board(game.board()), board);
            if action == 256 || placed.len() == 16 {
                (gold, placed) = (!gold, String::new());
                assert_eq!(game.position().is_setup(), !gold);
                if gold {
                    break;
                }
            }
        }
        for before in snapshots.into_iter().rev() {
            game.pop_action().unwrap();
            assert_eq!(observed(&game), before);
        }
    });
}
