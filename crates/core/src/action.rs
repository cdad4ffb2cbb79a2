//! Games as learning code sees them: two players choosing integers.

#[cfg(feature = "alloc")]
use crate::{
    cpu::Cpu,
    origins::{Origins, list_of_origins},
    planes::Spread,
};

/// A player of any two-player game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Red in Jungle, gold in Arimaa.
    First,
    /// Blue in Jungle, silver in Arimaa.
    Second,
}

impl Player {
    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// How any two-player game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// This player won.
    Win(Player),
    /// Neither won.
    Draw,
}

impl<S: Into<Player>> From<crate::Outcome<S>> for Verdict {
    #[inline]
    fn from(outcome: crate::Outcome<S>) -> Self {
        outcome.winner.map_or(Self::Draw, |side| Self::Win(side.into()))
    }
}

/// A two-player game played by integer actions. Both `Game` types implement it, and so can a game
/// of your own: it will never gain a required method.
///
/// One player may act several times running. A game has a legal action exactly when it has no
/// verdict.
///
/// ```
/// use trapline_core::{Play, Verdict};
///
/// fn always_the_lowest_action<G: Play>(mut game: G) -> Result<Verdict, G::Error> {
///     loop {
///         if let Some(verdict) = game.verdict() {
///             return Ok(verdict);
///         }
///         let mut lowest = G::ACTIONS;
///         game.for_each_action(|action| lowest = lowest.min(action));
///         game.apply(lowest)?;
///     }
/// }
/// # #[cfg(feature = "alloc")]
/// always_the_lowest_action(trapline_core::jungle::Game::new())?;
/// # Ok::<(), trapline_core::jungle::IllegalMove>(())
/// ```
pub trait Play {
    /// Actions are numbered from 0 up to this, exclusive.
    const ACTIONS: usize;

    /// Why an action was refused.
    type Error: core::error::Error;

    /// Who acts next.
    fn player(&self) -> Player;

    /// Calls `visit` with each legal action, in increasing order.
    fn for_each_action(&self, visit: impl FnMut(usize));

    /// Plays an action. An illegal one is an error and changes nothing.
    fn apply(&mut self, action: usize) -> Result<(), Self::Error>;

    /// How the game ended, or `None` while it goes on.
    fn verdict(&self) -> Option<Verdict>;

    /// Overwrites `out`, which has a place for each action, with whether that is legal.
    #[inline]
    fn action_mask<T: From<bool> + Copy>(&self, out: &mut [T]) {
        out.fill(T::from(false));
        self.for_each_action(|action| {
            if let Some(place) = out.get_mut(action) {
                *place = T::from(true);
            }
        });
    }

    /// Overwrites `out`, which has a bit for each action from the lowest of its first word, with
    /// whether that is legal.
    #[inline]
    fn action_bits(&self, out: &mut [u64]) {
        out.fill(0);
        self.for_each_action(|action| {
            if let Some(word) = out.get_mut(action / 64) {
                *word |= 1 << (action % 64);
            }
        });
    }

    /// Does [`action_bits`](Self::action_bits) and [`action_mask`](Self::action_mask) at once.
    #[inline]
    fn action_bits_and_mask(&self, bits: &mut [u64], mask: &mut [bool]) {
        self.action_bits(bits);
        self.action_mask(mask);
    }

    /// A hint that an action will soon be applied. A game may start to load the memory for it.
    #[inline]
    fn prefetch(&self) {}

    /// Whether the next action is sure to need no more memory. A batch of such games need not ask the
    /// system how much is left.
    #[inline]
    fn has_room(&self) -> bool {
        false
    }

    /// Takes back the actions that were applied since this game equalled `earlier`. A search does so
    /// often, so a game with a long history may do better than to copy it. Given any other game, the
    /// result is meaningless.
    #[inline]
    fn rewind(&mut self, earlier: &Self)
    where
        Self: Clone,
    {
        self.clone_from(earlier);
    }
}

/// Reverses the files of `direction × squares + square`, which also swaps east and west.
pub(crate) const fn mirrored(action: usize, squares: usize, files: usize) -> usize {
    let (direction, square) = (action / squares, action % squares);
    let file = square % files;
    (direction ^ (direction % 2 * 2)) * squares + square - file + (files - 1 - file)
}

