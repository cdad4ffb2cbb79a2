use trapline_core::jungle::{Game, Move, Rules, Side, Square, WATER, den, traps};

use crate::Fallible;
use crate::line::{Action, GameName, Line, Playing};
use crate::view::{Choice, Marks, PieceView, Quiet, SquareView, View};

pub(crate) struct Jungle(Game);

impl Playing for Jungle {
    type Game = Game;

    fn load(line: &Line) -> Fallible<Self> {
        if line.so_far.is_some() {
            return Err("Jungle has no move in progress".into());
        }
        let mut game = Self(Game::with_rules(line.rules.parse()?));
        line.replay(&mut game).map(|()| game)
    }

    fn line(&self) -> Line {
        Line::new(GameName::Jungle, self.0.rules(), self.0.moves())
    }

    fn game(&self) -> &Game {
        &self.0
    }

    fn act(&mut self, action: Action) -> Fallible<()> {
        match action {
            Action::Move(text) => Ok(self.0.push(text.parse()?)?),
            Action::Undo(moves) => Ok((0..moves).try_for_each(|_| self.0.pop().map(drop))?),
            _ => Err("Jungle has whole moves only".into()),
        }
    }

    fn view(&self) -> View {
        let (game, position) = (&self.0, self.0.position());
        let choice = |legal: Move| Choice {
            from: legal.from.to_string(),
            to: legal.to.to_string(),
            kind: "move",
            captures: position.captured_by(legal).is_some(),
            action: Action::Move(legal.to_string()),
        };
        let limit = game.rules().no_capture_limit().map(u32::from);
        View {
            position: position.to_string(),
            files: Square::FILES,
            squares: Square::ALL.map(|square| self.square(square)).into(),
            sides: Side::ALL.map(Side::name),
            mover: game.side_to_move() as usize,
            counts: Side::ALL.map(|side| position.by_side(side).len()),
            ending: game.outcome().map(Into::into),
            choices: game.legal_moves().into_iter().map(choice).collect(),
            last: game.moves().last().copied().map(Self::marks).unwrap_or_default(),
            switches: switches(game.rules()),
            quiet: Some(Quiet { plies: position.quiet_plies(), limit }),
            turn: None,
        }
    }

    fn marks(chosen: Move) -> Marks {
        let trail = vec![chosen.from.to_string(), chosen.to.to_string()];
        Marks { text: chosen.to_string(), trails: vec![trail], ..Marks::default() }
    }
}

impl Jungle {
    fn square(&self, square: Square) -> SquareView {
        let owner = (Side::ALL.into_iter())
            .find(|&side| den(side) == square || traps(side).contains(square));
        let terrain = match owner {
            Some(side) if den(side) == square => "den",
            Some(_) => "trap",
            None if WATER.contains(square) => "water",
            None => "land",
        };
        let piece = self.0.position().piece_at(square).map(|piece| PieceView {
            side: piece.side.name(),
            role: piece.role.name(),
            rank: self.0.rules().rank(piece.role),
            frozen: false,
        });
        SquareView { name: square.to_string(), terrain, owner: owner.map(Side::name), piece }
    }
}

fn switches(rules: Rules) -> Vec<(&'static str, String)> {
    macro_rules! named {
        ($($name:ident),+) => { vec![$((stringify!($name), rules.$name().to_string())),+] };
    }
    let mut switches = named![
        elephant_takes_rat,
        dog_over_wolf,
        rats_fight_in_water,
        rats_fight_across_bank,
        water_rat_takes_elephant,
        own_rat_blocks_jump,
        own_traps_weaken,
        trapped_pieces_attack,
        repetition_draw,
        lion_jumps,
        tiger_jumps
    ];
    let limit = rules.no_capture_limit().map_or("none".into(), |plies| plies.to_string());
    switches.push(("no_capture_limit", limit));
    switches
}
