use std::cell::Cell;
use std::num::NonZeroU32;
use std::time::Duration;

use fastrand::Rng;
use trapline_core::jungle::{self, Builder, Chase, Jumps, Piece, Role, Rules, Side, Square};
use trapline_core::{Play, Player, Verdict, arimaa};
use trapline_search::{Engine, Limits, Line, Monitor, Report, Searchable};

pub(crate) fn engine<G: Searchable>() -> Engine<G> {
    Engine::with_hash_mb(1).unwrap()
}

pub(crate) fn search<G: Searchable>(game: &G, limits: Limits) -> Report<G::Move> {
    engine().search_with(game, &limits, &mut Watcher::still()).unwrap()
}

pub(crate) fn jungle_game(fen: &str, rules: &str) -> jungle::Game {
    jungle::Game::from_position(jungle::Position::from_text(fen, rules.parse().unwrap()).unwrap())
}

/// What the tests that hold for both games need.
pub(crate) trait Tested: Searchable + Play {
    /// A depth that is quick to search, and not the first.
    const DEPTH: u32;

    fn opening() -> Self;
    fn accepts(&mut self, chosen: Self::Move) -> bool;
    fn take_back(&mut self);
    fn choices(&self) -> Vec<Self::Move>;

    /// True only if the mover can win at once. It spares the list of moves.
    fn has_plain_win(&self) -> bool {
        false
    }

    /// An unfinished game, some random actions from the opening.
    fn midgame(seed: u64) -> Self;
}

impl Tested for jungle::Game {
    const DEPTH: u32 = 7;

    fn opening() -> Self {
        Self::new()
    }

    fn accepts(&mut self, chosen: jungle::Move) -> bool {
        self.push(chosen).is_ok()
    }

    fn take_back(&mut self) {
        self.pop().unwrap();
    }

    fn choices(&self) -> Vec<jungle::Move> {
        self.legal_moves().iter().collect()
    }

    fn midgame(seed: u64) -> Self {
        let (mut game, mut random) = (Self::new(), Rng::with_seed(seed));
        for _ in 0..30 {
            game.push(random.choice(game.legal_moves()).unwrap()).unwrap();
        }
        game
    }
}

impl Tested for arimaa::Game {
    const DEPTH: u32 = 6;

    fn opening() -> Self {
        Self::from_position(arimaa::Position::opening())
    }

    fn accepts(&mut self, chosen: arimaa::Move) -> bool {
        self.push(chosen).is_ok()
    }

    fn take_back(&mut self) {
        self.pop().unwrap();
    }

    fn choices(&self) -> Vec<arimaa::Move> {
        self.legal_moves().unwrap().iter().collect()
    }

    fn has_plain_win(&self) -> bool {
        self.position().can_goal()
    }

    fn midgame(seed: u64) -> Self {
        let (mut game, mut random) = (Self::opening(), Rng::with_seed(seed));
        game.play_out(6, |choices| random.usize(..choices));
        game
    }
}

/// Whether `player` can force a win within this many plies, by trying every move.
pub(crate) fn forces_win<G: Tested>(game: &mut G, player: Player, plies: i32) -> bool {
    let is_ours = game.player() == player;
    if plies == 0 || game.verdict().is_some() {
        return game.verdict() == Some(Verdict::Win(player));
    } else if game.has_plain_win() {
        return is_ours;
    }
    let mut moves = game.choices().into_iter();
    let wins = |chosen| {
        assert!(game.accepts(chosen));
        let wins = forces_win(game, player, plies - 1);
        game.take_back();
        wins
    };
    if is_ours { moves.any(wins) } else { moves.all(wins) }
}

pub(crate) fn assert_legal<G: Tested>(game: &G, found: &Report<G::Move>) {
    assert_eq!((found.best, found.score), (found.lines[0].pv[0], found.lines[0].score));
    for line in &found.lines {
        let mut game = game.clone();
        assert!(line.pv.iter().all(|&chosen| game.accepts(chosen)), "{line:?}");
    }
}

/// The line of a forced result must end the game as it claims, and no later.
pub(crate) fn assert_whole<G: Tested>(game: &G, line: &Line<G::Move>) {
    let Some(moves) = line.win_in else { return };
    let (mut end, us) = (game.clone(), game.player());
    assert!(line.pv.iter().all(|&chosen| end.accepts(chosen)));
    let winner = if moves > 0 { us } else { us.opponent() };
    assert_eq!(end.verdict(), Some(Verdict::Win(winner)), "{line:?} in {game:?}");
    assert!(line.pv.len() as i32 <= 2 * moves.abs(), "{line:?} in {game:?}");
}

/// A monitor whose clock moves on by `tick` each time it is read.
pub(crate) struct Watcher<M> {
    pub(crate) tick: Duration,
    pub(crate) now: Cell<Duration>,
    /// It stops the search once it has been asked this often.
    pub(crate) patience: usize,
    pub(crate) heard: Vec<Report<M>>,
}

impl<M> Watcher<M> {
    pub(crate) fn still() -> Self {
        Self { tick: Duration::ZERO, now: Cell::default(), patience: usize::MAX, heard: Vec::new() }
    }
}

impl<M: Clone> Monitor<M> for Watcher<M> {
    fn elapsed(&self) -> Duration {
        self.now.replace(self.now.get() + self.tick)
    }

    fn should_stop(&mut self) -> bool {
        let is_over = self.patience == 0;
        self.patience = self.patience.saturating_sub(1);
        is_over
    }

    fn progress(&mut self, report: &Report<M>) {
        self.heard.push(report.clone());
    }
}

/// An unfinished game of a few pieces, most of them near a den, under random rules. Half of them
/// are within a few plies of the no-capture limit.
pub(crate) fn jungle_skirmish(random: &mut Rng) -> jungle::Game {
    loop {
        let mut builder = Builder::new();
        builder.rules = (Rules::STANDARD.with_tiger_jumps(random.choice(Jumps::ALL).unwrap()))
            .with_elephant_takes_rat(random.bool())
            .with_dog_over_wolf(random.bool())
            .with_rats_fight_across_bank(random.bool())
            .with_own_traps_weaken(random.bool())
            .with_trapped_pieces_attack(random.bool())
            .with_repetition_draw(random.bool())
            .with_leopard_jumps(random.choice(Jumps::ALL).unwrap())
            .with_equals_both_die(random.bool())
            .with_chase(if random.bool() { Chase::None } else { Chase::Both })
            .with_no_capture_limit(NonZeroU32::new(random.choice([0, 1, 3, 50, 50, 50]).unwrap()));
        builder.quiet_plies = if random.bool() { 0 } else { random.u32(43..50) };
        builder.side_to_move = random.choice(Side::ALL).unwrap();
        for _ in 0..random.usize(2..9) {
            let piece =
                Piece::new(random.choice(Side::ALL).unwrap(), random.choice(Role::ALL).unwrap());
            let rank = random.choice([0, 1, 1, 2, 2, 3, 5, 6, 6, 7, 7, 8]).unwrap();
            builder.set(Square::new(random.u8(..7), rank).unwrap(), Some(piece));
        }
        if let Some(position) = builder.build().ok().filter(|start| start.outcome().is_none()) {
            return jungle::Game::from_position(position);
        }
    }
}
