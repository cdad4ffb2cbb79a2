//! How much the reader takes. Each limit is far above real use, and keeps memory bounded.

/// The longest line, game, or run of blank lines. A game of [`MAX_MOVES`] takes under 4 MB.
pub(crate) const MAX_TEXT_BYTES: usize = 8 << 20;

/// The most moves of a game.
pub(crate) const MAX_MOVES: usize = 100_000;

/// The most moves of a game and all its variations.
pub(crate) const MAX_NODES: usize = 1_000_000;

/// The most variations inside one another.
pub(crate) const MAX_NESTING: usize = 10_000;

/// The most tags of a game, or columns of a table.
pub(crate) const MAX_TAGS: usize = 4096;

/// The most lines of title above a game or a table.
pub(crate) const MAX_TITLE_LINES: usize = 64;

/// How many times its own size a gzip may unpack to, once past [`MAX_TEXT_BYTES`]. Games shrink
/// about fivefold, and no gzip more than 1,032-fold.
pub(crate) const MAX_GZIP_RATIO: u64 = 400;
