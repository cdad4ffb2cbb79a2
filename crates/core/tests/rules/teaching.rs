//! Names, moves in words, and the moves of a piece in any placement.

use trapline_core::Language::{self, English, SimplifiedChinese, TraditionalChinese};
use trapline_core::{Playable, arimaa, jungle};

use crate::support::{dice, parse, words};

fn describe<G: Playable>(start: &str, rules: &str, chosen: &str) -> [String; 3] {
    let game = G::from_text(start, parse(rules)).unwrap();
    [English, SimplifiedChinese, TraditionalChinese]
        .map(|language| game.describe(parse(chosen), language).unwrap())
}

/// The position with gold to move and pieces such as `Ec4`, and a rabbit of each side in a corner.
fn arimaa_with(pieces: &str) -> String {
    let mut builder = arimaa::Builder::new();
    for word in pieces.split(' ').chain(["Ra1", "rh8"]) {
        builder.set(parse(&word[1..]), arimaa::Piece::from_letter(parse(&word[..1])));
    }
    builder.to_string()
}

#[test]
fn a_language_is_read_from_its_tag_or_a_locale() {
    for (language, texts) in [
        (English, "en EN-gb en_US.UTF-8"),
        (SimplifiedChinese, "zh zh-Hans zh-CN zh_SG zh-Hans-HK"),
        (TraditionalChinese, "zh-Hant zh-hant-CN zh_TW.UTF-8 zh-HK"),
    ] {
        texts.split(' ').for_each(|text| assert_eq!(text.parse(), Ok(language), "{text}"));
        assert_eq!(language.tag().parse(), Ok(language));
    }
    for text in ["", "fr", "zhx", "english"] {
        assert!(text.parse::<Language>().unwrap_err().to_string().contains("zh-Hant"));
    }
}

#[test]
fn every_side_and_animal_has_its_names() {
    let names = |language| {
        let jungle = jungle::Role::ALL.map(|role| role.name_in(language));
        let arimaa = arimaa::Role::ALL.map(|role| role.name_in(language));
        let red_blue = jungle::Side::ALL.map(|side| side.name_in(language));
        let gold_silver = arimaa::Side::ALL.map(|side| side.name_in(language));
        [&jungle[..], &arimaa, &red_blue, &gold_silver].map(<[_]>::concat).join(" ")
    };
    assert_eq!(names(SimplifiedChinese), "鼠猫狗狼豹虎狮象 兔猫狗马骆驼象 红方蓝方 金方银方");
    assert_eq!(names(TraditionalChinese), "鼠貓狗狼豹虎獅象 兔貓狗馬駱駝象 紅方藍方 金方銀方");
    assert_eq!(TraditionalChinese.character("camel"), Some('駝'));
    assert_eq!((English.character("camel"), English.translate("llama")), (None, None));
}

#[test]
fn a_jungle_move_tells_of_jumps_captures_and_terrain() {
    let start = "7/2C4/3T3/7/4r2/L2w2R/7/7/7 w";
    let told = |chosen| describe::<jungle::Game>(start, "standard", chosen);
    assert_eq!(
        told("a4d4"),
        [
            "The red lion jumps over the river from a4 to d4, and captures the blue wolf.",
            "红方狮从 a4 跳河到 d4，吃掉蓝方狼。",
            "紅方獅從 a4 跳河到 d4，吃掉藍方狼。"
        ]
    );
    assert_eq!(told("g4g5")[0], "The red rat moves from g4 to g5.");
    assert_eq!(told("g4f4")[0], "The red rat moves from g4 to f4, into the river.");
    assert_eq!(told("c8c9")[0], "The red cat moves from c8 to c9, into a blue trap.");
    assert_eq!(
        describe::<jungle::Game>("7/7/7/7/7/7/7/3c3/L6 b", "standard", "d2d1"),
        [
            "The blue cat moves from d2 to d1, into the red den.",
            "蓝方猫从 d2 走到 d1，攻入红方兽穴。",
            "藍方貓從 d2 走到 d1，攻入紅方獸穴。"
        ]
    );
    let why = jungle::Game::new().describe(parse("a3b4"), English).unwrap_err();
    assert_eq!(why.reason(), "out_of_reach");
}

#[test]
fn equals_die_together_only_where_the_rules_say_so() {
    let told = |start, chosen| describe::<jungle::Game>(start, "equals_both_die=true", chosen);
    assert_eq!(
        told("7/7/7/7/3c3/3C3/7/7/7 w", "d4d5"),
        [
            "The red cat moves from d4 to d5, and captures the blue cat. Both leave the board.",
            "红方猫从 d4 走到 d5，吃掉蓝方猫，同归于尽。",
            "紅方貓從 d4 走到 d5，吃掉藍方貓，同歸於盡。"
        ]
    );
    assert_eq!(
        told("7/7/7/7/7/7/3C3/3c3/7 w", "d3d2")[0],
        "The red cat moves from d3 to d2, and captures the blue cat."
    );
}

