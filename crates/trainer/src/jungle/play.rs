//! One game that the engine plays against itself, or against a weaker self, and what it teaches.

use std::sync::Arc;

use fastrand::Rng;
use trapline_core::jungle::{Endgames, Game, Move, Position, Rules, Side, traps};
use trapline_search::training::jungle::{self as network, Players};
use trapline_search::{Engine, Evaluate, Limits};

use super::labels::{self, Ply};
use super::samples::{Sample, Samples};
use super::starts;
use crate::maths::share;

/// A game is cut off after this many plies.
const MAX_PLIES: usize = 400;

/// What differs between a game of equals and one of a stronger player against a weaker.
struct Style {
    /// One move in this many is random.
    exploration_odds: u32,
    /// TD's λ. Looking some moves on finds what the search missed, with far less noise than the
    /// game's result has. A search cannot foresee a weaker player's mistakes, so that needs more.
    hindsight: f32,
}

const EQUALS: Style = Style { exploration_odds: 25, hindsight: 0.8 };
const UNEQUALS: Style = Style { exploration_odds: 100, hindsight: 0.95 };

/// What the games of one generation share.
pub(super) struct Teacher<'a, E> {
    pub(super) evaluator: &'a E,
    /// Exact values for the endings of the standard rules.
    pub(super) tables: Option<&'a Arc<dyn Endgames>>,
    pub(super) nodes: u64,
}

impl<E: Evaluate<Position> + Clone> Teacher<'_, E> {
    /// In a third of the games one side has twice the nodes and full contempt, and the other side has
    /// from a quarter to a sixteenth of them.
    pub(super) fn teach(&self, random: &mut Rng) -> anyhow::Result<Samples> {
        let stronger = random.choice(Side::ALL).filter(|_| random.u32(..3) == 0);
        let is_even = stronger.is_some() && random.bool();
        let mut game = if is_even { starts::even(random) } else { starts::varied(random) };
        let players_at = |position: &Position| match stronger {
            None => Players::Even,
            Some(side) if side == position.side_to_move() => Players::StrongerMoves,
            Some(_) => Players::WeakerMoves,
        };
        let limits = [
            Limits::new().with_nodes(self.nodes),
            Limits::new().with_nodes(2 * self.nodes).with_contempt(Limits::MAX_CONTEMPT),
            Limits::new().with_nodes(self.nodes >> random.u32(2..=4)),
        ];
        let mut engines = [self.engine(game.rules(), true)?, self.engine(game.rules(), false)?];
        let style = if stronger.is_some() { UNEQUALS } else { EQUALS };

        let (mut plies, mut ending) = (Vec::new(), 0.5);
        while game.outcome().is_none() {
            let (position, players) = (*game.position(), players_at(game.position()));
            let is_weaker = players == Players::WeakerMoves;
            let found = engines[usize::from(is_weaker)].search(&game, &limits[players as usize])?;
            if found.win_in.is_some_and(|moves| moves.abs() <= 2) || plies.len() == MAX_PLIES {
                ending = share(found.score);
                break;
            }
            let explored = random.u32(..style.exploration_odds) == 0;
            let (score, is_calm) =
                ((!is_weaker).then_some(found.score), is_calm(&position, found.best));
            plies.push(Ply { position, score, explored, is_calm });
            if explored || game.push(found.best).is_err() {
                starts::play_at_random(&mut game, random);
            }
        }
        if let Some(winner) = game.outcome().and_then(|outcome| outcome.winner) {
            ending = f32::from(winner == game.side_to_move());
        }

        let mut samples = Samples::default();
        for (position, target) in labels::targets(&plies, ending, style.hindsight) {
            let mover = position.side_to_move() as usize;
            let inputs: Vec<u16> = network::inputs(position).map(|seen| seen[mover]).collect();
            let output = network::output(position, players_at(position));
            let fading = network::fading(position);
            samples.push(Sample { inputs: &inputs, output, fading, target });
        }
        Ok(samples)
    }

    /// With the tables, its score of an ending is exact, and so is that ending's label.
    fn engine(&self, rules: Rules, knows_endings: bool) -> anyhow::Result<Engine<Game, E>> {
        let mut engine = Engine::from_evaluator(self.evaluator.clone(), 1)?;
        engine.set_endgames(
            self.tables.filter(|_| knows_endings && rules == Rules::STANDARD).cloned(),
        );
        Ok(engine)
    }
}

fn is_calm(position: &Position, best: Move) -> bool {
    let mover = position.side_to_move();
    position.captured_by(best).is_none()
        && !position.by_side(mover.opponent()).intersects(traps(mover))
}
