//! What `trapline.serve` stands on.

use pyo3::prelude::*;
use trapline_arena::{Capped, Entrant, Server};
use trapline_core::with_game;
use trapline_search::Limits;

use super::{Engine, Exposed};
use crate::matches::player;
use crate::{any_game, errors};

/// Serves an `Engine`, or a player as a match takes it. `id` is the name, the author and the version.
#[pyfunction]
pub(crate) fn serve(
    game: &str,
    player: &Bound<'_, PyAny>,
    id: [Option<String>; 3],
) -> PyResult<()> {
    with_game!(&any_game::named(game)?, |game| run(game, player, id))
}

fn run<G: Exposed>(
    _: &G,
    player: &Bound<'_, PyAny>,
    [name, author, version]: [Option<String>; 3],
) -> PyResult<()> {
    let engine = player.cast::<Engine>().ok().map(Bound::get);
    let entrant = engine.map_or_else(|| player::read(player), |_| Ok(Entrant::<G>::engine()))?;
    player.py().detach(|| {
        let bot = match engine {
            Some(engine) => Capped::new(engine.setup.bot::<G>()?, Limits::new()),
            None => entrant.start().map_err(errors::of_arena)?,
        };
        let server = Server::new(&name.unwrap_or_else(|| entrant.name()), bot);
        let server = author.iter().fold(server, |server, author| server.with_author(author));
        let server = version.iter().fold(server, |server, version| server.with_version(version));
        G::serve(server).map_err(|why| errors::os_error(&why, None, &why))
    })
}
