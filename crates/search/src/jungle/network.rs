//! The trained evaluation.
//!
//! An input is a kind of animal, whether it is a friend, and its square. House rules that change
//! what an animal can do make it another kind, so a tiger that cannot jump has its own weights.
//! Two more inputs tell the plies left before the draw, and whether equals both die.

use std::fmt;
use std::sync::{Arc, LazyLock};

use arrayvec::ArrayVec;
use trapline_core::jungle::{Jumps, Piece, Position, Role, Rules, Square};

use super::draws::plies_left;
use super::layer::{Input, Sums, Weights};
use crate::{Error, Evaluate};

/// The animal that each kind is a form of. The first eight are the standard ones, by rank.
pub(crate) const KINDS: [Role; 19] = {
    use Role::{Cat, Dog, Elephant, Leopard, Lion, Rat, Tiger, Wolf};
    [
        Rat, Cat, Dog, Wolf, Leopard, Tiger, Lion, Elephant, Tiger, Tiger, Tiger, Lion, Lion, Lion,
        Rat, Elephant, Leopard, Leopard, Leopard,
    ]
};
/// The first of the three kinds that jump in fewer ways, in the order of `Jumps`.
const HAMPERED_TIGER: u8 = 8;
const HAMPERED_LION: u8 = 11;
const RAT_FIGHTING_ACROSS_BANK: u8 = 14;
const ELEPHANT_TAKING_RAT: u8 = 15;
/// The first of the three leopards that jump, in the order of `Jumps`.
const JUMPING_LEOPARD: u8 = 16;

const SQUARES: usize = Square::ALL.len();
/// The inputs of the pieces come first, then that of `equals_both_die`, and then those of the count.
pub(crate) const PIECE_INPUTS: usize = KINDS.len() * 2 * SQUARES;
pub(crate) const COUNTS: usize = 16;
pub(crate) const INPUTS: usize = PIECE_INPUTS + 1 + COUNTS;
/// Each of the [`Players`] has an output for each quarter of the sixteen pieces.
pub(crate) const QUARTERS: usize = 4;
pub(crate) const OUTPUTS: usize = 3 * QUARTERS;

/// Which of the two players an output takes to be the stronger.
#[allow(unreachable_pub, missing_docs, reason = "the `training` feature exports it")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    Even,
    StrongerMoves,
    WeakerMoves,
}

/// What a file of weights calls these inputs and this shape. A change to either needs a new name.
pub(crate) const LAYOUT: &str = "kinds-count-128";
pub(crate) static BYTES: &[u8] = include_bytes!("../../weights/jungle.bin");

static SHIPPED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(BYTES).expect("the right size"));

/// The evaluation that ships with the crate: a small network fitted to the engine's own games.
#[derive(Clone)]
pub struct Network(Arc<Weights>);

/// What a [`Network`] remembers about a position.
#[derive(Clone, Debug)]
pub struct NetworkState {
    sums: Sums,
    kinds: Kinds,
}

/// The kind of each role under some rules.
#[derive(Clone, Copy, Debug)]
struct Kinds([u8; 8]);

impl Kinds {
    fn under(rules: Rules) -> Self {
        Self(Role::ALL.map(|role| match (role, rules.jumps(role)) {
            (Role::Tiger, ways) if ways != Jumps::Both => HAMPERED_TIGER + ways as u8,
            (Role::Lion, ways) if ways != Jumps::Both => HAMPERED_LION + ways as u8,
            (Role::Leopard, ways) if ways != Jumps::None => JUMPING_LEOPARD + ways as u8 - 1,
            (Role::Rat, _) if rules.rats_fight_across_bank() => RAT_FIGHTING_ACROSS_BANK,
            (Role::Elephant, _) if rules.elephant_takes_rat() => ELEPHANT_TAKING_RAT,
            _ => rules.rank(role) - 1,
        }))
    }

    #[inline]
    fn input(self, square: Square, piece: Piece) -> Input {
        let (kind, side) = (usize::from(self.0[piece.role as usize]), piece.side as usize);
        [
            (2 * kind + side) * SQUARES + square.index(),
            (2 * kind + (side ^ 1)) * SQUARES + square.flipped().index(),
        ]
        .map(|input| input as u16)
    }
}

/// Each input as red sees it, and as blue does.
pub(crate) fn inputs(position: &Position) -> ArrayVec<Input, 18> {
    let kinds = Kinds::under(position.rules());
    let pieces = position.pieces().map(|(square, piece)| kinds.input(square, piece));
    let both_die = position.rules().equals_both_die().then_some([PIECE_INPUTS as u16; 2]);
    pieces.chain(both_die).chain([count_input(position)]).collect()
}

/// It changes with each four of the last 52 plies, and with each 32 before those.
#[inline]
fn count_input(position: &Position) -> Input {
    let left = plies_left(position) as usize;
    let count = (left / 4).min(12 + left.saturating_sub(20) / 32).min(COUNTS - 1);
    [(PIECE_INPUTS + 1 + count) as u16; 2]
}

#[inline]
pub(crate) fn output(position: &Position, players: Players) -> usize {
    players as usize * QUARTERS + position.occupied().len().saturating_sub(1) / 4 % QUARTERS
}

impl Network {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(Arc::new(Weights::new(bytes, INPUTS, OUTPUTS)?)))
    }

    #[inline]
    fn score_between(&self, players: Players, position: &Position, state: &NetworkState) -> i32 {
        let mover = position.side_to_move() as usize;
        self.0.accelerated(
            #[inline(always)]
            || self.0.score(&state.sums, mover, output(position, players)),
        )
    }
}

impl Evaluate<Position> for Network {
    type State = NetworkState;

    fn start(&self, position: &Position) -> NetworkState {
        let mut sums = self.0.biases();
        self.0.update(&self.0.biases(), &[], &inputs(position), &mut sums);
        NetworkState { sums, kinds: Kinds::under(position.rules()) }
    }

    #[inline]
    fn advance(
        &self,
        before: &Position,
        state: &NetworkState,
        after: &Position,
        next: &mut NetworkState,
    ) {
        self.0.accelerated(
            #[inline(always)]
            || {
                let (mover, kinds) = (before.side_to_move(), state.kinds);
                let (old, new) = (before.by_side(mover), after.by_side(mover));
                let (Some(from), Some(to)) = ((old & !new).first(), (new & !old).first()) else {
                    // The attacker has died with its victim.
                    return *next = self.start(after);
                };
                let Some(piece) = before.piece_at(from) else { return };
                next.kinds = kinds;
                let (left, reached) = (kinds.input(from, piece), kinds.input(to, piece));
                let (was, is) = (count_input(before), count_input(after));
                let (sums, next) = (&state.sums, &mut next.sums);
                match before.piece_at(to).map(|victim| kinds.input(to, victim)) {
                    Some(victim) => self.0.update(sums, &[left, victim, was], &[reached, is], next),
                    None if was != is => self.0.update(sums, &[left, was], &[reached, is], next),
                    None => self.0.update(sums, &[left], &[reached], next),
                }
            },
        );
    }

    #[inline]
    fn score(&self, position: &Position, state: &NetworkState) -> i32 {
        self.score_between(Players::Even, position, state)
    }

    #[inline]
    fn uneven_score(
        &self,
        position: &Position,
        state: &NetworkState,
        _score: i32,
        is_mover_stronger: bool,
    ) -> i32 {
        let players = if is_mover_stronger { Players::StrongerMoves } else { Players::WeakerMoves };
        self.score_between(players, position, state)
    }
}

impl Default for Network {
    fn default() -> Self {
        SHIPPED.clone()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
