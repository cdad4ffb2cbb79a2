//! Games played step by step beside the reference, with repetition and undo.

use std::cell::Cell;

use trapline_core::Play;
use trapline_core::arimaa::{Game, Move, PhaseError, Position};

use super::random::{Case, any_case, tiny_case};
use super::{conceivable_steps, observed, reference_board, step_of, way};
use crate::reference::arimaa::{Board, Ending, Step};
use crate::support::{assert_play, choose, ending, for_all, picks, reloaded, sorted, words};

const END_TURN: usize = 256;

/// A game as the reference sees it.
struct Model {
    now: Case,
    /// The start of each earlier turn, and its steps.
    earlier: Vec<(Board, Vec<Step>)>,
    steps: Vec<Step>,
}

impl Model {
    fn occurrences(&self, board: &Board, same_mover: bool) -> usize {
        let starts = self.earlier.iter().rev().skip(usize::from(same_mover)).step_by(2);
        starts.filter(|(start, _)| start == board).count()
    }

    fn banned(&self) -> Vec<Board> {
        let boards = self.earlier.iter().map(|(board, _)| *board);
        let mut banned = sorted(
            boards.filter(|board| !self.now.pre_2008 && self.occurrences(board, false) >= 2),
        );
        banned.dedup();
        banned
    }

    fn ending(&self) -> Option<Ending> {
        let Case { board, gold, pre_2008 } = self.now;
        let repeated = self.occurrences(&board, true) >= 2;
        board
            .ending(gold, !pre_2008, &self.banned())
            .or(repeated.then_some((Some(gold), "repetition")))
    }

    fn live(&self) -> Board {
        self.now.board.after(&self.steps)
    }

    /// The next steps and, as `None`, the end of the turn, if the `banned` boards are ruled out.
    fn choices(&self, banned: &[Board]) -> Vec<Option<Step>> {
        if self.ending().is_some() {
            return Vec::new();
        }
        let live = self.live();
        let steps = conceivable_steps(&live).into_iter().filter(|&(_, to)| live.at(to) == '.');
        let allowed = |choice: &Option<Step>| {
            let prefix = [&self.steps, choice.as_slice()].concat();
            self.now.board.has_turn(self.now.gold, &prefix, choice.is_none(), banned)
        };
        steps.map(Some).chain([None]).filter(allowed).collect()
    }

    fn action(&self, choice: Option<Step>) -> usize {
        let Some(step) = choice else { return END_TURN };
        let [from, to] = [step.0, step.1]
            .map(|(file, rank)| (file, if self.now.gold { rank } else { 7 - rank }));
        way((from, to)) * 64 + (from.1 * 8 + from.0) as usize
    }

    /// The choice that goes on with reversing the mover's last turn.
    fn retreat(&self) -> Option<Step> {
        let (_, last) = self.earlier.iter().rev().nth(1)?;
        last.iter().rev().nth(self.steps.len()).map(|&(from, to)| (to, from))
    }

    fn play(&mut self, choice: Option<Step>) {
        self.steps.extend(choice);
        if choice.is_none() || self.steps.len() == 4 {
            let board = self.live();
            self.earlier.push((self.now.board, std::mem::take(&mut self.steps)));
            self.now = Case { board, gold: !self.now.gold, ..self.now };
        }
    }
}

fn earlier_keys(game: &Game) -> Vec<u64> {
    game.positions()[..game.moves().len()].iter().map(Position::key).collect()
}

fn compare_steps(game: &Game, model: &Model, choices: &[Option<Step>]) {
    let (keys, live) = (earlier_keys(game), model.live());
    assert_eq!(reference_board(game.board()), live);
    assert_eq!(reference_board(game.position().board()), model.now.board);
    assert_eq!(
        [game.outcome(), game.position().outcome_after(&keys)].map(ending),
        [model.ending(); 2]
    );
    let steps = words(choices.iter().flatten().map(|&step| step_of(&live, step)));
    assert_eq!(words(game.legal_steps()), steps, "{game:?}");
    assert_eq!(words(game.turn().legal_steps(&keys)), steps, "{game:?}");
    let can_end = [game.can_end_turn(), game.turn().can_end(&keys), game.turn().end(&keys).is_ok()];
    assert_eq!(can_end, [choices.contains(&None); 3], "{game:?}");
    assert_play(
        game,
        model.now.gold,
        &sorted(choices.iter().map(|&choice| model.action(choice))),
        model.ending(),
    );
    for candidate in conceivable_steps(&live) {
        let (step, legal) = (step_of(&live, candidate), choices.contains(&Some(candidate)));
        assert_eq!(
            game.action_of(step).ok(),
            legal.then(|| model.action(Some(candidate))),
            "{step}"
        );
        assert_eq!(
            { *game.turn() }.push_step(step, &keys).map(drop),
            game.check_step(step),
            "{step}"
        );
    }
}

