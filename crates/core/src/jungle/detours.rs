//! Solved endings in a game whose past makes some positions draws.
//!
//! Perfect play never repeats a position, so the past matters only through the positions that have
//! come twice: the winner must find a way round them. A table's distance is then a lower bound.
//! The lines that look quickest are followed until they are out of reach of those positions, and
//! the distances are backed up, until the quickest lines hold or none is left.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Game, Jumps, Move, Position, Side, Solution, Value};

/// The distance of a position that cannot be won.
const NEVER: u32 = u32::MAX;
/// No move goes further than this many squares.
const LONGEST_JUMP: u32 = 4;

impl Game {
    /// The positions that would draw by repetition if the game came to them again.
    pub fn drawing_positions(&self) -> Vec<Position> {
        if !self.rules().repetition_draw() {
            return Vec::new();
        }
        let since_capture = (self.position().quiet_plies() as usize).saturating_add(1);
        let mut past: Vec<_> = self.positions().iter().rev().take(since_capture).collect();
        past.sort_by_cached_key(|position| position.key());
        past.chunk_by(|a, b| a.key() == b.key()).filter_map(|same| Some(**same.get(1)?)).collect()
    }

    /// Each legal move with what it is worth, from the best, where a third repetition may draw.
    /// `solve` gives the solution of a position that has no past, as a tablebase does. Under a
    /// [`chase`](super::Rules::chase) rule there is no such solution, and a tablebase gives an error.
    ///
    /// # Errors
    ///
    /// The first error of `solve`. A way round the [drawing positions](Self::drawing_positions)
    /// can take many calls, so a caller with a limit gives an error once that is reached.
    pub fn ranked_moves<E>(
        &self,
        mut solve: impl FnMut(&Position) -> Result<Solution, E>,
    ) -> Result<Vec<(Move, Solution)>, E> {
        if self.outcome().is_some() {
            return Ok(Vec::new());
        }
        let mut graph = Graph::default();
        for position in self.drawing_positions().iter().map(Position::with_count_reset) {
            graph.drawing.push((position, solve(&position)?));
        }
        let mut ranked = self.position().ranked_moves(|next| {
            let solution = solve(next)?;
            if graph.drawing.is_empty() || solution.value == Value::Draw || next.quiet_plies() == 0
            {
                return Ok(solution);
            }
            let limit = next.rules().no_capture_limit();
            let most = limit.map_or(NEVER - 1, |it| it.get().saturating_sub(next.quiet_plies()));
            let root = graph.node(next.with_count_reset(), solution);
            while graph.nodes[root].plies <= most && graph.grow(root, &mut solve)? {
                graph.back_up();
            }
            let plies = graph.nodes[root].plies;
            Ok(if plies <= most { Solution { plies, ..solution } } else { Solution::DRAW })
        })?;
        ranked.retain(|&(listed, _)| self.legal_moves().contains(listed));
        Ok(ranked)
    }
}

impl Position {
    const fn with_count_reset(&self) -> Self {
        Self { quiet_plies: 0, ..*self }
    }

    /// No fewer plies than this lead to another position of the same pieces.
    fn plies_to(&self, other: &Self) -> u32 {
        let mut moves = [0; Side::ALL.len()];
        for (from, piece) in self.pieces() {
            let to = other.by_piece(piece).first().unwrap_or(from);
            let squares = from.file().abs_diff(to.file()) + from.rank().abs_diff(to.rank());
            let stride = if self.rules.jumps(piece.role) == Jumps::None { 1 } else { LONGEST_JUMP };
            moves[piece.side as usize] += u32::from(squares).div_ceil(stride);
        }
        2 * moves[0].max(moves[1]).max(1) - 1
    }
}

/// Positions that the tables call decided, joined by the quiet moves that keep them so.
#[derive(Default)]
struct Graph {
    drawing: Vec<(Position, Solution)>,
    nodes: Vec<Node>,
    by_key: BTreeMap<u64, usize>,
}