/// The legal actions of a game, in increasing order.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Actions {
    /// A word for each direction, then one for the actions that move no piece.
    origins: Origins<5>,
    /// Counted in advance, where the processor's own instruction for it may be at hand.
    totals: [usize; 5],
    squares: usize,
    cpu: Cpu,
}

#[cfg(feature = "alloc")]
impl Actions {
    pub(crate) const NONE: Self =
        Self { origins: Origins::NONE, totals: [0; 5], squares: 64, cpu: Cpu::PORTABLE };

    #[inline(always)]
    pub(crate) fn new(
        cpu: Cpu,
        [north, east, south, west]: [u64; 4],
        others: u64,
        squares: usize,
    ) -> Self {
        let origins = Origins([north, east, south, west, others]);
        Self { origins, totals: origins.running_totals(), squares, cpu }
    }

    /// Whether the action is legal.
    #[inline]
    pub fn contains(&self, action: usize) -> bool {
        self.origins.has(action / self.squares, action % self.squares)
    }

    /// A copy in which the compiler can see the number of squares.
    #[inline(always)]
    pub(crate) const fn on_squares(&self, squares: usize) -> Self {
        Self { squares, ..*self }
    }

    #[inline(always)]
    pub(crate) fn has(&self, word: usize, bit: usize) -> bool {
        self.origins.has(word, bit)
    }

    #[inline(always)]
    pub(crate) const fn by_direction(&self) -> [u64; 4] {
        let [north, east, south, west, _] = self.origins.0;
        [north, east, south, west]
    }

    /// As [`Play::action_bits`].
    #[inline(always)]
    pub(crate) fn write_bits(&self, out: &mut [u64]) {
        let mut words = [0; 6];
        for (bits, first) in self.origins.0.into_iter().zip((0..).step_by(self.squares)) {
            let moved = u128::from(bits) << (first % 64);
            words[first / 64] |= moved as u64;
            words[first / 64 + 1] |= (moved >> 64) as u64;
        }
        match out {
            // Jungle's and Arimaa's lengths, without a loop.
            [a, b, c, d] => [*a, *b, *c, *d, _, _] = words,
            [a, b, c, d, e] => [*a, *b, *c, *d, *e, _] = words,
            _ => {
                let words = words.into_iter().chain(core::iter::repeat(0));
                out.iter_mut().zip(words).for_each(|(out, word)| *out = word);
            }
        }
    }

    /// As [`Play::action_mask`], for a board of so many squares.
    #[inline(always)]
    pub(crate) fn write_mask<T: From<bool> + Copy, const SQUARES: usize>(
        &self,
        set: impl Spread,
        out: &mut [T],
    ) {
        let convert = |byte| T::from(byte != 0);
        let write_bits = |places: &mut [T], bits: u64| {
            for (place, bit) in places.iter_mut().zip(0..) {
                *place = T::from(bits.unbounded_shr(bit) & 1 != 0);
            }
        };
        let Some((planes, rest)) = out.split_at_mut_checked(4 * SQUARES) else {
            return out
                .chunks_mut(SQUARES)
                .zip(self.origins.0)
                .for_each(|(plane, bits)| write_bits(plane, bits));
        };
        for (plane, bits) in planes.as_chunks_mut::<SQUARES>().0.iter_mut().zip(self.by_direction())
        {
            set.write(plane, bits, convert);
        }
        match <&mut [T; 7]>::try_from(&mut *rest) {
            // Arimaa's other actions.
            Ok(seven) => seven
                .iter_mut()
                .zip(set.spread(self.origins.0[4] as u32))
                .for_each(|(to, byte)| *to = convert(byte)),
            Err(_) => write_bits(rest, self.origins.0[4]),
        }
    }

    #[inline]
    const fn item(&self, word: usize, bit: u32) -> usize {
        word * self.squares + bit as usize
    }
}

#[cfg(feature = "alloc")]
list_of_origins!(Actions, ActionsIter, usize, |list| (list.cpu, list.totals));
