//! One thread's path through the tree, and what every kind of node does first.

use std::cmp::Reverse;
use std::sync::OnceLock;

use trapline_core::jungle::{Endgames, Game, Move, MoveList, Outcome, Position, Role, Side, Value};

use super::chasing::Chasing;
use super::den::{self, Attack};
use super::draws::{self, Past};
use super::{endgames, picker};
use crate::context::Context;
use crate::corrections::ASPECTS;
use crate::deepening::{Candidate, Tree};
use crate::history::Circumstances;
use crate::random;
use crate::score::{self, DRAW, loss_at, win_at};
use crate::table::Entry;
use crate::variation::Variations;
use crate::{Error, Evaluate, Limits};

/// No line is followed further than this.
pub(super) const MAX_PLY: usize = 128;

/// A node on the path from the root.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) position: Position,
    key: u64,
    /// The key with what else the score depends on.
    pub(super) table_key: u64,
    /// The history's code for the move that led here.
    pub(super) arrival: u16,
    /// How many plies back the root or a capture is.
    reversible: usize,
    pub(super) evaluation: i32,
    pub(super) killer: u16,
}

pub(super) struct Searcher<'a, 'e, E: Evaluate<Position>> {
    pub(super) context: Context<'a, Move>,
    evaluator: &'e E,
    /// How far the root's mover counts on being the stronger player, in hundredths.
    contempt: i32,
    /// Solved endings, and the first error in reading them.
    pub(super) endgames: Option<(&'e dyn Endgames, &'e OnceLock<Error>)>,
    pub(super) frames: Vec<Frame>,
    states: Vec<E::State>,
    pub(super) lines: Variations<Move>,
    past: Past,
    chasing: Option<Chasing>,
    /// Keeps apart the table entries of different rules and contempts.
    salt: u64,
}

/// The root's moves with a guess at each one's score, the best first.
pub(super) fn candidates(game: &Game, evaluator: &impl Evaluate<Position>) -> Vec<Candidate<Move>> {
    let (root, past) = (game.position(), Past::of(game));
    let state = evaluator.start(root);
    let mut next_state = state.clone();
    let guess = |first| {
        let next = root.play_unchecked(first);
        let score = match (next.outcome(), den::attack(&next, 1, past.spoils_attacks)) {
            (Some(outcome), _) => ending(outcome, &next, 1),
            _ if past.draws(next.key()) => DRAW,
            (None, Attack::Ours(win)) => win,
            (None, _) => {
                evaluator.advance(root, &state, &next, &mut next_state);
                faded(score::undecided(evaluator.score(&next, &next_state)), &next)
            }
        };
        Candidate { first, score: -score }
    };
    let mut candidates: Vec<_> = game.legal_moves().iter().map(guess).collect();
    candidates.sort_by_key(|candidate| Reverse(candidate.score));
    candidates
}

impl<'a, 'e, E: Evaluate<Position>> Searcher<'a, 'e, E> {
    pub(super) fn new(
        game: &Game,
        evaluator: &'e E,
        contempt: u32,
        context: Context<'a, Move>,
    ) -> Self {
        let position = *game.position();
        let mut salt = random::salt_of_text(game.rules());
        if contempt > 0 {
            salt ^= random::salt_of_keys(&[2 * u64::from(contempt) + game.side_to_move() as u64]);
        }
        let root = Frame {
            position,
            key: position.key(),
            table_key: 0,
            arrival: u16::MAX,
            reversible: 0,
            evaluation: DRAW,
            killer: 0,
        };
        let mut searcher = Self {
            context,
            evaluator,
            contempt: contempt as i32,
            endgames: None,
            frames: vec![root; MAX_PLY + 2],
            states: vec![evaluator.start(&position); MAX_PLY + 1],
            lines: Variations::new(MAX_PLY + 1),
            past: Past::of(game),
            chasing: Chasing::of(game),
            salt,
        };
        searcher.judge(0);
        searcher
    }

