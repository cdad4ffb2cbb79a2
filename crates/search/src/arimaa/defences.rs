//! Finds turns that stop a goal, without listing all turns.
//!
//! It tries only what happens near the rabbit's possible routes, so it misses a rare defence from
//! afar. Where that matters, [`all`] has the last word.

use trapline_core::Direction::{self, East, North, South, West};
use trapline_core::arimaa::{Bitboard, Move, MoveList, Piece, Position, Role, Side, Step};

use super::goals::is_safe;
use super::steps::{MAX_STEPS, Partial, Seen, Steps};

/// Listing and trying all of a position's turns costs as much as this many nodes.
pub(super) const LISTING_COST: u64 = 4_000;
/// Trying this many boards for a goal costs as much as one node.
const BOARDS_PER_NODE: u64 = 2;
/// While all turns are tried, the search asks whether to stop after this many.
const TURNS_PER_POLL: usize = 2_048;

/// The mover's safe turns, the shortest first. Repetition is not considered.
pub(super) fn all(position: &Position, most: usize, must_stop: impl FnMut() -> bool) -> Vec<Steps> {
    let Ok(turns) = position.legal_moves() else { return Vec::new() };
    let safe = until(&turns, must_stop).filter(|&turn| is_safe(&position.play_unchecked(turn)));
    safe.map(Steps::of).take(most).collect()
}

fn until(turns: &MoveList, mut must_stop: impl FnMut() -> bool) -> impl Iterator<Item = Move> {
    let goes_on = move |(index, turn)| (index % TURNS_PER_POLL > 0 || !must_stop()).then_some(turn);
    turns.iter().enumerate().map_while(goes_on)
}

/// The working memory, and what the last search found.
#[derive(Default)]
pub(super) struct Defences {
    /// Roughly the shortest first. None is the start of another.
    pub(super) found: Vec<Partial>,
    /// By the steps taken, the boards that are not yet safe, each with the pieces that may go on.
    unsafe_yet: [Vec<(Partial, Bitboard)>; MAX_STEPS + 1],
    seen: Seen,
    tried: u64,
}

impl Defences {
    /// Looks for defences until it has `enough`, and returns what that cost in nodes.
    pub(super) fn search(&mut self, position: &Position, enough: usize) -> u64 {
        let mut rings = [routes(position).widened(); MAX_STEPS];
        for ring in 1..MAX_STEPS {
            rings[ring] = rings[ring - 1].widened();
        }
        self.found.clear();
        self.unsafe_yet.iter_mut().for_each(Vec::clear);
        self.seen.clear();
        self.seen.is_new(position.key());
        self.tried = 0;
        self.unsafe_yet[0].push((Partial::new(position), Bitboard::FULL));
        for taken in 0..MAX_STEPS {
            for index in 0..self.unsafe_yet[taken].len() {
                let (partial, movers) = self.unsafe_yet[taken][index];
                self.extend(&partial, movers, &rings);
                if self.found.len() >= enough {
                    return self.tried / BOARDS_PER_NODE;
                }
            }
        }
        Partial::for_each_capture(position, |capture| self.try_board(capture));
        self.tried / BOARDS_PER_NODE
    }

    /// `rings` has the squares that matter, and those within one, two and three steps of them.
    fn extend(&mut self, partial: &Partial, movers: Bitboard, rings: &[Bitboard; MAX_STEPS]) {
        let (position, spare) = (&partial.position, MAX_STEPS - 1 - partial.steps.len());
        let own = position.board().by_side(position.side_to_move());
        let frozen =
            if spare > 0 { position.frozen() & own & rings[spare] } else { Bitboard::EMPTY };
        let comes_nearer = |step: Step| {
            rings[1..=spare]
                .iter()
                .any(|ring| ring.contains(step.to()) && !ring.contains(step.from()))
        };
        for step in position.single_steps() {
            let (from, to) = (step.from().bitboard(), step.to().bitboard());
            let freed = frozen & to.neighbors();
            if !movers.intersects(from) {
                continue;
            } else if rings[0].intersects(if spare > 0 { from | to } else { to }) {
                self.try_board(partial.then(step));
            } else if spare > 0 && (!freed.is_empty() || comes_nearer(step)) {
                self.unsafe_yet[MAX_STEPS - spare].push((partial.then(step), to | freed));
            }
        }
        if spare > 0 {
            position.for_each_push_or_pull(rings[1] & movers.neighbors(), |steps| {
                self.try_board(partial.then_both(steps));
            });
        }
    }

