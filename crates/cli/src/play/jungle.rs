//! Jungle at a keyboard.

use std::cmp::Reverse;

use trapline_core::jungle::{Game, Move, Role, Side, Square, WATER, den, traps};

use super::board::{Animal, Cell, Ground, Picture, Screen};
use crate::failure::Failure;

const RED: u8 = 160;
const BLUE: u8 = 20;

/// How many plies before a draw for want of captures the players are warned.
const DRAW_WARNING: u32 = 20;

const HELP: &str = "\
g3g4         move the piece on g3 to g4
             red is upper case; ~ is water, # a trap and * a den";

pub(super) fn enter(game: &mut Game, text: &str) -> Result<(), Failure> {
    let chosen = text.replace(' ', "").parse().map_err(Failure::input)?;
    game.push(chosen).map_err(Failure::input)
}

fn ends(played: Move) -> [usize; 2] {
    [played.from.index(), played.to.index()]
}

pub(super) fn screen(game: &Game) -> Screen {
    Screen {
        picture: picture(game),
        notes: notes(game),
        choices: game.legal_moves().iter().map(|legal| (legal.to_string(), ends(legal))).collect(),
        captures: captures(game),
        help: HELP,
    }
}

/// The last move's victim, and the attacker if it died too.
fn captures(game: &Game) -> Vec<String> {
    let ([.., before, _], [.., last]) = (game.positions(), game.moves()) else { return Vec::new() };
    let attacker = before.piece_at(last.from).filter(|_| before.is_mutual_capture(*last));
    game.last_capture().iter().chain(&attacker).map(ToString::to_string).collect()
}

fn picture(game: &Game) -> Picture {
    let cell = |square| Cell {
        ground: ground(square),
        piece: game.position().piece_at(square).map(|piece| (piece.side.into(), piece.letter())),
    };
    let mut roles = Role::ALL;
    roles.sort_by_key(|&role| Reverse(game.rules().rank(role)));
    Picture {
        files: Square::FILES.into(),
        cells: Square::ALL.map(cell).into(),
        marked: game.moves().last().copied().map(ends).map(Vec::from).unwrap_or_default(),
        animals: roles.map(|role| Animal { letter: role.letter(), name: role.name() }).into(),
        sides: Side::ALL.map(Side::name),
        tints: [RED, BLUE],
    }
}

fn notes(game: &Game) -> Vec<String> {
    let left = (game.rules().no_capture_limit())
        .map(|limit| limit.get().saturating_sub(game.position().quiet_plies()));
    Vec::from_iter(left.filter(|&left| left <= DRAW_WARNING).map(|left| match left {
        1 => "The game is drawn unless this move captures or wins.".to_owned(),
        _ => format!("The game is drawn after {left} more moves without a capture."),
    }))
}

fn ground(square: Square) -> Ground {
    match Side::ALL.into_iter().find(|&side| den(side) == square || traps(side).contains(square)) {
        Some(side) if den(side) == square => Ground::Den,
        Some(_) => Ground::Trap('#'),
        None if WATER.contains(square) => Ground::Water,
        None => Ground::Land,
    }
}
