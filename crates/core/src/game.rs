//! What both `Game` types have alike.

/// Defines those methods and traits for the `Game` in scope, from its `history` and its `outcome`.
macro_rules! shared_game_items {
    () => {
        impl Game {
            /// A game from the [very start](Position::new) under the standard rules.
            pub fn new() -> Self {
                Self::from_position(Position::new())
            }

            /// A game from the [very start](Position::new) under the given rules.
            pub fn with_rules(rules: Rules) -> Self {
                Self::from_position(Position::new().with_rules(rules))
            }

            /// The position that the game started from.
            pub fn start(&self) -> &Position {
                &self.positions()[0]
            }

            /// The start, then the position after each whole move.
            pub fn positions(&self) -> &[Position] {
                self.history.positions()
            }

            /// The rules that it is played under.
            pub const fn rules(&self) -> Rules {
                self.position().rules()
            }

            /// Whose move it is.
            #[inline]
            pub const fn side_to_move(&self) -> Side {
                self.position().side_to_move()
            }

            /// How the game has ended, if it has. Only the end of a whole move counts.
            #[inline]
            pub const fn outcome(&self) -> Option<Outcome> {
                self.outcome
            }

            /// Whether a whole move is legal now, as [`check`](Self::check) decides.
            #[inline]
            pub fn is_legal(&self, candidate: Move) -> bool {
                self.check(candidate).is_ok()
            }

            #[inline]
            pub(crate) fn plane_sets(&self) -> [[u8; 8]; super::PLANES.len()] {
                let mut sets = [[0; 8]; super::PLANES.len()];
                self.write_sets(&mut sets);
                sets
            }

            #[inline]
            pub(super) fn check_not_over(&self) -> Result<(), IllegalMove> {
                self.outcome.map_or(Ok(()), |outcome| Err(IllegalMove::GameOver { outcome }))
            }
        }

        impl Default for Game {
            fn default() -> Self {
                Self::new()
            }
        }

        impl $crate::Play for Game {
            const ACTIONS: usize = super::ACTIONS;
            type Error = IllegalMove;

            #[inline]
            fn player(&self) -> $crate::Player {
                self.side_to_move().into()
            }

            #[inline]
            fn for_each_action(&self, visit: impl FnMut(usize)) {
                self.legal_actions().iter().for_each(visit);
            }

            #[inline]
            fn action_mask<T: From<bool> + Copy>(&self, out: &mut [T]) {
                const SQUARES: usize = super::Square::ALL.len();
                dispatch!(Cpu::detect(), |set| self
                    .legal_actions()
                    .write_mask::<T, SQUARES>(set, out));
            }

            #[inline]
            fn prefetch(&self) {
                if self.is_move_near_end() {
                    self.history.prefetch();
                }
            }

            #[inline]
            fn has_room(&self) -> bool {
                self.history.has_room()
            }

            #[inline]
            fn action_bits(&self, out: &mut [u64]) {
                dispatch!(Cpu::detect(), |_set| self.legal_actions().write_bits(out));
            }

            #[inline]
            fn action_bits_and_mask(&self, bits: &mut [u64], mask: &mut [bool]) {
                const SQUARES: usize = super::Square::ALL.len();
                dispatch!(Cpu::detect(), |set| {
                    let actions = self.legal_actions();
                    actions.write_bits(bits);
                    actions.write_mask::<bool, SQUARES>(set, mask);
                });
            }

            #[inline]
            fn apply(&mut self, action: usize) -> Result<(), IllegalMove> {
                self.push_action(action)
            }

            #[inline]
            fn verdict(&self) -> Option<$crate::Verdict> {
                self.outcome().map(Into::into)
            }

            #[inline]
            fn rewind(&mut self, earlier: &Self) {
                self.go_back_to(earlier);
            }
        }
    };
}

pub(crate) use shared_game_items;