    #[inline]
    fn try_board(&mut self, partial: Partial) {
        if self.seen.is_new(partial.position.key()) {
            self.tried += 1;
            if is_safe(&partial.ended()) {
                self.found.push(partial);
            } else if partial.steps.len() < MAX_STEPS {
                self.unsafe_yet[partial.steps.len()].push((partial, Bitboard::FULL));
            }
        }
    }
}

/// The squares of the routes by which the opponent's rabbits might goal in one turn.
fn routes(position: &Position) -> Bitboard {
    let (board, runner) = (position.board(), position.side_to_move().opponent());
    let forward = if runner == Side::Gold { North } else { South };
    let moved = |squares: Bitboard, way: Direction| {
        squares.shift(way) | squares.shift(East) | squares.shift(West)
    };
    // A square takes one step to enter, two if a friend must leave it, and three if an enemy must.
    let tolls = [!board.occupied(), board.by_side(runner), board.by_side(runner.opponent())];
    let mut reached = [board.by_piece(Piece::new(runner, Role::Rabbit)); MAX_STEPS + 1];
    let mut within = [runner.goal(); MAX_STEPS + 1];
    for steps in 1..=MAX_STEPS {
        (reached[steps], within[steps]) = (reached[steps - 1], within[steps - 1]);
        for (&squares, left) in tolls.iter().zip((0..steps).rev()) {
            reached[steps] |= moved(reached[left], forward) & squares;
            within[steps] |= moved(within[left] & squares, forward.opposite());
        }
    }
    reached.iter().zip(within.iter().rev()).fold(Bitboard::EMPTY, |all, (&a, &b)| all | a & b)
}

#[cfg(test)]
mod tests {
    use super::super::testing::random_positions;
    use super::{Defences, Position};

    fn wins_by_goal(position: &Position) -> bool {
        let is_goal = |turn| {
            position.play_unchecked(turn).outcome().is_some_and(|outcome| {
                outcome.winner == Some(position.side_to_move()) && outcome.reason.name() == "goal"
            })
        };
        position.legal_moves().unwrap().iter().any(is_goal)
    }

    #[test]
    fn all_are_the_turns_after_which_no_turn_goals() {
        let mut counts = [0; 2];
        let is_small = |position: &Position| position.board().occupied().len() <= 9;
        for position in
            random_positions(2000).filter(Position::faces_goal_threat).filter(is_small).take(60)
        {
            let survives = |&turn: &_| {
                let after = position.play_unchecked(turn);
                let winner = after.outcome().and_then(|outcome| outcome.winner);
                winner.map_or_else(|| !wins_by_goal(&after), |side| side == position.side_to_move())
            };
            let expected: Vec<_> =
                position.legal_moves().unwrap().iter().filter(survives).collect();
            let found = super::all(&position, usize::MAX, || false);
            assert!(
                found.iter().map(|steps| steps.to_move().unwrap()).eq(expected.iter().copied())
            );
            counts[usize::from(expected.is_empty())] += 1;
        }
        assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
    }

    #[test]
    fn the_quick_search_finds_only_defences_and_nearly_always_one() {
        let (mut defences, mut defensible, mut missed) = (Defences::default(), 0, 0);
        let is_in_danger =
            |position: &Position| position.faces_goal_threat() && !position.can_goal();
        for position in random_positions(4000).filter(is_in_danger) {
            defences.search(&position, 4);
            for found in &defences.found {
                let after = position.play(found.steps.to_move().unwrap()).unwrap();
                assert!(after == found.ended() && super::is_safe(&after), "{position}");
            }
            let exists = !super::all(&position, 1, || false).is_empty();
            defensible += usize::from(exists);
            missed += usize::from(exists && defences.found.is_empty());
        }
        assert!(defensible > 100 && 20 * missed < defensible, "{missed} of {defensible}");
    }
}
