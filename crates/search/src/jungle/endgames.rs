//! Playing by solved endings.

use trapline_core::jungle::{Endgames, Game, Move, Position, Solution, Value};

use crate::score::{self, DRAW, win_at};
use crate::{Error, Line, Report};

/// How deep a solved position is searched, for a quicker win or a draw that sets more problems.
pub(super) const DEPTH: u32 = 12;

/// The longest line that is read from the tables.
const MAX_LINE: usize = 64;

/// A way round a third repetition may take this many probes, with a look at the clock after each
/// so many. Without one, a position needs one for each move.
const MOST_PROBES: u32 = 1 << 21;
const PROBES_PER_POLL: u32 = 1 << 10;

/// Tables do not say when the game will end, so their wins are not scored as forced ones.
#[inline]
pub(super) fn score(Solution { value, plies }: Solution, ply: usize) -> i32 {
    let win = score::unproved(win_at(ply + plies.min(1000) as usize));
    if value == Value::Draw { DRAW } else { value as i32 * win }
}

pub(super) fn solution(
    tables: &dyn Endgames,
    position: &Position,
) -> Result<Option<Solution>, Error> {
    tables.solution(position).map_err(|why| Error::Endgames(why.to_string()))
}

/// The moves from the best, if the tables know where each leads. It gives up if the game's past
/// needs many probes, and `must_stop`.
pub(super) fn ranked(
    tables: &dyn Endgames,
    game: &Game,
    mut must_stop: impl FnMut() -> bool,
) -> Result<Option<Vec<(Move, Solution)>>, Error> {
    if solution(tables, game.position())?.is_none() {
        return Ok(None);
    }
    let mut probes = 0;
    let known = |next: &Position| {
        probes += 1;
        if probes > MOST_PROBES || probes % PROBES_PER_POLL == 0 && must_stop() {
            return Err(None);
        }
        solution(tables, next).map_err(Some)?.ok_or(None)
    };
    game.ranked_moves(known).map(Some).or_else(|why| why.map_or(Ok(None), Err))
}

/// The tables' lines, given a search of the moves that keep the position's value.
pub(super) fn report(
    tables: &dyn Endgames,
    game: &Game,
    mut ranked: Vec<(Move, Solution)>,
    searched: Report<Move>,
    wanted: usize,
) -> Result<Report<Move>, Error> {
    let Report { best, win_in, mut lines, depth, nodes, elapsed, .. } = searched;
    lines.truncate(usize::from(win_in.is_some_and(|moves| moves > 0)));
    ranked.retain(|&(first, _)| lines.is_empty() || first != best);
    if let Some(place) = ranked.iter().position(|&found| found == (best, ranked[0].1)) {
        ranked[..=place].rotate_right(1);
    }
    // The tables' own lines know nothing of the game's past.
    let longest = if game.drawing_positions().is_empty() { MAX_LINE } else { 1 };
    for (first, solution) in ranked.into_iter().take(wanted - lines.len()) {
        let (mut moves, mut position) = (vec![first], game.position().play_unchecked(first));
        while solution.value != Value::Draw
            && moves.len() < longest
            && let Some(ranked) = self::ranked(tables, &Game::from_position(position), || false)?
            && let Some(&(next, _)) = ranked.first()
        {
            moves.push(next);
            position = position.play_unchecked(next);
        }
        let wins_at_once =
            moves.len() == 1 && solution.value == Value::Win && position.outcome().is_some();
        lines.push(Line::new(if wins_at_once { win_at(1) } else { score(solution, 0) }, moves));
    }
    Ok(Report::new(lines, depth, nodes, elapsed))
}
