//! Sorts endings into classes that play alike, each of which has one table.

use std::collections::HashMap;

use arrayvec::ArrayVec;
use trapline_core::jungle::{Piece, Position, Role, Rules, Side};

use crate::behaviour::Behaviour;
use crate::layout::{Layout, Places, flipped};
use crate::material::{MAX_PIECES, Material};

/// Some of one side's animals, in an order.
type Team = ArrayVec<Role, { MAX_PIECES - 1 }>;

/// All that tells how two teams play, when the first is to move.
type Signature = ArrayVec<u8, 18>;

/// How to find an ending, with some side to move, in the table of its class.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    pub(crate) class: usize,
    /// Whose move it is in the table.
    pub(crate) half: Side,
    /// The ending's piece in each of the table's slots. The slots beyond the last repeat the first.
    pub(crate) pieces: [Piece; MAX_PIECES],
    /// Whether the table has the colours swapped, and so the board turned.
    is_flipped: bool,
}

impl Route {
    /// The table's places, given the square of the piece for each slot.
    #[inline]
    pub(crate) fn places(&self, square_of: impl FnMut(usize) -> u8) -> Places {
        let places: Places = std::array::from_fn(square_of);
        if self.is_flipped { places.map(flipped) } else { places }
    }

    #[inline]
    pub(crate) fn places_in(&self, position: &Position) -> Places {
        self.places(|slot| position.by_piece(self.pieces[slot]).bits().trailing_zeros() as u8)
    }
}

#[derive(Debug)]
pub(crate) struct Classes {
    pub(crate) behaviour: Behaviour,
    /// That of each class's first ending. Classes with fewer pieces come first.
    pub(crate) layouts: Vec<Layout>,
    /// By the index of an ending, one more than the index of its route with red to move.
    directory: Vec<u16>,
    routes: Vec<Route>,
}

impl Classes {
    pub(crate) fn new(rules: Rules, max_pieces: usize) -> Self {
        let behaviour = Behaviour::new(rules);
        let (moves, captures) = (behaviour.move_kinds(), behaviour.capture_kinds());
        let signature = |[ours, theirs]: &[Team; 2]| {
            let kind = |a: Role, b: Role| captures[a as usize * Role::ALL.len() + b as usize];
            let fights = ours
                .iter()
                .flat_map(|&a| theirs.iter().flat_map(move |&b| [kind(a, b), kind(b, a)]));
            let moves = ours.iter().chain(theirs).map(|&role| moves[role as usize]);
            Signature::from_iter([ours.len() as u8].into_iter().chain(moves).chain(fights))
        };
        let (mut layouts, mut routes) = (Vec::<Layout>::new(), Vec::new());
        let mut directory = vec![0; 1 << 16];
        let mut known = HashMap::new();
        for material in (2..=max_pieces).flat_map(Material::all) {
            let [ours, theirs] = teams(material.pieces(), Side::Red).map(orders);
            let mut pairs =
                ours.iter().flat_map(|a| theirs.iter().map(move |b| [a.clone(), b.clone()]));
            let found = pairs.find_map(|pair| Some((*known.get(&signature(&pair))?, pair)));
            let ((class, half), pair) = found.unwrap_or_else(|| {
                let layout = Layout::new(material);
                let pair = |half| teams(layout.slots.iter().map(|slot| slot.piece), half);
                for half in Side::ALL {
                    known.entry(signature(&pair(half))).or_insert((layouts.len(), half));
                }
                let found = ((layouts.len(), Side::Red), pair(Side::Red));
                layouts.push(layout);
                found
            });
            routes.push(route(&layouts[class], class, half, pair));
            directory[material.index()] = routes.len() as u16;
        }
        Self { behaviour, layouts, directory, routes }
    }

    #[inline]
    pub(crate) fn route(&self, material: Material, mover: Side) -> Option<Route> {
        let index = self.directory[material.seen_by(mover).index()].checked_sub(1)?;
        let route = self.routes[usize::from(index)];
        let pieces =
            route.pieces.map(|piece| if mover == Side::Red { piece } else { piece.flipped() });
        Some(Route { pieces, is_flipped: mover != route.half, ..route })
    }

    pub(crate) fn class_of(&self, material: Material) -> Option<usize> {
        self.route(material, Side::Red).map(|route| route.class)
    }

    /// The classes that one capture leads to from this one.
    pub(crate) fn after_captures(&self, class: usize) -> impl Iterator<Item = usize> {
        let material = self.layouts[class].material;
        let results = material.pieces().filter_map(move |victim| {
            let left = material.without(victim)?;
            let dying = left.pieces().filter(move |&it| self.behaviour.may_both_die(it, victim));
            Some(dying.filter_map(move |attacker| left.without(attacker)).chain([left]))
        });
        results.flatten().filter_map(|left| self.class_of(left))
    }
}

/// The animals of the side to move, and then the other's.
fn teams(pieces: impl Iterator<Item = Piece>, mover: Side) -> [Team; 2] {
    let mut teams = [Team::new(), Team::new()];
    pieces.for_each(|piece| teams[usize::from(piece.side != mover)].push(piece.role));
    teams
}

/// The team in every order.
fn orders(team: Team) -> Vec<Team> {
    team.iter().fold(vec![Team::new()], |shorter, &role| {
        let with_role = |order: &Team, place| {
            let mut longer = order.clone();
            longer.insert(place, role);
            longer
        };
        shorter
            .iter()
            .flat_map(|order| (0..=order.len()).map(move |at| with_role(order, at)))
            .collect()
    })
}

/// `teams` are red's and blue's, each in the order of the slots that they stand for.
fn route(layout: &Layout, class: usize, half: Side, teams: [Team; 2]) -> Route {
    let mut pieces = [Piece::new(Side::Red, teams[0][0]); MAX_PIECES];
    let mut used = [0; 2];
    for (piece, slot) in pieces.iter_mut().zip(&layout.slots) {
        let team = usize::from(slot.piece.side != half);
        *piece = Piece::new(Side::ALL[team], teams[team][used[team]]);
        used[team] += 1;
    }
    let first = pieces[0];
    pieces[layout.slots.len()..].fill(first);
    Route { class, half, pieces, is_flipped: half != Side::Red }
}
