//! The byte forms of positions and games.

use std::fmt::{Debug, Display};

use trapline_core::{arimaa, jungle};

use crate::parsers::{check_message, play_on};

/// The bytes as they are, and with their checksums put right, which a fuzzer could hardly do.
pub fn bytes(data: &[u8]) {
    let mut position = data.to_vec();
    seal(&mut position);
    let mut game = data.to_vec();
    if let [_, length, rest @ ..] = &mut game[..] {
        rest.get_mut(..usize::from(*length)).map(seal);
    }
    seal(&mut game);

    for data in [data, &position, &game] {
        if let Some(position) = read(data, jungle::Position::from_bytes) {
            assert_eq!(*position.to_bytes(), *data, "a position has one form");
            play_on(jungle::Game::from_position(position));
        }
        if let Some(position) = read(data, arimaa::Position::from_bytes) {
            assert_eq!(*position.to_bytes(), *data, "a position has one form");
            play_on(arimaa::Game::from_position(position));
        }
        if let Some(game) = read(data, jungle::Game::from_bytes) {
            assert_eq!(jungle::Game::from_bytes(&game.to_bytes()).as_ref(), Ok(&game));
            play_on(game);
        }
        if let Some(game) = read(data, arimaa::Game::from_bytes) {
            assert_eq!(arimaa::Game::from_bytes(&game.to_bytes()).as_ref(), Ok(&game));
            play_on(game);
        }
    }
    if let Some(&word) = data.first_chunk() {
        let packed = u64::from_le_bytes(word) >> 13;
        assert!(arimaa::Move::unpack(packed).is_none_or(|it| it.to_string().parse() == Ok(it)));
    }
}

fn read<T, E: Display + Debug>(data: &[u8], from_bytes: fn(&[u8]) -> Result<T, E>) -> Option<T> {
    from_bytes(data).inspect_err(check_message).ok()
}

fn seal(bytes: &mut [u8]) {
    if let Some((body, checksum)) = bytes.split_last_chunk_mut() {
        let weighted = body.iter().rev().zip(1..).map(|(&byte, weight)| u64::from(byte) * weight);
        *checksum = (((body.len() as u64 + weighted.sum::<u64>()) % 65_521) as u16).to_le_bytes();
    }
}