/// The turns under repetition are those without it, less the banned boards.
fn compare_turns(game: &Game, model: &Model) {
    if !model.steps.is_empty() {
        return assert_eq!(game.legal_moves(), Err(PhaseError::MidTurn));
    }
    let (position, keys, banned) = (game.position(), earlier_keys(game), model.banned());
    let moves = game.legal_moves().unwrap();
    assert_eq!(position.legal_moves_after(&keys).as_ref(), Ok(&moves));
    if game.outcome().is_some() {
        return assert!(moves.is_empty());
    }
    let all = position.legal_moves().unwrap();
    let result = |chosen| reference_board(position.play_unchecked(chosen).board());
    let (refused, allowed): (Vec<Move>, Vec<Move>) =
        all.iter().partition(|&chosen| banned.contains(&result(chosen)));
    assert_eq!(Vec::from_iter(&moves), allowed);
    assert_eq!(moves.repetitions().len(), refused.len());
    for chosen in refused {
        assert_eq!(game.check(chosen).unwrap_err().reason(), "repetition");
        assert!(position.play_after(chosen, &keys).is_err() && !moves.contains(chosen));
    }
}

fn check_undo(game: &Game, snapshots: &[Game]) {
    let mut undone = game.clone();
    for before in snapshots.iter().rev() {
        undone.pop_action().unwrap();
        assert_eq!(observed(&undone), observed(before));
    }
    let mut undone = game.clone();
    for before in snapshots.iter().rev().filter(|before| before.turn().so_far().is_none()) {
        undone.pop().unwrap();
        assert_eq!(observed(&undone), observed(before));
    }
}

/// Plays and compares. Returns the game, and whether repetition ever narrowed the choices.
fn play_out(case: Case, picks: &[usize], shuffling: bool) -> (Game, bool) {
    let mut game = Game::from_position(case.position());
    let mut model = Model { now: case, earlier: Vec::new(), steps: Vec::new() };
    let (mut snapshots, mut narrowed) = (Vec::new(), false);
    for &pick in picks {
        let choices = model.choices(&model.banned());
        narrowed |= !model.banned().is_empty() && choices != model.choices(&[]);
        compare_steps(&game, &model, &choices);
        if shuffling {
            compare_turns(&game, &model);
        }
        let wanted = if shuffling {
            model.retreat()
        } else {
            model.steps.last().map(|&(from, to)| (to, from))
        };
        let insists = choices.contains(&wanted) && pick % 8 < if shuffling { 7 } else { 2 };
        let Some(choice) = insists.then_some(wanted).or(choose(&choices, pick / 8)) else { break };
        let before = game.clone();
        game.apply(model.action(choice)).unwrap();
        if let Some(step) = choice {
            let mut undone = game.clone();
            assert_eq!(undone.pop_step(), Ok(step_of(&model.live(), step)));
            assert_eq!(observed(&undone), observed(&before));
        }
        snapshots.push(before);
        model.play(choice);
    }
    let record = model.earlier.iter().map(|(board, steps)| board.notation(steps));
    assert_eq!(Vec::from_iter(game.moves().iter().map(Move::to_string)), Vec::from_iter(record));
    assert_eq!(observed(&reloaded(&game)), observed(&game));
    reloaded(game.turn());
    check_undo(&game, &snapshots);
    (game, narrowed)
}

#[test]
fn the_legal_steps_are_exactly_those_that_lead_to_a_legal_turn() {
    for_all(3, (any_case(), picks(24)), |(case, picks)| {
        play_out(case, &picks, false);
    });
}

#[test]
fn repetition_leaves_no_dead_end_and_withholds_no_step() {
    let (games, narrowed, lost) = (Cell::new(0), Cell::new(0), Cell::new(0));
    for_all(3, (tiny_case(), picks(100)), |(case, picks)| {
        let (game, was_narrowed) = play_out(case, &picks, true);
        games.set(games.get() + 1);
        narrowed.set(narrowed.get() + u32::from(was_narrowed));
        lost.set(lost.get() + u32::from(matches!(ending(game.outcome()), Some((_, "repetition")))));
    });
    let [games, narrowed, lost] = [games, narrowed, lost].map(Cell::into_inner);
    assert!(
        narrowed >= games / 50 && lost >= games / 200,
        "of {games} games, repetition narrowed only {narrowed} and lost {lost}"
    );
}
