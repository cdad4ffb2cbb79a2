//! Any player as an engine for other people's controllers.

use trapline_search::excerpt;

/// Serves a [`Bot`](crate::Bot) to a controller: Jungle over [UCI](Self::uci), or Arimaa over
/// [AEI](Self::aei).
///
/// The bot is told the controller's limits and clock, and its monitor hears `stop`. A bot that
/// fails, panics or moves illegally gives up that game, and the session goes on.
///
/// ```
/// use trapline_arena::{Fault, Server};
/// use trapline_core::jungle::Game;
///
/// let first_move = |game: &Game| game.legal_moves().iter().next().ok_or(Fault::Resignation);
/// let (commands, mut replies) = ("uci\ngo movetime 100\n".as_bytes(), Vec::new());
/// // An engine of its own would give `std::io::stdin()` and `std::io::stdout()`.
/// Server::new("hasty", first_move).uci(commands, &mut replies)?;
/// assert!(replies.starts_with(b"id name hasty\n") && replies.ends_with(b"bestmove a1a2\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Server<B> {
    pub(crate) id: Id,
    pub(crate) bot: B,
}

/// What a server says of itself when it is greeted. Each part fits on one line.
#[derive(Clone, Debug)]
pub(crate) struct Id {
    pub(crate) name: String,
    pub(crate) author: String,
    pub(crate) version: Option<String>,
}

impl<B> Server<B> {
    /// A server that gives this name to its controller.
    pub fn new(name: &str, bot: B) -> Self {
        Self { id: Id { name: excerpt(name), author: "unknown".to_owned(), version: None }, bot }
    }

    /// Sets the author that it gives.
    #[must_use]
    pub fn with_author(mut self, author: &str) -> Self {
        self.id.author = excerpt(author);
        self
    }

    /// Sets the version that it gives.
    #[must_use]
    pub fn with_version(mut self, version: &str) -> Self {
        self.id.version = Some(excerpt(version));
        self
    }
}
