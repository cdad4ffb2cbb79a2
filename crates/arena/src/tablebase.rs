//! Gives our engine a folder of tables.

use std::path::Path;
use std::sync::Arc;

use trapline_core::jungle::Endgames;
use trapline_core::{AnyGame, Playable};
use trapline_tablebase::Tablebase;

use crate::Error;
use crate::error::setting;

/// Opens a folder for [`Engine::set_endgames`](trapline_search::Engine::set_endgames), in code that
/// serves either game.
///
/// # Errors
///
/// The game is Arimaa, which has no tables, or the folder's tables cannot be opened.
pub fn open_tablebase<G: Playable>(folder: &Path) -> Result<Arc<dyn Endgames>, Error> {
    match G::new().into() {
        AnyGame::Jungle(_) => {
            Ok(Arc::new(Tablebase::open(folder).map_err(|why| setting!("{why}"))?))
        }
        AnyGame::Arimaa(_) => Err(setting!("tablebases are for jungle")),
    }
}
