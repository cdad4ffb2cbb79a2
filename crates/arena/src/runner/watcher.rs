use super::match_game::MatchGame;
use crate::stats::totals::Totals;

/// Follows a match or a tournament, on the thread that runs it. The trait will never gain a required
/// method.
pub trait Watcher {
    /// Whether to stop, which drops the games under way. It is asked many times a second.
    fn should_stop(&mut self) -> bool {
        false
    }

    /// Hears of a game that has just ended, once it is in the file.
    fn game_ended(&mut self, _game: &MatchGame) {}

    /// Hears how many games have ended, stored ones too: before play, and after each game. The
    /// totals are those of that game's match, up to its first game that is still under way.
    fn progress(&mut self, _ended: usize, _totals: &Totals) {}
}

/// Nobody watches.
impl Watcher for () {}
