//! A game as it stands: its moves, its players, its clock and its result.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use trapline_core::{Playable, Player};
use trapline_records::{Annotations, GameResult, Tags};
use trapline_search::Level;

use super::timer::Timer;
use crate::failure::Failure;

#[derive(Clone, Copy)]
pub(super) struct Computer {
    pub(super) player: Player,
    pub(super) level: Level,
}

impl Computer {
    /// The usual opponent of the side to move.
    pub(super) fn against(game: &impl Playable) -> Self {
        Self { player: game.player().opponent(), level: Level::Normal }
    }
}

#[derive(Clone)]
pub(super) struct Scoresheet<G> {
    pub(super) game: G,
    pub(super) computer: Option<Computer>,
    /// A result that the board does not show, such as a resignation.
    pub(super) ruling: Option<GameResult>,
    pub(super) timer: Option<Timer>,
    pub(super) tags: Tags,
    pub(super) comments: BTreeMap<usize, String>,
    pub(super) annotations: Annotations,
    /// A file that holds this game and nothing else, and so may be replaced without asking.
    pub(super) file: Option<PathBuf>,
}

impl<G: Playable> Scoresheet<G> {
    pub(super) fn new(game: G) -> Self {
        let computer = Some(Computer::against(&game));
        let (ruling, timer, tags, comments, annotations, file) = Default::default();
        Self { game, computer, ruling, timer, tags, comments, annotations, file }
    }

    pub(super) fn result(&self) -> Option<GameResult> {
        self.ruling.or(self.game.outcome().map(Into::into))
    }

    /// The clock, while it runs.
    pub(super) fn running(&self) -> Option<&Timer> {
        self.timer.as_ref().filter(|_| self.result().is_none())
    }

    /// Ends the game if its time is up, and says whether it did.
    pub(super) fn check_time(&mut self) -> bool {
        let ruling = self.running().and_then(|timer| timer.ruling(&self.game, timer.taken()));
        self.ruling = self.ruling.or(ruling);
        ruling.is_some()
    }

    /// Goes on to a game that has a move or some steps more, and gives the game before. If they come
    /// too late, this ends the game instead.
    pub(super) fn advance(&mut self, game: G) -> Option<G> {
        let taken = self.running().map(Timer::taken).unwrap_or_default();
        if self.check_time() {
            return None;
        }
        let before = std::mem::replace(&mut self.game, game);
        if self.game.moves().len() > before.moves().len() {
            self.timer.iter_mut().for_each(|timer| timer.push(taken));
        }
        Some(before)
    }

    /// Takes back a ruling, or else a step or a placement, or else the person's last move.
    pub(super) fn undo(&mut self) -> Result<(), Failure> {
        // A limit in turns would only end the game again.
        let is_final = |timer: &Timer| timer.ruling(&self.game, Duration::ZERO).is_some();
        if self.ruling.is_some() && !self.timer.as_ref().is_some_and(is_final) {
            self.timer.iter_mut().for_each(Timer::restart);
        } else if self.game.is_mid_move() {
            // All but its last step or placement are played again.
            let mut actions = self.game.actions_since(self.game.moves().len()).unwrap_or_default();
            actions.pop();
            drop_move_in_progress(&mut self.game);
            actions.into_iter().try_for_each(|it| self.game.apply(it)).map_err(Failure::input)?;
        } else {
            // The computer's reply goes too, or it would only be played again.
            let last_mover = self.game.player().opponent();
            let is_reply = self.computer.is_some_and(|computer| computer.player == last_mover);
            let moves = 1 + usize::from(is_reply);
            if self.game.moves().len() < moves {
                return Err(Failure::input("there is no move of yours to take back"));
            }
            for _ in 0..moves {
                self.comments.remove(&self.game.moves().len());
                self.timer.iter_mut().for_each(Timer::pop);
                self.game.pop().ok();
            }
        }
        self.ruling = None;
        Ok(())
    }

    /// Becomes the sheet as it was before an `undo`.
    pub(super) fn redo(&mut self, mut undone: Self) {
        if undone.game.moves().len() == self.game.moves().len() {
            undone.timer = self.timer.take();
        } else {
            undone.timer.iter_mut().for_each(Timer::restart);
        }
        *self = Self { file: self.file.take(), ..undone };
    }
}

pub(super) fn drop_move_in_progress(game: &mut impl Playable) {
    if game.is_mid_move() {
        game.pop().ok();
    }
}
