//! How each animal moves and captures under some rules, found by asking the core.

use arrayvec::ArrayVec;
use trapline_core::jungle::{
    Bitboard, Builder, Move, Piece, Position, Role, Rules, Side, Square, WATER,
};

use crate::layout::{SQUARES, flipped};

const ROLES: usize = Role::ALL.len();

/// A step or a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hop {
    pub(crate) to: u8,
    /// The squares on which a piece is in its way: one of its own side, and one of the other.
    pub(crate) blockers: [u64; 2],
}

/// The hops from each square.
pub(crate) type Hops = [ArrayVec<Hop, 4>; SQUARES];

/// From each square, those on which a certain victim can be taken if nothing is in the way.
pub(crate) type Captures = [u64; SQUARES];

/// An attacker's captures of a victim: those that it survives, and those in which both die.
pub(crate) type Fights = [Captures; 2];

/// Red's. The rules treat blue alike, with the board turned.
#[derive(Debug)]
pub(crate) struct Behaviour {
    hops: [Hops; ROLES],
    /// By attacker, then victim.
    captures: Vec<Fights>,
}

impl Behaviour {
    pub(crate) fn new(rules: Rules) -> Self {
        let hops = Role::ALL.map(|role| Square::ALL.map(|from| hops(rules, role, from)));
        let captures = |pair: usize| {
            let (attacker, victim) = (Role::ALL[pair / ROLES], Role::ALL[pair % ROLES]);
            let mut fights = [[0; SQUARES]; 2];
            for (from, hops) in Square::ALL.into_iter().zip(&hops[attacker as usize]) {
                for to in hops.iter().map(|hop| Square::ALL[usize::from(hop.to)]) {
                    let (attack, victim) = (Move::new(from, to), Piece::new(Side::Blue, victim));
                    let position = placed(rules, attacker, from, &[(to, victim)]);
                    if let Some(position) = position.filter(|it| it.is_legal(attack)) {
                        let both_die = usize::from(position.is_mutual_capture(attack));
                        fights[both_die][from.index()] |= to.bitboard().bits();
                    }
                }
            }
            fights
        };
        Self { captures: (0..ROLES * ROLES).map(captures).collect(), hops }
    }

    pub(crate) fn hops(&self, Piece { side, role, .. }: Piece) -> Hops {
        let red = &self.hops[role as usize];
        let turned =
            |hop: &Hop| Hop { to: flipped(hop.to), blockers: hop.blockers.map(flipped_bits) };
        std::array::from_fn(|from| match side {
            Side::Red => red[from].clone(),
            Side::Blue => red[SQUARES - 1 - from].iter().map(turned).collect(),
        })
    }

    pub(crate) fn captures(&self, attacker: Piece, victim: Role) -> Fights {
        self.captures[attacker.role as usize * ROLES + victim as usize].map(|red| {
            std::array::from_fn(|from| match attacker.side {
                Side::Red => red[from],
                Side::Blue => flipped_bits(red[SQUARES - 1 - from]),
            })
        })
    }

    /// Whether some capture removes both.
    pub(crate) fn may_both_die(&self, attacker: Piece, victim: Piece) -> bool {
        attacker.side != victim.side && self.captures(attacker, victim.role)[1] != [0; SQUARES]
    }

    /// For each animal, a number that is the same for those that move alike.
    pub(crate) fn move_kinds(&self) -> Vec<u8> {
        kinds(&self.hops)
    }

    /// For each attacker and then victim, a number that is the same for pairs that fight alike.
    pub(crate) fn capture_kinds(&self) -> Vec<u8> {
        kinds(&self.captures)
    }
}

/// For each item, the index of the first that equals it.
fn kinds<T: PartialEq>(items: &[T]) -> Vec<u8> {
    items.iter().map(|item| items.iter().take_while(|other| *other != item).count() as u8).collect()
}

const fn flipped_bits(bits: u64) -> u64 {
    bits.reverse_bits() >> (64 - SQUARES)
}

fn hops(rules: Rules, role: Role, from: Square) -> ArrayVec<Hop, 4> {
    // The game is over unless blue has a piece, which must be out of reach.
    let corner = if from.rank() < Square::RANKS / 2 { Square::A9 } else { Square::A1 };
    let bystander = (corner, Piece::new(Side::Blue, Role::Cat));
    let hop = |to: Square| {
        let is_jump = !from.bitboard().neighbors().contains(to);
        let blockers = Side::ALL.map(|side| {
            let blocks = |&square: &Square| {
                let rat = (square, Piece::new(side, Role::Rat));
                is_jump && !targets(rules, role, from, &[bystander, rat]).contains(to)
            };
            WATER.into_iter().filter(blocks).collect::<Bitboard>().bits()
        });
        Hop { to: to.index() as u8, blockers }
    };
    targets(rules, role, from, &[bystander]).into_iter().map(hop).collect()
}

/// Where a red piece may go among these others: nowhere, if they cannot stand so.
fn targets(rules: Rules, role: Role, from: Square, others: &[(Square, Piece)]) -> Bitboard {
    let position = placed(rules, role, from, others);
    position.map_or(Bitboard::EMPTY, |position| position.legal_moves().destinations(from))
}

/// A red piece among these others, with red to move.
fn placed(rules: Rules, role: Role, from: Square, others: &[(Square, Piece)]) -> Option<Position> {
    let mut builder = Builder::new();
    builder.rules = rules;
    for &(square, piece) in others.iter().chain([&(from, Piece::new(Side::Red, role))]) {
        builder.set(square, Some(piece));
    }
    builder.build().ok()
}
