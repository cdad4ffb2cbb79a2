//! Arimaa at a keyboard: setups piece by piece, and turns step by step.

use trapline_core::Direction;
use trapline_core::arimaa::{
    END_TURN, Game, IllegalMove, Move, Piece, Role, Side, Square, Step, TRAPS,
};

use super::board::{Animal, Cell, Ground, Picture, Screen};
use crate::failure::Failure;

const GOLD: u8 = 130;
const SILVER: u8 = 238;

const HELP: &str = "\
RRRDDRRR     set up: letters fill the back rank, then the next, from the a-file
Ra1 Rb1 ...  set up all at once
Ee2n Ee3n    take steps, also as e2n or e2e3; to push, move the enemy first
end          end a turn of under four steps
             gold is upper case, and x is a trap";

pub(super) fn enter(game: &mut Game, text: &str) -> Result<(), Failure> {
    // Placements name their squares.
    if game.position().is_setup() && text.contains(|letter: char| letter.is_ascii_digit()) {
        return game.push(text.parse().map_err(Failure::input)?).map_err(Failure::input);
    }
    let (ply, is_setup) = (game.moves().len(), game.position().is_setup());
    let mut last_capture = None;
    for word in text.split_whitespace() {
        let is_finished = game.moves().len() > ply;
        if ["end", "pass"].contains(&word.to_ascii_lowercase().as_str()) {
            if !is_finished {
                game.end_turn().map_err(Failure::input)?;
            }
        } else if is_setup {
            word.chars().try_for_each(|letter| place(game, letter, ply))?;
        } else if last_capture.take().as_deref() == Some(word) {
            // A turn copied from a record or a hint names its captures.
        } else if is_finished {
            return Err(Failure::Input(format!("the turn is over before {word:?}")));
        } else {
            let capture = game.push_step(step(game, word)?).map_err(Failure::input)?;
            last_capture = capture.map(|capture| capture.to_string());
        }
    }
    Ok(())
}

pub(super) fn screen(game: &Game) -> Screen {
    let captures = game.moves().last().into_iter().flat_map(Move::captures);
    Screen {
        picture: picture(game),
        notes: notes(game),
        choices: game.legal_steps().iter().map(|step| (step.to_string(), ends(step))).collect(),
        captures: captures.map(|capture| capture.piece.to_string()).collect(),
        help: HELP,
    }
}

fn picture(game: &Game) -> Picture {
    let cell = |square| Cell {
        ground: if TRAPS.contains(square) { Ground::Trap('x') } else { Ground::Land },
        piece: game.board().piece_at(square).map(|piece| (piece.side.into(), piece.letter())),
    };
    let latest = game.turn().so_far().or(game.moves().last().copied());
    let animal = |role: Role| Animal { letter: role.letter(), name: role.name() };
    Picture {
        files: Square::FILES.into(),
        cells: Square::ALL.map(cell).into(),
        marked: match game.position().is_setup() {
            true => Vec::from_iter(next_home_square(game).map(Square::index)),
            false => latest.iter().flat_map(Move::steps).flat_map(ends).collect(),
        },
        animals: Role::ALL.into_iter().rev().map(animal).collect(),
        sides: Side::ALL.map(Side::name),
        tints: [GOLD, SILVER],
    }
}

fn notes(game: &Game) -> Vec<String> {
    let (board, turn, side) = (game.board(), game.turn(), game.side_to_move());
    if game.position().is_setup() {
        let left = Role::ALL.into_iter().rev().flat_map(|role| {
            let placed = board.by_piece(Piece::new(side, role)).len();
            std::iter::repeat_n(role.letter(), role.per_side() - placed)
        });
        return vec![
            format!("Left to place: {}.", left.collect::<String>()),
            "Type their letters, to fill ranks from the marked square on, or auto.".to_owned(),
        ];
    }
    let frozen = Vec::from_iter(board.frozen().into_iter().map(|square| square.to_string()));
    let so_far = turn.so_far().map(|so_far| match (turn.pushed_from(), turn.steps_left()) {
        (Some(square), _) => {
            format!("So far: {so_far}. Finish the push with a step to {square}.")
        }
        (_, 1) => format!("So far: {so_far}. Take 1 more step, or end."),
        (_, left) => format!("So far: {so_far}. Take up to {left} more steps, or end."),
    });
    let frozen = (!frozen.is_empty()).then(|| format!("Frozen: {}.", frozen.join(" ")));
    frozen.into_iter().chain(so_far).collect()
}

fn ends(step: Step) -> [usize; 2] {
    [step.from().index(), step.to().index()]
}

/// The square that the next letter of a setup fills.
fn next_home_square(game: &Game) -> Option<Square> {
    let side = game.side_to_move();
    let as_gold = Square::from_index(game.board().by_side(side).len())?;
    Some(if side == Side::Gold { as_gold } else { as_gold.flipped() })
}

/// Places an animal on the next home square, in the setup that follows `ply` moves.
fn place(game: &mut Game, letter: char, ply: usize) -> Result<(), Failure> {
    let Some(Piece { role, .. }) = Piece::from_letter(letter) else {
        let expected = "the letters of pieces (E, M, H, D, C, R)";
        return Err(Failure::Input(format!("expected {expected}, found {letter:?}")));
    };
    if game.moves().len() > ply {
        return Err(Failure::input("a setup has at most 16 pieces"));
    }
    game.push_action(END_TURN + 1 + role as usize).map_err(Failure::input)
}

/// Reads `Ee2n`, or `e2n` and `e2e3`, which leave the piece to the board.
fn step(game: &Game, word: &str) -> Result<Step, Failure> {
    let lower = word.to_ascii_lowercase();
    let Some((Ok(square), way)) = lower.split_at_checked(2).map(|(from, way)| (from.parse(), way))
    else {
        return word.parse().map_err(Failure::input);
    };
    let square: Square = square;
    let leads_there = |&direction: &Direction| {
        way.chars().eq([direction.letter()])
            || way.parse().is_ok_and(|to| square.neighbor(direction) == Some(to))
    };
    let direction = Direction::ALL.into_iter().find(leads_there).ok_or_else(|| {
        let expected = format!("n, e, s, w or a square next to {square}");
        Failure::Input(format!("expected {expected}, found {way:?}"))
    })?;
    let step = game.turn().so_far().map_or(0, |so_far| so_far.steps().count()) + 1;
    let piece = game.board().piece_at(square).ok_or(IllegalMove::NoPiece { step, square });
    let off_board = IllegalMove::OffBoard { step, square, direction };
    piece
        .and_then(|piece| Step::new(piece, square, direction).ok_or(off_board))
        .map_err(Failure::input)
}
