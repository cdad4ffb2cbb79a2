use std::time::Duration;

use crate::{Error, Level, TimeLeft};

/// When a search ends, and what it looks for. The first limit to be reached ends it. With none, it
/// runs until it is stopped or has nothing more to learn.
///
/// ```
/// use std::time::Duration;
/// use trapline_search::Limits;
///
/// const QUICK_LOOK: Limits = Limits::new().with_time(Duration::from_millis(50)).with_multipv(3);
/// assert_eq!(QUICK_LOOK.depth(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    time: Option<Duration>,
    nodes: Option<u64>,
    depth: Option<u32>,
    clock: Option<TimeLeft>,
    level: Option<Level>,
    contempt: Option<u32>,
    multipv: usize,
    seed: u64,
    /// Whether every second depth before the last is left out.
    strides: bool,
}

/// Defines the getter and the setter of each optional limit.
macro_rules! optional {
    ($($(#[$doc:meta])+ $name:ident, $setter:ident: $type:ty;)+) => {$(
        $(#[$doc])+
        pub const fn $name(&self) -> Option<$type> {
            self.$name
        }

        #[doc = concat!("Sets [`", stringify!($name), "`](Self::", stringify!($name), ").")]
        #[must_use]
        pub const fn $setter(self, $name: $type) -> Self {
            Self { $name: Some($name), ..self }
        }
    )+};
}

impl Limits {
    /// The greatest depth.
    pub const MAX_DEPTH: u32 = 100;

    /// The greatest [contempt](Self::contempt).
    pub const MAX_CONTEMPT: u32 = 100;

    /// [`Level::Hard`] without its contempt, so that the scores favour neither side.
    pub const ANALYSIS: Self = Self::new().with_level(Level::Hard).with_contempt(0);

    /// A hint: [`ANALYSIS`](Self::ANALYSIS) for 0.8 s.
    pub const HINT: Self = Self::ANALYSIS.with_time(Duration::from_millis(800));

    /// No limit, and one line.
    pub const fn new() -> Self {
        let (time, nodes, depth, clock, level) = (None, None, None, None, None);
        Self {
            time,
            nodes,
            depth,
            clock,
            level,
            contempt: None,
            multipv: 1,
            seed: 0,
            strides: false,
        }
    }

    optional! {
        /// How long to think.
        time, with_time: Duration;
        /// How many positions to visit. One thread visits no more; several may pass it a little.
        nodes, with_nodes: u64;
        /// How deep to search, from 1 to [`MAX_DEPTH`](Self::MAX_DEPTH): in plies for Jungle, and
        /// in steps for Arimaa, where under 4 counts as 4.
        depth, with_depth: u32;
        /// The mover's clock, of which a move takes [a share](TimeLeft::allot).
        clock, with_clock: TimeLeft;
        /// How well to play. Any other limit replaces the 1.5 s of [`Level::Hard`].
        level, with_level: Level;
        /// How much Jungle's search counts on a weaker opponent, and so shuns a draw: from 0 to
        /// [`MAX_CONTEMPT`](Self::MAX_CONTEMPT). Its scores then lean toward the side to move. The
        /// default is 0, but [`Level::HARD_CONTEMPT`] at that level. Arimaa has no draws.
        contempt, with_contempt: u32;
    }

    /// How long a player that can stop at any moment should think: the time, or the usual share of
    /// the clock if that is less. `None` if there is neither.
    pub fn time_to_think(&self) -> Option<Duration> {
        self.time.into_iter().chain(self.clock.map(|clock| clock.allot().usual)).min()
    }

    /// How many of the best moves get a line and an exact score.
    pub const fn multipv(&self) -> usize {
        self.multipv
    }

    /// Sets [`multipv`](Self::multipv).
    #[must_use]
    pub const fn with_multipv(self, multipv: usize) -> Self {
        Self { multipv, ..self }
    }

    /// What decides the chance choices: those of `easy` and `normal`, and Arimaa's setups. The
    /// position and the length of the game are mixed in, so one seed serves a whole game.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Checks that the depth, the contempt and the number of lines are in range, as a search does.
    ///
    /// # Errors
    ///
    /// The depth is not from 1 to [`MAX_DEPTH`](Self::MAX_DEPTH), the contempt is above
    /// [`MAX_CONTEMPT`](Self::MAX_CONTEMPT), or no line is asked for.
    pub fn check(&self) -> Result<(), Error> {
        match (self.depth, self.contempt) {
            (Some(depth), _) if !(1..=Self::MAX_DEPTH).contains(&depth) => Err(Error::Depth(depth)),
            (_, Some(contempt)) if contempt > Self::MAX_CONTEMPT => Err(Error::Contempt(contempt)),
            _ if self.multipv == 0 => Err(Error::NoLines),
            _ => Ok(()),
        }
    }

    /// The limits for a search that is sure to reach its depth, and whose table has just seen the
    /// position before. It needs the earlier depths only to order its moves, and half of them do.
    pub(crate) const fn striding(self) -> Self {
        Self {
            strides: self.time.is_none() && self.nodes.is_none() && self.clock.is_none(),
            ..self
        }
    }

    /// Whether only a depth limits a review's search.
    #[cfg(feature = "arimaa")]
    pub(crate) const fn is_striding(&self) -> bool {
        self.strides
    }

    pub(crate) fn skips(&self, depth: i32) -> bool {
        self.strides && self.depth.is_some_and(|last| (last as i32 - depth) % 2 == 1)
    }

    pub(crate) const fn is_endless(&self) -> bool {
        self.time.is_none() && self.nodes.is_none() && self.depth.is_none() && self.clock.is_none()
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Level> for Limits {
    fn from(level: Level) -> Self {
        Self::new().with_level(level)
    }
}
