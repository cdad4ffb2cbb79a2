//! The switches that Chinese sites play by: `chase`, `equals_both_die` and `leopard_jumps`.

use std::cell::Cell;

use proptest::sample::select;
use trapline_core::jungle::{Game, Outcome, Position, Rules, Side};
use trapline_core::{Perft, Play, Reason};

use super::{move_of, played, position_of, random};
use crate::reference::jungle::{Played, move_text};
use crate::support::{choose, ending, for_all, parse, picks, reloaded, words};

fn start(fen: &str, rules: &str) -> Position {
    Position::from_text(fen, parse(rules)).unwrap()
}

/// Red's moves, with blue's lion walking the far rank and back between them.
fn with_idle_replies(red: &str) -> String {
    let walk = "a9b9 b9b8 b8c8 c8c7 c7b7 b7a7 a7a8 a8a9".split(' ').cycle();
    Vec::from_iter(red.split_whitespace().zip(walk).flat_map(<[_; 2]>::from)).join(" ")
}

fn refusal(game: &Game, text: &str) -> Option<&'static str> {
    assert_eq!(game.is_legal(parse(text)), game.legal_moves().contains(parse(text)));
    assert_eq!(game.is_legal(parse(text)), game.parse_action(text).is_ok());
    game.check(parse(text)).err().map(|why| why.reason())
}

#[test]
fn a_fourth_entry_in_seven_moves_is_refused_until_it_is_taken_back() {
    let moves = "g1g2 a9a8 g2g1 a8a9 ".repeat(3);
    let mut game = played(Position::new().with_rules(parse("chase=7-3")), &moves);
    assert_eq!(
        game.push(parse("g1g2")).unwrap_err().to_string(),
        "the chase rule 7-3 forbids it: the lion has entered g2 three times in the last seven moves"
    );
    assert_eq!(refusal(&reloaded(&game), "g1g2"), Some("chase_7_3"));
    assert_eq!(refusal(&game, "f2g2"), None);
    for _ in 0..4 {
        game.pop().unwrap();
    }
    assert_eq!(refusal(&game, "g1g2"), None);
    for rules in ["standard", "chase=17-5"] {
        assert_eq!(
            refusal(&played(Position::new().with_rules(parse(rules)), &moves), "g1g2"),
            None
        );
    }
}

#[test]
fn a_trap_among_the_seven_moves_or_a_pursuer_lifts_seven_three() {
    let shuffle = "g1g2 g2g1 ".repeat(3);
    let after = |first: &str| {
        let moves = with_idle_replies(&format!("{first} {shuffle}"));
        refusal(&played(start("l6/7/7/7/7/7/3C3/7/6D w", "chase=7-3"), &moves), "g1g2")
    };
    assert_eq!([after("d3d2"), after("d3c3")], [None, Some("chase_7_3")]);

    let followed_by = |fen: &str| {
        let moves = "g1g2 b1b2 g2g1 b2c2 g1g2 c2c3 g2g1 c3d3 g1g2 d3e3 g2g1 e3e2 a3a4 e2f2";
        let game = played(start(fen, "chase=7-3"), moves);
        assert_eq!(refusal(&game, "g1g2"), Some("chase_7_3"));
        let moves = "g1g2 b1b2 g2g1 b2c2 g1g2 c2d2 g2g1 d2e2 g1g2 e2e1 g2g1 e1f1";
        refusal(&played(start(fen, "chase=7-3"), moves), "g1g2")
    };
    assert_eq!(followed_by("7/7/7/7/7/7/E6/7/1w4D w"), None);
    assert_eq!(followed_by("7/7/7/7/7/7/E6/7/1c4D w"), Some("chase_7_3"));
}

#[test]
fn seventeen_moves_on_five_squares_must_be_followed_by_another_square() {
    let round = "g1g2 g2f2 f2f1 f1g1 ".repeat(4);
    let after = |last: &str| {
        played(
            start("l6/7/7/7/7/7/7/7/C5D w", "chase=17-5"),
            &with_idle_replies(&(round.clone() + last)),
        )
    };
    assert_eq!(refusal(&after(""), "g1g2"), None);
    let game = after("g1g2");
    let refusals = ["g2f2", "g2g1", "g2g3", "a1a2"].map(|text| refusal(&game, text));
    assert_eq!(refusals, [Some("chase_17_5"), Some("chase_17_5"), None, None]);
    assert_eq!(refusal(&after("g1g2 g2g3"), "g3g2"), Some("chase_17_5"));
    assert_eq!(refusal(&after("g1g2 g2g3 g3f3"), "f3f2"), None);
}

#[test]
fn a_side_whose_only_move_is_forbidden_loses_even_on_the_drawing_ply() {
    let moves = with_idle_replies(&("g2g1 g1g2 ".repeat(8) + "g2g1"));
    let game = played(start("l6/7/7/7/7/7/7/6C/5e1 w", "chase=17-5,no_capture_limit=34"), &moves);
    assert_eq!(game.outcome(), Some(Outcome::win(Side::Blue, Reason::Immobilization)));
}

