//! Jungle on an array of letters.

use super::{At, DIRECTIONS, name, owns};

const TERRAIN: [&str; 9] = [
    "..#*#..", "...#...", ".......", ".~~.~~.", ".~~.~~.", ".~~.~~.", ".......", "...#...",
    "..#*#..",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Switches {
    pub elephant_takes_rat: bool,
    pub lion_jumps: &'static str,
    pub tiger_jumps: &'static str,
    pub dog_over_wolf: bool,
    pub rats_fight_in_water: bool,
    pub rats_fight_across_bank: bool,
    pub water_rat_takes_elephant: bool,
    pub own_rat_blocks_jump: bool,
    pub own_traps_weaken: bool,
    pub trapped_pieces_attack: bool,
    pub no_capture_limit: Option<u32>,
    pub repetition_draw: bool,
    pub leopard_jumps: &'static str,
    pub equals_both_die: bool,
    pub chase: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State {
    /// By rank, then file.
    pub board: [[char; 7]; 9],
    pub red_to_move: bool,
    pub quiet: u32,
    pub number: u32,
    pub rules: Switches,
}

/// A state, and the move that was played in it.
pub(crate) type Played = (State, (At, At));

/// The winner (`true` is red, `None` a draw) and the reason.
pub(crate) type Ending = (Option<bool>, &'static str);

pub(crate) fn squares() -> impl Iterator<Item = At> {
    (0..9).flat_map(|rank| (0..7).map(move |file| (file, rank)))
}

fn terrain((file, rank): At) -> Option<char> {
    TERRAIN.get(rank as usize)?.chars().nth(file as usize)
}

pub(crate) fn is_water(at: At) -> bool {
    terrain(at) == Some('~')
}

pub(crate) fn den(red: bool) -> At {
    (3, if red { 0 } else { 8 })
}

fn is_trap_of(red: bool, at: At) -> bool {
    terrain(at) == Some('#') && (at.1 < 4) == red
}

impl State {
    pub(crate) fn at(&self, (file, rank): At) -> char {
        self.board[rank as usize][file as usize]
    }

    pub(crate) fn set(&mut self, (file, rank): At, piece: char) {
        self.board[rank as usize][file as usize] = piece;
    }

    fn animal(&self, at: At) -> char {
        self.at(at).to_ascii_uppercase()
    }

    fn captures(&self, from: At, to: At) -> bool {
        let (rules, red) = (self.rules, self.red_to_move);
        let pair = (self.animal(from), self.animal(to));
        if !rules.trapped_pieces_attack && is_trap_of(!red, from) {
            return false;
        }
        if is_water(from) != is_water(to) {
            return pair == ('R', 'R') && rules.rats_fight_across_bank
                || pair == ('R', 'E') && rules.water_rat_takes_elephant;
        }
        if is_water(from) {
            return rules.rats_fight_in_water;
        }
        if is_trap_of(red, to) || rules.own_traps_weaken && is_trap_of(!red, to) {
            return true;
        }
        let order = if rules.dog_over_wolf { "RCWDPTLE" } else { "RCDWPTLE" };
        match pair {
            ('R', 'E') => true,
            ('E', 'R') => rules.elephant_takes_rat,
            (attacker, victim) => order.find(attacker) >= order.find(victim),
        }
    }

    fn landing(&self, from: At, (east, north): At) -> Option<At> {
        let mut to = (from.0 + east, from.1 + north);
        terrain(to)?;
        let jumps = match self.animal(from) {
            'R' => return Some(to),
            'L' => self.rules.lion_jumps,
            'T' => self.rules.tiger_jumps,
            'P' => self.rules.leopard_jumps,
            _ => "none",
        };
        let way = if east == 0 { "lengthwise" } else { "sideways" };
        while is_water(to) {
            let blocked = owns(!self.red_to_move, self.at(to))
                || owns(self.red_to_move, self.at(to)) && self.rules.own_rat_blocks_jump;
            if blocked || (jumps != "both" && jumps != way) {
                return None;
            }
            to = (to.0 + east, to.1 + north);
        }
        Some(to)
    }

    /// The moves that the pieces allow, whether or not the game is over.
    pub(crate) fn moves(&self) -> Vec<(At, At)> {
        let red = self.red_to_move;
        let mut moves = Vec::new();
        for from in squares().filter(|&at| owns(red, self.at(at))) {
            for (_, direction) in DIRECTIONS {
                let Some(to) = self.landing(from, direction) else { continue };
                let enterable =
                    self.at(to) == '.' || owns(!red, self.at(to)) && self.captures(from, to);
                if enterable && to != den(red) {
                    moves.push((from, to));
                }
            }
        }
        moves
    }

    /// Which chase rule forbids a move, after these earlier states, each with the move played in it.
    pub(crate) fn chase_ban(
        &self,
        (from, to): (At, At),
        earlier: &[Played],
    ) -> Option<&'static str> {
        let own = earlier.iter().rev().filter(|(state, _)| state.red_to_move == self.red_to_move);
        let entries: Vec<_> =
            own.take(17).map(|(state, (from, to))| (state.at(*from), *to)).collect();
        let has_trap = |entries: &[(char, At)]| entries.iter().any(|it| terrain(it.1) == Some('#'));
        let applies = |rule| self.rules.chase == rule || self.rules.chase == "both";

        let seven = &entries[..entries.len().min(7)];
        let enemy = State { red_to_move: !self.red_to_move, ..*self };
        if applies("7-3")
            && seven.iter().filter(|&&entry| entry == (self.at(from), to)).count() >= 3
            && !has_trap(seven)
            && enemy.moves().iter().all(|attack| attack.1 != from)
        {
            return Some("chase_7_3");
        }
        let visited = || squares().filter(|&at| entries.iter().any(|entry| entry.1 == at));
        let is_circling = applies("17-5")
            && entries.len() == 17
            && entries.iter().all(|entry| entry.0 == self.at(from))
            && visited().count() <= 5
            && !has_trap(&entries);
        (is_circling && visited().any(|at| at == to)).then_some("chase_17_5")
    }

    /// The moves that the pieces and the chase rules allow, whether or not the game is over.
    pub(crate) fn moves_after(&self, earlier: &[Played]) -> Vec<(At, At)> {
        self.moves().into_iter().filter(|&it| self.chase_ban(it, earlier).is_none()).collect()
    }

    pub(crate) fn play(&self, (from, to): (At, At)) -> State {
        let mut next = *self;
        next.quiet = if self.at(to) == '.' { self.quiet + 1 } else { 0 };
        next.number += u32::from(!self.red_to_move);
        next.red_to_move = !self.red_to_move;
        next.set(to, self.at(from));
        next.set(from, '.');
        let red = self.red_to_move;
        let is_trapped = is_trap_of(red, to) || self.rules.own_traps_weaken && is_trap_of(!red, to);
        if self.rules.equals_both_die && self.animal(from) == self.animal(to) && !is_trapped {
            next.set(to, '.');
        }
        next
    }

    pub(crate) fn ending(&self, earlier: &[Played]) -> Option<Ending> {
        if squares().all(|at| self.at(at) == '.') {
            return Some((None, "elimination"));
        }
        for red in [true, false] {
            if self.at(den(!red)) != '.' {
                return Some((Some(red), "den"));
            }
        }
        for red in [true, false] {
            if !squares().any(|at| owns(!red, self.at(at))) {
                return Some((Some(red), "elimination"));
            }
        }
        let same = |(other, _): &&Played| {
            other.board == self.board && other.red_to_move == self.red_to_move
        };
        if self.moves_after(earlier).is_empty() {
            Some((Some(!self.red_to_move), "immobilization"))
        } else if self.rules.no_capture_limit.is_some_and(|limit| self.quiet >= limit) {
            Some((None, "no_capture"))
        } else if self.rules.repetition_draw && earlier.iter().filter(same).count() >= 2 {
            Some((None, "repetition"))
        } else {
            None
        }
    }

    pub(crate) fn fen(&self) -> String {
        let ranks: Vec<String> = self.board.iter().rev().map(String::from_iter).collect();
        let mut board = ranks.join("/");
        for run in (1..=7).rev() {
            board = board.replace(&".".repeat(run), &run.to_string());
        }
        format!(
            "{board} {} {} {}",
            if self.red_to_move { 'w' } else { 'b' },
            self.quiet,
            self.number
        )
    }
}

pub(crate) fn move_text((from, to): (At, At)) -> String {
    name(from) + &name(to)
}

impl Switches {
    pub(crate) fn text(&self) -> String {
        let limit = self.no_capture_limit.map_or("none".into(), |plies| plies.to_string());
        [
            format!("elephant_takes_rat={}", self.elephant_takes_rat),
            format!("lion_jumps={}", self.lion_jumps),
            format!("tiger_jumps={}", self.tiger_jumps),
            format!("dog_over_wolf={}", self.dog_over_wolf),
            format!("rats_fight_in_water={}", self.rats_fight_in_water),
            format!("rats_fight_across_bank={}", self.rats_fight_across_bank),
            format!("water_rat_takes_elephant={}", self.water_rat_takes_elephant),
            format!("own_rat_blocks_jump={}", self.own_rat_blocks_jump),
            format!("own_traps_weaken={}", self.own_traps_weaken),
            format!("trapped_pieces_attack={}", self.trapped_pieces_attack),
            format!("no_capture_limit={limit}"),
            format!("repetition_draw={}", self.repetition_draw),
            format!("leopard_jumps={}", self.leopard_jumps),
            format!("equals_both_die={}", self.equals_both_die),
            format!("chase={}", self.chase),
        ]
        .join(",")
    }
}
