//! Tree reuse for a caller who has only games.

use std::collections::HashMap;

use trapline_core::Playable;
use trapline_search::is_memory_short;
use trapline_search::mcts::{Error, Tree};

/// A tree is found again up to this many moves later.
const MAX_MOVES_LATER: usize = 4;

/// The trees of the last search, ready for the games that go on from them.
///
/// ```
/// use trapline_arena::learning::Forest;
/// use trapline_core::jungle::Game;
/// use trapline_search::mcts::{Mcts, Rollouts};
///
/// let (mut forest, mut games, mcts) = (Forest::default(), [Game::new()], Mcts::new());
/// let trees = forest.trees_for(&games, |_| 0)?;
/// mcts.search(trees, &mut Rollouts::new())?;
/// games[0].push_action(mcts.choose(&mut trees[0], 0).unwrap())?;
/// assert!(forest.trees_for(&games, |_| 0)?[0].visits().count() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Forest<G> {
    trees: Vec<Tree<G>>,
}

impl<G: Playable> Forest<G> {
    /// A tree for each game, to be searched. A game that has gone on from one of the last call's, by
    /// up to four moves and in any place, gets what that tree knows. Any other gets a new tree, with
    /// the `seed` of its place.
    ///
    /// # Errors
    ///
    /// There is not enough memory for the trees.
    pub fn trees_for(
        &mut self,
        games: &[G],
        seed: impl Fn(usize) -> u64,
    ) -> Result<&mut [Tree<G>], Error> {
        let (mut old, mut kept) = (Vec::new(), Vec::new());
        let reserved = old.try_reserve(self.trees.len()).and(kept.try_reserve(games.len()));
        reserved.map_err(|_| Error::OutOfMemory)?;
        let mut places = HashMap::<_, Vec<usize>>::new();
        for (place, game) in self.trees.iter().map(Tree::game).enumerate().rev() {
            places.entry((game.moves().len(), *game.position())).or_default().push(place);
        }
        old.extend(self.trees.drain(..).map(Some));
        let find = |game: &G| {
            let mut claim = |place: usize| old[place].take_if(|tree| catch_up(tree, game));
            let plies = (0..=game.moves().len()).rev().take(MAX_MOVES_LATER + 1);
            plies.into_iter().find_map(|ply| {
                let likely = places.get_mut(&(ply, game.positions()[ply]))?;
                let (at, tree) = likely
                    .iter()
                    .enumerate()
                    .rev()
                    .find_map(|(at, &place)| Some((at, claim(place)?)))?;
                likely.remove(at);
                Some(tree)
            })
        };
        kept.extend(games.iter().map(find));
        let mut spare = old.into_iter().flatten();
        for (index, (game, kept)) in games.iter().zip(kept).enumerate() {
            if is_memory_short(index) || self.trees.try_reserve(1).is_err() {
                return Err(Error::OutOfMemory);
            }
            self.trees.push(kept.unwrap_or_else(|| match spare.next() {
                Some(mut tree) => {
                    tree.reset(game.clone(), seed(index));
                    tree
                }
                None => Tree::new(game.clone(), seed(index)),
            }));
        }
        Ok(&mut self.trees)
    }
}

/// Brings the tree to the game, if that has gone on from the tree's.
fn catch_up<G: Playable>(tree: &mut Tree<G>, game: &G) -> bool {
    let (root, ply) = (tree.game(), tree.game().moves().len());
    if game.start() != root.start() || !game.moves().starts_with(root.moves()) {
        return false;
    }
    let (Some(done), Some(all)) = (root.actions_since(ply), game.actions_since(ply)) else {
        return false;
    };
    let rest = all.strip_prefix(done.as_slice()).unwrap_or_default();
    !rest.is_empty() && rest.iter().all(|&action| tree.advance(action).is_ok())
}
