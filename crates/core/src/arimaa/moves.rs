use core::hash::Hash;

use super::setup::Setup;
use super::step::{MAX_STEPS, Path, Played};
use super::{Board, Capture, IllegalMove, Piece, Square, Step};

/// Everything that one player does before the other: a setup, or a turn of one to four steps.
///
/// A turn is written `rc5n rc6x Ec4n` and a setup `Ra1 Rb1 …`. Captures may be left out of the
/// text; [`Position::annotate`](super::Position::annotate) and `Game::push` put them in. Turns are
/// equal when their steps are, in order, and setups when they place the same pieces.
///
/// ```
/// use trapline_core::arimaa::{Move, Square};
///
/// let push: Move = "rc5n rc6x Ec4n".parse()?;
/// assert_eq!(push.steps().count(), 2);
/// assert_eq!(push.captures().next().map(|lost| lost.square), Some(Square::C6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Move(pub(super) Kind);

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Turn(Path),
    Setup(Setup),
}

impl Move {
    /// The turn of one to four steps.
    ///
    /// # Errors
    ///
    /// There is no step, or there are more than four.
    pub fn from_steps(steps: impl IntoIterator<Item = Step>) -> Result<Self, IllegalMove> {
        let mut path = Path::EMPTY;
        for step in steps {
            if path.steps() == MAX_STEPS {
                return Err(IllegalMove::TooManySteps);
            }
            path = path.then(Played::new(step, None));
        }
        if path == Path::EMPTY { Err(IllegalMove::EmptyMove) } else { Ok(Self::turn(path)) }
    }

    /// The setup that places these pieces: one side's, on distinct squares of its home ranks.
    ///
    /// # Errors
    ///
    /// There is no piece, the pieces are not as described, or an army has fewer of an animal.
    pub fn from_placements(
        placements: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, IllegalMove> {
        Setup::new(placements).map(|setup| Self(Kind::Setup(setup)))
    }

    #[inline]
    pub(super) const fn turn(path: Path) -> Self {
        Self(Kind::Turn(path))
    }

    /// Whether it is a setup, and not a turn.
    #[inline]
    pub const fn is_setup(&self) -> bool {
        matches!(self.0, Kind::Setup(_))
    }

    /// The steps of a turn. A setup has none.
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = Step> + use<> {
        self.path().map(Played::step)
    }

    /// The captures that the move names. One from a list of legal moves or from a game's history
    /// names all that it makes.
    #[inline]
    pub fn captures(&self) -> impl Iterator<Item = Capture> + use<> {
        self.path().filter_map(Played::capture)
    }

    /// The placements of a setup. A turn has none.
    pub fn placements(&self) -> impl Iterator<Item = (Square, Piece)> + use<> {
        let setup = match self.0 {
            Kind::Turn(_) => None,
            Kind::Setup(setup) => Some(setup),
        };
        setup.into_iter().flat_map(Setup::placements)
    }

    /// The move in the [mirrored](super::Position::mirrored) position.
    #[must_use]
    pub fn mirrored(self) -> Self {
        self.mapped(Step::mirrored, |(square, piece)| (square.mirrored(), piece))
    }

    /// The move in the [flipped](super::Position::flipped) position.
    #[must_use]
    pub fn flipped(self) -> Self {
        self.mapped(Step::flipped, |(square, piece)| (square.flipped(), piece.flipped()))
    }

    #[inline]
    pub(super) const fn path(&self) -> Path {
        match self.0 {
            Kind::Turn(path) => path,
            Kind::Setup(_) => Path::EMPTY,
        }
    }

    fn mapped(
        &self,
        step: fn(Step) -> Step,
        placement: fn((Square, Piece)) -> (Square, Piece),
    ) -> Self {
        let add = |path: Path, old: Played| path.then(Played::new(step(old.step()), old.lost()));
        Self(match self.0 {
            Kind::Turn(path) => Kind::Turn(path.fold(Path::EMPTY, add)),
            Kind::Setup(setup) => Kind::Setup(Setup::of_checked(setup.placements().map(placement))),
        })
    }

    fn identity(&self) -> impl Eq + Hash + use<> {
        match self.0 {
            Kind::Turn(path) => (path.without_captures(), None),
            Kind::Setup(setup) => (Path::EMPTY, Some(setup.placed_on(Board::EMPTY))),
        }
    }
}

impl From<Step> for Move {
    fn from(step: Step) -> Self {
        Self::turn(Path::EMPTY.then(Played::new(step, None)))
    }
}

crate::identity::compare_by_identity!(Move);
