//! Judges each move of a game by how the mover's prospects change over it.

use trapline_core::Player;
use trapline_search::{Engine, Limits, Searchable, expected_result};

use crate::failure::Failure;

/// A move that gives away a noticeable share of a point.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fault {
    pub(super) least_loss: f64,
    pub(super) name: &'static str,
    pub(super) plural: &'static str,
}

/// From the worst.
pub(super) const FAULTS: [Fault; 3] = [
    Fault { least_loss: 0.20, name: "blunder", plural: "blunders" },
    Fault { least_loss: 0.10, name: "mistake", plural: "mistakes" },
    Fault { least_loss: 0.05, name: "inaccuracy", plural: "inaccuracies" },
];

/// How a position stands for the first player.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// A finished game has none.
    pub(super) score: Option<i32>,
    /// The winner's own moves to a forced win, negative if the winner is the second player.
    pub(super) win_in: Option<i32>,
    pub(super) expected_result: f64,
}

/// A move of a game, beside the one that the engine would have played.
pub(super) struct Judged {
    /// How many moves had been played once this one was.
    pub(super) ply: usize,
    pub(super) label: String,
    pub(super) mover: Player,
    pub(super) played: String,
    pub(super) after: Standing,
    pub(super) best: String,
    pub(super) before: Standing,
    /// The share of a point that it gave away.
    pub(super) loss: f64,
}

impl Judged {
    pub(super) fn fault(&self) -> Option<Fault> {
        FAULTS.into_iter().find(|fault| self.loss >= fault.least_loss)
    }
}

/// Judges a move as each item is asked for. Setups are passed over, since no search rates them.
pub(super) fn judge_moves<'a, G: Searchable>(
    engine: &'a mut Engine<G>,
    whole: &'a G,
    limits: &'a Limits,
) -> impl Iterator<Item = Result<Judged, Failure>> {
    let mut judge = Judge { engine, limits, game: whole.restarted(whole.rules()), known: None };
    whole.moves().iter().filter_map(move |&played| judge.play(played).transpose())
}

struct Judge<'a, G: Searchable> {
    engine: &'a mut Engine<G>,
    limits: &'a Limits,
    game: G,
    /// What is known of the game's position, from judging the move that led to it.
    known: Option<(Standing, G::Move)>,
}

impl<G: Searchable> Judge<'_, G> {
    fn play(&mut self, played: G::Move) -> Result<Option<Judged>, Failure> {
        if self.game.is_setup() {
            return self.game.push(played).map(|()| None).map_err(Failure::input);
        }
        let (label, mover) = (self.game.label(), self.game.player());
        let (before, best) = self.known.take().map_or_else(|| self.search(), Ok)?;
        // Two Arimaa turns may take different steps to the same board.
        self.game.push(best).map_err(Failure::input)?;
        let ideal = *self.game.position();
        self.game.pop().map_err(Failure::input)?;
        self.game.push(played).map_err(Failure::input)?;

        let after = match self.game.outcome() {
            Some(end) => {
                let expected_result =
                    end.winner.map_or(0.5, |won| f64::from(won.into() == Player::First));
                Standing { score: None, win_in: None, expected_result }
            }
            None => {
                let found = self.search()?;
                self.known.insert(found).0
            }
        };
        let lost = f64::from(sign(mover)) * (before.expected_result - after.expected_result);
        let is_best = *self.game.position() == ideal;
        Ok(Some(Judged {
            ply: self.game.moves().len(),
            label,
            mover,
            played: played.to_string(),
            after,
            best: if is_best { played } else { best }.to_string(),
            before,
            loss: if is_best || lost <= 0.0 { 0.0 } else { lost },
        }))
    }

    fn search(&mut self) -> Result<(Standing, G::Move), Failure> {
        let found = self.engine.search(&self.game, self.limits)?;
        let sign = sign(self.game.player());
        let standing = Standing {
            score: Some(sign * found.score),
            win_in: found.win_in.map(|moves| sign * moves),
            expected_result: expected_result(sign * found.score),
        };
        Ok((standing, found.best))
    }
}

/// What turns a player's view into the first player's.
const fn sign(player: Player) -> i32 {
    match player {
        Player::First => 1,
        Player::Second => -1,
    }
}
