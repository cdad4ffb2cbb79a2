//! What an outside engine says of its search, in the `info` lines of either protocol.

use std::time::Duration;

use trapline_core::Playable;
use trapline_search::{Line, MAX_EVALUATION, Report, from_centirabbits};

/// Our score for a game that is won now. Each ply on the way there costs one.
const WON: i32 = 30_000;

/// The latest of each figure.
pub(super) struct Info<G: Playable> {
    /// Where lines are tried out.
    game: G,
    /// The most words that a move can have.
    words_a_move: usize,
    depth: u32,
    nodes: u64,
    score: i32,
    lines: Vec<Line<G::Move>>,
}

impl<G: Playable> Info<G> {
    pub(super) fn new(game: &G, words_a_move: usize) -> Self {
        Self { game: game.clone(), words_a_move, depth: 0, nodes: 0, score: 0, lines: Vec::new() }
    }

    /// Reads what follows `info`. Returns the best move so far, if that brought a new line.
    pub(super) fn hear(&mut self, text: &str) -> Option<G::Move> {
        let mut words = text.split_whitespace().take_while(|&word| word != "string").peekable();
        let mut place = 0;
        while let Some(name) = words.next().filter(|&name| name != "pv") {
            // An AEI depth may be `8+` or `8.5`.
            let value = words.peek().and_then(|value| value.split(['+', '.']).next());
            let Some(number) = value.and_then(|value| value.parse::<i64>().ok()) else { continue };
            let score = number.clamp(-i64::from(MAX_EVALUATION), MAX_EVALUATION.into()) as i32;
            match name {
                "depth" => self.depth = number.try_into().unwrap_or(0),
                "nodes" => self.nodes = number.try_into().unwrap_or(0),
                "multipv" => place = usize::try_from(number).unwrap_or(0).saturating_sub(1),
                // In UCI, `score` is followed by a unit and not by a number.
                "score" => self.score = from_centirabbits(score),
                "cp" => self.score = score,
                "mate" | "win_in" if score > 0 => self.score = WON - 2 * score.min(1000) + 1,
                "mate" | "win_in" => self.score = -WON - 2 * score.max(-1000),
                _ => {}
            }
        }
        let line = Line::new(self.score, self.legal_start(&Vec::from_iter(words)));
        match self.lines.get_mut(place) {
            _ if line.pv.is_empty() => return None,
            Some(old) => *old = line,
            None => self.lines.push(line),
        }
        Some(self.lines[0].pv[0])
    }

    /// The legal moves that a variation starts with. In AEI a side's letter stands between turns.
    fn legal_start(&mut self, words: &[&str]) -> Vec<G::Move> {
        let is_label = |word: &&str| word.trim_start_matches(char::is_numeric).len() == 1;
        let length = self.words_a_move;
        let texts = words.split(is_label).flat_map(|words| words.chunks(length));
        let play = |words: &[&str]| {
            words.join(" ").parse().ok().filter(|&chosen| self.game.push(chosen).is_ok())
        };
        let moves = Vec::from_iter(texts.map_while(play));
        moves.iter().for_each(|_| _ = self.game.pop());
        moves
    }

    /// The report for this move. It has no lines if the engine's first is about another.
    pub(super) fn report(&self, best: G::Move, elapsed: Duration) -> Report<G::Move> {
        let mut report = match self.lines.first() {
            Some(line) if line.pv[0] == best => Report::new(self.lines.clone(), 0, 0, elapsed),
            _ => Report::of_move(best),
        };
        (report.depth, report.nodes, report.elapsed) = (self.depth, self.nodes, elapsed);
        report
    }
}
