//! Play from any position, beside the slow implementations.

use std::collections::BTreeSet;

use trapline_core::{arimaa, jungle};

use crate::reference::arimaa::{Board, neighbours, squares};
use crate::reference::jungle::{State, Switches, move_text};

/// The bytes choose the game, the rules, the pieces and then the moves.
pub fn play(data: &[u8]) {
    let Some((&[game, flags, jumps, count], rest)) = data.split_first_chunk() else { return };
    let Some((pieces, choices)) = rest.split_at_checked(2 * usize::from(count % 33)) else {
        return;
    };
    let pieces = pieces.chunks_exact(2).map(|pair| (usize::from(pair[0]), i32::from(pair[1])));
    let is_first = game & 2 == 0;
    if game & 1 == 0 {
        let rules = switches(u16::from_le_bytes([flags, game >> 2]), jumps);
        let mut state =
            State { board: [['.'; 7]; 9], red_to_move: is_first, quiet: 0, number: 1, rules };
        for (piece, square) in pieces {
            state.set((square % 7, square / 7 % 9), b"RCDWPTLErcdwptle"[piece % 16].into());
        }
        play_jungle(state, choices);
    } else {
        let mut board = Board::EMPTY;
        for (piece, square) in pieces {
            board.set((square % 8, square / 8 % 8), b"RRRCDHMErrrcdhme"[piece % 16].into());
        }
        board.spring_traps();
        play_arimaa(board, is_first, choices);
    }
}

fn switches(flags: u16, jumps: u8) -> Switches {
    let flag = |bit: u32| flags >> bit & 1 == 1;
    let jump =
        |shift: u32| ["both", "lengthwise", "sideways", "none"][usize::from(jumps >> shift & 3)];
    Switches {
        elephant_takes_rat: flag(0),
        lion_jumps: jump(0),
        tiger_jumps: jump(2),
        dog_over_wolf: flag(1),
        rats_fight_in_water: flag(2),
        rats_fight_across_bank: flag(3),
        water_rat_takes_elephant: flag(4),
        own_rat_blocks_jump: flag(5),
        own_traps_weaken: flag(6),
        trapped_pieces_attack: flag(7),
        no_capture_limit: (jumps >= 16).then_some(u32::from(jumps >> 4) * 4),
        repetition_draw: flag(8),
        leopard_jumps: ["none", "both", "lengthwise", "sideways"][usize::from(flags >> 9 & 3)],
        equals_both_die: flag(11),
        chase: ["none", "7-3", "17-5", "both"][usize::from(flags >> 12 & 3)],
    }
}

fn play_jungle(mut state: State, choices: &[u8]) {
    let rules = state.rules.text().parse().expect("the rules are well formed");
    let Ok(mut game) = jungle::Game::from_text(&state.fen(), rules) else { return };
    let mut earlier = Vec::new();
    for &choice in choices {
        assert_eq!(game.position().to_string(), state.fen());
        let ending = game
            .outcome()
            .map(|end| (end.winner.map(|side| side == jungle::Side::Red), end.reason.name()));
        assert_eq!(ending, state.ending(&earlier));
        if ending.is_some() {
            return;
        }
        for candidate in state.moves() {
            let refusal = game.check(move_text(candidate).parse().expect("a move's text")).err();
            assert_eq!(refusal.map(|why| why.reason()), state.chase_ban(candidate, &earlier));
        }
        let moves = state.moves_after(&earlier);
        let listed = BTreeSet::from_iter(game.legal_moves().into_iter().map(|it| it.to_string()));
        assert_eq!(listed, moves.iter().copied().map(move_text).collect());
        // Half of all choices take the side's last move back, since chance seldom shuffles.
        let back = earlier.iter().rev().nth(1).map(|&(_, (from, to))| (to, from));
        let back = back.filter(|back| choice >= 128 && moves.contains(back));
        let chosen = back.unwrap_or(moves[usize::from(choice) % moves.len()]);
        game.push(move_text(chosen).parse().expect("a move's text")).expect("a listed move");
        earlier.push((state, chosen));
        state = state.play(chosen);
    }
}

/// It takes one step at a time, and compares whole turns where there are few pieces.
fn play_arimaa(mut board: Board, mut gold: bool, choices: &[u8]) {
    let text = format!("2{} [{}]", if gold { 'g' } else { 's' }, board.text());
    let Ok(mut game) = arimaa::Game::from_text(&text, arimaa::Rules::STANDARD) else { return };
    if game.position().is_setup() {
        return;
    }
    let (mut steps, mut earlier) = (Vec::new(), Vec::new());
    for &choice in choices.iter().take(48) {
        assert_eq!(game.board().to_string(), board.after(&steps).text());
        let results = || earlier.iter().rev().step_by(2).copied();
        let is_banned = |seen: &Board| results().filter(|other| other == seen).count() >= 2;
        let banned = Vec::from_iter(results().filter(is_banned));
        if steps.is_empty() && !check_turns(&game, &board, gold, &banned) {
            return;
        }
        let live = board.after(&steps);
        let expected = (squares().filter(|&from| live.at(from) != '.'))
            .flat_map(|from| neighbours(from).map(move |to| (from, to)))
            .filter(|&step| board.has_turn(gold, &[&steps[..], &[step]].concat(), false, &banned));
        let at = |square: arimaa::Square| (i32::from(square.file()), i32::from(square.rank()));
        let ends = |step: arimaa::Step| (at(step.from()), at(step.to()));
        let legal = Vec::from_iter(game.legal_steps());
        assert_eq!(BTreeSet::from_iter(legal.iter().copied().map(ends)), expected.collect());
        assert_eq!(game.can_end_turn(), board.has_turn(gold, &steps, true, &banned));

        let chosen =
            legal.get(usize::from(choice) % (legal.len() + usize::from(game.can_end_turn())));
        match chosen {
            Some(&step) => {
                game.push_step(step).map(|_| steps.push(ends(step))).expect("a listed step")
            }
            None => game.end_turn().map(drop).expect("a turn that can end"),
        }
        if chosen.is_none() || steps.len() == 4 {
            earlier.push(board);
            (board, gold) = (board.after(&std::mem::take(&mut steps)), !gold);
        }
    }
}

/// Whether the game goes on.
fn check_turns(game: &arimaa::Game, board: &Board, gold: bool, banned: &[Board]) -> bool {
    let ending = game
        .outcome()
        .map(|end| (end.winner.map(|side| side == arimaa::Side::Gold), end.reason.name()));
    assert_eq!(ending, board.ending(gold, true, banned));
    if ending.is_none() && game.board().occupied().len() <= 6 {
        let results = Vec::from_iter(board.results(gold).into_keys());
        let allowed = results.iter().filter(|result| !banned.contains(result)).count();
        assert_eq!(game.legal_moves().expect("the setups are over").len(), allowed);
        assert_eq!(game.position().can_goal(), results.iter().any(|result| result.has_goal(gold)));
    }
    ending.is_none()
}
