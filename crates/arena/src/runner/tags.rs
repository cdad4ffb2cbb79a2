//! The tags by which each game of a match file says which match it is from.

use std::path::Path;

use trapline_records::Tags;

use crate::error::Error;
use crate::players::identity::Mark;

pub(super) struct MatchTags {
    /// What must stay the same when a match resumes.
    pub(super) settings: [(&'static str, String); 7],
    /// Each under the name of its tag, and with whether the file has it.
    pub(super) marks: Vec<(String, Mark, bool)>,
}

impl MatchTags {
    /// Checks a stored game. It need not have the marks: those of version 1 have none.
    pub(super) fn check(&mut self, tags: &Tags, path: &Path, line: usize) -> Result<(), Error> {
        for (setting, given) in &self.settings {
            let Some(stored) = tags.get(setting) else {
                let why = format!("it has no tag {setting}");
                return Err(Error::NotAMatch { path: path.to_owned(), line, why });
            };
            if stored != given {
                let (path, stored, given) = (path.to_owned(), stored.into(), given.clone());
                return Err(Error::Changed { path, setting, stored, given });
            }
        }
        for (tag, mark, is_stored) in &mut self.marks {
            let Some(stored) = tags.get(tag) else { continue };
            if !mark.agrees_with(stored) {
                return Err(other_player(path, tag, stored, mark));
            }
            *is_stored = true;
        }
        Ok(())
    }

    /// Checks that the players' files are as they were, since an engine starts anew for each game.
    /// One that is written during the first game is the engine's log, and no part of the engine.
    pub(super) fn check_files(&mut self, path: &Path) -> Result<(), Error> {
        self.marks.retain(|(_, mark, is_stored)| {
            *is_stored || mark.name == "program" || mark.rewritten().is_none()
        });
        for (tag, mark, is_stored) in &mut self.marks {
            match mark.rewritten() {
                Some(now) if now.value != mark.value => {
                    return Err(other_player(path, tag, &mark.value, &now));
                }
                Some(now) => *mark = now,
                None => {}
            }
            *is_stored = true;
        }
        Ok(())
    }

    pub(super) fn write(&self, tags: &mut Tags) {
        self.settings.iter().for_each(|(name, value)| tags.set(*name, value));
        for (tag, mark, _) in self.marks.iter().filter(|(_, mark, _)| !mark.value.is_empty()) {
            tags.set(tag, &mark.value);
        }
    }
}

fn other_player(path: &Path, tag: &str, stored: &str, now: &Mark) -> Error {
    let (path, given) = (path.to_owned(), now.value.clone());
    Error::OtherPlayer { path, tag: tag.to_owned(), stored: stored.to_owned(), given }
}
