//! Pieces, steps and boards, in the same words for both games. `js/src/types.ts` documents them.

use serde::Serialize;
use trapline_core::{Outcome, Playable, arimaa, jungle};

use crate::record::Ending;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Piece {
    side: &'static str,
    role: &'static str,
    letter: char,
}

impl From<arimaa::Piece> for Piece {
    fn from(piece: arimaa::Piece) -> Self {
        Self { side: piece.side.name(), role: piece.role.name(), letter: piece.letter() }
    }
}

impl From<jungle::Piece> for Piece {
    fn from(piece: jungle::Piece) -> Self {
        Self { side: piece.side.name(), role: piece.role.name(), letter: piece.letter() }
    }
}

/// Each piece with the name of its square.
pub(super) fn placed(
    pieces: impl Iterator<Item = (impl ToString, impl Into<Piece>)>,
) -> Vec<(String, Piece)> {
    pieces.map(|(square, piece)| (square.to_string(), piece.into())).collect()
}

#[derive(Serialize)]
pub(super) struct Capture {
    pub(super) square: String,
    pub(super) piece: Piece,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum StepKind {
    Move,
    Push,
    Pull,
    Swap,
}

#[derive(Serialize)]
pub(super) struct Step {
    pub(super) text: String,
    pub(super) from: String,
    pub(super) to: String,
    pub(super) piece: Piece,
    pub(super) kind: StepKind,
    pub(super) captures: Vec<Capture>,
    /// Only a choice has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) outcome: Option<Option<Ending>>,
}

pub(super) fn ending<G: Playable>(game: &G) -> Option<Ending> {
    let Outcome { winner, reason } = game.outcome()?;
    Some(Ending::new(winner.map(|side| G::side_name(side.into())), reason.name()))
}

#[derive(Serialize)]
pub(super) struct Layout {
    pub(super) files: u8,
    pub(super) ranks: u8,
    pub(super) sides: [&'static str; 2],
    pub(super) terrain: Vec<(String, Terrain)>,
    pub(super) pieces: Vec<Piece>,
}

#[derive(Serialize)]
pub(super) struct Terrain {
    pub(super) kind: &'static str,
    pub(super) owner: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct State {
    position: String,
    side_to_move: &'static str,
    move_number: u32,
    label: String,
    is_setup: bool,
    outcome: Option<Ending>,
    pub(super) quiet_plies: Option<u32>,
    pub(super) turn: Option<Turn>,
}

impl State {
    /// The part that is made alike for both games.
    pub(super) fn of<G: Playable>(game: &G) -> Self {
        Self {
            position: game.position().to_string(),
            side_to_move: G::side_name(game.player()),
            move_number: trapline_core::Timed::move_number(game.position()),
            label: game.label(),
            is_setup: game.is_setup(),
            outcome: ending(game),
            quiet_plies: None,
            turn: None,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Turn {
    pub(super) so_far: Option<String>,
    pub(super) steps_left: usize,
    pub(super) pushed_from: Option<String>,
    pub(super) pushers: Vec<String>,
}
