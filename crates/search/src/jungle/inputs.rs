//! What the network sees of a position.
//!
//! Most inputs are a kind of animal, whether it is a friend, and its square. House rules that change
//! what an animal can do make it another kind, so a tiger that cannot jump has its own weights.
//! Others are two enemies within three steps, wherever they stand, so that a chase is learned once
//! for the whole board. Two more tell the plies left before the draw, and whether equals both die.

use trapline_core::jungle::{Bitboard, Jumps, Piece, Position, Role, Rules, Side, Square};

use super::draws::plies_left;
use super::layer::Input;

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
/// The inputs of the pieces come first. Then come that of `equals_both_die`, those of the count, and
/// those of the pairs.
pub(crate) const PIECE_INPUTS: usize = KINDS.len() * 2 * SQUARES;
pub(crate) const COUNTS: usize = 16;
pub(crate) const FIRST_PAIR: usize = PIECE_INPUTS + 1 + COUNTS;
pub(crate) const INPUTS: usize = FIRST_PAIR + PAIRS * OFFSETS;

/// In a pair, the four animals that neither swim nor jump are one sort, and each other is its own.
const SORTS: [u8; 8] = [0, 1, 1, 1, 1, 2, 3, 4];
/// Any two sorts, and then two plain animals of which the friend is the weaker, or the stronger.
pub(crate) const PAIRS: usize = 5 * 5 + 2;
/// The ways to be one to three steps apart, with left and right alike.
pub(crate) const OFFSETS: usize = 15;

/// By the ranks of the friend and the enemy, from 0, the number of their pair.
pub(crate) const fn pair(friend: usize, enemy: usize) -> usize {
    match (SORTS[friend], SORTS[enemy]) {
        (1, 1) if friend != enemy => PAIRS - 2 + (friend > enemy) as usize,
        (friend, enemy) => (5 * friend + enemy) as usize,
    }
}

/// For red's square and blue's, the number of their offset, which is the same for both sides. Then,
/// for each square, those that are near enough to have one.
static NEARNESS: ([[u8; 64]; 64], [u64; 64]) = {
    let (mut offsets, mut near) = ([[0; 64]; 64], [0; 64]);
    let mut index = 0;
    while index < SQUARES * SQUARES {
        let (red, blue, width) = (index / SQUARES, index % SQUARES, Square::FILES as usize);
        let files = (red % width).abs_diff(blue % width);
        let ranks = (blue / width) as isize - (red / width) as isize;
        if red != blue && files + ranks.unsigned_abs() <= 3 {
            let level = [if ranks > 0 { 2 } else { 3 }, 8, 12, 14][files];
            offsets[red][blue] = (level + ranks) as u8;
            near[red] |= 1 << blue;
        }
        index += 1;
    }
    (offsets, near)
};

/// The kind of each role under some rules, and its rank from 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kinds {
    kinds: [u8; 8],
    ranks: [u8; 8],
}

impl Kinds {
    pub(super) fn under(rules: Rules) -> Self {
        let kinds = Role::ALL.map(|role| match (role, rules.jumps(role)) {
            (Role::Tiger, ways) if ways != Jumps::Both => HAMPERED_TIGER + ways as u8,
            (Role::Lion, ways) if ways != Jumps::Both => HAMPERED_LION + ways as u8,
            (Role::Leopard, ways) if ways != Jumps::None => JUMPING_LEOPARD + ways as u8 - 1,
            (Role::Rat, _) if rules.rats_fight_across_bank() => RAT_FIGHTING_ACROSS_BANK,
            (Role::Elephant, _) if rules.elephant_takes_rat() => ELEPHANT_TAKING_RAT,
            _ => rules.rank(role) - 1,
        });
        Self { kinds, ranks: kinds.map(|kind| KINDS[usize::from(kind)] as u8) }
    }

    /// Visits a piece's own input, and those of its pairs with the pieces on `enemies`.
    #[inline(always)]
    pub(super) fn of_piece(
        self,
        (square, piece): (Square, Piece),
        (position, enemies): (&Position, Bitboard),
        mut visit: impl FnMut(Input),
    ) {
        static FIRSTS: [[Input; 8]; 8] = {
            let (mut firsts, mut index) = ([[[0; 2]; 8]; 8], 0);
            while index < 128 {
                let (ranks, side) = ([index / 16, index / 2 % 8], index % 2);
                let first = FIRST_PAIR + pair(ranks[side], ranks[side ^ 1]) * OFFSETS;
                firsts[ranks[0]][ranks[1]][side] = first as u16;
                index += 1;
            }
            firsts
        };
        let (kind, side) = (usize::from(self.kinds[piece.role as usize]), piece.side as usize);
        visit([
            ((2 * kind + side) * SQUARES + square.index()) as u16,
            ((2 * kind + (side ^ 1)) * SQUARES + square.flipped().index()) as u16,
        ]);
        let placed =
            |at: Square, role: Role| (at.index(), usize::from(self.ranks[role as usize] % 8));
        let own = placed(square, piece.role);
        for other in enemies & Bitboard::from_bits(NEARNESS.1[square.index()]) {
            let Some(enemy) = position.piece_at(other) else { continue };
            let enemy = placed(other, enemy.role);
            let (red, blue) = if piece.side == Side::Red { (own, enemy) } else { (enemy, own) };
            let (firsts, offset) = (FIRSTS[red.1][blue.1], u16::from(NEARNESS.0[red.0][blue.0]));
            visit([firsts[0] + offset, firsts[1] + offset]);
        }
    }

    /// Visits each input of a position, as red sees it and as blue does.
    #[inline(always)]
    pub(super) fn of_position(self, position: &Position, mut visit: impl FnMut(Input)) {
        for (square, piece) in position.pieces() {
            // A pair is visited once, with its red piece.
            let enemies = position.by_side(Side::Blue) & !position.by_side(piece.side);
            #[allow(clippy::redundant_closure, reason = "a call through `&mut` is not inlined")]
            self.of_piece(
                (square, piece),
                (position, enemies),
                #[inline(always)]
                |input| visit(input),
            );
        }
        if position.rules().equals_both_die() {
            visit([PIECE_INPUTS as u16; 2]);
        }
        visit(count_input(position));
    }
}

/// Each input as red sees it, and as blue does.
#[cfg(feature = "training")]
pub(crate) fn all(position: &Position) -> Vec<Input> {
    let mut inputs = Vec::with_capacity(32);
    Kinds::under(position.rules()).of_position(position, |input| inputs.push(input));
    inputs
}

/// It changes with each four of the last 52 plies, and with each 32 before those.
#[inline(always)]
pub(super) fn count_input(position: &Position) -> Input {
    let left = plies_left(position) as usize;
    let count = (left / 4).min(12 + left.saturating_sub(20) / 32).min(COUNTS - 1);
    [(PIECE_INPUTS + 1 + count) as u16; 2]
}
