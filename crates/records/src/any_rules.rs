//! Rules given for a whole file, which may hold either game.

use trapline_core::{arimaa, jungle};

use crate::{AnyGame, ErrorKind};

/// What one text of rules means in each game, if anything.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AnyRules {
    arimaa: Option<arimaa::Rules>,
    jungle: Option<jungle::Rules>,
}

impl AnyRules {
    pub(crate) fn read(text: &str) -> Result<Self, ErrorKind> {
        match (text.parse(), text.parse()) {
            (Err(arimaa), Err(jungle)) => {
                Err(ErrorKind::Rules { arimaa: Box::new(arimaa), jungle: Box::new(jungle) })
            }
            (arimaa, jungle) => Ok(Self { arimaa: arimaa.ok(), jungle: jungle.ok() }),
        }
    }

    /// Starts the game again under these rules, and says whether there are any for it.
    pub(crate) fn apply(self, game: &mut AnyGame) -> bool {
        let under_rules = match game {
            AnyGame::Arimaa(_) => self.arimaa.map(|rules| arimaa::Game::with_rules(rules).into()),
            AnyGame::Jungle(_) => self.jungle.map(|rules| jungle::Game::with_rules(rules).into()),
        };
        under_rules.map(|fresh| *game = fresh).is_some()
    }
}
