use std::collections::BTreeMap;
use std::fmt;

use trapline_core::{Outcome, Playable, Player, Reason, TimeUp, Verdict};

use crate::limits::{MAX_MOVES, MAX_TAGS};
use crate::pgn::Score;
use crate::{Annotations, AnyGame, ErrorKind, InferredRules, Tags};

/// A game whose every move has been checked, with what its file says about it.
///
/// Two records are equal if they are written the same.
///
/// ```
/// use trapline_records::{Format, Reader};
///
/// let text = "[Red \"Mei\"] 1. g3g4 {The rat sets out.} a7a6 1-0";
/// let record = Reader::new(text.as_bytes()).next().ok_or("no game")??;
/// assert_eq!((record.tags.get("red"), record.game.ply()), (Some("Mei"), 2));
/// assert_eq!(record.comments[&1], "The rat sets out.");
/// assert_eq!(record.text(Format::Moves)?, "1. g3g4 a7a6 1-0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Its tags, or a table's columns other than the moves. A plain move list has none.
    pub tags: Tags,
    /// The main line, without the moves that were taken back.
    pub game: AnyGame,
    /// Each comment under the number of moves before it. The one under 0 introduces the game.
    pub comments: BTreeMap<usize, String>,
    /// The marks, scores and variations. [`tree`](Self::tree) shows them.
    pub annotations: Annotations,
    /// The result as recorded, if it was. What the board says is `game.outcome()`.
    pub result: Option<GameResult>,
    /// A warning, if the file named no rules and the game needed other rules than the standard.
    /// Games of the arimaa.com archive have none, since the server refereed them.
    pub inferred_rules: Option<InferredRules>,
}

impl Record {
    /// A record with no tags or comments. Its result is the board's.
    pub fn new(game: impl Into<AnyGame>) -> Self {
        let game = game.into();
        let (tags, comments, annotations, inferred_rules) = Default::default();
        Self {
            result: game.outcome().map(Into::into),
            tags,
            game,
            comments,
            annotations,
            inferred_rules,
        }
    }

    /// The result that is written: [`result`](Self::result), or else the board's, or else that of
    /// a tag `Result`.
    pub fn ending(&self) -> Option<GameResult> {
        let of_tags = || {
            let result = GameResult::from_tags(&self.tags, &self.game)?;
            result.check(&self.game).is_ok().then_some(result)
        };
        self.result.or(self.game.outcome().map(Into::into)).or_else(of_tags)
    }

    /// What a file may hold, beyond legal moves and a true result.
    pub(crate) fn check(&self) -> Result<(), ErrorKind> {
        let moves = self.game.ply();
        match self.comments.last_key_value() {
            _ if moves > MAX_MOVES => Err(ErrorKind::TooManyMoves),
            _ if self.tags.len() > MAX_TAGS => Err(ErrorKind::TooManyTags),
            Some((&after, _)) if after > moves => Err(ErrorKind::StrayComment { after, moves }),
            _ => Ok(()),
        }
    }

    pub(crate) fn check_result(&self) -> Result<(), ErrorKind> {
        self.result.map_or(Ok(()), |result| result.check(&self.game))
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        (&self.tags, &self.game, &self.comments, self.ending())
            == (&other.tags, &other.game, &other.comments, other.ending())
            && ((self.annotations.is_empty() && other.annotations.is_empty())
                || self.nodes() == other.nodes())
    }
}

impl Eq for Record {}

/// How a record says that its game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameResult {
    /// Who won, or `None` if neither did.
    pub winner: Option<Player>,
    /// What ended the game.
    pub reason: Termination,
}

impl GameResult {
    /// The result that the tag `Result` gives as `1-0`, `0-1` or `1/2-1/2`. Its reason is that of
    /// the tag `Termination`, or else the board's.
    pub fn from_tags(tags: &Tags, game: &AnyGame) -> Option<Self> {
        let winner = Score::read(tags.get("Result")?.trim())?.winner()?;
        let stated = tags.get("Termination").and_then(Termination::from_name);
        Some(Self { winner, reason: stated.unwrap_or(Termination::Unknown) }.explained_by(game))
    }

