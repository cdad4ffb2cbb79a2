use core::hash::Hash;

use super::army::Army;
use super::{Bitboard, IllegalMove, Move, MoveList, Piece, Role, Rules, Side, Square, capture};
use crate::Symmetry;
use crate::cpu::seldom;

/// A valid board, the side to move, the rules and two counters.
///
/// Equality and hashing cover everything but the move number. `Display` writes a FEN, which leaves
/// the rules out, and `FromStr` reads one under the standard rules.
///
/// ```
/// use trapline_core::jungle::Position;
///
/// let position = Position::new().play("g3g4".parse()?)?;
/// assert_eq!(position.to_string(), "l5t/1d3c1/r1p1w1e/7/7/6R/E1W1P2/1C3D1/T5L b 1 1");
/// # Ok::<(), trapline_core::jungle::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position {
    /// The side to move.
    pub(super) us: Army,
    pub(super) them: Army,
    pub(super) side: Side,
    pub(super) rules: Rules,
    pub(super) quiet_plies: u32,
    pub(super) move_number: u32,
}

impl Position {
    /// The start position under the standard rules.
    pub const fn new() -> Self {
        use Square::{A1, A3, B2, C3, E3, F2, G1, G3};
        let homes = [G3, B2, F2, C3, E3, A1, G1, A3];
        let (mut us, mut them) = (Army::EMPTY, Army::EMPTY);
        let mut index = 0;
        while index < homes.len() {
            us = us.toggled(Role::ALL[index], homes[index]);
            them = them.toggled(Role::ALL[index], homes[index].flipped());
            index += 1;
        }
        Self { us, them, side: Side::Red, rules: Rules::STANDARD, quiet_plies: 0, move_number: 1 }
    }

    /// The same position under other rules.
    #[must_use]
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The rules that it is played under.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose move it is.
    #[inline]
    pub const fn side_to_move(&self) -> Side {
        self.side
    }

    /// The number of plies since the last capture.
    #[inline]
    pub const fn quiet_plies(&self) -> u32 {
        self.quiet_plies
    }

