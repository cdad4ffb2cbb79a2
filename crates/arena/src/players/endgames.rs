//! Gives our engine a folder of tables.

use std::path::Path;
use std::sync::Arc;

use trapline_core::Playable;
use trapline_core::jungle::{self, Endgames};
use trapline_tablebase::Tablebase;

use crate::Error;
use crate::error::setting;

/// Opens a folder for [`Engine::set_endgames`](trapline_search::Engine::set_endgames), unless the
/// game has no tables.
pub fn open_tablebase<G: Playable>(folder: &Path) -> Result<Arc<dyn Endgames>, Error> {
    if G::NAME != jungle::Game::NAME {
        return Err(setting!("tablebases are for jungle"));
    }
    Ok(Arc::new(Tablebase::open(folder).map_err(|why| setting!("{why}"))?))
}
