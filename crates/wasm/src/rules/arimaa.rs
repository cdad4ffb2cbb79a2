//! Arimaa's answers. `arranged` is a setup that is on the board, and not yet played.

use serde::Serialize;
use trapline_core::arimaa::{
    Capture, Game, IllegalMove, Move, Piece, Position, Role, Side, Square, Step, TRAPS, Turn,
};
use trapline_core::{Direction, Playable};

use super::question::Question;
use super::view::{self, Layout, State, StepKind, Terrain};
use crate::channel::{Json, json, texts};
use crate::failure::{Failure, Fallible, Kind};
use crate::line::only_in;
use crate::record::Ending;

#[derive(Serialize)]
struct Frame {
    trap: String,
    guard: String,
}

#[derive(Serialize)]
struct Hostage {
    square: String,
    trap: String,
    defender: String,
}

pub(super) fn layout() -> Layout {
    let terrain = |square: Square| {
        let kind = if TRAPS.contains(square) { "trap" } else { "land" };
        (square.to_string(), Terrain { kind, owner: None })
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

pub(super) fn answer(game: &Game, arranged: Option<Move>, question: Question) -> Fallible<Json> {
    let (position, turn) = (game.position(), game.turn());
    let board = arranged.map_or(*game.board(), |setup| *position.play_unchecked(setup).board());
    // A move counts from the start of the turn, where only the position can check it.
    let whole = |text: &str| -> Fallible<Move> {
        let chosen = text.parse()?;
        if game.is_mid_move() { position.check(chosen) } else { game.check(chosen) }?;
        Ok(chosen)
    };
    match question {
        Question::State => {
            let mut state = State::of(game);
            state.turn = Some(view::Turn {
                so_far: arranged.or(turn.so_far()).map(|part| part.to_string()),
                steps_left: turn.steps_left(),
                pushed_from: turn.pushed_from().map(|square| square.to_string()),
                pushers: turn.pushed_from().map_or(vec![], |_| texts(game.legal_steps().movable())),
            });
            json(state)
        }
        Question::Pieces => json(view::placed(board.pieces())),
        Question::PieceAt(square) => json(board.piece_at(square.parse()?).map(view::Piece::from)),
        Question::Describe(text, language) => {
            json(position.describe(whole(&text)?, language.parse()?)?.to_string())
        }
        Question::Steps(text) => json(steps(position, whole(&text)?)),
        Question::LastSteps => {
            let last = game.positions().iter().zip(game.moves().iter().copied()).next_back();
            let latest = turn.so_far().map(|so_far| (position, so_far)).or(last);
            json(latest.map_or(vec![], |(start, played)| steps(start, played)))
        }
        Question::Captures => json(texts(game.captures()?)),
        Question::Frozen => json(texts(board.frozen())),
        Question::Weakened => json(Vec::<String>::new()),
        Question::LegalSteps => json(texts(game.legal_steps())),
        Question::CheckEnd => json(check_end(game, arranged)?),
        Question::CanGoal(side) => json(position.threatens_goal(side.parse()?)),
        Question::TrapGuards => {
            let guards = |trap| Side::ALL.map(|side| texts(board.guards(trap, side)));
            json(Vec::from_iter(TRAPS.into_iter().map(|trap| (trap.to_string(), guards(trap)))))
        }
        Question::Frames => json(Vec::from_iter(
            position
                .frames()
                .map(|it| Frame { trap: it.trap.to_string(), guard: it.guard.to_string() }),
        )),
        Question::Hostages => json(Vec::from_iter(position.hostages().map(|it| Hostage {
            square: it.square.to_string(),
            trap: it.trap.to_string(),
            defender: it.defender.to_string(),
        }))),
        _ => Err(only_in("Jungle")),
    }
}

pub(super) fn usual_setup(game: &Game) -> Result<Move, IllegalMove> {
    let both = Position::opening().board().pieces();
    Move::from_placements(both.filter(|(_, piece)| piece.side == game.side_to_move()))
}

pub(super) fn capture(Capture { square, piece }: Capture) -> view::Capture {
    view::Capture { square: square.to_string(), piece: piece.into() }
}

pub(super) fn choices(game: &mut Game, arranged: Option<Move>) -> Vec<view::Step> {
    if let Some(setup) = arranged {
        let side = game.side_to_move();
        let swap = |(from, piece): (Square, Piece), to: Square| {
            Some(view::Step {
                text: swapped(setup, side, from, to).ok()?.to_string(),
                from: from.to_string(),
                to: to.to_string(),
                piece: piece.into(),
                kind: StepKind::Swap,
                captures: Vec::new(),
                outcome: Some(None),
            })
        };
        let swaps = |placed| side.home().into_iter().filter_map(move |to| swap(placed, to));
        return setup.placements().flat_map(swaps).collect();
    }
    let legal = game.legal_steps();
    let choice = |step| {
        let taken = take(&mut { *game.turn() }, step)?;
        Some(view::Step { outcome: Some(ending_after(game, step)), ..taken })
    };
    legal.into_iter().filter_map(choice).collect()
}

pub(super) fn check_squares(
    game: &Game,
    arranged: Option<Move>,
    from: Square,
    to: Square,
) -> Fallible<()> {
    let side = game.side_to_move();
    if let Some(setup) = arranged {
        return swapped(setup, side, from, to).map(drop);
    } else if let Some(outcome) = game.outcome() {
        return Err(IllegalMove::GameOver { outcome }.into());
    } else if game.is_setup() {
        return Err(IllegalMove::InSetup { side }.into());
    }
    let step = game.turn().so_far().map_or(0, |so_far| so_far.steps().count()) + 1;
    let piece = game.board().piece_at(from).ok_or(IllegalMove::NoPiece { step, square: from })?;
    let mut steps = Direction::ALL.into_iter().filter_map(|way| Step::new(piece, from, way));
    let step = steps.find(|step| step.to() == to).ok_or_else(|| {
        let message = format!("{to} is not one step from {from}");
        Failure::new(Kind::Move, "out_of_reach", &message).on(Some(to))
    })?;
    Ok(game.check_step(step)?)
}

/// The setup with what stands on two squares exchanged.
fn swapped(setup: Move, side: Side, from: Square, to: Square) -> Fallible<Move> {
    let on = |wanted| setup.placements().find(|&(square, _)| square == wanted).map(|it| it.1);
    let refusal =
        |reason, message: &str| Err(Failure::new(Kind::Move, reason, &message).on(Some(from)));
    match on(from) {
        None => return refusal("no_piece", &format!("{side} has no piece on {from}")),
        same if same == on(to) => return refusal("no_change", "the two pieces are alike"),
        Some(_) => {}
    }
    let after = setup.placements().map(|(square, piece)| match square {
        _ if square == from => on(to).map_or((to, piece), |other| (from, other)),
        _ if square == to => (to, on(from).unwrap_or(piece)),
        _ => (square, piece),
    });
    Ok(Move::from_placements(after)?)
}

fn check_end(game: &Game, arranged: Option<Move>) -> Result<(), IllegalMove> {
    match (arranged, game.outcome()) {
        (Some(setup), _) => game.check(setup),
        (_, Some(outcome)) => Err(IllegalMove::GameOver { outcome }),
        _ if game.can_end_turn() => Ok(()),
        // Without the game's past, a turn has every other reason not to end.
        _ => game.turn().end(&[]).and(Err(IllegalMove::Repetition)),
    }
}

/// How the game would end if the turn ended as soon as it could after a legal step.
fn ending_after(game: &mut Game, step: Step) -> Option<Ending> {
    game.push_step(step).ok()?;
    let ending = if game.turn().pushed_from().is_some() {
        let finishes = game.legal_steps().into_iter();
        let mut endings = finishes.map(|finish| ending_after(game, finish));
        endings.next().flatten().filter(|first| endings.all(|it| it.as_ref() == Some(first)))
    } else {
        // This fails if a fourth step has ended the turn already.
        _ = game.end_turn();
        view::ending(game)
    };
    game.pop_step().expect("it was just taken");
    ending
}

fn steps(start: &Position, played: Move) -> Vec<view::Step> {
    let mut turn = Turn::new(*start);
    played.steps().map_while(|step| take(&mut turn, step)).collect()
}

/// Takes a legal step, so that the rules say what it is.
fn take(turn: &mut Turn, step: Step) -> Option<view::Step> {
    let lost = turn.push_step(step, &[]).ok()?;
    Some(view::Step {
        text: step.to_string(),
        from: step.from().to_string(),
        to: step.to().to_string(),
        piece: step.piece().into(),
        kind: match turn.pushed_from() {
            _ if step.piece().side == turn.start().side_to_move() => StepKind::Move,
            Some(_) => StepKind::Push,
            None => StepKind::Pull,
        },
        captures: lost.into_iter().map(capture).collect(),
        outcome: None,
    })
}
