//! The speed of captures, canonical positions and bytes. docs/performance.md has the figures.

use std::hint::black_box;

use trapline_benches::ledger::Ledger;
use trapline_benches::{playouts, positions};
use trapline_core::{arimaa, jungle};

/// Every this-many-th position has its turns listed.
const STRIDE: usize = 4;
const JUNGLE_POSITIONS: usize = 10_000;

type Way = fn(&arimaa::Position) -> Vec<arimaa::Move>;

fn main() {
    let mut ledger = Ledger::from_arguments();
    let mut pairs = Vec::new();
    let self_played = positions::self_played();
    let real = positions::real().map(|[_, many]| many);
    for (group, all) in
        [("captures_real", real.as_ref()), ("captures_self_played", Some(&self_played))]
    {
        let Some(all) = all else { continue };
        captures(&mut ledger, group, all.iter().copied().step_by(STRIDE).collect());
        pairs.push([format!("{group}/generated"), format!("{group}/filtered")]);
    }

    let mut random = fastrand::Rng::with_seed(0);
    let mut played = Vec::new();
    while played.len() < JUNGLE_POSITIONS {
        playouts::jungle(&mut random, |position| played.push(*position));
    }
    ledger.measure("playouts", "jungle", move || playouts::jungle(&mut random, |_| {}));
    macro_rules! measure_keys {
        ($game:ident, $positions:expr) => {
            let (group, all) = (stringify!($game), $positions);
            let stored = Vec::from_iter(all.iter().map($game::Position::to_bytes));
            each(&mut ledger, group, "canonical", all.clone(), $game::Position::canonical);
            each(&mut ledger, group, "to_bytes", all, $game::Position::to_bytes);
            each(&mut ledger, group, "from_bytes", stored, |bytes| {
                $game::Position::from_bytes(bytes).expect("they were written above")
            });
            // The ratio is then the cost of a call, in random Jungle moves.
            for call in ["canonical", "to_bytes", "from_bytes"] {
                pairs.push(["playouts/jungle".to_owned(), format!("{group}/{call}")]);
            }
        };
    }
    measure_keys!(arimaa, real.unwrap_or(self_played));
    measure_keys!(jungle, played);
    ledger.print_ratios(&Vec::from_iter(pairs.iter().map(|[one, other]| (&**one, &**other))));
}

/// Both are counted in the capturing turns that they give.
fn captures(ledger: &mut Ledger, group: &str, positions: Vec<arimaa::Position>) {
    let filtered = |position: &arimaa::Position| {
        let takes_an_enemy = |turn: &arimaa::Move| {
            turn.captures().any(|it| it.piece.side != position.side_to_move())
        };
        Vec::from_iter(position.legal_moves().iter().flatten().filter(takes_an_enemy))
    };
    assert!(positions.iter().all(|it| it.captures() == filtered(it)), "both must do the same work");
    let ways: [(_, Way); 2] = [("generated", arimaa::Position::captures), ("filtered", filtered)];
    for (name, way) in ways {
        let positions = positions.clone();
        ledger.measure(group, name, move || {
            positions.iter().map(|position| black_box(way(position)).len() as u64).sum()
        });
    }
}

fn each<T: 'static, R>(
    ledger: &mut Ledger,
    group: &str,
    name: &str,
    inputs: Vec<T>,
    call: impl Fn(&T) -> R + 'static,
) {
    ledger.measure(group, name, move || {
        inputs.iter().for_each(|input| drop(black_box(call(black_box(input)))));
        inputs.len() as u64
    });
}
