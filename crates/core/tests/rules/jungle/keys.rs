//! Canonical positions, packed moves, and the byte forms.

use proptest::prelude::*;
use trapline_core::jungle::{
    Builder, BytesError, Game, InvalidPosition, Move, Position, Rules, Side, Square,
};

use super::random::state;
use super::{played, position_of};
use crate::support::{assert_damage_is_noticed, choose, for_all, parse, picks, sealed, sorted};

#[test]
fn all_images_have_one_canonical_position_and_their_moves_map_to_it() {
    for_all(2, state(), |state| {
        let position = position_of(&state);
        let (flipped, same) = (position.flipped(), position.canonical().0);
        let images = [position, position.mirrored(), flipped, flipped.mirrored()];
        assert!(images.contains(&same) && same.side_to_move() == Side::Red);
        for image in images {
            let mut later = Builder::from(image);
            later.move_number += 70;
            let (found, symmetry) = later.build().unwrap().canonical();
            assert_eq!(found.to_bytes(), same.to_bytes());
            let back = same.legal_moves().iter().map(|it| symmetry.apply(it));
            assert_eq!(sorted(back), sorted(image.legal_moves()));
            for (square, piece) in image.pieces() {
                let piece = if symmetry.flipped { piece.flipped() } else { piece };
                assert_eq!(same.piece_at(symmetry.apply(square)), Some(piece));
            }
        }
    });
}

#[test]
fn moves_pack_into_distinct_numbers_and_sort_by_them() {
    let all = Square::ALL.into_iter().flat_map(|from| Square::ALL.map(|to| Move::new(from, to)));
    let unpacked = Vec::from_iter((0..=u16::MAX).filter_map(Move::unpack));
    assert_eq!(unpacked, sorted(all));
    assert!(unpacked.iter().all(|&it| Move::unpack(it.pack()) == Some(it)));
    assert_eq!(Position::new().normalize(parse("g3g4")), Ok(parse("g3g4")));
    assert!(Position::new().normalize(parse("g3g5")).is_err());
}

#[test]
fn a_position_survives_its_bytes() {
    let counter = || (any::<u32>(), 0..32).prop_map(|(number, shift)| number >> shift);
    for_all(8, (state(), counter(), counter()), |(state, quiet_plies, move_number)| {
        let mut builder = Builder::from(position_of(&state));
        (builder.quiet_plies, builder.move_number) = (quiet_plies, move_number);
        let position = builder.build().unwrap();
        let copy = Position::from_bytes(&position.to_bytes()).unwrap();
        assert_eq!((copy, copy.move_number()), (position, move_number));
    });
    let last_two = Position::from_text("7/7/7/7/7/7/7/c6/C6 w", parse("equals_both_die")).unwrap();
    let empty = last_two.play(parse("a1a2")).unwrap();
    assert_eq!(Position::from_bytes(&empty.canonical().0.to_bytes()), Ok(empty.flipped()));
    let longest: Position = parse("l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L b 50 4294967295");
    assert_eq!(longest.to_bytes().len(), 20);
    assert_damage_is_noticed(&longest.with_rules(Rules::LEIDEN).to_bytes(), Position::from_bytes);
}

#[test]
fn a_game_survives_its_bytes() {
    for_all(2, (state(), picks(100)), |(state, picks)| {
        let mut game = Game::from_position(position_of(&state));
        for pick in picks {
            let Some(chosen) = choose(&sorted(game.legal_moves()), pick) else { break };
            game.push(chosen).unwrap();
        }
        let copy = Game::from_bytes(&game.to_bytes()).unwrap();
        assert_eq!((format!("{copy:?}"), copy.outcome()), (format!("{game:?}"), game.outcome()));
        assert_eq!(game.to_bytes().len(), 4 + game.start().to_bytes().len() + game.moves().len());
    });
    assert_damage_is_noticed(&played(Position::new(), "g3g4 a7a6").to_bytes(), Game::from_bytes);
}

#[test]
fn bad_bytes_get_their_cause() {
    // Red's rat and cat on these places, and blue's rat on a1.
    let armies = |rat: u64, cat: u64| {
        [u64::MAX << 12 | cat << 6 | rat, u64::MAX << 6]
            .map(|army| army.to_le_bytes()[..6].to_vec())
            .concat()
    };
    let read = |body: &[&[u8]]| Position::from_bytes(&sealed(&body.concat()));
    assert_eq!(read(&[&[0x14], &armies(22, 1), &[0, 1]]), Ok(parse("7/7/7/7/7/1R5/7/7/rC5 w")));
    let invalid = |rat, cat| match read(&[&[0x14], &armies(rat, cat), &[0, 1]]) {
        Err(BytesError::InvalidPosition(why)) => why,
        other => panic!("{other:?}"),
    };
    assert!(matches!(invalid(1, 22), InvalidPosition::InWater { .. }));
    assert!(matches!(invalid(1, 3), InvalidPosition::InOwnDen { .. }));
    assert_eq!(
        read(&[&[0x14], &[0xff; 12], &[0, 1]]),
        Err(BytesError::InvalidPosition(InvalidPosition::NoPieces))
    );
    for (body, cause) in [
        (&[&[0x14][..], &armies(1, 1), &[0, 1]], "two pieces are on one square"),
        (&[&[0x14], &armies(0, 1), &[0, 1]], "two pieces are on one square"),
        (&[&[0x14], &armies(1, 2), &[0x80, 0, 1]], "a counter is too long"),
        (&[&[0x14], &armies(1, 2), &[0xff, 0xff, 0xff, 0xff, 0x10]], "a counter is too large"),
        (&[&[0x16, 0, 0, 0x80, 0, 0, 0, 0], &armies(1, 2), &[0, 1]], "the rules are unknown"),
    ] {
        assert_eq!(read(body), Err(BytesError::Malformed(cause)));
    }
    let game = |body: &[u8]| Game::from_bytes(&sealed(body)).unwrap_err().to_string();
    assert_eq!(game(&[0x1c, 0, 0x80]), "the bytes are malformed: a move leaves the board");
    assert_eq!(
        game(&[0x1c, 0, 20, 1]),
        "move 2 of the stored game is illegal: there is no piece on b1"
    );
}
