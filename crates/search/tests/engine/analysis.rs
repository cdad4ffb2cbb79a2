//! Whole lines, chosen moves, static scores and files of weights.

use std::time::Duration;

use trapline_core::{arimaa, jungle};
use trapline_search::review::Review;
use trapline_search::{Among, Bot, Engine, Error, Fault, Limits, Monitor, Report, Trained};

use crate::support::{Tested, Watcher, assert_whole, engine, jungle_game, search};

type JungleNetwork = trapline_search::jungle::Network;
type ArimaaNetwork = trapline_search::arimaa::Network;

/// Gold's rabbit on b2 needs two turns, and silver's is too far away to matter.
fn goal_in_two() -> arimaa::Game {
    let squares = format!("{:.<49}R{:.<14}", ".......r", "");
    arimaa::Game::from_position(format!("g [{squares}]").parse().unwrap())
}

fn every_report_has_the_whole_win<G: Tested>(game: &G, moves: i32) {
    let mut watcher = Watcher::still();
    let found =
        engine().search_with(game, &Limits::new().with_multipv(2).with_depth(8), &mut watcher);
    let found = found.unwrap();
    assert_eq!((found.win_in, found.lines[0].pv.len() as i32), (Some(moves), 2 * moves - 1));
    assert!(watcher.heard.iter().any(|report| report.win_in.is_some()));
    let reports = watcher.heard.iter().chain([&found]);
    reports.flat_map(|report| &report.lines).for_each(|line| assert_whole(game, line));
}

#[test]
fn a_forced_win_has_its_whole_line_at_every_depth() {
    every_report_has_the_whole_win(&goal_in_two(), 2);
    every_report_has_the_whole_win(&jungle_game("l6/7/7/3C3/7/7/7/7/7 w", "standard"), 3);
}

#[test]
fn a_chosen_move_comes_back_as_it_was_written() {
    let (game, limits) = (arimaa::Game::opening(), Limits::new().with_depth(4));
    let scores = ["Ra2n Rh2n", "Rh2n Ra2n"].map(|text| {
        let asked = [text.parse().unwrap()];
        let found = engine().search_with(&game, &limits, &mut Among::new(&asked)).unwrap();
        assert_eq!(found.best.to_string(), text);
        found.score
    });
    assert_eq!(scores[0], scores[1]);
    assert!(scores[0] < search(&game, limits).score);
}

#[test]
fn a_static_score_is_for_the_mover_and_knows_the_end_of_a_game() {
    let score = |fen: &str| JungleNetwork::default().evaluate(&fen.parse().unwrap());
    assert!(score("c6/7/7/7/7/7/7/7/ELT4 w") > 100 && score("c6/7/7/7/7/7/7/7/ELT4 b") < -100);
    assert_eq!(score("3C3/7/7/7/7/7/7/7/l6 b"), -30_000);
    assert_eq!(score("c6/7/7/7/7/7/7/7/ELT4 w 1000 900"), 0);
    assert_eq!(ArimaaNetwork::default().evaluate(arimaa::Game::new().start()), 0);
}

#[test]
fn an_engine_plays_by_the_weights_of_its_file() {
    let (game, limits) = (jungle::Game::midgame(1), Limits::new().with_depth(3));
    let score_by = |raw: &[u8]| {
        let network = JungleNetwork::from_weights(&JungleNetwork::pack(raw).unwrap()).unwrap();
        Engine::from_evaluator(network, 1).unwrap().search(&game, &limits).unwrap().score
    };
    let (raw, usual) = (JungleNetwork::shipped(), search(&game, limits).score);
    assert_eq!((score_by(raw), score_by(&vec![0; raw.len()])), (usual, 0));
    assert_ne!(usual, 0);
}

