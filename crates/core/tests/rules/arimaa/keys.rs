//! Canonical positions, normalized and packed moves, and the byte forms.

use proptest::prelude::*;
use trapline_core::arimaa::{
    Builder, BytesError, Game, IllegalMove, InvalidPosition, Move, Position, Rules, Side,
};
use trapline_core::{Playable, jungle};

use super::random::any_case;
use super::{GOLD_SETUP, played};
use crate::support::{assert_damage_is_noticed, dice, for_all, parse, picks, sealed, sorted};

/// Plays an action for each pick, so the game may stop in the middle of a move.
fn wander(mut game: Game, picks: impl IntoIterator<Item = usize>) -> Game {
    for pick in picks {
        let actions = game.legal_actions();
        let Some(action) = actions.get(pick % actions.len().max(1)) else { break };
        game.push_action(action).unwrap();
    }
    game
}

#[test]
fn all_images_have_one_canonical_position_and_their_moves_map_to_it() {
    for_all(2, (any_case(), picks(4)), |(case, picks)| {
        let position = case.position();
        let (flipped, same) = (position.flipped().unwrap(), position.canonical().0);
        let images = [position, position.mirrored(), flipped, flipped.mirrored()];
        assert!(images.contains(&same) && same.side_to_move() == Side::Gold);
        for image in images {
            let mut later = Builder::from(image);
            later.move_number = 70;
            let (found, symmetry) = later.build().unwrap().canonical();
            assert_eq!(found.to_bytes(), same.to_bytes());
            for &turn in wander(Game::from_position(image), picks.clone()).moves().iter().take(1) {
                let after = same.play(symmetry.apply(turn)).unwrap();
                assert_eq!(after.canonical().0, image.play(turn).unwrap().canonical().0);
                assert_eq!(symmetry.apply(symmetry.apply(turn)).to_string(), turn.to_string());
            }
        }
    });
}

#[test]
fn a_position_in_the_setup_is_only_mirrored() {
    assert_eq!(Position::new().canonical(), (Position::new(), Default::default()));
    let half = Position::new().play(parse(GOLD_SETUP)).unwrap();
    let [(one, first), (other, second)] = [half, half.mirrored()].map(|it| it.canonical());
    assert!(one == other && one.is_setup() && one.side_to_move() == Side::Silver);
    assert!(first.mirrored != second.mirrored && !first.flipped && !second.flipped);
    let setup = Game::from_position(half).random_move(|count| count / 2).unwrap();
    assert!(one.is_legal(first.apply(setup)));
}

#[test]
fn a_turn_in_any_order_normalizes_to_the_listed_one() {
    for_all(6, any_case(), |case| {
        let (position, mut dice) = (case.position(), dice());
        let listed = position.legal_moves().unwrap();
        let wandering =
            (0..6).map(|_| wander(Game::from_position(position), dice.by_ref().take(4)));
        let mut turns = Vec::from_iter(wandering.filter_map(|game| game.moves().first().copied()));
        turns.extend(position.captures().into_iter().step_by(40));
        position.for_each_direct_capture(|turn, _| turns.push(turn));
        for turn in turns.into_iter().take(20) {
            let expected = listed.get(listed.index_of(turn).unwrap()).unwrap();
            assert_eq!(
                position.normalize(turn).unwrap().to_string(),
                expected.to_string(),
                "{turn}"
            );
        }
    });
}

#[test]
fn equal_setups_normalize_alike_and_an_illegal_move_is_refused() {
    let backward = Vec::from_iter(GOLD_SETUP.rsplit(' ')).join(" ");
    assert_eq!(Position::new().normalize(parse(&backward)).unwrap().to_string(), GOLD_SETUP);
    assert_eq!(Position::opening().normalize(parse("Ee2n Ee3s")), Err(IllegalMove::NoChange));
}

#[test]
fn moves_pack_into_distinct_numbers_and_sort_by_them() {
    let games = (0..20).map(|seed| {
        wander(Game::with_rules(Rules::STANDARD.with_handicap(true)), dice().skip(seed).take(300))
    });
    let moves = sorted(games.flat_map(|game| game.moves().to_vec()));
    for pair in moves.windows(2) {
        assert_eq!(pair[0] == pair[1], pair[0].pack() == pair[1].pack());
        assert!(pair[0].pack() <= pair[1].pack() && pair[1].pack() < 1 << 50);
    }
    for played in moves {
        assert_eq!(Move::unpack(played.pack()), Some(played));
        for changed in (0..64).map(|bit| played.pack() ^ 1 << bit) {
            assert!(Move::unpack(changed).is_none_or(|found| found.pack() == changed));
        }
    }
    assert_eq!(parse::<Move>("rc5n rc6x Ec4n").pack(), parse::<Move>("rc5n Ec4n").pack());
}

