//! Random positions, each kind made to stress some rules.

use std::fmt;
use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use trapline_core::arimaa::{Position, Rules};

use crate::reference::At;
use crate::reference::arimaa::{Board, TRAPS, squares};

const ARMIES: &str = "RRRRRRRRCCDDHHMErrrrrrrrccddhhme";

#[derive(Clone, Copy)]
pub(super) struct Case {
    pub board: Board,
    pub gold: bool,
    pub pre_2008: bool,
}

impl Case {
    pub(super) fn position(&self) -> Position {
        let text = format!("2{} [{}]", if self.gold { 'g' } else { 's' }, self.board.text());
        Position::from_text(&text, if self.pre_2008 { Rules::PRE_2008 } else { Rules::STANDARD })
            .unwrap()
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}\n{}\n", self.position(), self.position().diagram())
    }
}

type Placements = Vec<(char, At)>;

fn swap_case(piece: char) -> char {
    if piece.is_ascii_uppercase() { piece.to_ascii_lowercase() } else { piece.to_ascii_uppercase() }
}

/// Places what fits, with no rabbit on its goal, and gives each side a rabbit if it can.
fn board_of(placements: Placements) -> Board {
    let mut board = Board::EMPTY;
    let count =
        |board: &Board, piece| board.0.as_flattened().iter().filter(|&&on| on == piece).count();
    for (piece, at) in placements {
        let fits = (0..8).contains(&at.0) && (0..8).contains(&at.1) && board.at(at) == '.';
        let scores = matches!((piece, at.1), ('R', 7) | ('r', 0));
        if fits && !scores && count(&board, piece) < ARMIES.matches(piece).count() {
            board.set(at, piece);
        }
    }
    board.spring_traps();
    for (rabbit, home) in [('R', 0), ('r', 7)] {
        let free = squares().find(|&at| at.1 == home && board.at(at) == '.');
        if let (0, Some(at)) = (count(&board, rabbit), free) {
            board.set(at, rabbit);
        }
    }
    board
}

/// The placements with gold to move, or their flipped image with silver to move, under either rule
/// set.
fn cases(placements: impl Strategy<Value = Placements>) -> impl Strategy<Value = Case> {
    (placements, any::<bool>(), prop::bool::weighted(0.3)).prop_map(
        |(placements, gold, pre_2008)| {
            let mut board = board_of(placements);
            if !gold {
                board.0.reverse();
                board.0 = board.0.map(|rank| rank.map(swap_case));
            }
            Case { board, gold, pre_2008 }
        },
    )
}

/// Pieces drawn from `letters`, each within `radius` files and ranks of (0, 0).
fn crowd(
    letters: &str,
    radius: i32,
    size: Range<usize>,
) -> impl Strategy<Value = Placements> + use<> {
    vec((select(Vec::from_iter(letters.chars())), (-radius..=radius, -radius..=radius)), size)
}

fn around(centre: At, crowd: Placements) -> Placements {
    crowd.into_iter().map(|(piece, at)| (piece, (centre.0 + at.0, centre.1 + at.1))).collect()
}

const MIXED: &str = "RRCDHMErrcdhme";

/// Sparse and dense boards, and knots of pieces at traps, where steps are least likely to commute.
pub(super) fn any_case() -> impl Strategy<Value = Case> {
    let anywhere = |size| vec((select(Vec::from_iter(ARMIES.chars())), (0..8, 0..8)), size);
    let knot = || prop_oneof![crowd(MIXED, 1, 3..12), crowd(MIXED, 2, 4..28)];
    cases(prop_oneof![
        2 => anywhere(0..10),
        1 => anywhere(10..70),
        6 => (select(TRAPS.to_vec()), knot()).prop_map(|(trap, knot)| around(trap, knot)),
        2 => ((0..8, 0..8), knot()).prop_map(|(centre, knot)| around(centre, knot)),
    ])
}

/// So few turns that repetition matters: a small knot, or gold caged under a row of silver pieces.
pub(super) fn tiny_case() -> impl Strategy<Value = Case> {
    let knot =
        ((0..8, 0..8), crowd(MIXED, 1, 1..6)).prop_map(|(centre, knot)| around(centre, knot));
    let cage = (2..5, crowd("CDrc", 1, 0..3)).prop_map(|(width, extras)| {
        let mut placements = vec![('R', (0, 6)), ('r', (width, 6)), ('d', (7, 0))];
        placements.extend((0..width).map(|file| ('r', (file, 7))));
        placements.extend(around((1, 6), extras));
        placements
    });
    cases(prop_oneof![knot, cage])
}

/// A rabbit within four steps of its goal, amid friends and enemies.
pub(super) fn goal_race() -> impl Strategy<Value = Case> {
    let rabbit = (0..8, select(vec![3, 4, 4, 5, 5, 5, 6, 6, 6, 6]));
    let near = prop_oneof![crowd(MIXED, 1, 0..8), crowd("RCDHMErrrrccddhhme", 1, 2..10)];
    let wider = prop_oneof![
        crowd(MIXED, 2, 0..20),
        crowd("RCDHMErrrrccddhhme", 2, 4..30),
        crowd(MIXED, 3, 4..36)
    ];
    let guards = vec((select(Vec::from_iter("rrrcdh".chars())), (0..8, Just(7))), 0..10);
    cases((rabbit, near, wider, guards).prop_map(|(rabbit, near, wider, guards)| {
        [vec![('R', rabbit)], around(rabbit, near), around(rabbit, wider), guards].concat()
    }))
}