    /// Makes the node after `ply` the result of a move.
    #[inline]
    pub(super) fn play(&mut self, ply: usize, chosen: Move, code: u16) {
        let parent = &self.frames[ply];
        let position = parent.position.play_unchecked(chosen);
        let reversible = if position.quiet_plies() == 0 { 0 } else { parent.reversible + 1 };
        let key = position.key();
        let past_salt = if reversible > ply { self.past.salt } else { 0 };
        let table_key = key ^ self.salt ^ past_salt ^ draws::count_salt(&position);
        let frame = &mut self.frames[ply + 1];
        *frame = Frame { position, key, table_key, arrival: code, reversible, ..*frame };
        if let Some(chasing) = &mut self.chasing {
            let [before, after] = [ply, ply + 1].map(|ply| &self.frames[ply].position);
            self.frames[ply + 1].table_key ^= chasing.play(ply, before, chosen, after);
        }
    }

    /// Counts the node, and gives its score if the game or the search ends there.
    #[inline]
    pub(super) fn ends_at(&mut self, ply: usize) -> Option<i32> {
        if !self.context.may_visit() {
            return Some(DRAW);
        }
        let position = &self.frames[ply].position;
        if let Some(chasing) = &self.chasing {
            let end = chasing.outcome(ply, position).map(|outcome| ending(outcome, position, ply));
            end.or_else(|| (ply >= MAX_PLY).then(|| self.evaluate(ply)))
        } else if den::is_lost(position) {
            Some(loss_at(ply))
        } else if draws::plies_left(position) == 0 || den::has_no_enemy(position) {
            Some(position.outcome().map_or(DRAW, |outcome| ending(outcome, position, ply)))
        } else if self.repeats(ply) {
            Some(DRAW)
        } else if ply >= MAX_PLY {
            Some(self.evaluate(ply))
        } else if self.endgames.is_some() && position.quiet_plies() == 0 {
            self.solved(ply)
        } else {
            None
        }
    }

    /// The score of a node that a capture has brought into the tables.
    #[cold]
    fn solved(&mut self, ply: usize) -> Option<i32> {
        let position = &self.frames[ply].position;
        let (tables, failure) =
            self.endgames.filter(|it| position.occupied().len() <= it.0.max_pieces())?;
        match endgames::solution(tables, position) {
            // The side to move cannot move.
            Ok(Some(found)) if found.plies == 0 && found.value != Value::Draw => Some(loss_at(ply)),
            Ok(found) => found.map(|found| endgames::score(found, ply)),
            Err(why) => {
                failure.get_or_init(|| why);
                self.context.abort();
                Some(DRAW)
            }
        }
    }

    /// A return to a node on the path is a draw under any rules: if either side could do better,
    /// it could have done so the first time, with more plies left. The game's own past counts only
    /// as the rules say.
    #[inline]
    fn repeats(&self, ply: usize) -> bool {
        let Frame { key, reversible, .. } = self.frames[ply];
        (2..=reversible / 2).any(|moves| self.frames[ply - 2 * moves].key == key)
            || self.past.draws(key)
    }

    /// The most urgent attack on a den at a node.
    #[inline]
    pub(super) fn attack(&self, ply: usize) -> Attack {
        let frame = &self.frames[ply];
        let may_draw = self.past.spoils_attacks && frame.reversible == ply
            || self.chasing.as_ref().is_some_and(|chasing| chasing.has_repeated(ply));
        den::attack(&frame.position, ply, may_draw)
    }

    /// A node's legal moves, if chasing may forbid some of its position's.
    #[inline]
    pub(super) fn allowed_moves(&self, ply: usize) -> Option<MoveList> {
        Some(self.chasing.as_ref()?.history(ply).legal_moves(&self.frames[ply].position))
    }

    /// Evaluates a node other than the root. Its children cannot be evaluated before it is.
    #[inline]
    pub(super) fn evaluate(&mut self, ply: usize) -> i32 {
        let (before, after) = (&self.frames[ply - 1].position, &self.frames[ply].position);
        let (earlier, later) = self.states.split_at_mut(ply);
        self.evaluator.advance(before, &earlier[ply - 1], after, &mut later[0]);
        self.judge(ply)
    }

    /// Evaluates a node whose state is known. Contempt fades with the rest, so a draw stays at 0,
    /// and it is the play that goes on which gains.
    #[inline(always)]
    fn judge(&mut self, ply: usize) -> i32 {
        let (position, state) = (&self.frames[ply].position, &self.states[ply]);
        let mut score = score::undecided(self.evaluator.score(position, state));
        if self.contempt > 0 {
            let uneven = self.evaluator.uneven_score(position, state, score, ply.is_multiple_of(2));
            score +=
                (score::undecided(uneven) - score) * self.contempt / Limits::MAX_CONTEMPT as i32;
        }
        let evaluation = faded(score, position);
        self.frames[ply].evaluation = evaluation;
        evaluation
    }

