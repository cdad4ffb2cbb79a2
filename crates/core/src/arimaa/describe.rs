//! A move in words.

use core::fmt::{self, Formatter};

use arrayvec::ArrayVec;

use super::step::{MAX_STEPS, Played};
use super::{Capture, IllegalMove, Move, Piece, Position, Role, Step, Turn};
use crate::Language;
use crate::language::say;

impl Position {
    /// A legal move in words. A turn gets a sentence for each push, pull, capture and goal, and for
    /// each run of steps by one piece. A setup gets a list of its pieces.
    ///
    /// ```
    /// use trapline_core::Language;
    /// use trapline_core::arimaa::Position;
    ///
    /// let words = Position::opening().describe("Ee2n Ee3n Md2n".parse()?, Language::English)?;
    /// assert_eq!(
    ///     words.to_string(),
    ///     "The gold elephant moves from e2 through e3 to e4. The gold camel moves from d2 to d3.",
    /// );
    /// # Ok::<(), trapline_core::arimaa::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The move is illegal.
    pub fn describe(
        &self,
        chosen: Move,
        language: Language,
    ) -> Result<impl fmt::Display + use<>, IllegalMove> {
        let (annotated, end) = self.play_in(chosen, &[][..])?;
        Ok(Description { start: *self, annotated, end, language })
    }
}

struct Description {
    start: Position,
    annotated: Move,
    end: Position,
    language: Language,
}

/// What a step is part of.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Walk,
    Push,
    Pull,
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.annotated.is_setup() {
            return self.setup(f);
        }
        let steps = self.steps();
        let mut rest = &steps[..];
        while let [(first, kind), ..] = *rest {
            if rest.len() < steps.len() {
                say!(f, self.language, " ", "", "")?;
            }
            let walks_on = |pair: &&[(Played, Kind)]| {
                let [(last, _), (next, kind)] = [pair[0], pair[1]];
                kind == Kind::Walk
                    && last.step().to() == next.step().from()
                    && last.lost().is_none()
            };
            let len = match kind {
                Kind::Walk => 1 + rest.windows(2).take_while(walks_on).count(),
                Kind::Push | Kind::Pull => 2,
            };
            let (sentence, last) = (&rest[..len], rest[len - 1].0.step());
            match kind {
                Kind::Walk => self.walk(f, first.step(), &sentence[1..])?,
                Kind::Push => self.push(f, last, first.step())?,
                Kind::Pull => self.pull(f, first.step(), last)?,
            }
            for capture in sentence.iter().filter_map(|(played, _)| played.capture()) {
                self.capture(f, capture)?;
            }
            rest = &rest[len..];
        }
        self.goal(f)
    }
}

impl Description {
    /// The steps, read as the rules read them: one that could start a push or end a pull is a pull.
    fn steps(&self) -> ArrayVec<(Played, Kind), MAX_STEPS> {
        let mut steps = ArrayVec::<(Played, Kind), MAX_STEPS>::new();
        let mut turn = Turn::new(self.start);
        for played in self.annotated.path() {
            let was_pushing = turn.grip.pushing;
            turn.advance(played.step());
            let kind = if was_pushing || turn.grip.pushing {
                Kind::Push
            } else if played.step().piece().side == self.start.side {
                Kind::Walk
            } else {
                Kind::Pull
            };
            if let (Kind::Pull, Some((_, puller))) = (kind, steps.last_mut()) {
                *puller = Kind::Pull;
            }
            steps.push((played, kind));
        }
        steps
    }

    fn walk(&self, f: &mut Formatter<'_>, first: Step, more: &[(Played, Kind)]) -> fmt::Result {
        let language = self.language;
        let (piece, from, mut to) = (first.piece().name_in(language), first.from(), first.to());
        say!(f, language, "The {piece} moves from {from}", "{piece}从 {from}", "{piece}從 {from}")?;
        for (index, (played, _)) in more.iter().enumerate() {
            match index {
                0 => say!(f, language, " through {to}", " 经 {to}", " 經 {to}")?,
                _ if index + 1 == more.len() => say!(f, language, " and {to}", "、{to}", "、{to}")?,
                _ => say!(f, language, ", {to}", "、{to}", "、{to}")?,
            }
            to = played.step().to();
        }
        say!(f, language, " to {to}.", " 走到 {to}。", " 走到 {to}。")
    }

    fn push(&self, f: &mut Formatter<'_>, pusher: Step, pushed: Step) -> fmt::Result {
        let [strong, weak] = [pusher, pushed].map(|step| step.piece().name_in(self.language));
        let (start, from, to) = (pusher.from(), pushed.from(), pushed.to());
        say!(
            f,
            self.language,
            "The {strong} on {start} pushes the {weak} from {from} to {to}.",
            "{start} 的{strong}把{weak}从 {from} 推到 {to}。",
            "{start} 的{strong}把{weak}從 {from} 推到 {to}。"
        )
    }

    fn pull(&self, f: &mut Formatter<'_>, puller: Step, pulled: Step) -> fmt::Result {
        let [strong, weak] = [puller, pulled].map(|step| step.piece().name_in(self.language));
        let (end, from, to) = (puller.to(), pulled.from(), pulled.to());
        say!(
            f,
            self.language,
            "The {strong} moves from {to} to {end}, and pulls the {weak} from {from} to {to}.",
            "{strong}从 {to} 走到 {end}，把{weak}从 {from} 拉到 {to}。",
            "{strong}從 {to} 走到 {end}，把{weak}從 {from} 拉到 {to}。"
        )
    }

    fn capture(&self, f: &mut Formatter<'_>, Capture { piece, square }: Capture) -> fmt::Result {
        let piece = piece.name_in(self.language);
        say!(
            f,
            self.language,
            " The {piece} is captured in the trap on {square}.",
            "{piece}在陷阱 {square} 被吃掉。",
            "{piece}在陷阱 {square} 被吃掉。"
        )
    }

    /// Only the goal that decides the game is told.
    fn goal(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.end.win_before_moving(&[][..]).and_then(|it| it.winner) else {
            return Ok(());
        };
        let rabbit = Piece::new(winner, Role::Rabbit);
        let Some(square) = (self.end.board.by_piece(rabbit) & winner.goal()).first() else {
            return Ok(());
        };
        let rabbit = rabbit.name_in(self.language);
        say!(
            f,
            self.language,
            " The {rabbit} on {square} has reached its goal.",
            "{rabbit}到达底线 {square}。",
            "{rabbit}到達底線 {square}。"
        )
    }

    fn setup(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (language, side) = (self.language, self.start.side.name_in(self.language));
        say!(f, language, "The {side} army sets up: ", "{side}布阵：", "{side}布陣：")?;
        for role in Role::ALL.into_iter().rev() {
            let squares = self.end.board.by_piece(Piece::new(self.start.side, role));
            let (animal, plural) =
                (role.name_in(language), if squares.len() > 1 { "s" } else { "" });
            for (index, square) in squares.into_iter().enumerate() {
                match index {
                    0 => say!(f, language, "{animal}{plural} on ", "{animal}在 ", "{animal}在 ")?,
                    _ => say!(f, language, ", ", "、", "、")?,
                }
                write!(f, "{square}")?;
            }
            // The rabbits come last, and every setup has one.
            if role != Role::Rabbit && !squares.is_empty() {
                say!(f, language, "; ", "；", "；")?;
            }
        }
        say!(f, language, ".", "。", "。")
    }
}
