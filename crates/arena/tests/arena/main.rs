//! Matches and protocols, through the public interface.

mod aei;
mod bots;
mod endgames;
mod files;
mod identity;
mod learning;
mod matches;
mod openings;
#[cfg(unix)]
mod outside;
mod players;
mod served;
mod session;
mod stored;
mod support;
mod tournaments;
mod uci;