    /// Like [`evaluate`](Self::evaluate), with what the search has learned of its errors.
    #[inline]
    pub(super) fn corrected(&mut self, ply: usize) -> i32 {
        let evaluation =
            self.evaluate(ply) + self.context.history.corrections.of(self.aspects(ply));
        self.frames[ply].evaluation = score::undecided(evaluation);
        self.frames[ply].evaluation
    }

    /// The squares of each side, and those of the three strongest animals, each with the mover.
    #[inline(always)]
    pub(super) fn aspects(&self, ply: usize) -> [u64; ASPECTS] {
        let position = &self.frames[ply].position;
        let [tigers, lions, elephants] =
            [Role::Tiger, Role::Lion, Role::Elephant].map(|role| position.by_role(role));
        [position.by_side(Side::Red), position.by_side(Side::Blue), tigers | lions | elephants]
            .map(|squares| squares.bits() | (position.side_to_move() as u64) << 63)
    }

    #[inline]
    pub(super) fn look_up(&self, ply: usize) -> Option<Entry> {
        let Frame { position, table_key, .. } = &self.frames[ply];
        let entry = self.context.table.get(*table_key, ply)?;
        if !score::is_decided(entry.score) {
            return Some(entry);
        }
        let Some(chasing) = &self.chasing else {
            return Some(Entry { score: draws::trusted(entry.score, position, ply), ..entry });
        };
        Some(chasing.own_result(self.context.table, *table_key, ply, entry))
    }

    #[inline(always)]
    pub(super) fn store(&mut self, ply: usize, entry: Entry) {
        let key = self.frames[ply].table_key;
        self.context.table.put(key, ply, entry);
        if let Some(chasing) = &self.chasing {
            chasing.store_result(self.context.table, key, ply, entry);
        }
    }

    #[inline]
    pub(super) fn circumstances(&self, ply: usize) -> Circumstances {
        Circumstances::after(self.frames[ply].arrival, self.frames[ply - 1].arrival)
    }
}

impl<'a, E: Evaluate<Position>> Tree<'a> for Searcher<'a, '_, E> {
    type Move = Move;

    const MOVE_DEPTH: i32 = 1;
    const ASPIRATION: i32 = 25;

    fn context(&mut self) -> &mut Context<'a, Move> {
        &mut self.context
    }

    fn score(&mut self, first: Move, depth: i32, alpha: i32, beta: i32) -> i32 {
        self.play(0, first, picker::code(&self.frames[0].position, first));
        self.lines.clear(1);
        if beta - alpha > 1 {
            -self.search::<true>(1, depth - 1, -beta, -alpha, false)
        } else {
            -self.search::<false>(1, depth - 1, -beta, -alpha, true)
        }
    }

    fn line(&self, first: Move) -> Vec<Move> {
        [&[first], self.lines.from(1)].concat()
    }

    fn scout(
        &mut self,
        Candidate { first, .. }: Candidate<Move>,
        index: usize,
        depth: i32,
        to_beat: i32,
    ) -> Option<i32> {
        let reduction = (self.late_move_reduction(depth, index + 1) - 1).min(depth - 2);
        if reduction > 0 && picker::is_calm(&self.frames[0].position, first) {
            let score = self.score(first, depth - reduction, to_beat, to_beat + 1);
            if score <= to_beat {
                return Some(score);
            }
        }
        Some(self.score(first, depth, to_beat, to_beat + 1))
    }

    /// Reductions can hide a shorter way, so this is well past its length.
    fn depth_to_confirm(plies: i32) -> i32 {
        2 * plies - 1
    }
}

#[inline]
fn faded(evaluation: i32, position: &Position) -> i32 {
    let (part, whole) = draws::fading(position);
    evaluation * part / whole
}

fn ending(outcome: Outcome, position: &Position, ply: usize) -> i32 {
    match outcome.winner {
        None => DRAW,
        Some(winner) if winner == position.side_to_move() => win_at(ply),
        Some(_) => loss_at(ply),
    }
}
