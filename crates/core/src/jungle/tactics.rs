//! Attacks, threats and distances.

use super::{Bitboard, Jumps, Move, MoveList, Position, Role, Rules, Side, Square};
use super::{WATER, capture, den, jump};
use crate::Direction;
use crate::table::table;

impl Rules {
    /// Whether one animal takes another on plain land, away from traps and water.
    ///
    /// ```
    /// use trapline_core::jungle::{Role, Rules};
    ///
    /// assert!(Rules::STANDARD.can_take(Role::Rat, Role::Elephant));
    /// assert!(!Rules::STANDARD.can_take(Role::Elephant, Role::Rat));
    /// assert!(Rules::LEIDEN.can_take(Role::Elephant, Role::Rat));
    /// ```
    #[inline]
    pub fn can_take(&self, attacker: Role, victim: Role) -> bool {
        capture::check(*self, Side::Red, attacker, victim, Move::new(Square::D4, Square::D5))
            .is_ok()
    }
}

impl Position {
    /// The same board and counters with the other side to move: a null move for a search, or a way
    /// to ask what that side threatens.
    #[inline]
    #[must_use]
    pub const fn with_other_side_to_move(self) -> Self {
        Self { us: self.them, them: self.us, side: self.side.opponent(), ..self }
    }

    /// The [legal moves](Self::legal_moves) that take a piece.
    #[inline]
    pub fn captures(&self) -> MoveList {
        self.legal_moves_to(self.them.occupied())
    }

    /// The pieces of `side` that the enemy could take, if it moved now.
    ///
    /// ```
    /// use trapline_core::jungle::{Position, Side, Square};
    ///
    /// // The red lion on b3 can jump the river, and take the wolf on b7.
    /// let position: Position = "7/7/1w5/7/7/7/1L5/7/7 b".parse()?;
    /// assert_eq!(position.threatened(Side::Blue), Square::B7.bitboard());
    /// assert_eq!(position.attackers(Square::B7), Square::B3.bitboard());
    /// assert!(position.attacks(Square::B3).contains(Square::B7));
    /// # Ok::<(), trapline_core::jungle::Error>(())
    /// ```
    #[inline]
    pub fn threatened(&self, side: Side) -> Bitboard {
        self.moved_by(side.opponent()).captures().iter().map(|capture| capture.to).collect()
    }

    /// The squares that the piece on `square` could move to or capture on, if its side moved now.
    #[inline]
    pub fn attacks(&self, square: Square) -> Bitboard {
        let side =
            if self.us.occupied().contains(square) { self.side } else { self.side.opponent() };
        self.moved_by(side).legal_moves().destinations(square)
    }

    /// The pieces of both sides that [attack](Self::attacks) a square.
    #[inline]
    pub fn attackers(&self, square: Square) -> Bitboard {
        let of = |position: Self| position.legal_moves_to(square.bitboard()).movable();
        of(*self) | of(self.with_other_side_to_move())
    }

    /// The [rank](Rules::rank) of the piece on a square, under this position's rules. A trap does
    /// not change it.
    #[inline]
    pub fn rank(&self, square: Square) -> Option<u8> {
        self.piece_at(square).map(|piece| self.rules.rank(piece.role))
    }

    /// The pieces of both sides that stand on a trap where any enemy takes them, whatever its rank.
    pub fn weakened(&self) -> Bitboard {
        let is_weak = |square, side: Side| capture::weakens(&self.rules, side.opponent(), square);
        self.pieces()
            .filter(|&(square, piece)| is_weak(square, piece.side))
            .map(|it| it.0)
            .collect()
    }

    /// The fewest moves in which the piece on a square could reach the enemy den, if no other piece
    /// were on the board. The piece swims and jumps as the rules allow.
    ///
    /// ```
    /// use trapline_core::jungle::{Position, Square};
    ///
    /// let position = Position::new();
    /// assert_eq!(position.den_distance(Square::G1), Some(8)); // the lion jumps a river
    /// assert_eq!(position.den_distance(Square::G3), Some(9)); // the rat walks or swims
    /// assert_eq!(position.den_distance(Square::D5), None);
    /// ```
    #[inline]
    pub fn den_distance(&self, square: Square) -> Option<u8> {
        static SWIMMING: Distances = den_distances(Jumps::None, Bitboard::FULL);
        static ON_LAND: [Distances; 4] =
            table!(4, [0; SQUARES], |jumps| den_distances(Jumps::ALL[jumps], Bitboard(!WATER.0)));
        let piece = self.piece_at(square)?;
        let distances = match piece.role {
            Role::Rat => &SWIMMING,
            role => &ON_LAND[self.rules.jumps(role) as usize],
        };
        Some(distances[if piece.side == Side::Red { square } else { square.flipped() }.index()])
    }

    #[inline]
    fn moved_by(&self, side: Side) -> Self {
        if side == self.side { *self } else { self.with_other_side_to_move() }
    }
}

const SQUARES: usize = Square::ALL.len();
type Distances = [u8; SQUARES];

/// The moves from each square to blue's den, for a piece that stays on `terrain`. A move can be
/// reversed, so this spreads out from the den. No shortest way needs to cross red's den.
const fn den_distances(jumps: Jumps, terrain: Bitboard) -> Distances {
    let mut distances = [u8::MAX; SQUARES];
    distances[den(Side::Blue).index()] = 0;
    let (mut queue, mut next, mut known) = ([den(Side::Blue); SQUARES], 0, 1);
    while next < 4 * known {
        let (from, direction) = (queue[next / 4], Direction::ALL[next % 4]);
        if let Some(to) = jump::landing(from, direction, jumps.allow(direction))
            && terrain.contains(to)
            && distances[to.index()] == u8::MAX
        {
            distances[to.index()] = distances[from.index()] + 1;
            queue[known] = to;
            known += 1;
        }
        next += 1;
    }
    distances
}
