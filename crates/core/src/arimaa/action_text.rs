//! Actions to and from notation and moves.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::action::{END_TURN, PLACE, step_action};
use super::setup::ARMY;
use super::step::MAX_STEPS;
use super::{ACTIONS, Error, Game, IllegalMove, Move, Role, Side};
use crate::ParseError;

/// How records write the end of a short turn.
const PASS: &str = "pass";

impl Game {
    /// A legal action in notation: a step such as `Ed2n`, a placement such as `Ra1`, or `pass`.
    ///
    /// # Errors
    ///
    /// The action is not legal now.
    pub fn action_text(&self, action: usize) -> Result<String, IllegalMove> {
        self.check_not_over()?;
        match action {
            ..END_TURN => {
                let step = self.step_of(action)?;
                self.check_step(step).map(|()| step.to_string())
            }
            END_TURN => self.turn.finish_in(&self.history).map(|_| PASS.to_string()),
            PLACE..ACTIONS => {
                let placement = self.turn.next_placement(Role::from_bits(action - PLACE))?;
                Move::from_placements([placement]).map(|placed| placed.to_string())
            }
            _ => Err(IllegalMove::NoSuchAction { action }),
        }
    }

    /// The legal action that [`action_text`](Self::action_text) writes so.
    ///
    /// # Errors
    ///
    /// The text is not an action, or that action is not legal now.
    pub fn parse_action(&self, text: &str) -> Result<usize, Error> {
        let text = text.trim();
        if text == PASS {
            return Ok(self.action_text(END_TURN).map(|_| END_TURN)?);
        } else if !self.position().is_setup() {
            return Ok(self.action_of(text.parse()?)?);
        }
        let not_next = || ParseError::new("one placement, on the next home square", text);
        let (_, piece) = text.parse::<Move>()?.placements().next().ok_or_else(not_next)?;
        let action = PLACE + piece.role as usize;
        if self.action_text(action)? == text { Ok(action) } else { Err(not_next().into()) }
    }

    /// The actions that led here from the position after `ply` moves, with those of the move in
    /// progress. `None` if there are fewer moves, or a handicap setup among them leaves gaps, which
    /// actions cannot do.
    pub fn actions_since(&self, ply: usize) -> Option<Vec<usize>> {
        let mut actions = Vec::new();
        for (played, before) in self.moves().get(ply..)?.iter().zip(&self.positions()[ply..]) {
            let most = if played.is_setup() { ARMY } else { MAX_STEPS };
            if add_actions(*played, before.side, &mut actions)? < most {
                actions.push(END_TURN);
            }
        }
        if let Some(so_far) = self.turn.so_far() {
            add_actions(so_far, self.side_to_move(), &mut actions)?;
        }
        Some(actions)
    }
}

/// Adds the action of each step or placement, and counts them.
fn add_actions(played: Move, mover: Side, actions: &mut Vec<usize>) -> Option<usize> {
    let first = actions.len();
    actions.extend(played.steps().map(|step| step_action(mover, step)));
    actions.extend(played.placements().map(|_| PLACE));
    for (square, piece) in played.placements() {
        *actions.get_mut(first + square.seen_by(mover).index())? += piece.role as usize;
    }
    Some(actions.len() - first)
}
