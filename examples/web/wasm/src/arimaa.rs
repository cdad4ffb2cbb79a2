use trapline_core::arimaa::{Board, Game, Move, Piece, Position, Side, Square, Step, TRAPS};

use crate::Fallible;
use crate::line::{Action, GameName, Line, Playing};
use crate::view::{Choice, Marks, PieceView, SquareView, TurnView, View};

#[derive(Clone)]
pub(crate) struct Arimaa {
    game: Game,
    /// A legal setup that is shown, and not yet played.
    arranged: Option<Move>,
}

impl Playing for Arimaa {
    type Game = Game;

    fn load(line: &Line) -> Fallible<Self> {
        let mut loaded = Self { game: Game::with_rules(line.rules.parse()?), arranged: None };
        line.replay(&mut loaded)?;
        match line.so_far.as_deref().map(str::parse::<Move>).transpose()? {
            Some(setup) if setup.is_setup() => loaded.arrange(setup)?,
            Some(turn) => {
                turn.steps().try_for_each(|step| loaded.game.push_step(step).map(drop))?
            }
            None => {}
        }
        Ok(loaded)
    }

    fn line(&self) -> Line {
        let so_far = self.arranged.or(self.game.turn().so_far()).map(|part| part.to_string());
        Line { so_far, ..Line::new(GameName::Arimaa, self.game.rules(), self.game.moves()) }
    }

    fn game(&self) -> &Game {
        &self.game
    }

    fn act(&mut self, action: Action) -> Fallible<()> {
        match (action, self.arranged.take()) {
            (Action::Move(text), _) => self.game.push(text.parse()?)?,
            (Action::Step(text), _) => _ = self.game.push_step(text.parse()?)?,
            (Action::StepBack, _) => _ = self.game.pop_step()?,
            (Action::End, Some(setup)) => self.game.push(setup)?,
            (Action::End, None) => self.game.end_turn()?,
            (Action::Arrange(Some(text)), _) => self.arrange(text.parse()?)?,
            (Action::Arrange(None), _) => {
                let side = self.game.side_to_move();
                let usual = Position::opening().board().pieces();
                self.arrange(Move::from_placements(usual.filter(|(_, it)| it.side == side))?)?;
            }
            (Action::Undo(moves), _) => {
                for _ in 0..moves.saturating_add(self.game.turn().so_far().iter().len()) {
                    self.arranged = Some(self.game.pop()?).filter(Move::is_setup);
                }
            }
        }
        Ok(())
    }

    fn view(&self) -> View {
        let (game, turn, board) = (&self.game, self.game.turn(), self.board());
        let frozen = board.frozen();
        let square = |square: Square| SquareView {
            name: square.to_string(),
            terrain: if TRAPS.contains(square) { "trap" } else { "land" },
            owner: None,
            piece: board
                .piece_at(square)
                .map(|piece| PieceView { frozen: frozen.contains(square), ..piece_view(piece) }),
        };
        let steps = || game.legal_steps().into_iter().map(|step| self.step_choice(step)).collect();
        View {
            position: game.position().to_string(),
            files: Square::FILES,
            squares: Square::ALL.map(square).into(),
            sides: Side::ALL.map(Side::name),
            mover: game.side_to_move() as usize,
            counts: Side::ALL.map(|side| board.by_side(side).len()),
            ending: game.outcome().map(Into::into),
            choices: self.arranged.map_or_else(steps, swaps),
            last: (turn.so_far().or(game.moves().last().copied()).map(Self::marks))
                .unwrap_or_default(),
            turn: Some(TurnView {
                is_setup: game.position().is_setup(),
                steps_left: turn.steps_left(),
                can_end: self.arranged.is_some() || game.can_end_turn(),
                pushed_from: turn.pushed_from().map(|square| square.to_string()),
            }),
            ..View::default()
        }
    }

    fn marks(chosen: Move) -> Marks {
        let mut trails = Vec::<(Piece, Vec<String>)>::new();
        for step in chosen.steps() {
            let (piece, from, to) = (step.piece(), step.from().to_string(), step.to().to_string());
            let goes_on = |(mover, trail): &&mut (Piece, Vec<String>)| {
                *mover == piece && trail.last() == Some(&from)
            };
            match trails.iter_mut().rfind(goes_on) {
                Some((_, trail)) => trail.push(to),
                None => trails.push((piece, vec![from, to])),
            }
        }
        let standing = |(square, piece): (Square, Piece)| (square.to_string(), piece_view(piece));
        Marks {
            text: chosen.to_string(),
            trails: trails.into_iter().map(|(_, trail)| trail).collect(),
            placed: chosen.placements().map(standing).collect(),
            trapped: chosen.captures().map(|lost| standing((lost.square, lost.piece))).collect(),
        }
    }

    fn stages(&self) -> Vec<View> {
        let steps = self.game.moves().last().map_or(0, |last| last.steps().count());
        let mut earlier = self.clone();
        let back = |_| earlier.game.pop_step().ok().map(|_| earlier.view());
        let mut stages = Vec::from_iter((1..steps).map_while(back));
        stages.reverse();
        stages
    }
}

impl Arimaa {
    fn arrange(&mut self, setup: Move) -> Fallible<()> {
        if !setup.is_setup() {
            return Err("only a setup can be arranged".into());
        }
        self.game.check(setup)?;
        self.arranged = Some(setup);
        Ok(())
    }

    fn board(&self) -> Board {
        let set_up = |setup| *self.game.position().play_unchecked(setup).board();
        self.arranged.map_or(*self.game.board(), set_up)
    }

    /// The step is tried, so that the rules say what it is.
    fn step_choice(&self, step: Step) -> Choice {
        let mut turn = *self.game.turn();
        let captures = matches!(turn.push_step(step, &[]), Ok(Some(_)));
        let kind = match turn.pushed_from() {
            _ if step.piece().side == self.game.side_to_move() => "move",
            Some(_) => "push",
            None => "pull",
        };
        let (from, to) = (step.from().to_string(), step.to().to_string());
        Choice { from, to, kind, captures, action: Action::Step(step.to_string()) }
    }
}

fn piece_view(Piece { side, role }: Piece) -> PieceView {
    PieceView { side: side.name(), role: role.name(), rank: role as u8 + 1, frozen: false }
}

fn swaps(setup: Move) -> Vec<Choice> {
    let swap = |(from, first): (Square, Piece), (to, second): (Square, Piece)| {
        let swapped = setup.placements().map(|(square, piece)| match square {
            _ if square == from => (square, second),
            _ if square == to => (square, first),
            _ => (square, piece),
        });
        let action = Action::Arrange(Some(Move::from_placements(swapped).ok()?.to_string()));
        let (from, to) = (from.to_string(), to.to_string());
        (first != second).then_some(Choice { from, to, kind: "swap", captures: false, action })
    };
    (setup.placements())
        .flat_map(|first| setup.placements().filter_map(move |second| swap(first, second)))
        .collect()
}
