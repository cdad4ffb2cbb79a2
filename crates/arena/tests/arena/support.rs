use trapline_arena::{Entrant, Match, MatchGame, MatchResult, Totals, Watcher};
use trapline_core::jungle;
use trapline_records::AnyGame;
use trapline_search::Searchable;

/// Red's cat enters the den on its second move, and blue cannot stop it.
pub(crate) const RED_WINS: &str = "l6/7/3C3/7/7/7/7/7/7 w";

pub(crate) fn player<G: Searchable>(text: &str) -> Entrant<G> {
    text.parse().unwrap()
}

/// Four short games of Jungle between two levels that make chance choices.
pub(crate) fn quick() -> Match<jungle::Game> {
    Match::new(player("normal"), player("easy")).with_games(4).with_max_moves(20)
}

/// The rest of each line that has this start.
pub(crate) fn starting<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(start)).collect()
}

pub(crate) fn from_fen(fen: &str) -> jungle::Game {
    jungle::Game::from_position(fen.parse().unwrap())
}

/// The games without their times, which differ from run to run.
pub(crate) fn games_of(result: &MatchResult) -> Vec<AnyGame> {
    result.games.iter().map(|game| game.record.game.clone()).collect()
}

pub(crate) fn jungle_of(game: &MatchGame) -> jungle::Game {
    game.record.game.clone().into_jungle().unwrap()
}

pub(crate) fn opening_of(game: &MatchGame) -> jungle::Position {
    jungle_of(game).positions()[game.opening_moves]
}

/// Notes the rounds that end, and stops the match when its function of them says so.
pub(crate) struct Until<F> {
    pub(crate) rounds: Vec<usize>,
    pub(crate) ended: usize,
    is_enough: F,
}

pub(crate) const fn until<F: FnMut(&[usize]) -> bool>(is_enough: F) -> Until<F> {
    Until { rounds: Vec::new(), ended: 0, is_enough }
}

impl<F: FnMut(&[usize]) -> bool> Watcher for Until<F> {
    fn should_stop(&mut self) -> bool {
        (self.is_enough)(&self.rounds)
    }

    fn game_ended(&mut self, game: &MatchGame) {
        self.rounds.push(game.round);
    }

    fn progress(&mut self, ended: usize, _: &Totals) {
        self.ended = ended;
    }
}
