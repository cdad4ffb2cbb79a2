use std::sync::{Arc, Barrier, Mutex};
use std::time::Duration;

use trapline_arena::{Bot, Entrant, Error, Fault, Match, MatchResult};
use trapline_core::jungle::{Game, Move};
use trapline_search::mcts::{self, Batch, Mcts, Rollouts};
use trapline_search::{Engine, Limits, Monitor, Report};

use crate::support::{RED_WINS, from_fen, player};

fn against_easy(bot: Entrant<Game>) -> MatchResult {
    Match::new(bot, player("easy")).with_games(2).run().unwrap()
}

type Choose = fn(&Game) -> Result<Move, Fault>;

#[test]
fn a_bot_that_fails_loses_each_game_with_the_reason() {
    let cases: [(Choose, _, _); 4] = [
        (|_| panic!("lost my {}", "way"), "forfeit", Some("crash: it panicked: lost my way")),
        (|_| Ok("z9".parse()?), "forfeit", Some("crash: expected a Jungle move")),
        (|_| Ok("d1d9".parse()?), "illegal_move", Some("illegal move \"d1d9\": ")),
        (|_| Err(Fault::Resignation), "resignation", None),
    ];
    for (choose, reason, fault) in cases {
        let MatchResult { games, totals, .. } = against_easy(Entrant::bot("mine", move |_| choose));
        assert_eq!(totals.reasons[reason].losses, 2);
        let forfeits = if fault.is_some() { 2 } else { 0 };
        assert_eq!(totals.players.each_ref().map(|player| player.forfeits), [forfeits, 0]);
        assert_eq!(totals.without_forfeits.tally.games(), 2 - forfeits);
        let recorded = games[1].record.tags.get("fault");
        assert!(recorded.unwrap_or("-").starts_with(fault.unwrap_or("-")), "{recorded:?}");
    }
}

#[test]
fn a_bot_that_hangs_is_left_behind() {
    let release = Arc::new(Barrier::new(3));
    let held = Arc::clone(&release);
    let bot = Entrant::bot("stuck", move |_| {
        let held = Arc::clone(&held);
        move |_: &Game| {
            held.wait();
            Err(Fault::Resignation)
        }
    });
    let result = against_easy(bot.with_timeout(Duration::from_millis(30)));
    release.wait();
    assert_eq!(result.totals.reasons["time"].losses, 2);
    assert_eq!(result.games[0].fault.as_deref(), Some("hang: no answer in 30ms"));
}

#[test]
fn the_score_without_forfeits_leaves_their_pairs_out_of_the_rating() {
    let seeds = Arc::new(Mutex::new(Vec::new()));
    let noted = Arc::clone(&seeds);
    let first_time_lucky = Entrant::bot("fragile", move |seed| {
        let mut seeds = noted.lock().unwrap();
        seeds.push(seed);
        let is_broken = seeds.len() == 4;
        move |game: &Game| match game.legal_moves().iter().max_by_key(|to| to.to.rank()) {
            Some(forward) if !is_broken => Ok(forward),
            _ => Err(Fault::Crash("broken".into())),
        }
    });
    let plan = Match::new(player("engine,depth=3,hash=1"), first_time_lucky).with_games(4);
    let openings = [RED_WINS, "6l/7/3C3/7/7/7/7/7/7 w"].map(from_fen);
    let totals = plan.with_openings(openings).run().unwrap().totals;
    assert_eq!((totals.all.tally.wins, totals.all.pairs), (3, [0, 0, 1, 0, 1]));
    let kept = totals.without_forfeits;
    assert_eq!((kept.tally.wins, kept.tally.losses, kept.pairs), (2, 1, [0, 0, 1, 0, 0]));
    assert!(totals.to_string().contains("without forfeits: 66.7% of 3"), "{totals}");
    assert_eq!(std::collections::HashSet::<&u64>::from_iter(&*seeds.lock().unwrap()).len(), 4);
}

/// Notes the time that it has left at each move.
struct Punctual(Arc<Mutex<Vec<Duration>>>);

impl Bot<Game> for Punctual {
    fn choose(&mut self, game: &Game) -> Result<Move, Fault> {
        game.legal_moves().iter().next().ok_or(Fault::Resignation)
    }

    fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        _: &mut dyn Monitor<Move>,
    ) -> Result<Report<Move>, Fault> {
        self.0.lock().unwrap().push(limits.clock().unwrap().remaining);
        self.choose(game).map(Report::of_move)
    }
}

#[test]
fn a_bot_is_told_its_clock_until_the_game_limit() {
    let times = Arc::new(Mutex::new(Vec::new()));
    let noted = Arc::clone(&times);
    let bot = Entrant::bot("punctual", move |_| Punctual(Arc::clone(&noted)));
    let plan = Match::new(bot.with_clock("1h/1h/100/0/3t".parse().unwrap()), player("easy"));
    let result = plan.with_openings([Game::new()]).with_games(1).run().unwrap();
    assert_eq!(result.totals.reasons["score"].draws, 1);
    let hours =
        times.lock().unwrap().iter().map(|time| (time.as_secs() + 1800) / 3600).collect::<Vec<_>>();
    assert_eq!(hours, [2, 3, 4]);
}

#[test]
fn tree_search_plays_on_a_time_or_a_clock() {
    let search = || Entrant::mcts("tree", Mcts::new(), Rollouts::new());
    let (timed, clocked) = (
        search().with_time(Duration::from_millis(1)),
        search().with_clock("1h+1s".parse().unwrap()),
    );
    let plan = Match::new(timed, clocked).with_openings([from_fen("l6/3C3/7/7/7/7/7/7/7 w")]);
    assert_eq!(plan.boards(), 1);
    let totals = plan.with_games(2).run().unwrap().totals;
    assert_eq!(
        totals.players.map(|player| (player.forfeits, player.effort.moves > 0)),
        [(0, true); 2]
    );

    let broken = |_: Batch<'_, Game>| Err(std::fmt::Error.into());
    let broken = Entrant::mcts("broken", Mcts::new(), broken).with_time(Duration::from_secs(1));
    let error = Match::new(broken, player("easy")).run().unwrap_err();
    assert!(matches!(error, Error::Mcts(mcts::Error::Predict(why)) if why.is::<std::fmt::Error>()));
}

#[test]
fn a_bot_that_times_out_in_a_search_is_stopped() {
    let (returned, heard) = std::sync::mpsc::channel();
    let bot = Entrant::bot("endless", move |_| {
        let returned = returned.clone();
        move |game: &Game| {
            let found = Engine::with_hash_mb(1)?.search(game, &Limits::new())?;
            returned.send(())?;
            Ok(found.best)
        }
    });
    let result = against_easy(bot.with_timeout(Duration::from_millis(30)));
    assert_eq!(result.totals.reasons["time"].losses, 2);
    heard.recv_timeout(Duration::from_secs(60)).unwrap();
}

#[test]
fn a_failure_of_the_machine_ends_the_match_and_is_no_game() {
    let bot = Entrant::bot("\x1b[2J", |_| |_: &Game| Err(Fault::System("no\x1b files".into())));
    let error = Match::new(bot, player("easy")).run().unwrap_err().to_string();
    assert_eq!(error, r#"cannot go on with player "\u{1b}[2J": no\u001b files"#);
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let totals = against_easy(player("easy,name=\x1b[2Jx")).totals.to_string();
    assert!(totals.starts_with("a: \\u001b[2Jx\n"), "{totals}");
}
