//! What an outside engine says of its search, in the `info` lines of either protocol.

use std::time::Duration;

use trapline_core::Playable;
use trapline_search::{Line, MAX_EVALUATION, Report, from_centirabbits};

/// The latest of each figure.
pub(super) struct Info<G: Playable> {
    /// Where lines are tried out.
    game: G,
    /// The most words that a move can have.
    words_a_move: usize,
    /// How many lines make a whole report.
    wanted: usize,
    depth: u32,
    nodes: u64,
    /// The first line's.
    score: Option<i32>,
    lines: Vec<Line<G::Move>>,
    /// Whether a score, and a line, have come since the last news. AEI sends them apart.
    fresh: [bool; 2],
}

impl<G: Playable> Info<G> {
    pub(super) fn new(game: &G, words_a_move: usize, wanted: usize) -> Self {
        let (depth, nodes, score, lines, fresh) = Default::default();
        Self { game: game.clone(), words_a_move, wanted, depth, nodes, score, lines, fresh }
    }

    /// Reads what follows `info`. Returns the best move so far, if that completes a new report.
    pub(super) fn hear(&mut self, text: &str) -> Option<G::Move> {
        let mut words = text.split_whitespace().take_while(|&word| word != "string").peekable();
        let (mut rank, mut score, mut is_bound) = (None, None, false);
        while let Some(name) = words.next().filter(|&name| name != "pv") {
            is_bound |= matches!(name, "lowerbound" | "upperbound");
            // An AEI depth may be `8+` or `8.5`.
            let value = words.peek().map(|value| value.trim_start_matches('+'));
            let value = value.and_then(|value| value.split(['+', '.']).next());
            let Some(number) = value.and_then(|value| value.parse::<i64>().ok()) else { continue };
            let clamped = number.clamp(-i64::from(MAX_EVALUATION), MAX_EVALUATION.into()) as i32;
            match name {
                "depth" => self.depth = number.try_into().unwrap_or(0),
                "nodes" => self.nodes = number.try_into().unwrap_or(0),
                "multipv" => rank = usize::try_from(number).ok(),
                // In UCI, `score` is followed by a unit and not by a number.
                "score" => score = Some(from_centirabbits(clamped)),
                "cp" => score = Some(clamped),
                "mate" | "win_in" => score = Some(Line::<G::Move>::forced(clamped, vec![]).score),
                _ => {}
            }
        }
        if is_bound {
            return None;
        }
        let place = rank.unwrap_or(1).saturating_sub(1);
        self.score = score.filter(|_| place == 0).or(self.score);
        let pv = self.legal_start(&Vec::from_iter(words));
        self.fresh = [self.fresh[0] || score.is_some(), self.fresh[1] || !pv.is_empty()];
        if !pv.is_empty() && place <= self.lines.len() && place < self.wanted {
            let line = Line::new(score.unwrap_or_default(), pv);
            self.lines.splice(place..self.lines.len().min(place + 1), [line]);
        }
        let is_news = self.fresh == [true; 2] && rank.is_none_or(|rank| rank == self.wanted);
        let best = self.lines.first().filter(|_| is_news)?.pv[0];
        self.fresh = [false; 2];
        Some(best)
    }

    /// The legal moves that a variation starts with. In AEI a side's letter stands between turns.
    fn legal_start(&mut self, words: &[&str]) -> Vec<G::Move> {
        let is_label = |word: &&str| word.trim_start_matches(char::is_numeric).len() == 1;
        let length = self.words_a_move;
        let texts = words.split(is_label).flat_map(|words| words.chunks(length));
        let count = texts.take_while(|words| self.game.push_text(&words.join(" ")).is_ok()).count();
        let mut moves = Vec::from_iter((0..count).filter_map(|_| self.game.pop().ok()));
        moves.reverse();
        moves
    }

    /// The position after a legal move, and the move with its captures.
    fn result_of(&mut self, chosen: G::Move) -> Option<(G::Position, G::Move)> {
        self.game.push(chosen).ok()?;
        Some((*self.game.position(), self.game.pop().ok()?))
    }

    /// The report for this legal move. It has no lines if the engine gave no score.
    pub(super) fn report(&mut self, best: G::Move, elapsed: Duration) -> Report<G::Move> {
        let (after, best) = self.result_of(best).map_or((None, best), |it| (Some(it.0), it.1));
        let mut report = Report::of_move(best);
        if let Some(score) = self.score {
            let mut lines = self.lines.clone();
            // Two Arimaa turns may take different steps to the same board.
            let is_best = |line: &Line<_>| self.result_of(line.pv[0]).map(|it| it.0) == after;
            let mut first = match lines.iter().position(is_best) {
                Some(0) => Line::new(score, lines.remove(0).pv),
                Some(place) => lines.remove(place),
                None => Line::new(score, vec![best]),
            };
            first.pv[0] = best;
            lines.insert(0, first);
            lines.truncate(self.wanted);
            report = Report::new(lines, 0, 0, elapsed);
        }
        (report.depth, report.nodes, report.elapsed) = (self.depth, self.nodes, elapsed);
        report
    }
}
