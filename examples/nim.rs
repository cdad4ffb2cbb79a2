//! A third game under trapline's tree search: `cargo run --release --example nim`.
//!
//! In Nim, a move takes any number of stones from one heap, and whoever takes the last one wins.

use std::error::Error;
use std::fmt;

use trapline::search::mcts::{Mcts, Rollouts, Tree};
use trapline::{Play, Player, Verdict};

const HEAPS: usize = 3;
const MOST: usize = 5;

#[derive(Clone)]
struct Nim {
    heaps: [usize; HEAPS],
    player: Player,
}

#[derive(Debug)]
struct TooFewStones;

impl fmt::Display for TooFewStones {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("that heap has too few stones")
    }
}

impl Error for TooFewStones {}

/// An action is `heap × MOST + the stones that it leaves there`.
impl Play for Nim {
    const ACTIONS: usize = HEAPS * MOST;
    type Error = TooFewStones;

    fn player(&self) -> Player {
        self.player
    }

    fn for_each_action(&self, visit: impl FnMut(usize)) {
        (0..Self::ACTIONS).filter(|it| it % MOST < self.heaps[it / MOST]).for_each(visit);
    }

    fn apply(&mut self, action: usize) -> Result<(), TooFewStones> {
        let heap = self.heaps.get_mut(action / MOST).filter(|stones| action % MOST < **stones);
        *heap.ok_or(TooFewStones)? = action % MOST;
        self.player = self.player.opponent();
        Ok(())
    }

    fn verdict(&self) -> Option<Verdict> {
        (self.heaps == [0; HEAPS]).then_some(Verdict::Win(self.player.opponent()))
    }
}

fn play_both_sides(heaps: [usize; HEAPS]) -> Result<Verdict, Box<dyn Error>> {
    let mcts = Mcts::new().with_simulations(50_000);
    let mut tree = Tree::new(Nim { heaps, player: Player::First }, 0);
    loop {
        if let Some(verdict) = tree.game().verdict() {
            return Ok(verdict);
        }
        mcts.search(std::slice::from_mut(&mut tree), &mut Rollouts::new())?;
        let Nim { heaps, player } = tree.game();
        println!("{heaps:?}: the {player:?} player expects {:+.2}", tree.value());
        mcts.play(&mut tree, 0)?;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:?}", play_both_sides([3, 4, 5])?);
    Ok(())
}

#[test]
fn the_first_player_wins_unless_the_heaps_cancel() {
    assert_eq!(play_both_sides([3, 4, 5]).unwrap(), Verdict::Win(Player::First));
    assert_eq!(play_both_sides([1, 4, 5]).unwrap(), Verdict::Win(Player::Second));
}
