//! Random rules and positions.

use proptest::prelude::*;
use proptest::sample::select;

use crate::reference::jungle::{State, Switches, den, is_water};

fn switches() -> impl Strategy<Value = Switches> {
    let jumps = || select(vec!["both", "both", "lengthwise", "sideways", "none"]);
    let limit = select(vec![None, None, Some(1), Some(8), Some(50), Some(50), Some(u32::MAX)]);
    let chase = select(vec!["none", "none", "7-3", "17-5", "both"]);
    (any::<[bool; 10]>(), [jumps(), jumps(), jumps()], limit, chase).prop_map(
        |(flags, [lion_jumps, tiger_jumps, leopard_jumps], no_capture_limit, chase)| Switches {
            elephant_takes_rat: flags[0],
            lion_jumps,
            tiger_jumps,
            dog_over_wolf: flags[1],
            rats_fight_in_water: flags[2],
            rats_fight_across_bank: flags[3],
            water_rat_takes_elephant: flags[4],
            own_rat_blocks_jump: flags[5],
            own_traps_weaken: flags[6],
            trapped_pieces_attack: flags[7],
            no_capture_limit,
            repetition_draw: flags[8],
            leopard_jumps,
            equals_both_die: flags[9],
            chase,
        },
    )
}

/// Sparse and dense positions, spread out or gathered, with the animals that have special rules
/// favoured.
pub(super) fn state() -> impl Strategy<Value = State> {
    let piece = || (select(Vec::from_iter("RRRELTELTPWDCrrrelteltpwdc".chars())), 0..63, 0..63);
    let pieces =
        prop_oneof![prop::collection::vec(piece(), 2..8), prop::collection::vec(piece(), 8..70)];
    let area = (0..7, 0..9, select(vec![3, 4, 5, 9]));
    let quiet = prop_oneof![4 => Just(0), 1 => 40..52_u32];
    (pieces, area, any::<bool>(), quiet, 1..200_u32, switches()).prop_map(
        |(pieces, (left, bottom, size), red_to_move, quiet, number, rules)| {
            let mut state = State { board: [['.'; 7]; 9], red_to_move, quiet, number, rules };
            for (piece, east, north) in pieces {
                let at = ((left + east % size) % 7, (bottom + north % size) % 9);
                let red = piece.is_ascii_uppercase();
                let drowns = is_water(at) && !piece.eq_ignore_ascii_case(&'r');
                // Few games start won, and none is won twice.
                let bad_den =
                    at == den(red) || at == den(!red) && (east > 8 || state.at(den(red)) != '.');
                if state.at(at) == '.'
                    && !drowns
                    && !bad_den
                    && !state.board.as_flattened().contains(&piece)
                {
                    state.set(at, piece);
                }
            }
            if state.board == [['.'; 7]; 9] {
                state.set((0, 0), 'R');
            }
            state
        },
    )
}
