//! The speed of the rules beside the peers. docs/performance.md has the method and the figures.

use std::hint::black_box;

use trapline_benches::jungle_peer::{self, JunglePeer};
use trapline_benches::ledger::Ledger;
use trapline_benches::{arimaa_peer, long_games, playouts, positions};
use trapline_core::{Perft, arimaa, jungle};

const PERFT_DEPTH: u8 = 7;

/// The self-played positions are many, for `can_goal`. Every this-many-th has its turns listed.
const TURN_LIST_STRIDE: usize = 10;

const EVERY_SWITCH: &str = "elephant_takes_rat,lion_jumps=lengthwise,tiger_jumps=sideways,dog_over_wolf,\
    rats_fight_in_water=false,rats_fight_across_bank,water_rat_takes_elephant,own_rat_blocks_jump=false,\
    own_traps_weaken,trapped_pieces_attack=false,no_capture_limit=100,repetition_draw";

fn main() {
    let self_played = positions::self_played();
    let real = positions::real();
    // A process's peak only ever grows, so this comes before all else.
    let memory = peak_memory(real.as_ref().map_or(&self_played, |[_, many]| many));

    let mut ledger = Ledger::from_arguments();
    let some: Vec<_> = self_played.iter().copied().step_by(TURN_LIST_STRIDE).collect();
    turns(&mut ledger, "turns_self_played", some);
    goals(&mut ledger, "self_played", self_played);
    if let Some([some, many]) = real {
        turns(&mut ledger, "turns_real", some);
        goals(&mut ledger, "real", many);
    }
    playouts(&mut ledger);
    perft(&mut ledger);
    long_games(&mut ledger);

    ledger.print_ratios(&[
        ("turns_real/trapline", "turns_real/peer"),
        ("turns_self_played/trapline", "turns_self_played/peer"),
        ("can_goal/real", "turns_real/peer"),
        ("can_goal/self_played", "turns_self_played/peer"),
        ("playouts/arimaa", "playouts/arimaa_peer"),
        ("playouts/arimaa_by_action", "playouts/arimaa_peer"),
        ("playouts/jungle", "playouts/arimaa_peer"),
        ("perft/standard", "perft/peer"),
        ("perft/move_by_move", "perft/peer"),
        ("perft/leiden", "perft/standard"),
        ("perft/every_switch", "perft/standard"),
        ("threads/jungle_2", "threads/jungle_1"),
        ("threads/arimaa_2", "threads/arimaa_1"),
        ("length/arimaa_100000", "length/arimaa_100"),
        ("length/jungle_100000", "length/jungle_100"),
    ]);
    println!("\n{memory}");
}

/// Lists the turns of each position, and reports the most that this process has had resident.
fn peak_memory(positions: &[arimaa::Position]) -> String {
    let count = |position: &arimaa::Position| position.legal_moves().map_or(0, |list| list.len());
    let most = positions.iter().map(count).max().unwrap_or(0);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    format!(
        "Peak memory for up to {most} turns: {}",
        peak.map_or("unknown on this system", str::trim)
    )
}

fn turns(ledger: &mut Ledger, group: &str, positions: Vec<arimaa::Position>) {
    let states: Vec<_> = positions.iter().map(arimaa_peer::state).collect();
    let ours = move || {
        let count = |position: &arimaa::Position| {
            black_box(position.legal_moves()).map_or(0, |list| list.len())
        };
        black_box(&positions).iter().map(count).sum::<usize>() as u64
    };
    let theirs =
        move || black_box(&states).iter().map(arimaa_peer::distinct_turns).sum::<usize>() as u64;
    assert_eq!(ours(), theirs(), "both must do the same work");
    ledger.measure(group, "trapline", ours);
    ledger.measure(group, "peer", theirs);
}

fn goals(ledger: &mut Ledger, name: &str, positions: Vec<arimaa::Position>) {
    ledger.measure("can_goal", name, move || {
        black_box(positions.iter().filter(|position| black_box(position).can_goal()).count());
        positions.len() as u64
    });
}

fn playouts(ledger: &mut Ledger) {
    let opening = arimaa::Position::opening();
    let mut random = fastrand::Rng::with_seed(0);
    ledger.measure("playouts", "arimaa", move || {
        let mut game = arimaa::Game::from_position(opening);
        game.play_out(usize::MAX, |choices| random.usize(..choices)) as u64
    });
    let mut random = fastrand::Rng::with_seed(0);
    ledger.measure("playouts", "arimaa_by_action", move || {
        let (mut game, mut steps) = (arimaa::Game::from_position(opening), 0);
        while game.outcome().is_none() {
            let actions = game.legal_actions();
            let action = actions.get(random.usize(..actions.len())).expect("the index is in range");
            steps += u64::from(action != arimaa::END_TURN);
            game.push_action(action).expect("a listed action is legal");
        }
        steps
    });

    let state = arimaa_peer::state(&opening);
    let mut random = fastrand::Rng::with_seed(0);
    ledger.measure("playouts", "arimaa_peer", move || arimaa_peer::playout(&state, &mut random));

    let mut random = fastrand::Rng::with_seed(0);
    ledger.measure("playouts", "jungle", move || playouts::jungle(&mut random, |_| {}));
}

fn perft(ledger: &mut Ledger) {
    match JunglePeer::from_environment(PERFT_DEPTH) {
        Some(peer) => ledger.measure("perft", "peer", move || peer.leaves()),
        None => eprintln!("skipping the Jungle peer: {} is not set", jungle_peer::VARIABLE),
    }
    for (name, rules) in
        [("standard", "standard"), ("leiden", "leiden"), ("every_switch", EVERY_SWITCH)]
    {
        let start = jungle::Position::new().with_rules(rules.parse().expect("the rules are valid"));
        ledger.measure("perft", name, move || black_box(start).perft(PERFT_DEPTH));
    }
    ledger
        .measure("perft", "move_by_move", || move_by_move(&black_box(jungle::Position::new()), 6));
    for threads in [1, 2] {
        let count =
            move || Perft::new(PERFT_DEPTH).with_threads(threads).run(&jungle::Position::new());
        ledger.measure("threads", &format!("jungle_{threads}"), move || {
            count().map_or(0, |counts| counts.total)
        });
    }
    for threads in [1, 2] {
        let count = move || Perft::new(2).with_threads(threads).run(&arimaa::Position::opening());
        ledger.measure("threads", &format!("arimaa_{threads}"), move || {
            count().map_or(0, |counts| counts.total)
        });
    }
}

/// Perft as a user would write it: every move is played but the last, which is counted in bulk.
fn move_by_move(position: &jungle::Position, depth: u8) -> u64 {
    match (position.legal_moves(), depth) {
        (moves, 1) => moves.len() as u64,
        (moves, _) => {
            moves.iter().map(|it| move_by_move(&position.play_unchecked(it), depth - 1)).sum()
        }
    }
}

/// Plays the same moves as one long game and as many short ones.
fn long_games(ledger: &mut Ledger) {
    macro_rules! measure_game {
        ($module:ident) => {
            for length in [100, long_games::MOVES] {
                let whole = long_games::$module();
                ledger.measure("length", &format!("{}_{length}", stringify!($module)), move || {
                    for (moves, start) in
                        whole.moves().chunks(length).zip(whole.positions().iter().step_by(length))
                    {
                        let mut game = $module::Game::from_position(*start);
                        moves
                            .iter()
                            .for_each(|&played| game.push(played).expect("it was legal before"));
                        black_box(game);
                    }
                    whole.moves().len() as u64
                });
            }
        };
    }
    measure_game!(arimaa);
    measure_game!(jungle);
}