#[test]
fn a_position_survives_its_bytes() {
    for_all(
        4,
        (any_case(), any::<u32>(), 0..32, any::<bool>()),
        |(case, number, shift, handicap)| {
            let mut builder = Builder::from(case.position());
            (builder.move_number, builder.rules) =
                (number >> shift, builder.rules.with_handicap(handicap));
            let position = builder.build().unwrap();
            let copy = Position::from_bytes(&position.to_bytes()).unwrap();
            assert_eq!((copy, copy.move_number()), (position, position.move_number()));
        },
    );
    let mut longest = Builder::from(Position::opening());
    (longest.move_number, longest.rules) = (u32::MAX, Rules::PRE_2008);
    let bytes = longest.build().unwrap().to_bytes();
    assert_eq!(bytes.len(), 32);
    assert_damage_is_noticed(&bytes, Position::from_bytes);
}

#[test]
fn a_game_survives_its_bytes_at_any_point_of_a_move() {
    let rules = prop_oneof![Just("standard"), Just("handicap"), Just("pre-2008")];
    let start = prop_oneof![
        3 => rules.prop_map(|rules| Position::new().with_rules(parse(rules))),
        1 => any_case().prop_map(|case| case.position()),
    ];
    for_all(2, (start, picks(120)), |(start, picks)| {
        let game = wander(Game::from_position(start), picks.clone());
        let bytes = game.to_bytes();
        let copy = Game::from_bytes(&bytes).unwrap();
        assert_eq!((format!("{copy:?}"), copy.outcome()), (format!("{game:?}"), game.outcome()));
        assert!(bytes.len() <= 4 + start.to_bytes().len() + picks.len());
    });
    let gaps = played(Position::new().with_rules(parse("handicap")), "Eh2 Ra1,rd7");
    assert_eq!(Game::from_bytes(&gaps.to_bytes()).unwrap().moves()[0].to_string(), "Eh2 Ra1");
    assert_damage_is_noticed(&gaps.to_bytes(), Game::from_bytes);
}

#[test]
fn bad_bytes_get_their_cause() {
    let position = |body: &[&[u8]]| Position::from_bytes(&sealed(&body.concat())).unwrap_err();
    let (a1, c3) = (1_u64.to_le_bytes(), (1_u64 << 18).to_le_bytes());
    assert_eq!(position(&[&[0x20]]), BytesError::Version { found: 2 });
    assert_eq!(Position::from_bytes(&[]), Err(BytesError::Damaged));
    assert!(matches!(
        position(&[&[0x10], &c3, &[1, 2]]),
        BytesError::InvalidPosition(InvalidPosition::Unguarded { .. })
    ));
    for (body, cause) in [
        (&[&[0x10][..], &a1, &[6, 2]], "a piece is unknown"),
        (&[&[0x10], &a1, &[0x10, 2]], "a piece is unknown"),
        (&[&[0x10], &a1, &[0, 1]], "the move number does not fit the board"),
        (&[&[0x10], &a1, &[0, 2, 0]], "the move number is too long"),
        (&[&[0x10], &a1, &[]], "they end too soon"),
        (&[&[0x12, 4], &a1, &[0, 2]], "the rules are unknown"),
    ] {
        assert_eq!(position(body), BytesError::Malformed(cause));
    }
    let why = Position::from_bytes(&jungle::Game::new().to_bytes()).unwrap_err();
    assert_eq!(
        why.to_string(),
        "expected the bytes of an Arimaa position, found those of a Jungle game"
    );

    let opening = Position::opening().to_bytes();
    let game = |body: &[&[u8]]| Game::from_bytes(&sealed(&body.concat())).unwrap_err().to_string();
    assert_eq!(
        game(&[&[0x18, 28], &opening, &[8, 0x80, 32]]),
        "move 2 of the stored game is illegal: step 1: there is no piece on a5"
    );
    assert_eq!(game(&[&[0x18, 0, 0x60]]), "the bytes are malformed: a piece is unknown");
    assert_eq!(game(&[&[0x18, 0, 1]]), "the bytes are malformed: a setup in progress leaves gaps");
}
