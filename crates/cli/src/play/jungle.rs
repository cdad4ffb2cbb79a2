//! Jungle at a keyboard.

use std::cmp::Reverse;

use trapline_core::jungle::{Game, Move, Role, Side, Square, WATER, den, traps};

use super::Keyboard;
use super::board::{Animal, Cell, Ground, Picture};
use crate::failure::Failure;

const RED: u8 = 160;
const BLUE: u8 = 20;

/// How many plies before a draw for want of captures the players are warned.
const DRAW_WARNING: u32 = 20;

impl Keyboard for Game {
    const HELP: &str = "\
g3g4         move the piece on g3 to g4
             red is upper case; ~ is water, # a trap and * a den";

    fn enter(&mut self, text: &str) -> Result<(), Failure> {
        let chosen = text.replace(' ', "").parse().map_err(Failure::input)?;
        self.push(chosen).map_err(Failure::input)
    }

    fn pop_part(&mut self) {}

    fn typable(&self) -> Vec<(String, [usize; 2])> {
        let choice = |legal: Move| (legal.to_string(), [legal.from.index(), legal.to.index()]);
        self.legal_moves().into_iter().map(choice).collect()
    }

    fn square(text: &str) -> Option<usize> {
        text.parse().ok().map(Square::index)
    }

    fn squares_of(played: Move) -> Vec<usize> {
        vec![played.from.index(), played.to.index()]
    }

    fn last_captures(&self) -> Vec<String> {
        self.last_capture().iter().map(ToString::to_string).collect()
    }

    fn picture(&self) -> Picture {
        let cell = |square| Cell {
            ground: ground(square),
            piece: self
                .position()
                .piece_at(square)
                .map(|piece| (piece.side.into(), piece.letter())),
        };
        let mut roles = Role::ALL;
        roles.sort_by_key(|&role| Reverse(self.rules().rank(role)));
        Picture {
            files: Square::FILES.into(),
            cells: Square::ALL.map(cell).into(),
            marked: self.moves().last().copied().map(Self::squares_of).unwrap_or_default(),
            animals: roles.map(|role| Animal { letter: role.letter(), name: role.name() }).into(),
            tints: [RED, BLUE],
        }
    }

    fn notes(&self) -> Vec<String> {
        let left = (self.rules().no_capture_limit())
            .map(|limit| limit.get().saturating_sub(self.position().quiet_plies()));
        Vec::from_iter(left.filter(|&left| left <= DRAW_WARNING).map(|left| match left {
            1 => "The game is drawn unless this move captures or wins.".to_owned(),
            _ => format!("The game is drawn after {left} more moves without a capture."),
        }))
    }
}

fn ground(square: Square) -> Ground {
    match Side::ALL.into_iter().find(|&side| den(side) == square || traps(side).contains(square)) {
        Some(side) if den(side) == square => Ground::Den,
        Some(_) => Ground::Trap('#'),
        None if WATER.contains(square) => Ground::Water,
        None => Ground::Land,
    }
}