    /// The result of a game that its clock has ended: by `time`, or at the game limit by `score`.
    pub fn of_time_up<G: Playable>(why: TimeUp<G::Side>, game: &G) -> Self {
        let reason = if why == TimeUp::GameLimit { Termination::Score } else { Termination::Time };
        match why.verdict(game.positions()) {
            Verdict::Win(winner) => Self { winner: Some(winner), reason },
            _ => Self { winner: None, reason },
        }
    }

    /// The result with the board's reason, if it has none of its own and the winner is the same.
    pub(crate) fn explained_by(self, game: &AnyGame) -> Self {
        let shown = game.outcome().filter(|shown| shown.winner == self.winner);
        shown.filter(|_| self.reason == Termination::Unknown).map_or(self, Into::into)
    }

    /// Checks that a game can have this result.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::WrongResult`] if the board shows another winner, or if the reason is one of the
    /// game's own rules and the board does not show it.
    pub fn check(&self, game: &AnyGame) -> Result<(), ErrorKind> {
        let shown = game.outcome().map(Self::from);
        let fits = match self.reason {
            Termination::Board(_) => shown == Some(*self),
            _ => shown.is_none_or(|shown| shown.winner == self.winner),
        };
        if fits {
            return Ok(());
        }
        let shown = shown.map_or("a game that is not over".to_owned(), |shown| {
            format!("\"{}\"", shown.describe(game))
        });
        Err(ErrorKind::WrongResult { stated: self.describe(game), shown })
    }

    /// The result in the words of its game, such as `gold wins by time`.
    pub fn describe(&self, game: &AnyGame) -> String {
        match (self.winner, self.reason) {
            (Some(winner), reason) => format!("{} wins by {reason}", game.side_name(winner)),
            (
                None,
                reason @ (Termination::Board(_)
                | Termination::Agreement
                | Termination::Adjudication
                | Termination::Score),
            ) => format!("draw by {reason}"),
            (None, reason) => format!("no winner, by {reason}"),
        }
    }
}

impl<S: Into<Player>> From<Outcome<S>> for GameResult {
    fn from(Outcome { winner, reason }: Outcome<S>) -> Self {
        Self { winner: winner.map(Into::into), reason: Termination::Board(reason) }
    }
}

/// What ended a recorded game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Termination {
    /// One of the game's own rules.
    Board(Reason),
    /// The loser ran out of time.
    Time,
    /// The loser resigned.
    Resignation,
    /// The loser forfeited.
    Forfeit,
    /// The loser sent an illegal move.
    IllegalMove,
    /// The game reached its time limit, and the pieces were counted.
    Score,
    /// The players left.
    Abandonment,
    /// The game was stopped at a limit on its moves.
    MaxMoves,
    /// The players agreed on the result, usually a draw.
    Agreement,
    /// A referee or a program decided the result.
    Adjudication,
    /// The record does not say, or says it in a way that is not known.
    Unknown,
}

impl Termination {
    const OFF_BOARD: [Self; 10] = [
        Self::Time,
        Self::Resignation,
        Self::Forfeit,
        Self::IllegalMove,
        Self::Score,
        Self::Abandonment,
        Self::MaxMoves,
        Self::Agreement,
        Self::Adjudication,
        Self::Unknown,
    ];

    /// The termination that has this [`name`](Self::name), in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        (Self::OFF_BOARD.into_iter().find(|known| known.name().eq_ignore_ascii_case(name)))
            .or_else(|| name.parse().ok().map(Self::Board))
    }

    /// The termination in snake case, such as `goal` or `illegal_move`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Board(reason) => reason.name(),
            Self::Time => "time",
            Self::Resignation => "resignation",
            Self::Forfeit => "forfeit",
            Self::IllegalMove => "illegal_move",
            Self::Score => "score",
            Self::Abandonment => "abandonment",
            Self::MaxMoves => "max_moves",
            Self::Agreement => "agreement",
            Self::Adjudication => "adjudication",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
