//! The two rules against shuffling and chasing.

use super::{Bitboard, Chase, Move, MoveList, Position, Role, Square, TRAPS};

/// `7-3` looks at this many moves, and forbids a square that was entered so often in them.
const SHORT_WINDOW: usize = 7;
const MOST_ENTRIES: usize = 3;
/// `17-5` looks at this many moves, and applies if they ended on no more than so many squares.
const LONG_WINDOW: usize = 17;
const FEW_SQUARES: usize = 5;

/// One side's last moves, the newest first: which animal entered which square.
type Entries = [Option<(Role, Square)>; LONG_WINDOW];

/// Each side's last moves, which is all that the [`chase`](super::Rules::chase) rules look at.
///
/// A `Game` applies those rules by itself. This type is for a search that plays on positions. It
/// allocates nothing.
///
/// ```
/// use trapline_core::jungle::{ChaseHistory, Position};
///
/// let mut position = Position::new().with_rules("chase=7-3".parse()?);
/// let mut history = ChaseHistory::new();
/// for text in ["g1g2", "a9a8", "g2g1", "a8a9"].repeat(3) {
///     history.push(&position, text.parse()?);
///     position = position.play(text.parse()?)?;
/// }
/// assert!(position.legal_moves().contains("g1g2".parse()?));
/// assert!(!history.legal_moves(&position).contains("g1g2".parse()?));
/// # Ok::<(), trapline_core::jungle::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ChaseHistory([Entries; 2]);

impl ChaseHistory {
    /// The most plies that a history remembers.
    pub const PLIES: usize = 2 * LONG_WINDOW;

    /// The fewest plies from an empty history to a position in which a move is forbidden.
    pub(super) const FREE_PLIES: u8 = 4 * MOST_ENTRIES as u8;

    /// The history at the start of a game.
    pub const fn new() -> Self {
        Self([[None; LONG_WINDOW]; 2])
    }

    /// Adds a legal move, given the position that it is played in.
    #[inline]
    pub fn push(&mut self, before: &Position, played: Move) {
        let entries = &mut self.0[before.side as usize];
        entries.copy_within(..LONG_WINDOW - 1, 1);
        entries[0] = Some((before.us.role_on(played.from), played.to));
    }

    /// The legal moves of the position that the history has led to. If the position is not finished
    /// and yet there are none, the side to move has lost.
    pub fn legal_moves(&self, position: &Position) -> MoveList {
        self.allowed(position, position.legal_moves())
    }

    /// How the game has ended in that position, if it has. This is never a draw by repetition.
    pub fn outcome(&self, position: &Position) -> Option<super::Outcome> {
        position.outcome_given(!self.allowed(position, position.moves_on_board()).is_empty(), 0)
    }

    /// Those of the moves that neither rule forbids.
    pub(super) fn allowed(&self, position: &Position, moves: MoveList) -> MoveList {
        let bans = [self.seven_three(position), self.seventeen_five(position)];
        bans.into_iter()
            .flatten()
            .fold(moves, |moves, (role, squares)| moves.without(position.us.of(role), squares))
    }

    /// Checks a move that is legal on the board.
    #[cfg(feature = "alloc")]
    pub(super) fn check(
        &self,
        position: &Position,
        candidate: Move,
    ) -> Result<(), super::IllegalMove> {
        use super::IllegalMove;

        let (role, square) = (position.us.role_on(candidate.from), candidate.to);
        let forbids =
            |(banned, squares): (Role, Bitboard)| banned == role && squares.contains(square);
        if self.seven_three(position).is_some_and(forbids) {
            Err(IllegalMove::ChaseSevenThree { role, square })
        } else if self.seventeen_five(position).is_some_and(forbids) {
            Err(IllegalMove::ChaseSeventeenFive { role, square })
        } else {
            Ok(())
        }
    }

    /// The animal that has entered some squares three times in the last seven moves, with those
    /// squares. That takes five of the moves, so only one animal can have done it.
    fn seven_three(&self, position: &Position) -> Option<(Role, Bitboard)> {
        if !matches!(position.rules.chase(), Chase::SevenThree | Chase::Both) {
            return None;
        }
        let entries = || self.0[position.side as usize][..SHORT_WINDOW].iter().flatten();
        let is_frequent =
            |entry: &&_| entries().filter(|other| other == entry).count() >= MOST_ENTRIES;
        let &(role, _) = entries().find(is_frequent)?;
        let is_lifted = entries().any(|&(_, square)| TRAPS.contains(square))
            || position.is_chased(position.us.of(role));
        (!is_lifted).then(|| (role, entries().filter(is_frequent).map(|entry| entry.1).collect()))
    }

    /// The animal that has made the last seventeen moves on five squares or fewer, with those squares.
    fn seventeen_five(&self, position: &Position) -> Option<(Role, Bitboard)> {
        if !matches!(position.rules.chase(), Chase::SeventeenFive | Chase::Both) {
            return None;
        }
        let entries = &self.0[position.side as usize];
        let (role, _) = entries[LONG_WINDOW - 1]?;
        let own_square =
            |entry: &Option<(Role, Square)>| entry.filter(|it| it.0 == role).map(|it| it.1);
        let squares: Bitboard = entries.iter().map(own_square).collect::<Option<_>>()?;
        (squares.len() <= FEW_SQUARES && !squares.intersects(TRAPS)).then_some((role, squares))
    }
}

impl Position {
    /// Whether an enemy could capture the mover's piece on this square.
    fn is_chased(&self, square: Bitboard) -> bool {
        let enemy = self.side.opponent();
        !MoveList::generate_to(&self.rules, enemy, self.them, self.us, square).is_empty()
    }
}