#[test]
fn equals_die_together_unless_the_victim_is_trapped() {
    for (fen, rules, text, after, outcome) in [
        ("l6/7/7/7/7/7/d6/D6/6C w", "", "a2a3", "l6/7/7/7/7/7/7/7/6C b", None),
        ("l6/7/7/7/1r5/1R5/7/7/6C w", "", "b4b5", "l6/7/7/7/7/7/7/7/6C b", None),
        ("l6/7/7/7/7/7/3D3/3d3/7 w", "", "d3d2", "l6/7/7/7/7/7/7/3D3/7 b", None),
        ("l6/7/7/7/7/7/c6/D6/7 w", "", "a2a3", "l6/7/7/7/7/7/D6/7/7 b", None),
        ("l6/3d3/3D3/7/7/7/7/7/7 w", ",own_traps_weaken", "d7d8", "l6/3D3/7/7/7/7/7/7/7 b", None),
        ("l6/3d3/3D3/7/7/7/7/7/7 w", "", "d7d8", "l6/7/7/7/7/7/7/7/7 b", Some(Some(Side::Blue))),
        ("7/7/7/7/7/7/d6/D6/7 w", "", "a2a3", "7/7/7/7/7/7/7/7/7 b", Some(None)),
    ] {
        let rules = format!("equals_both_die{rules}");
        let game = played(start(fen, &rules), text);
        assert_eq!(reloaded(game.position()), start(after, &rules), "{fen}");
        assert_eq!(
            game.outcome(),
            outcome.map(|winner| Outcome { winner, reason: Reason::Elimination })
        );
    }
}

#[test]
fn the_leopard_jumps_only_where_the_rules_say() {
    let reach = |rules| words(start("l6/7/7/7/7/P6/7/7/7 w", rules).legal_moves());
    assert_eq!(reach("standard"), words(["a4a3", "a4a5"]));
    assert_eq!(reach("leopard_jumps=lengthwise"), words(["a4a3", "a4a5"]));
    assert_eq!(reach("leopard_jumps=sideways"), words(["a4a3", "a4a5", "a4d4"]));
}

#[test]
fn the_switches_are_written_only_when_they_are_on() {
    let text = "leiden,leopard_jumps=sideways,equals_both_die=true,chase=17-5";
    assert_eq!(parse::<Rules>(text).to_string(), text);
    assert_eq!(parse::<Rules>("chase=none,leopard_jumps=none").to_string(), "standard");
    assert!("chase".parse::<Rules>().unwrap_err().to_string().contains("none, 7-3, 17-5 or both"));
}

#[test]
fn games_that_shuffle_follow_the_reference() {
    let refused = [Cell::new(false), Cell::new(false)];
    let games = (random::state(), select(vec!["7-3", "17-5", "both"]), picks(120));
    for_all(2, games, |(mut state, chase, picks)| {
        (state.rules.chase, state.rules.no_capture_limit) = (chase, None);
        state.rules.repetition_draw = false;
        let (mut game, mut earlier) = (Game::from_position(position_of(&state)), Vec::new());
        for pick in picks {
            assert_eq!(ending(game.outcome()), state.ending(&earlier));
            if game.outcome().is_some() {
                break;
            }
            for candidate in state.moves() {
                let ban = state.chase_ban(candidate, &earlier);
                assert_eq!(refusal(&game, &move_text(candidate)), ban);
                if let Some(ban) = ban {
                    refused[usize::from(ban == "chase_7_3")].set(true);
                }
            }
            let mut moves = state.moves_after(&earlier);
            let mut mask = [false; Game::ACTIONS];
            game.action_mask(&mut mask);
            assert_eq!(mask.iter().filter(|&&is_legal| is_legal).count(), moves.len());
            assert_eq!(game.chase_history().legal_moves(game.position()), game.legal_moves());

            // Mostly the same animal goes on, to a square that it has been on.
            let own = || earlier.iter().rev().skip(1).step_by(2).map(|played: &Played| played.1);
            let is_same = |it: &(_, _)| own().next().is_some_and(|last| last.1 == it.0);
            let is_back = |it: &(_, _)| is_same(it) && own().take(6).any(|past| past.0 == it.1);
            for (odds, keeps) in [(40, &is_same as &dyn Fn(&_) -> bool), (8, &is_back)] {
                if pick % odds != 0 && moves.iter().any(keeps) {
                    moves.retain(keeps);
                }
            }
            let chosen = choose(&moves, pick / 40).unwrap();
            game.push(move_of(chosen)).unwrap();
            earlier.push((state, chosen));
            state = state.play(chosen);
        }
    });
    assert_eq!(refused.map(Cell::into_inner), [true; 2], "both rules have refused a move");
}

#[test]
fn perft_leaves_out_what_chasing_forbids() {
    fn leaves(game: &mut Game, depth: u8) -> u64 {
        let moves = game.legal_moves();
        let count = |chosen| {
            game.push(chosen).unwrap();
            let leaves = leaves(game, depth - 1);
            game.pop().unwrap();
            leaves
        };
        if depth == 1 { moves.len() as u64 } else { moves.iter().map(count).sum() }
    }
    let [free, bound] = ["standard", "chase=7-3"].map(|it| start("7/7/7/7/C5c/7/7/7/7 w", it));
    assert_eq!(bound.perft(12), free.perft(12));
    let expected = leaves(&mut Game::from_position(bound), 13);
    assert!(expected < free.perft(13));
    assert_eq!(bound.perft(13), expected);
    assert_eq!(Perft::new(13).run(&bound).unwrap().total, expected);
}
