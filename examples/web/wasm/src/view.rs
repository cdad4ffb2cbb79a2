//! What the page shows, in the same words for both games.

use serde::Serialize;
use trapline_core::{Outcome, Playable};

use crate::state::Action;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct View {
    /// The position's text, at the start of the move in progress.
    pub(crate) position: String,
    pub(crate) files: u8,
    /// Rank by rank from a1.
    pub(crate) squares: Vec<SquareView>,
    pub(crate) sides: [&'static str; 2],
    /// Here and below, 0 is the first player.
    pub(crate) mover: usize,
    pub(crate) counts: [usize; 2],
    pub(crate) ending: Option<Ending>,
    pub(crate) choices: Vec<Choice>,
    pub(crate) forbidden: Vec<Forbidden>,
    /// The move in progress, or else the last one.
    pub(crate) last: Marks,
    /// Each house rule, with the text of its value.
    pub(crate) switches: Vec<(&'static str, String)>,
    pub(crate) quiet: Option<Quiet>,
    pub(crate) turn: Option<TurnView>,
}

impl View {
    /// The part of a view that is made alike for both games.
    pub(crate) fn of<G: Playable>(game: &G) -> Self {
        Self {
            position: game.position().to_string(),
            sides: G::SIDES,
            mover: game.player() as usize,
            ending: game.outcome().map(|Outcome { winner, reason }| Ending {
                winner: winner.map(|side| side.into() as usize),
                reason: reason.name(),
            }),
            ..Self::default()
        }
    }
}

#[derive(Serialize)]
pub(crate) struct SquareView {
    pub(crate) name: String,
    pub(crate) terrain: &'static str,
    /// Whose den it is, or whose trap in Jungle.
    pub(crate) owner: Option<&'static str>,
    pub(crate) piece: Option<PieceView>,
}

#[derive(Serialize)]
pub(crate) struct PieceView {
    pub(crate) side: &'static str,
    pub(crate) role: &'static str,
    pub(crate) rank: u8,
    pub(crate) frozen: bool,
}

#[derive(Serialize)]
pub(crate) struct Ending {
    winner: Option<usize>,
    reason: &'static str,
}

/// What a tap on one square and then another does.
#[derive(Serialize)]
pub(crate) struct Choice {
    pub(crate) from: String,
    pub(crate) to: String,
    /// `move`, `push`, `pull` or `swap`.
    pub(crate) kind: &'static str,
    pub(crate) captures: bool,
    pub(crate) action: Action,
}

/// A Jungle move that only a chase rule forbids.
#[derive(Serialize)]
pub(crate) struct Forbidden {
    pub(crate) from: String,
    pub(crate) to: String,
    /// `7-3` or `17-5`.
    pub(crate) rule: &'static str,
}

/// How to draw a move.
#[derive(Default, Serialize)]
pub(crate) struct Marks {
    pub(crate) text: String,
    /// The squares that each piece went through.
    pub(crate) trails: Vec<Vec<String>>,
    /// Arimaa: the pieces that a setup placed, and those that a turn lost to traps.
    pub(crate) placed: Vec<(String, PieceView)>,
    pub(crate) trapped: Vec<(String, PieceView)>,
}

/// Jungle's plies since a capture.
#[derive(Serialize)]
pub(crate) struct Quiet {
    pub(crate) plies: u32,
    pub(crate) limit: Option<u32>,
}

/// Arimaa's move in progress.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TurnView {
    pub(crate) is_setup: bool,
    pub(crate) steps_left: usize,
    pub(crate) can_end: bool,
    /// The square that a pusher must now step into.
    pub(crate) pushed_from: Option<String>,
}
