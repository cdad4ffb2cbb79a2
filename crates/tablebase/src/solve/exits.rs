//! The moves that leave a table: into the den, and captures.

use trapline_core::jungle::den;

use super::moves::Moves;
use crate::Error;
use crate::behaviour::{Captures, Hops};
use crate::classes::{Classes, Route};
use crate::code::{self, Code};
use crate::file::Unpacked;
use crate::layout::{Places, SQUARES, squares_of};
use crate::material::MAX_PIECES;

/// The cells of a row that have an exit: any, one that wins, and one that draws.
#[derive(Default)]
pub(super) struct Ways {
    pub(super) any: u64,
    pub(super) win: u64,
    pub(super) draw: u64,
}

/// One of the mover's pieces taking one of the other's.
struct Fight<'a> {
    attacker: usize,
    victim: usize,
    hops: &'a Hops,
    /// By the attacker's square, the victim's; or the other way round if the attacker is last.
    partners: Captures,
    sequel: Sequel<'a>,
}

/// What a capture leads to.
enum Sequel<'a> {
    /// A side has no piece left. Only the code's sign counts, which is for the victim's side.
    End(Code),
    Table {
        table: &'a Unpacked,
        route: Route,
        /// For each of its slots, the slot that the piece had before.
        slots: [usize; MAX_PIECES],
    },
}

pub(super) struct Exits<'a> {
    pub(super) moves: &'a Moves<'a>,
    /// The squares from which the den is entered.
    doors: u64,
    fights: Vec<Fight<'a>>,
}

impl<'a> Exits<'a> {
    pub(super) fn new(
        moves: &'a Moves<'a>,
        classes: &Classes,
        smaller: &'a [Option<Unpacked>],
    ) -> Result<Self, Error> {
        let (layout, other) = (moves.layout, moves.mover.opponent());
        let mut fights = Vec::new();
        for (victim, taken) in
            layout.slots.iter().enumerate().filter(|(_, slot)| slot.piece.side == other)
        {
            let sequel = |material| {
                let route = classes.route(material, other).ok_or(Error::NoTable(material))?;
                let table = smaller[route.class].as_ref().ok_or(Error::NoTable(material))?;
                let slot_of =
                    |piece| layout.slots.iter().take_while(|slot| slot.piece != piece).count();
                Ok(Sequel::Table { table, route, slots: route.pieces.map(slot_of) })
            };
            for &(attacker, ref hops) in &moves.hops {
                let taker = layout.slots[attacker].piece;
                let kinds = classes.behaviour.captures(taker, taken.piece.role).into_iter();
                for (targets, both_die) in
                    kinds.zip([false, true]).filter(|it| it.0 != [0; SQUARES])
                {
                    let partners =
                        if attacker == layout.last() { transposed(&targets) } else { targets };
                    let sequel = match layout.material.without(taken.piece) {
                        None if both_die && layout.slots.len() == 2 => Sequel::End(code::DRAW),
                        None => Sequel::End(code::loss(0)),
                        Some(left) if both_die => {
                            left.without(taker).map_or(Ok(Sequel::End(code::win(1))), sequel)?
                        }
                        Some(left) => sequel(left)?,
                    };
                    fights.push(Fight { attacker, victim, hops, partners, sequel });
                }
            }
        }
        Ok(Self { moves, doors: den(other).bitboard().neighbors().bits(), fights })
    }

    /// `free` are the squares that the row leaves for the last piece.
    pub(super) fn of_row(&self, mut places: Places, free: u64) -> Ways {
        let (last, occupied) = (self.moves.layout.last(), self.moves.occupied(places));
        let entering = match self.moves.layout.slots[last].piece.side == self.moves.mover {
            _ if occupied[0] & self.doors != 0 => free,
            true => free & self.doors,
            false => 0,
        };
        let mut ways = Ways { any: entering, win: entering, draw: 0 };
        for fight in &self.fights {
            let Fight { attacker, victim, .. } = *fight;
            let partners = fight.partners
                [usize::from(places[if attacker == last { victim } else { attacker }])];
            let cells = match attacker == last || victim == last {
                true => partners,
                false => 0_u64.wrapping_sub(partners >> places[victim] & 1),
            };
            for square in squares_of(cells & free & !ways.win) {
                places[last] = square;
                let Some(after) = fight.code_after(places, occupied) else { continue };
                ways.any |= 1 << square;
                ways.win |= u64::from(after < 0) << square;
                ways.draw |= u64::from(after == 0) << square;
            }
        }
        ways
    }
}

impl Fight<'_> {
    /// The code of the position after the capture, unless a rat is in the way.
    #[inline]
    fn code_after(&self, mut places: Places, occupied: [u64; 2]) -> Option<Code> {
        let (from, to) = (places[self.attacker], places[self.victim]);
        self.hops[usize::from(from)].iter().find(|hop| hop.to == to && hop.is_clear(occupied))?;
        places[self.attacker] = to;
        Some(match &self.sequel {
            Sequel::End(code) => *code,
            Sequel::Table { table, route, slots } => {
                table.code(route.half, route.places(|slot| places[slots[slot]]))
            }
        })
    }
}

/// For each square, those from which it is a target.
fn transposed(targets: &Captures) -> Captures {
    std::array::from_fn(|to| {
        (0..).zip(targets).fold(0, |bits, (from, targets)| bits | (targets >> to & 1) << from)
    })
}
