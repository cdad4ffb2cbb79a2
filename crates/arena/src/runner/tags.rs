//! The tags by which each game of a match file says which match it is from.

use std::path::Path;

use trapline_records::Tags;
use trapline_search::Searchable;

use super::plan::Plan;
use crate::error::Error;
use crate::players::identity::Mark;
use crate::stats::totals::LABELS;

/// What must stay the same when a match resumes. `players` below are the two of one match.
pub(super) struct MatchTags {
    /// The settings that all matches share.
    shared: [(&'static str, String); 5],
    /// Each player's settings.
    texts: Vec<String>,
    /// Each player's marks, and whether the file has each.
    marks: Vec<Vec<(Mark, bool)>>,
}

impl MatchTags {
    pub(super) fn new<G: Searchable>(plan: &Plan<G>, openings: String) -> Result<Self, Error> {
        let shared = [
            ("match_game", G::NAME.to_owned()),
            ("match_rules", plan.rules.to_string()),
            ("match_seed", plan.seed.to_string()),
            ("match_openings", openings),
            ("match_max_moves", plan.max_moves.to_string()),
        ];
        let mut marks = vec![Vec::new(); plan.players.len()];
        for (player, own) in plan.players.iter().zip(&mut marks).filter(|_| plan.file.is_some()) {
            own.extend(player.marks(plan.rules)?.into_iter().map(|mark| (mark, false)));
        }
        Ok(Self { shared, texts: plan.players.iter().map(ToString::to_string).collect(), marks })
    }

    fn settings(&self, players: [usize; 2]) -> impl Iterator<Item = (&'static str, &String)> {
        let shared = self.shared.iter().map(|(name, value)| (*name, value));
        shared.chain(["match_a", "match_b"].into_iter().zip(players.map(|it| &self.texts[it])))
    }

    /// Checks a stored game. It need not have the marks: those of version 1 have none.
    pub(super) fn check(
        &mut self,
        players: [usize; 2],
        tags: &Tags,
        path: &Path,
        line: usize,
    ) -> Result<(), Error> {
        for (setting, given) in self.settings(players) {
            let Some(stored) = tags.get(setting) else {
                let why = format!("it has no tag {setting}");
                return Err(Error::NotAMatch { path: path.to_owned(), line, why });
            };
            if stored != given {
                let (path, stored, given) = (path.to_owned(), stored.into(), given.clone());
                return Err(Error::Changed { path, setting, stored, given });
            }
        }
        for (label, player) in LABELS.into_iter().zip(players) {
            for (mark, is_stored) in &mut self.marks[player] {
                let Some(stored) = tags.get(&tag(label, mark)) else { continue };
                if !mark.agrees_with(stored) {
                    return Err(other_player(path, label, stored, mark));
                }
                *is_stored = true;
            }
        }
        Ok(())
    }

    /// Checks that the players' files are as they were, since an engine starts anew for each game.
    /// One that is written during the first game is the engine's log, and no part of the engine.
    pub(super) fn check_files(&mut self, players: [usize; 2], path: &Path) -> Result<(), Error> {
        for (label, player) in LABELS.into_iter().zip(players) {
            self.marks[player].retain(|(mark, is_stored)| {
                *is_stored || mark.name == "program" || mark.rewritten().is_none()
            });
            for (mark, is_stored) in &mut self.marks[player] {
                match mark.rewritten() {
                    Some(now) if now.value != mark.value => {
                        return Err(other_player(path, label, &mark.value, &now));
                    }
                    Some(now) => *mark = now,
                    None => {}
                }
                *is_stored = true;
            }
        }
        Ok(())
    }

    pub(super) fn write(&self, players: [usize; 2], tags: &mut Tags) {
        self.settings(players).for_each(|(name, value)| tags.set(name, value));
        for (label, player) in LABELS.into_iter().zip(players) {
            for (mark, _) in self.marks[player].iter().filter(|(mark, _)| !mark.value.is_empty()) {
                tags.set(tag(label, mark), &mark.value);
            }
        }
    }
}

fn tag(label: &str, mark: &Mark) -> String {
    format!("match_{label}_{}", mark.name)
}

fn other_player(path: &Path, label: &str, stored: &str, now: &Mark) -> Error {
    let (path, given) = (path.to_owned(), now.value.clone());
    Error::OtherPlayer { path, tag: tag(label, now), stored: stored.to_owned(), given }
}
