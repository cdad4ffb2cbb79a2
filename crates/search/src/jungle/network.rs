//! The trained evaluation.
//!
//! An input is a kind of animal, whether it is a friend, and its square. House rules that change
//! what an animal can do make it another kind, so a tiger that cannot jump has its own weights.

use std::fmt;
use std::sync::{Arc, LazyLock};

use arrayvec::ArrayVec;
use trapline_core::jungle::{Jumps, Piece, Position, Role, Rules, Square};

use super::layer::{Input, Sums, Weights};
use crate::{Error, Evaluate};

/// The animal that each kind is a form of. The first eight are the standard ones, by rank.
pub(crate) const KINDS: [Role; 16] = {
    use Role::{Cat, Dog, Elephant, Leopard, Lion, Rat, Tiger, Wolf};
    [
        Rat, Cat, Dog, Wolf, Leopard, Tiger, Lion, Elephant, Tiger, Tiger, Tiger, Lion, Lion, Lion,
        Rat, Elephant,
    ]
};
/// The first of the three kinds that jump in fewer ways, in the order of `Jumps`.
const HAMPERED_TIGER: u8 = 8;
const HAMPERED_LION: u8 = 11;
const RAT_FIGHTING_ACROSS_BANK: u8 = 14;
const ELEPHANT_TAKING_RAT: u8 = 15;

const SQUARES: usize = Square::ALL.len();
pub(crate) const INPUTS: usize = KINDS.len() * 2 * SQUARES;
/// There is an output for each quarter of the sixteen pieces.
pub(crate) const OUTPUTS: usize = 4;

/// What a file of weights calls these inputs and this shape. A change to either needs a new name.
pub(crate) const LAYOUT: &str = "kinds-128";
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
pub(crate) struct Kinds([u8; 8]);

impl Kinds {
    pub(crate) fn under(rules: Rules) -> Self {
        Self(Role::ALL.map(|role| match (role, rules.jumps(role)) {
            (Role::Tiger, ways) if ways != Jumps::Both => HAMPERED_TIGER + ways as u8,
            (Role::Lion, ways) if ways != Jumps::Both => HAMPERED_LION + ways as u8,
            (Role::Rat, _) if rules.rats_fight_across_bank() => RAT_FIGHTING_ACROSS_BANK,
            (Role::Elephant, _) if rules.elephant_takes_rat() => ELEPHANT_TAKING_RAT,
            _ => rules.rank(role) - 1,
        }))
    }

    #[inline]
    pub(crate) fn input(self, square: Square, piece: Piece) -> Input {
        let (kind, side) = (usize::from(self.0[piece.role as usize]), piece.side as usize);
        [
            (2 * kind + side) * SQUARES + square.index(),
            (2 * kind + (side ^ 1)) * SQUARES + square.flipped().index(),
        ]
        .map(|input| input as u16)
    }
}

#[inline]
pub(crate) fn output(position: &Position) -> usize {
    position.occupied().len().saturating_sub(1) / 4 % OUTPUTS
}

impl Network {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(Arc::new(Weights::new(bytes, INPUTS, OUTPUTS)?)))
    }
}

impl Evaluate<Position> for Network {
    type State = NetworkState;

    fn start(&self, position: &Position) -> NetworkState {
        let kinds = Kinds::under(position.rules());
        let inputs = position.pieces().map(|(square, piece)| kinds.input(square, piece));
        let (inputs, mut sums): (ArrayVec<Input, 16>, _) = (inputs.collect(), self.0.biases());
        self.0.update(&self.0.biases(), &[], &inputs, &mut sums);
        NetworkState { sums, kinds }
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
                let (left, reached) = (kinds.input(from, piece), [kinds.input(to, piece)]);
                match before.piece_at(to).map(|victim| kinds.input(to, victim)) {
                    Some(victim) => {
                        self.0.update(&state.sums, &[left, victim], &reached, &mut next.sums)
                    }
                    None => self.0.update(&state.sums, &[left], &reached, &mut next.sums),
                }
            },
        );
    }

    #[inline]
    fn score(&self, position: &Position, state: &NetworkState) -> i32 {
        let mover = position.side_to_move() as usize;
        self.0.accelerated(
            #[inline(always)]
            || self.0.score(&state.sums, mover, output(position)),
        )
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
