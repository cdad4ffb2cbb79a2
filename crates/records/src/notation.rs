//! Where the records of the two games differ. All else is written once, over [`Playable`].

use trapline_core::{AnyGame, Playable, Player, Reason, arimaa, jungle, with_game};

use crate::move_list::{self, Entry, Label, PASS};
use crate::{ErrorKind, jungle_moves};

pub(crate) trait Notation: Playable<TextError: Into<ErrorKind>> {
    /// [`Playable::key`], of any position.
    fn key_of(position: &Self::Position) -> u64;

    /// The position that the game started from with its move number, unless that is the usual start.
    fn start_text(&self) -> Option<String>;

    /// The move in progress.
    fn so_far_text(&self) -> Option<String> {
        None
    }

    /// Plays part of a move.
    fn play_so_far(&mut self, text: &str) -> Result<(), ErrorKind> {
        Err(ErrorKind::expected("no move in progress in a game of Jungle", text))
    }

    /// The moves and parentheses of a list.
    fn entries(text: &str) -> impl Iterator<Item = Entry<'_>>;

    /// The label that the next move must have, in a game whose moves have them.
    fn required_label(&self) -> Option<Label> {
        None
    }

    /// Other rules that are played, under which a move that was refused may be legal.
    fn looser_rules(rules: Self::Rules, fault: &ErrorKind) -> Option<Self::Rules>;

    /// The position that a list's first entries set up in a way that no game could, and how many
    /// entries that takes. `fault` is why they were refused as moves.
    fn set_position(
        &self,
        _text: &str,
        _fault: &ErrorKind,
    ) -> Option<Result<(Self, usize), ErrorKind>> {
        None
    }

    /// The usual start as other programs mirror it, if this game is at the usual start.
    fn mirrored_start(&self) -> Option<Self> {
        None
    }

    /// What to tell a user whose moves were refused, if `plays` accepts them from the mirrored start.
    fn mirror_hint(&self, plays: impl FnOnce(Self) -> bool) -> Option<String> {
        let mirrored = self.mirrored_start()?;
        let start = *mirrored.start();
        plays(mirrored).then(|| {
            format!("every move is legal from the mirrored start, so give that as the FEN: {start}")
        })
    }
}

impl Notation for jungle::Game {
    fn key_of(position: &jungle::Position) -> u64 {
        position.key()
    }

    fn start_text(&self) -> Option<String> {
        Some(self.start().to_string()).filter(|start| *start != jungle::Position::new().to_string())
    }

    fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
        jungle_moves::words(text).map(|(offset, text)| Entry {
            offset,
            text,
            label: None,
            body: text,
        })
    }

    fn looser_rules(rules: jungle::Rules, fault: &ErrorKind) -> Option<jungle::Rules> {
        let ErrorKind::IllegalJungleMove(jungle::IllegalMove::GameOver { outcome }) = fault else {
            return None;
        };
        (outcome.reason == Reason::NoCapture).then(|| rules.with_no_capture_limit(None))
    }

    fn mirrored_start(&self) -> Option<Self> {
        self.unusual_start().is_none().then(|| Self::from_position(self.start().mirrored()))
    }
}

impl Notation for arimaa::Game {
    fn key_of(position: &arimaa::Position) -> u64 {
        position.key()
    }

    fn start_text(&self) -> Option<String> {
        self.unusual_start().map(|start| format!("{}{start}", start.move_number()))
    }

    fn so_far_text(&self) -> Option<String> {
        self.turn().so_far().map(|so_far| so_far.to_string())
    }

    fn play_so_far(&mut self, text: &str) -> Result<(), ErrorKind> {
        let so_far: arimaa::Move = text.parse()?;
        for step in so_far.steps() {
            self.push_step(step)?;
        }
        for (_, piece) in so_far.placements() {
            self.push_action(arimaa::END_TURN + 1 + piece.role as usize)?;
        }
        let is_as_written = |played: arimaa::Move| {
            played == so_far && so_far.captures().all(|lost| played.captures().any(|is| is == lost))
        };
        if self.turn().so_far().is_some_and(is_as_written) {
            return Ok(());
        }
        let expected = "under four steps with their true captures, or a setup begun on the a-file";
        Err(ErrorKind::expected(expected, text))
    }

    fn entries(text: &str) -> impl Iterator<Item = Entry<'_>> {
        move_list::entries(text)
    }

    #[inline]
    fn required_label(&self) -> Option<Label> {
        Some(Label(self.position().move_number(), self.side_to_move().into()))
    }

    fn looser_rules(rules: arimaa::Rules, fault: &ErrorKind) -> Option<arimaa::Rules> {
        use arimaa::IllegalMove::{GameOver, Repetition, ShortSetup};
        let older = arimaa::Rules::PRE_2008.with_handicap(rules.handicap());
        let looser = match fault {
            ErrorKind::IllegalArimaaMove(ShortSetup { .. }) => rules.with_handicap(true),
            ErrorKind::IllegalArimaaMove(Repetition) => older,
            ErrorKind::IllegalArimaaMove(GameOver { outcome })
                if outcome.reason != Reason::Goal =>
            {
                older
            }
            _ => return None,
        };
        (looser != rules).then_some(looser)
    }

    fn set_position(
        &self,
        text: &str,
        fault: &ErrorKind,
    ) -> Option<Result<(Self, usize), ErrorKind>> {
        if self.unusual_start().is_some() {
            return None;
        }
        let first = Vec::from_iter(move_list::entries(text).take(3));
        let is_pass = |entry: &Entry<'_>| entry.body.eq_ignore_ascii_case(PASS);
        let first = first.get(..if first.get(2).is_some_and(is_pass) { 3 } else { 2 })?;
        let setups = Vec::from_iter(first.iter().map(|entry| entry.text)).join(" ");
        let game = match (Self::from_text(&setups, self.rules()), fault) {
            (Ok(game), _) => game,
            (
                Err(arimaa::Error::InvalidPosition(why)),
                ErrorKind::IllegalArimaaMove(arimaa::IllegalMove::OutsideHome { .. }),
            ) => return Some(Err(why.into())),
            _ => return None,
        };
        let board = game.board();
        let away: usize = arimaa::Side::ALL
            .iter()
            .map(|&side| board.by_side(side).len() - (board.by_side(side) & side.home()).len())
            .sum();
        // Two full armies with one piece astray are more likely a game with a slip in it.
        let is_puzzle =
            away > usize::from(board.occupied().len() == 32) || first.iter().any(is_pass);
        is_puzzle.then_some(Ok((game, first.len())))
    }
}

/// How a game's moves are laid out in a list.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// The label of the first move.
    pub(crate) first: Label,
    pub(crate) is_arimaa: bool,
}

impl Style {
    pub(crate) fn of(game: &AnyGame) -> Self {
        let first = with_game!(game, |game| Label(
            game.start().move_number(),
            game.start().side_to_move().into()
        ));
        Self { first, is_arimaa: matches!(game, AnyGame::Arimaa(_)) }
    }

    /// Who moves after so many moves.
    pub(crate) const fn mover(self, ply: usize) -> Player {
        self.first.after(ply).1
    }

    /// What stands before the move that follows so many others: `12s`, or `12.` and `12...`.
    pub(crate) fn label(self, ply: usize) -> String {
        match self.first.after(ply) {
            label if self.is_arimaa => label.to_string(),
            Label(number, Player::First) => format!("{number}."),
            Label(number, Player::Second) => format!("{number}..."),
        }
    }
}