struct Node {
    position: Position,
    is_winners_move: bool,
    /// A lower bound on the plies to the next capture or the end.
    plies: u32,
    /// Whether its moves have yet to be followed, as its quickest lines may meet a drawing position.
    is_open: bool,
    children: Vec<usize>,
    parents: Vec<usize>,
}

impl Graph {
    fn node(&mut self, position: Position, solution: Solution) -> usize {
        let key = position.key();
        *self.by_key.entry(key).or_insert_with(|| {
            let draws = self.drawing.iter().any(|(drawing, _)| drawing.key() == key);
            // The distance falls with each ply of a quickest line.
            let may_meet = |(drawing, there): &(Position, Solution)| {
                let is_same_mover = drawing.side_to_move() == position.side_to_move();
                there.value == if is_same_mover { solution.value } else { -solution.value }
                    && position.plies_to(drawing) + there.plies <= solution.plies
            };
            self.nodes.push(Node {
                position,
                is_winners_move: solution.value == Value::Win,
                plies: if draws { NEVER } else { solution.plies },
                is_open: !draws && self.drawing.iter().any(may_meet),
                children: Vec::new(),
                parents: Vec::new(),
            });
            self.nodes.len() - 1
        })
    }

    /// Follows the winner's quickest moves and all of the loser's. Returns whether any was new.
    fn grow<E>(
        &mut self,
        root: usize,
        solve: &mut impl FnMut(&Position) -> Result<Solution, E>,
    ) -> Result<bool, E> {
        let (mut waiting, mut seen, mut has_grown) = (vec![root], Vec::new(), false);
        while let Some(index) = waiting.pop() {
            seen.resize(self.nodes.len(), false);
            if core::mem::replace(&mut seen[index], true) {
                continue;
            } else if core::mem::take(&mut self.nodes[index].is_open) {
                self.expand(index, solve)?;
                has_grown = true;
            }
            let Node { is_winners_move, ref children, .. } = self.nodes[index];
            let distances = children.iter().map(|&child| self.nodes[child].plies);
            let bound = if is_winners_move { distances.min() } else { distances.max() };
            if let Some(bound) = bound.filter(|&bound| bound < NEVER) {
                waiting.extend(children.iter().filter(|&&child| self.nodes[child].plies <= bound));
            }
        }
        Ok(has_grown)
    }

    /// An open position is at least two plies from a capture or the end, so quiet moves decide it.
    fn expand<E>(
        &mut self,
        index: usize,
        solve: &mut impl FnMut(&Position) -> Result<Solution, E>,
    ) -> Result<(), E> {
        let Node { position, is_winners_move, .. } = self.nodes[index];
        let kept = if is_winners_move { Value::Loss } else { Value::Win };
        for quiet in position.legal_moves_to(!position.occupied()) {
            let next = position.play_unchecked(quiet).with_count_reset();
            let solution = solve(&next)?;
            if solution.value == kept {
                let child = self.node(next, solution);
                self.nodes[index].children.push(child);
                self.nodes[child].parents.push(index);
            }
        }
        Ok(())
    }

    /// Works out every distance from those of the leaves, the shortest first.
    fn back_up(&mut self) {
        let (mut known, mut awaited) = (BinaryHeap::new(), Vec::with_capacity(self.nodes.len()));
        for (index, node) in self.nodes.iter_mut().enumerate() {
            awaited.push(if node.is_winners_move { 1 } else { node.children.len() as i32 });
            if !node.children.is_empty() {
                node.plies = NEVER;
            } else if node.plies < NEVER {
                known.push(Reverse((node.plies, index)));
            }
        }
        while let Some(Reverse((plies, index))) = known.pop() {
            self.nodes[index].plies = plies;
            for &parent in &self.nodes[index].parents {
                awaited[parent] -= 1;
                if awaited[parent] == 0 {
                    known.push(Reverse((plies + 1, parent)));
                }
            }
        }
    }
}
