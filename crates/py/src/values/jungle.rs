//! The small values of `trapline.jungle`.

#[path = "shared.rs"]
#[allow(clippy::duplicate_mod, reason = "it is compiled for each game")]
mod shared;

use std::num::NonZeroU32;

use pyo3::prelude::*;
use trapline_core::jungle as rules;

use crate::errors::{self, Raise};
use crate::{convert, values, words};

/// House rules: a preset or other rules to start from, then any switches.
///
/// `Rules("leiden", tiger_jumps="none")` equals `Rules("leiden,tiger_jumps=none")`, and that text
/// serves wherever rules are asked for. The presets are "standard" and "leiden".
#[pyclass(frozen, eq, hash, module = "trapline.jungle")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Rules(pub(crate) rules::Rules);

values::rules_methods! {
    /// Whether the elephant takes a rat on land.
    elephant_takes_rat: bool;
    /// Which ways the lion jumps: "both", "lengthwise", "sideways" or "none".
    lion_jumps: &'static str = rules::Jumps::name;
    /// Which ways the tiger jumps: "both", "lengthwise", "sideways" or "none".
    tiger_jumps: &'static str = rules::Jumps::name;
    /// Whether the dog and wolf swap ranks.
    dog_over_wolf: bool;
    /// Whether a rat in water takes a rat in water.
    rats_fight_in_water: bool;
    /// Whether rat takes rat between water and land, both ways.
    rats_fight_across_bank: bool;
    /// Whether a rat in water takes the elephant on the bank.
    water_rat_takes_elephant: bool;
    /// Whether a side's own rat blocks its jumps, as the enemy's does.
    own_rat_blocks_jump: bool;
    /// Whether anything takes a piece on its own trap too.
    own_traps_weaken: bool;
    /// Whether a piece on an enemy trap can capture.
    trapped_pieces_attack: bool;
    /// How many plies in a row without a capture draw the game, or None.
    no_capture_limit: Option<NonZeroU32>;
    /// Whether the third occurrence of a position draws the game.
    repetition_draw: bool;
    /// Which ways the leopard jumps: "both", "lengthwise", "sideways" or "none".
    leopard_jumps: &'static str = rules::Jumps::name;
    /// Whether a capture that only equal rank allows removes the attacker too.
    equals_both_die: bool;
    /// Which rules against shuffling a Game applies: "none", "7-3", "17-5" or "both".
    chase: &'static str = rules::Chase::name;
}

/// An animal of one side, made from its letter: one of RCDWPTLE for red, or lower case for blue.
#[pyclass(frozen, eq, hash, module = "trapline.jungle")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Piece(pub(crate) rules::Piece);

/// A piece going from one square to another, made from text such as "g3g4".
#[pyclass(frozen, eq, ord, hash, module = "trapline.jungle")]
#[derive(Clone, PartialEq, PartialOrd, Hash)]
pub(crate) struct Move(pub(crate) rules::Move);

#[pymethods]
impl Move {
    /// Where the piece stands.
    #[getter(from_square)]
    fn origin(&self) -> String {
        self.0.from.to_string()
    }

    /// Where it goes.
    #[getter]
    fn to_square(&self) -> String {
        self.0.to.to_string()
    }
}

/// A way to reflect the board, as `Position.canonical` returns it. It is its own inverse.
#[pyclass(frozen, eq, hash, module = "trapline.jungle")]
#[derive(PartialEq, Hash)]
pub(crate) struct Symmetry(pub(crate) trapline_core::Symmetry);
