//! Arimaa on an array of letters. A turn is a series of lone steps, pushes and pulls, each taken
//! whole and every reading tried, so nothing here tracks a pending push or pull.

use std::collections::BTreeMap;

use super::{At, DIRECTIONS, name, owns};

pub(crate) const TRAPS: [At; 4] = [(2, 2), (5, 2), (2, 5), (5, 5)];

/// By rank, then file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Board(pub [[char; 8]; 8]);

/// From and to.
pub(crate) type Step = (At, At);

/// The winner (`true` is gold) and the reason.
pub(crate) type Ending = (Option<bool>, &'static str);

pub(crate) fn squares() -> impl Iterator<Item = At> {
    (0..8).flat_map(|rank| (0..8).map(move |file| (file, rank)))
}

pub(crate) fn neighbours((file, rank): At) -> impl Iterator<Item = At> {
    let around = DIRECTIONS.into_iter().map(move |(_, (east, north))| (file + east, rank + north));
    around.filter(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
}

fn strength(piece: char) -> Option<usize> {
    "RCDHME".find(piece.to_ascii_uppercase())
}

fn rabbit(gold: bool) -> char {
    if gold { 'R' } else { 'r' }
}

impl Board {
    pub(crate) const EMPTY: Board = Board([['.'; 8]; 8]);

    pub(crate) fn at(&self, (file, rank): At) -> char {
        self.0[rank as usize][file as usize]
    }

    pub(crate) fn set(&mut self, (file, rank): At, piece: char) {
        self.0[rank as usize][file as usize] = piece;
    }

    /// The 64 squares from a8 to h1.
    pub(crate) fn text(&self) -> String {
        self.0.iter().rev().flatten().collect()
    }

    fn has_friend(&self, at: At) -> bool {
        neighbours(at).any(|next| owns(self.at(at).is_ascii_uppercase(), self.at(next)))
    }

    fn dominates(&self, strong: At, weak: At) -> bool {
        let (strong, weak) = (self.at(strong), self.at(weak));
        owns(!strong.is_ascii_uppercase(), weak) && strength(strong) > strength(weak)
    }

    pub(crate) fn is_frozen(&self, at: At) -> bool {
        !self.has_friend(at) && neighbours(at).any(|next| self.dominates(next, at))
    }

    /// Removes unguarded pieces from the traps, and says which.
    pub(crate) fn spring_traps(&mut self) -> Vec<(char, At)> {
        let mut captured = Vec::new();
        for trap in TRAPS {
            if self.at(trap) != '.' && !self.has_friend(trap) {
                captured.push((self.at(trap), trap));
                self.set(trap, '.');
            }
        }
        captured
    }

    fn slide(&mut self, (from, to): Step) -> Vec<(char, At)> {
        self.set(to, self.at(from));
        self.set(from, '.');
        self.spring_traps()
    }

    pub(crate) fn after(mut self, steps: &[Step]) -> Board {
        for &step in steps {
            self.slide(step);
        }
        self
    }

    /// The steps as a record has them, captures included.
    pub(crate) fn notation(mut self, steps: &[Step]) -> String {
        let mut words = Vec::new();
        for &(from, to) in steps {
            let way = DIRECTIONS.iter().find(|(_, way)| *way == (to.0 - from.0, to.1 - from.1));
            words.push(format!("{}{}{}", self.at(from), name(from), way.unwrap().0));
            for (piece, trap) in self.slide((from, to)) {
                words.push(format!("{piece}{}x", name(trap)));
            }
        }
        words.join(" ")
    }

    /// Every lone step, push and pull.
    fn units(&self, gold: bool) -> Vec<Vec<Step>> {
        let mut units = Vec::new();
        let empty_beside = |at| neighbours(at).filter(|&next| self.at(next) == '.');
        for from in squares().filter(|&at| owns(gold, self.at(at)) && !self.is_frozen(at)) {
            for to in empty_beside(from) {
                let backward = if gold { to.1 < from.1 } else { to.1 > from.1 };
                if !(backward && self.at(from) == rabbit(gold)) {
                    units.push(vec![(from, to)]);
                }
            }
            for victim in neighbours(from).filter(|&next| self.dominates(from, next)) {
                units.extend(empty_beside(victim).map(|to| vec![(victim, to), (from, victim)]));
                units.extend(empty_beside(from).map(|to| vec![(from, to), (victim, from)]));
            }
        }
        units
    }

    /// Each board that a turn can bring about, with the fewest steps that do it.
    pub(crate) fn results(&self, gold: bool) -> BTreeMap<Board, usize> {
        let mut fewest = BTreeMap::from([(*self, 0)]);
        for used in 0..4 {
            let boards: Vec<Board> =
                fewest.iter().filter(|(_, n)| **n == used).map(|(b, _)| *b).collect();
            for board in boards {
                for unit in board.units(gold).iter().filter(|unit| used + unit.len() <= 4) {
                    let known = fewest.entry(board.after(unit)).or_insert(4);
                    *known = (*known).min(used + unit.len());
                }
            }
        }
        fewest.remove(self);
        fewest
    }

    /// Whether some turn starts with `prefix` (or, if `exactly`, is `prefix`) and ends on a changed
    /// board that is not `banned`.
    pub(crate) fn has_turn(
        &self,
        gold: bool,
        prefix: &[Step],
        exactly: bool,
        banned: &[Board],
    ) -> bool {
        let limit = if exactly { prefix.len().min(4) } else { 4 };
        self.reaches(gold, prefix, limit, &|end| end != self && !banned.contains(end))
    }

    fn reaches(
        &self,
        gold: bool,
        prefix: &[Step],
        left: usize,
        good: &dyn Fn(&Board) -> bool,
    ) -> bool {
        if prefix.is_empty() && good(self) {
            return true;
        }
        self.units(gold).iter().any(|unit| {
            let shared = unit.len().min(prefix.len());
            unit.len() <= left
                && unit[..shared] == prefix[..shared]
                && self.after(unit).reaches(gold, &prefix[shared..], left - unit.len(), good)
        })
    }

    pub(crate) fn has_goal(&self, gold: bool) -> bool {
        self.0[if gold { 7 } else { 0 }].contains(&rabbit(gold))
    }

    /// How the game stands with `gold` to move, who may not bring about a `banned` board.
    pub(crate) fn ending(&self, gold: bool, elimination: bool, banned: &[Board]) -> Option<Ending> {
        let eliminated = |side| elimination && !squares().any(|at| self.at(at) == rabbit(side));
        let (a, b) = (!gold, gold);
        if self.has_goal(a) {
            Some((Some(a), "goal"))
        } else if self.has_goal(b) {
            Some((Some(b), "goal"))
        } else if eliminated(b) {
            Some((Some(a), "elimination"))
        } else if eliminated(a) {
            Some((Some(b), "elimination"))
        } else if !self.has_turn(b, &[], false, banned) {
            Some((Some(a), "immobilization"))
        } else {
            None
        }
    }
}
