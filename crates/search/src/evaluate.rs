/// Judges positions of type `P` for an [`Engine`](crate::Engine). Any `Fn(&P) -> i32` is one.
///
/// An evaluation that gains by updating as moves are made keeps what it needs in its `State`. The
/// trait will never gain a required method.
///
/// ```
/// # #[cfg(feature = "jungle")] {
/// use trapline_core::jungle::{Game, Position};
/// use trapline_search::{Engine, Limits};
///
/// let count_pieces = |position: &Position| {
///     let mover = position.side_to_move();
///     100 * (position.by_side(mover).len() as i32 - position.by_side(mover.opponent()).len() as i32)
/// };
/// let mut engine = Engine::new().with_evaluator(count_pieces);
/// let game = Game::from_position("l6/7/7/7/7/7/c6/D6/7 w".parse()?);
/// assert_eq!(engine.search(&game, &Limits::new().with_depth(2))?.best.to_string(), "a2a3");
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Evaluate<P>: Sync {
    /// What is remembered about one position.
    type State: Clone;

    /// The state of a position, from nothing.
    fn start(&self, position: &P) -> Self::State;

    /// Writes the state of `after` into `next`, given the `state` of `before`. The two have the
    /// same rules. In Jungle they differ by one move. In Arimaa they may be any two positions,
    /// and are usually a few steps apart.
    fn advance(&self, _before: &P, _state: &Self::State, after: &P, next: &mut Self::State) {
        *next = self.start(after);
    }

    /// How good the position is for the side to move, on the scale of
    /// [`expected_result`](crate::expected_result). The search clamps it to
    /// [`MAX_EVALUATION`](crate::MAX_EVALUATION), and sees to endings and draws itself.
    fn score(&self, position: &P, state: &Self::State) -> i32;

    /// The score if one side is much the stronger player, given the usual `score`. Jungle's search
    /// moves toward it by its [contempt](crate::Limits::contempt), in hundredths of the way. By
    /// default the stronger side gains 100, so a contempt of 30 makes a draw cost about 30.
    fn uneven_score(
        &self,
        _position: &P,
        _state: &Self::State,
        score: i32,
        is_mover_stronger: bool,
    ) -> i32 {
        if is_mover_stronger { score + 100 } else { score - 100 }
    }

    /// The policy that tells Arimaa's search which steps to look at. Unless the evaluation is a
    /// [`Network`](crate::arimaa::Network), it is that of the weights in the crate.
    #[cfg(feature = "arimaa")]
    fn policy(&self) -> &crate::arimaa::Policy {
        crate::arimaa::network::SHIPPED.policy()
    }
}

impl<P, F: Fn(&P) -> i32 + Sync> Evaluate<P> for F {
    type State = ();

    fn start(&self, _position: &P) {}

    #[inline]
    fn score(&self, position: &P, _state: &()) -> i32 {
        self(position)
    }
}
