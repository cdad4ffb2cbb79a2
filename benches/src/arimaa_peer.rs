//! The crate `arimaa_engine_step`, driven through its step API.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use arimaa_engine_step::{Action, GameState};
use trapline_core::arimaa::Position;

/// The peer's keys are random already, so hashing them again would only slow it down.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

type Keys = HashSet<u64, BuildHasherDefault<Unhashed>>;

/// The same position as the peer's type.
pub fn state(position: &Position) -> GameState {
    position.diagram().to_string().parse().expect("the peer reads the long form")
}

/// Counts distinct turns, with a hash set each over mid-turn and final states.
pub fn distinct_turns(start: &GameState) -> usize {
    fn visit(state: &GameState, partial: &mut Keys, whole: &mut Keys) {
        for action in state.valid_actions_no_rep() {
            let next = state.take_action(&action);
            if next.is_p1_turn_to_move() != state.is_p1_turn_to_move() {
                whole.insert(next.transposition_hash());
            } else if partial.insert(next.transposition_hash()) {
                visit(&next, partial, whole);
            }
        }
    }

    let mut whole = Keys::default();
    visit(start, &mut Keys::default(), &mut whole);
    // Without its repetition checks, the peer lets a fourth step restore the board.
    let board_after_passing = start.take_action(&Action::Pass).transposition_hash();
    whole.len() - usize::from(whole.contains(&board_after_passing))
}

/// Plays random actions to the end of the game, with repetition checked. Returns the steps taken.
pub fn playout(start: &GameState, random: &mut fastrand::Rng) -> u64 {
    let (mut state, mut steps) = (start.clone(), 0);
    while state.current_step() > 0 || state.is_terminal().is_none() {
        let Some(action) = random.choice(state.valid_actions()) else { break };
        steps += u64::from(action != Action::Pass);
        state = state.take_action(&action);
    }
    steps
}
