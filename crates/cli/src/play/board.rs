//! Draws either game's board in text, with or without colour.

use anstyle::{Ansi256Color, Color, Style};
use trapline_core::{Language, Player};

/// The colours are from the 256-colour cube, which a terminal's theme leaves alone. Each ground is
/// light, so that pieces are legible on all of them.
const fn colour(number: u8) -> Option<Color> {
    Some(Color::Ansi256(Ansi256Color(number)))
}

const MARKED: u8 = 226;
const FAINT: u8 = 244;
const ON_TOKEN: u8 = 231;

#[derive(Clone, Copy)]
pub(super) enum Ground {
    Land,
    Water,
    Trap(char),
    Den,
}

impl Ground {
    const fn sign(self) -> char {
        match self {
            Self::Land => '.',
            Self::Water => '~',
            Self::Trap(sign) => sign,
            Self::Den => '*',
        }
    }

    const fn shade(self, is_dark: bool) -> u8 {
        match self {
            Self::Land if is_dark => 252,
            Self::Land => 255,
            Self::Water => 117,
            Self::Trap(_) => 216,
            Self::Den => 114,
        }
    }
}

pub(super) struct Cell {
    pub(super) ground: Ground,
    pub(super) piece: Option<(Player, char)>,
}

/// An animal's line in the legend.
pub(super) struct Animal {
    pub(super) letter: char,
    pub(super) name: &'static str,
}

pub(super) struct Picture {
    pub(super) files: usize,
    /// From a1, a rank at a time.
    pub(super) cells: Vec<Cell>,
    /// The indices of the cells that stand out.
    pub(super) marked: Vec<usize>,
    /// From the strongest.
    pub(super) animals: Vec<Animal>,
    /// The name of each side.
    pub(super) sides: [&'static str; 2],
    /// The colour of each side's pieces.
    pub(super) tints: [u8; 2],
}

/// How a terminal draws pictures.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) in_colour: bool,
    pub(super) language: Language,
}

impl Look {
    /// The columns that a piece takes. A Chinese character takes two, and has no case, so without
    /// colour another must name its side.
    const fn piece_width(self) -> usize {
        match (self.language, self.in_colour) {
            (Language::English, _) => 1,
            (_, true) => 2,
            (_, false) => 4,
        }
    }
}

/// All that the terminal shows of a game as it stands.
pub(super) struct Screen {
    /// The live board, with the last move or the one in progress marked.
    pub(super) picture: Picture,
    /// What the side to move should know, a line each.
    pub(super) notes: Vec<String>,
    /// The moves or steps that may be typed next, each with the cells that it goes from and to.
    pub(super) choices: Vec<(String, [usize; 2])>,
    /// The pieces that the last move captured, in words.
    pub(super) captures: Vec<String>,
    /// How moves are typed, in the layout of the other commands' help.
    pub(super) help: &'static str,
}

impl Picture {
    /// The index of the cell with a name such as `a2`.
    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        let &[file @ b'a'..=b'z', rank @ b'1'..=b'9'] = name.as_bytes() else { return None };
        let (file, rank) = (usize::from(file - b'a'), usize::from(rank - b'1'));
        Some(rank * self.files + file)
            .filter(|&index| file < self.files && index < self.cells.len())
    }

    /// The board with its legend beside it. `is_flipped` puts the second player at the bottom.
    pub(super) fn drawn(&self, is_flipped: bool, look: Look) -> String {
        let mut files = Vec::from_iter(0..self.files);
        let mut ranks = Vec::from_iter(0..self.cells.len() / self.files);
        if is_flipped { &mut files } else { &mut ranks }.reverse();
        let mut text = String::new();
        for (row, rank) in ranks.into_iter().enumerate() {
            text += &format!("{} ", rank + 1);
            text.extend(files.iter().map(|&file| self.cell(file, rank, look)));
            if let Some(animal) = self.animals.get(row) {
                text += &self.legend(animal, look);
            }
            text.truncate(text.trim_end().len());
            text.push('\n');
        }
        let width = look.piece_width();
        let letter = |file| format!(" {:^width$} ", char::from(b'a' + file as u8));
        text + "  " + files.into_iter().map(letter).collect::<String>().trim_end()
    }

    fn cell(&self, file: usize, rank: usize, look: Look) -> String {
        let index = rank * self.files + file;
        let Cell { ground, piece } = self.cells[index];
        let is_marked = self.marked.contains(&index);
        let empty = || format!("{:^1$}", ground.sign(), look.piece_width());
        let sign = piece.map_or_else(empty, |piece| self.sign(piece, look));
        if !look.in_colour {
            return if is_marked { format!("[{sign}]") } else { format!(" {sign} ") };
        }
        let shade = if is_marked { MARKED } else { ground.shade((file + rank).is_multiple_of(2)) };
        let on_ground = Style::new().bg_color(colour(shade)).fg_color(colour(FAINT));
        let middle = piece.map_or(on_ground, |(player, _)| self.token(player));
        format!("{on_ground} {middle}{sign}{middle:#}{on_ground} {on_ground:#}")
    }

    /// A piece's letter, or its Chinese character.
    fn sign(&self, (player, letter): (Player, char), Look { in_colour, language }: Look) -> String {
        let animal = self.animals.iter().find(|animal| animal.letter.eq_ignore_ascii_case(&letter));
        let Some(character) = animal.and_then(|animal| language.character(animal.name)) else {
            return letter.into();
        };
        let side = language.translate(self.sides[player as usize]).filter(|_| !in_colour);
        side.and_then(|side| side.chars().next()).into_iter().chain([character]).collect()
    }

    /// An animal's name, then a letter for each one of it that is still on the board.
    fn legend(&self, animal: &Animal, Look { in_colour, language }: Look) -> String {
        let pieces = self.cells.iter().filter_map(|cell| cell.piece);
        let mut left: Vec<_> =
            pieces.filter(|(_, letter)| letter.eq_ignore_ascii_case(&animal.letter)).collect();
        left.sort_by_key(|&(player, _)| player as u8);
        let letters = left.into_iter().map(|(player, letter)| {
            let style = if in_colour { self.token(player) } else { Style::new() };
            format!("{style}{letter}{style:#}")
        });
        let name = language.translate(animal.name).unwrap_or(animal.name);
        // Padding counts characters, and a Chinese one takes two columns.
        let width = 9 - name.chars().filter(|letter| !letter.is_ascii()).count();
        format!("    {} {name:width$}{}", animal.letter, letters.collect::<String>())
    }

    fn token(&self, player: Player) -> Style {
        Style::new().bg_color(colour(self.tints[player as usize])).fg_color(colour(ON_TOKEN)).bold()
    }
}
