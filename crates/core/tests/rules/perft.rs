//! The options of `Perft`.

use std::sync::atomic::{AtomicUsize, Ordering};

use trapline_core::{Perft, PerftError, arimaa, jungle};

use crate::support::{parse, words};

const FEW_PIECES: &str = "g [.......r..................r.......E.....................R.......]";

#[test]
fn jungle_counts_by_move_are_the_same_on_any_number_of_threads() {
    let position: jungle::Position = parse("7/3C3/7/7/7/2r4/1L5/7/4d2 w");
    for depth in [1, 2, 6, 7, 8] {
        for threads in [0, 1, 2, 7] {
            let counts = Perft::new(depth).with_threads(threads).run(&position).unwrap();
            assert_eq!(counts.total, position.perft(depth));
            assert_eq!(
                words(counts.by_move.iter().map(|share| share.0)),
                words(position.legal_moves())
            );
            for (first, count) in counts.by_move {
                assert_eq!(count, position.play(first).unwrap().perft(depth - 1));
            }
        }
    }
}

#[test]
fn arimaa_counts_by_move_are_the_same_on_any_number_of_threads() {
    let position: arimaa::Position = parse(FEW_PIECES);
    for (depth, threads) in [(1, 1), (1, 3), (2, 1), (2, 3), (3, 2)] {
        let counts = Perft::new(depth).with_threads(threads).run(&position).unwrap();
        assert_eq!(Ok(counts.total), position.perft(depth));
        assert_eq!(counts.by_move.len(), position.legal_moves().unwrap().len());
        for (first, count) in counts.by_move {
            assert_eq!(Ok(count), position.play(first).unwrap().perft(depth - 1));
        }
    }
}

#[test]
fn depth_zero_has_one_leaf_and_a_won_game_has_no_deeper_one() {
    let won: jungle::Position = parse("3C3/7/7/7/7/7/7/7/l6 b");
    for (depth, total) in [(0, 1), (1, 0), (u8::MAX, 0)] {
        let counts = Perft::new(depth).with_threads(usize::MAX).run(&won).unwrap();
        assert_eq!((counts.total, counts.by_move.len()), (total, 0));
    }
}

#[test]
fn draws_do_not_end_a_line() {
    let start = jungle::Position::new().with_rules(parse("no_capture_limit=1"));
    assert_eq!((start.perft(3), Perft::new(3).run(&start).unwrap().total), (12_240, 12_240));
}

#[test]
fn setups_are_not_counted() {
    assert_eq!(arimaa::Position::new().perft(1), Err(PerftError::InSetup));
    assert_eq!(Perft::new(1).run(&arimaa::Position::new()), Err(PerftError::InSetup));
}

#[test]
fn a_count_that_would_never_end_stops_when_told() {
    for threads in [1, 3] {
        let asked = AtomicUsize::new(0);
        let after_a_while = || asked.fetch_add(1, Ordering::Relaxed) >= 40;
        let perft = Perft::new(12).with_threads(threads).with_stop(&after_a_while);
        assert_eq!(perft.run(&jungle::Position::new()), Err(PerftError::Stopped));
        asked.store(0, Ordering::Relaxed);
        assert_eq!(perft.run(&arimaa::Position::opening()), Err(PerftError::Stopped));
    }
}
