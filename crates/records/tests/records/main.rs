//! Files of games, read and written.

mod by_hand;
mod encodings;
mod limits;
mod ordinary;
mod positions;
mod reading;
mod real_games;
mod results;
mod saved;
mod support;
mod tables;
mod threads;
mod trees;
mod writing;