#[test]
fn a_wrong_file_of_weights_is_refused_with_its_cause() {
    let (raw, layout) = (JungleNetwork::shipped(), JungleNetwork::LAYOUT);
    let file = JungleNetwork::pack(raw).unwrap();
    let header = std::str::from_utf8(&file[..file.len() - raw.len()]).unwrap();
    assert!(header.starts_with(&format!("trapline-weights 1 jungle {layout} ")));
    let refusal = |file: &[u8]| JungleNetwork::from_weights(file).unwrap_err();
    let with = |old, new| refusal(&[header.replacen(old, new, 1).as_bytes(), raw].concat());

    assert_eq!([refusal(raw), refusal(b"")], [Error::NotWeights, Error::NotWeights]);
    assert_eq!(refusal(&file[..file.len() - 1]), Error::WeightsDamaged);
    assert_eq!(with(" 1 ", " 2 "), Error::WeightsVersion("2".into()));
    assert!(matches!(with(layout, "other"), Error::WeightsLayout { .. }));
    let other = ArimaaNetwork::from_weights(&file).unwrap_err();
    assert_eq!(other.to_string(), "the weights are for jungle, not arimaa");
    assert!(matches!(ArimaaNetwork::pack(b"short"), Err(Error::Weights { found: 5, .. })));
    for place in (0..header.len() + 2).chain([file.len() - 1]) {
        let mut damaged = file.clone();
        damaged[place] ^= 0x20;
        assert!(JungleNetwork::from_weights(&damaged).is_err(), "{place}");
    }
}

#[test]
fn a_review_strides_to_its_depth_unless_it_may_be_cut_short() {
    struct Depths<'a>(&'a mut Vec<u32>);

    impl<M> Monitor<M> for Depths<'_> {
        fn elapsed(&self) -> Duration {
            Duration::ZERO
        }

        fn progress(&mut self, report: &Report<M>) {
            self.0.push(report.depth);
        }
    }

    let mut game = jungle::Game::new();
    game.push("g3g4".parse().unwrap()).unwrap();
    let depths = |limits| {
        let mut heard = Vec::new();
        assert_eq!(
            Review::with_monitor(&mut engine(), &game, limits, Depths(&mut heard)).count(),
            1
        );
        heard
    };
    assert_eq!(depths(Limits::new().with_depth(4)), [1, 2, 4].repeat(2));
    assert_eq!(depths(Limits::new().with_depth(4).with_nodes(1 << 20)), [1, 2, 3, 4].repeat(2));
}

#[test]
fn a_stop_does_not_wait_for_every_line_to_be_finished() {
    let whole_lines = |patience| {
        let mut watcher = Watcher { patience, ..Watcher::still() };
        let limits = Limits::new().with_multipv(6).with_depth(4);
        let lines = engine().search_with(&goal_in_two(), &limits, &mut watcher).unwrap().lines;
        let wins = Vec::from_iter(lines.iter().filter(|line| line.win_in.is_some()));
        (wins.iter().filter(|line| line.pv.len() == 3).count(), wins.len(), watcher.patience)
    };
    let (whole, wins, left) = whole_lines(usize::MAX);
    assert_eq!((whole, wins), (6, 6));
    // The last question was whether to finish the last line.
    let (whole, wins, _) = whole_lines(usize::MAX - left - 1);
    assert_eq!(whole, wins - 1);
}

#[test]
fn a_review_goes_past_a_forced_move_that_the_bot_gives_no_score_for() {
    struct Hasty(arimaa::Game);

    impl Bot<arimaa::Game> for Hasty {
        fn choose(&mut self, game: &arimaa::Game) -> Result<arimaa::Move, Fault> {
            Ok(game.legal_moves().unwrap().get(0).unwrap())
        }

        fn think(
            &mut self,
            game: &arimaa::Game,
            limits: &Limits,
            _: &mut dyn Monitor<arimaa::Move>,
        ) -> Result<Report<arimaa::Move>, Fault> {
            if game.position() == self.0.position() {
                return self.choose(game).map(Report::of_move);
            }
            Ok(engine().search(game, limits)?)
        }
    }

    // Gold's one rabbit is hemmed in.
    let start = format!("g [{:.<64}]", "r.......R.c.....").parse().unwrap();
    let mut game = arimaa::Game::from_position(start);
    let mut bot = Hasty(game.clone());
    game.push("Ra7e".parse().unwrap()).unwrap();
    let judged = Review::new(&mut bot, &game, Limits::new().with_depth(4)).next().unwrap().unwrap();
    assert_eq!((judged.best, judged.loss), (judged.played, 0.0));
    assert_eq!((judged.before.win_in, judged.after.win_in), (Some(-1), Some(-1)));
}
