//! Jungle's answers.

use trapline_core::Playable;
use trapline_core::jungle::{Game, Move, Piece, Position, Role, Side, Square, WATER, den, traps};

use super::question::Question;
use super::view::{self, Capture, Layout, State, Step, StepKind, Terrain};
use crate::channel::{Json, json, texts};
use crate::failure::Fallible;
use crate::line::only_in;

pub(super) fn layout() -> Layout {
    let terrain = |square: Square| {
        let defends = |&side: &Side| den(side) == square || traps(side).contains(square);
        let owner = Side::ALL.into_iter().find(defends);
        let kind = match owner {
            Some(side) if den(side) == square => "den",
            Some(_) => "trap",
            None if WATER.contains(square) => "water",
            None => "land",
        };
        (square.to_string(), Terrain { kind, owner: owner.map(Side::name) })
    };
    let army = |side| Role::ALL.map(|role| Piece::new(side, role).into());
    Layout {
        files: Square::FILES,
        ranks: Square::RANKS,
        sides: Game::SIDES,
        terrain: Square::ALL.into_iter().map(terrain).collect(),
        pieces: Side::ALL.into_iter().flat_map(army).collect(),
    }
}

pub(super) fn answer(game: &Game, question: Question) -> Fallible<Json> {
    let position = game.position();
    match question {
        Question::State => {
            let mut state = State::of(game);
            state.quiet_plies = Some(position.quiet_plies());
            json(state)
        }
        Question::Pieces => json(view::placed(position.pieces())),
        Question::PieceAt(square) => {
            json(position.piece_at(square.parse()?).map(view::Piece::from))
        }
        Question::Describe(text, language) => {
            json(game.describe(text.parse()?, language.parse()?)?)
        }
        Question::Steps(text) => {
            let chosen = text.parse()?;
            game.check(chosen)?;
            json(Vec::from_iter(step(position, chosen)))
        }
        Question::LastSteps => {
            let last = game.positions().iter().zip(game.moves()).next_back();
            json(Vec::from_iter(last.and_then(|(before, &played)| step(before, played))))
        }
        Question::Captures => json(texts(game.captures())),
        Question::Frozen => json(Vec::<String>::new()),
        Question::Weakened => json(texts(position.weakened())),
        Question::Attacks(square) => json(texts(position.attacks(square.parse()?))),
        Question::Attackers(square) => json(texts(position.attackers(square.parse()?))),
        Question::DenDistance(square) => json(position.den_distance(square.parse()?)),
        _ => Err(only_in("Arimaa")),
    }
}

pub(super) fn choices(game: &mut Game) -> Vec<Step> {
    let legal = game.legal_moves();
    let choice = |legal| {
        let step = step(game.position(), legal)?;
        game.push(legal).ok()?;
        let outcome = Some(view::ending(game));
        game.pop().ok().map(|_| Step { outcome, ..step })
    };
    legal.into_iter().filter_map(choice).collect()
}

fn step(position: &Position, chosen: Move) -> Option<Step> {
    let piece = position.piece_at(chosen.from)?;
    let lost = [position.captured_by(chosen), position.is_mutual_capture(chosen).then_some(piece)];
    let capture = |piece: Piece| Capture { square: chosen.to.to_string(), piece: piece.into() };
    Some(Step {
        text: chosen.to_string(),
        from: chosen.from.to_string(),
        to: chosen.to.to_string(),
        piece: piece.into(),
        kind: StepKind::Move,
        captures: lost.into_iter().flatten().map(capture).collect(),
        outcome: None,
    })
}