    /// The move number, which starts at 1 and grows after each of blue's moves.
    #[inline]
    pub const fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let find = |army: Army, side| army.role_at(square).map(|role| Piece::new(side, role));
        find(self.us, self.side).or_else(|| find(self.them, self.side.opponent()))
    }

    /// Every piece with its square, from a1.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        let position = *self;
        self.occupied()
            .into_iter()
            .filter_map(move |square| Some((square, position.piece_at(square)?)))
    }

    /// The squares of all pieces.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.us.occupied() | self.them.occupied()
    }

    /// The squares of a side's pieces. Its `len` counts them.
    #[inline]
    pub fn by_side(&self, side: Side) -> Bitboard {
        self.army(side).occupied()
    }

    /// The squares of an animal, of both sides.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.us.of(role) | self.them.of(role)
    }

    /// The square of a piece, or no square once it is captured.
    #[inline]
    pub fn by_piece(&self, piece: Piece) -> Bitboard {
        self.army(piece.side).of(piece.role)
    }

    /// A hash of the board and the side to move alone, the same on every run and platform.
    #[inline]
    pub fn key(&self) -> u64 {
        crate::hash::key(Side::ALL.map(|side| self.army(side).places()), self.side == Side::Blue)
    }

    /// The legal moves. A finished position has none. A position has no past, so these include any
    /// that [`chase`](Rules::chase) forbids in a game.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        if self.is_decided() { MoveList::EMPTY } else { self.moves_on_board() }
    }

    /// The legal moves that end on one of these squares. Given the enemy's, they are the captures.
    #[inline(always)]
    pub fn legal_moves_to(&self, targets: Bitboard) -> MoveList {
        if self.is_decided() {
            return MoveList::EMPTY;
        }
        MoveList::generate_to(&self.rules, self.side, self.us, self.them, targets)
    }

    /// The enemy piece that a move would take, if it is legal.
    #[inline]
    pub fn captured_by(&self, candidate: Move) -> Option<Piece> {
        self.them.role_at(candidate.to).map(|role| Piece::new(self.side.opponent(), role))
    }

    /// Whether a legal move is a capture that removes the attacker too, under
    /// [`equals_both_die`](Rules::equals_both_die).
    #[inline]
    pub fn is_mutual_capture(&self, Move { from, to }: Move) -> bool {
        // A side has each animal once, so equals are the same animal.
        self.rules.equals_both_die()
            && self.them.role_at(to) == Some(self.us.role_on(from))
            && !capture::weakens(&self.rules, self.side, to)
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check).
    #[inline]
    pub fn play(&self, chosen: Move) -> Result<Self, IllegalMove> {
        self.check(chosen).map(|()| self.play_unchecked(chosen))
    }

    /// [`play`](Self::play) for a move known to be legal, such as one from
    /// [`legal_moves`](Self::legal_moves). Any other move gives a meaningless position, but no
    /// panic and no undefined behaviour.
    #[inline]
    #[must_use]
    pub fn play_unchecked(&self, chosen @ Move { from, to }: Move) -> Self {
        let victim = self.them.role_at(to);
        let (mut movers, mut others) = (self.us.moved(from, to), self.them);
        if let Some(role) = victim {
            others = others.toggled(role, to);
            if self.rules.equals_both_die() {
                seldom();
                if self.is_mutual_capture(chosen) {
                    movers = movers.toggled(role, to);
                }
            }
        }
        Self {
            us: others,
            them: movers,
            side: self.side.opponent(),
            rules: self.rules,
            quiet_plies: if victim.is_some() { 0 } else { self.quiet_plies.saturating_add(1) },
            move_number: self.move_number.saturating_add(u32::from(self.side == Side::Blue)),
        }
    }

    /// The position with the files reversed.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self { us: self.us.mirrored(), them: self.them.mirrored(), ..*self }
    }

    /// The position with the colours swapped and the board turned 180°.
    #[must_use]
    pub fn flipped(&self) -> Self {
        Self {
            us: self.us.flipped(),
            them: self.them.flipped(),
            side: self.side.opponent(),
            ..*self
        }
    }

    /// One position for this one and its [mirrored](Self::mirrored) and [flipped](Self::flipped)
    /// images, with the [`Symmetry`] that maps moves there and back.
    ///
    /// In it red is to move, and the move number is 1. Every release chooses the same image, so its
    /// [bytes](Self::to_bytes) can be a database key.
    ///
    /// ```
    /// use trapline_core::jungle::Position;
    ///
    /// let position = Position::new().play("g3g4".parse()?)?;
    /// assert_eq!(position.canonical().0, position.mirrored().flipped().canonical().0);
    /// # Ok::<(), trapline_core::jungle::Error>(())
    /// ```
    #[inline]
    pub fn canonical(&self) -> (Self, Symmetry) {
        let flipped = self.side == Side::Blue;
        let turned = Self { move_number: 1, ..if flipped { self.flipped() } else { *self } };
        let (image, order) = (turned.mirrored(), |it: &Self| (it.us.places(), it.them.places()));
        let mirrored = order(&image) < order(&turned);
        (if mirrored { image } else { turned }, Symmetry { mirrored, flipped })
    }

    /// The listed move with the same result. In Jungle that is the move itself; the method is here
    /// so that code reads the same for both games.
    ///
    /// # Errors
    ///
    /// The move is illegal here.
    pub fn normalize(&self, played: Move) -> Result<Move, IllegalMove> {
        self.check(played).map(|()| played)
    }

    /// The moves that the pieces have, whether or not the game is over.
    #[inline(always)]
    pub(super) fn moves_on_board(&self) -> MoveList {
        MoveList::generate(&self.rules, self.side, self.us, self.them)
    }

    #[inline]
    pub(super) fn army(&self, side: Side) -> Army {
        if side == self.side { self.us } else { self.them }
    }

    fn identity(&self) -> impl Eq + Hash + use<> {
        (self.us, self.them, self.side, self.rules, self.quiet_plies)
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new()
    }
}

crate::identity::compare_by_identity!(Position);
