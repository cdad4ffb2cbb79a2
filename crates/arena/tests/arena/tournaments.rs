use std::fs;

use trapline_arena::{Entrant, Fault, Match, Tournament, TournamentResult};
use trapline_core::jungle::Game;
use trapline_records::AnyGame;
use trapline_search::mcts::{Mcts, Rollouts};

use crate::support::{RED_WINS, from_fen, games_of, player, until};

const PLAYERS: [&str; 3] = ["normal", "easy,identity=old", "engine,name=engine,nodes=300,hash=1"];

fn round_robin(players: &[&str]) -> Tournament<Game> {
    Tournament::round_robin(players.iter().copied().map(player)).with_games(4).with_max_moves(30)
}

fn all_games(result: &TournamentResult) -> Vec<Vec<AnyGame>> {
    result.matches.iter().map(games_of).collect()
}

fn resumed(result: &TournamentResult) -> Vec<u32> {
    result.matches.iter().map(|result| result.totals.resumed).collect()
}

#[test]
fn each_match_has_the_games_that_it_would_have_alone() {
    let alone = [[0, 1], [0, 2], [1, 2]].map(|two| {
        let [a, b] = two.map(|place| player::<Game>(PLAYERS[place]));
        games_of(&Match::new(a, b).with_games(5).with_max_moves(30).run().unwrap())
    });
    let plan = round_robin(&PLAYERS).with_games(5).with_parallel(3);
    assert_eq!((all_games(&plan.run().unwrap()), plan.total_games()), (alone.to_vec(), 15));
    let gauntlet = Tournament::<Game>::gauntlet(PLAYERS.map(player)).with_max_moves(30);
    assert_eq!(all_games(&gauntlet.with_games(5).run().unwrap()), alone[..2]);
}

#[test]
fn tree_searches_are_batched_by_player() {
    let search = |simulations| {
        Entrant::<Game>::mcts("search", Mcts::new().with_simulations(simulations), Rollouts::new())
    };
    let plan = Tournament::round_robin([2, 3, 5].map(search)).with_games(2).with_max_moves(4);
    let nodes = plan.run().unwrap().matches.into_iter().map(|result| {
        result.totals.players.map(|player| player.effort.nodes / player.effort.moves)
    });
    assert_eq!(Vec::from_iter(nodes), [[2, 3], [2, 5], [3, 5]]);
}

#[test]
fn the_standings_rank_the_players_and_tell_twins_apart() {
    let resigns = Entrant::bot("meek\x1b", |_| |_: &Game| Err(Fault::Resignation));
    let players = [player(PLAYERS[2]), resigns, player(PLAYERS[2])];
    let plan = Tournament::round_robin(players).with_openings([from_fen(RED_WINS)]);
    let text = plan.with_games(4).run().unwrap().to_string();
    let expected = r"      Elo    95% interval  games    won  drawn   lost  stopped   score  player
1      +0                      8      6      0      2        0   75.0%  engine
2      +0    [-424, +424]      8      6      0      2        0   75.0%  engine (2)
3    -338    [-inf, +219]      8      0      0      8        0    0.0%  meek\u001b

against       1       2       3
1             -   50.0%  100.0%
2         50.0%       -  100.0%
3          0.0%    0.0%       -

repeated games: 6";
    assert_eq!(text, expected);
}

#[test]
fn a_stopped_tournament_is_balanced_and_resumes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let plan = round_robin(&PLAYERS).with_file(file.path());
    let unbegun = plan.run_with(&mut until(|_| true)).unwrap();
    assert_eq!(unbegun.ratings.iter().filter(|rating| rating.elo.is_none()).count(), 2);

    let mut watcher = until(|rounds| rounds.len() == 7);
    assert!(plan.run_with(&mut watcher).unwrap().interrupted);
    assert_eq!((watcher.rounds, watcher.ended), (vec![1, 2, 1, 2, 1, 2, 3], 7));
    let (result, whole) = (plan.run().unwrap(), round_robin(&PLAYERS).run().unwrap());
    assert_eq!((resumed(&result), result.interrupted), (vec![3, 2, 2], false));
    assert_eq!((all_games(&result), result.ratings), (all_games(&whole), whole.ratings));
}

#[test]
fn a_file_takes_more_players_and_refuses_any_other_change() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = |players: &[&str]| round_robin(players).with_file(file.path()).run();
    let [normal, easy, engine] = PLAYERS;
    run(&[normal, engine]).unwrap();
    let result = run(&PLAYERS).unwrap();
    assert_eq!(resumed(&result), [0, 4, 0]);
    assert_eq!(all_games(&result), all_games(&round_robin(&PLAYERS).run().unwrap()));

    let stored = fs::read(&file).unwrap();
    for (players, why) in [
        ([normal, easy, "engine,name=engine,nodes=301,hash=1"], "whose match_b is"),
        ([normal, "easy,identity=new", engine], "holds the games of another player"),
        ([easy, normal, engine], "line 5: this tournament has no match of \"normal\" against"),
        ([normal, easy, "easy"], "line 1: this tournament has no match of \"normal\" against"),
    ] {
        let error = run(&players).map(drop).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
    assert_eq!(fs::read(&file).unwrap(), stored);
}

#[test]
fn a_tournament_needs_players_and_its_own_fixtures() {
    for players in [&[][..], &["easy"], &["easy"; 101]] {
        let why = format!("a tournament takes from 2 to 100 players, not {}", players.len());
        assert_eq!(round_robin(players).run().unwrap_err().to_string(), why);
    }
    let plan = round_robin(&PLAYERS);
    let mut fixture = plan.schedule().unwrap().deal().unwrap().unwrap();
    fixture.players = [1, 3];
    assert!(plan.play([fixture], &mut ()).unwrap_err().to_string().starts_with("no schedule"));
}