#[test]
fn an_arimaa_turn_tells_of_pushes_pulls_captures_and_goals() {
    let told = |pieces, chosen| describe::<arimaa::Game>(&arimaa_with(pieces), "standard", chosen);
    assert_eq!(
        told("Ec4 rc5 cb4", "rc5n Ec4n Ec5e"),
        [
            "The gold elephant on c4 pushes the silver rabbit from c5 to c6. The silver rabbit is \
             captured in the trap on c6. The gold elephant moves from c5 to d5.",
            "c4 的金方象把银方兔从 c5 推到 c6。银方兔在陷阱 c6 被吃掉。金方象从 c5 走到 d5。",
            "c4 的金方象把銀方兔從 c5 推到 c6。銀方兔在陷阱 c6 被吃掉。金方象從 c5 走到 d5。"
        ]
    );
    for (pieces, chosen, expected) in [
        (
            "Ee2",
            "Ee2n Ee3n Ee4w Ed4n",
            "The gold elephant moves from e2 through e3, e4 and d4 to d5.",
        ),
        (
            "Eb4 rc5",
            "Eb4e Ec4s rc5s",
            "The gold elephant moves from b4 to c4. The gold elephant moves from c4 to c3, and \
             pulls the silver rabbit from c5 to c4. The gold elephant is captured in the trap on c3.",
        ),
        // The dog could have pushed the rabbit, but the step counts as a pull.
        (
            "Ed4 rd5 De5",
            "Ed4w rd5s De5w",
            "The gold elephant moves from d4 to c4, and pulls the silver rabbit from d5 to d4. \
             The gold dog moves from e5 to d5.",
        ),
        (
            "Rb7 Cf2",
            "Cf2n Rb7n",
            "The gold cat moves from f2 to f3. The gold cat is captured in the trap on f3. The gold \
             rabbit moves from b7 to b8. The gold rabbit on b8 has reached its goal.",
        ),
        (
            "Ee3 re2",
            "re2s Ee3s",
            "The gold elephant on e3 pushes the silver rabbit from e2 to e1. The silver rabbit on \
             e1 has reached its goal.",
        ),
    ] {
        assert_eq!(told(pieces, chosen)[0], expected);
    }
}

#[test]
fn a_setup_lists_its_pieces_from_the_strongest() {
    let start = arimaa::Position::new().to_string();
    assert_eq!(
        describe::<arimaa::Game>(&start, "handicap", "Rb1 Ra1 Md2"),
        [
            "The gold army sets up: camel on d2; rabbits on a1, b1.",
            "金方布阵：骆驼在 d2；兔在 a1、b1。",
            "金方布陣：駱駝在 d2；兔在 a1、b1。"
        ]
    );
}

#[test]
fn the_words_of_a_random_turn_name_every_square_and_capture() {
    let (mut game, mut dice) = (arimaa::Game::new(), dice());
    while let Some(chosen) = game.random_move(|count| dice.next().unwrap() % count) {
        let told = game.describe(chosen, English).unwrap();
        for square in chosen.steps().flat_map(|step| [step.from(), step.to()]) {
            assert!(told.contains(&square.to_string()), "{chosen}: {told}");
        }
        let of_enemy = chosen.steps().filter(|step| step.piece().side != game.side_to_move());
        assert_eq!(told.matches(" pu").count(), of_enemy.count(), "{chosen}: {told}");
        assert_eq!(told.matches("captured").count(), chosen.captures().count());
        game.push(chosen).unwrap();
    }
    assert!(game.moves().len() > 10);
}

#[test]
fn a_builder_gives_the_moves_of_any_placement() {
    let from_d5 = |text| words(parse::<jungle::Builder>(text).destinations(jungle::Square::D5));
    let sorted = |squares: &str| words(squares.split(' '));
    assert_eq!(from_d5("7/7/7/7/3L3/7/7/7/7 b"), sorted("d4 a5 g5 d6"));
    assert_eq!(from_d5("7/7/7/3L3/1r1L2e/3c3/7/7/7 w"), "d4");
    assert_eq!(from_d5("7/7/7/3R3/3RR2/7/7/7/7 w"), sorted("d4 c5"));
    assert_eq!(from_d5("7/7/7/7/7/7/7/7/7 w"), "");

    let builder: arimaa::Builder = parse(&arimaa_with("Cc4 dc5 rf5"));
    let from = |square| words(builder.destinations(parse(square)));
    assert_eq!([from("c4"), from("f5"), from("d1")], ["", &sorted("f4 e5 g5"), ""]);
}

#[test]
fn a_builder_agrees_with_the_legal_moves() {
    let mut dice = dice();
    for rules in [
        "standard",
        "leiden,leopard_jumps=both",
        "own_rat_blocks_jump=false,trapped_pieces_attack=false",
    ] {
        let mut game = jungle::Game::with_rules(parse(rules));
        while let Some(chosen) = game.random_move(|count| dice.next().unwrap() % count) {
            let builder = jungle::Builder::from(*game.position());
            for from in game.position().by_side(game.side_to_move()) {
                assert_eq!(builder.destinations(from), game.legal_moves().destinations(from));
            }
            game.push(chosen).unwrap();
        }
    }
}
