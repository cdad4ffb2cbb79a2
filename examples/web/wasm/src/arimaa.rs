use trapline_core::arimaa::{Game, Move, Piece, Position, Side, Square, Step, TRAPS};

use crate::Fallible;
use crate::state::{Action, undo};
use crate::view::{Choice, Marks, PieceView, SquareView, TurnView, View};

/// Takes the steps of a move in progress. A setup is only checked, and returned as arranged.
pub(crate) fn resume(game: &mut Game, so_far: Move) -> Fallible<Option<Move>> {
    if so_far.is_setup() {
        return arrange(game, so_far);
    }
    so_far.steps().try_for_each(|step| game.push_step(step).map(drop))?;
    Ok(None)
}

/// Returns the setup that is arranged after the action.
pub(crate) fn act(
    game: &mut Game,
    arranged: Option<Move>,
    action: Action,
) -> Fallible<Option<Move>> {
    match action {
        Action::Move(text) => game.push(text.parse()?)?,
        Action::Step(text) => _ = game.push_step(text.parse()?)?,
        Action::StepBack => _ = game.pop_step()?,
        Action::End => match arranged {
            Some(setup) => game.push(setup)?,
            None => game.end_turn()?,
        },
        Action::Arrange(Some(text)) => return arrange(game, text.parse()?),
        Action::Arrange(None) => {
            let usual = Position::opening().board().pieces();
            let own = usual.filter(|(_, piece)| piece.side == game.side_to_move());
            return arrange(game, Move::from_placements(own)?);
        }
        Action::Undo(moves) => return Ok(undo(game, moves)?.filter(Move::is_setup)),
    }
    Ok(None)
}

fn arrange(game: &Game, setup: Move) -> Fallible<Option<Move>> {
    if !setup.is_setup() {
        return Err("only a setup can be arranged".into());
    }
    game.check(setup)?;
    Ok(Some(setup))
}

pub(crate) fn view(game: &Game, arranged: Option<Move>) -> View {
    let set_up = |setup| *game.position().play_unchecked(setup).board();
    let (turn, board) = (game.turn(), arranged.map_or(*game.board(), set_up));
    let frozen = board.frozen();
    let square = |square: Square| SquareView {
        name: square.to_string(),
        terrain: if TRAPS.contains(square) { "trap" } else { "land" },
        owner: None,
        piece: board
            .piece_at(square)
            .map(|piece| PieceView { frozen: frozen.contains(square), ..piece_view(piece) }),
    };
    let steps = || game.legal_steps().into_iter().map(|step| step_choice(game, step)).collect();
    View {
        files: Square::FILES,
        squares: Square::ALL.map(square).into(),
        counts: Side::ALL.map(|side| board.by_side(side).len()),
        choices: arranged.map_or_else(steps, swaps),
        last: (turn.so_far().or(game.moves().last().copied()).map(marks)).unwrap_or_default(),
        turn: Some(TurnView {
            is_setup: game.position().is_setup(),
            steps_left: turn.steps_left(),
            can_end: arranged.is_some() || game.can_end_turn(),
            pushed_from: turn.pushed_from().map(|square| square.to_string()),
        }),
        ..View::of(game)
    }
}

pub(crate) fn marks(chosen: Move) -> Marks {
    let mut trails = Vec::<(Piece, Vec<String>)>::new();
    for step in chosen.steps() {
        let (piece, from, to) = (step.piece(), step.from().to_string(), step.to().to_string());
        let goes_on = |(mover, trail): &&mut (Piece, Vec<String>)| {
            *mover == piece && trail.last() == Some(&from)
        };
        match trails.iter_mut().rfind(goes_on) {
            Some((_, trail)) => trail.push(to),
            None => trails.push((piece, vec![from, to])),
        }
    }
    let standing = |(square, piece): (Square, Piece)| (square.to_string(), piece_view(piece));
    Marks {
        text: chosen.to_string(),
        trails: trails.into_iter().map(|(_, trail)| trail).collect(),
        placed: chosen.placements().map(standing).collect(),
        trapped: chosen.captures().map(|lost| standing((lost.square, lost.piece))).collect(),
    }
}

pub(crate) fn stages(game: &Game) -> Vec<View> {
    let steps = game.moves().last().map_or(0, |last| last.steps().count());
    let mut earlier = game.clone();
    let back = |_| earlier.pop_step().ok().map(|_| view(&earlier, None));
    let mut stages = Vec::from_iter((1..steps).map_while(back));
    stages.reverse();
    stages
}

/// The step is tried, so that the rules say what it is.
fn step_choice(game: &Game, step: Step) -> Choice {
    let mut turn = *game.turn();
    let captures = matches!(turn.push_step(step, &[]), Ok(Some(_)));
    let kind = match turn.pushed_from() {
        _ if step.piece().side == game.side_to_move() => "move",
        Some(_) => "push",
        None => "pull",
    };
    let (from, to) = (step.from().to_string(), step.to().to_string());
    Choice { from, to, kind, captures, action: Action::Step(step.to_string()) }
}

fn piece_view(Piece { side, role }: Piece) -> PieceView {
    PieceView { side: side.name(), role: role.name(), rank: role as u8 + 1, frozen: false }
}

fn swaps(setup: Move) -> Vec<Choice> {
    let swap = |(from, first): (Square, Piece), (to, second): (Square, Piece)| {
        let swapped = setup.placements().map(|(square, piece)| match square {
            _ if square == from => (square, second),
            _ if square == to => (square, first),
            _ => (square, piece),
        });
        let action = Action::Arrange(Some(Move::from_placements(swapped).ok()?.to_string()));
        let (from, to) = (from.to_string(), to.to_string());
        (first != second).then_some(Choice { from, to, kind: "swap", captures: false, action })
    };
    (setup.placements())
        .flat_map(|first| setup.placements().filter_map(move |second| swap(first, second)))
        .collect()
}
