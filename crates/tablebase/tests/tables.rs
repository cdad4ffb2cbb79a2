//! Tables built here, against published totals, the core's own moves, and damage.

use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::{env, fs, io};

use tempfile::{TempDir, tempdir};
use trapline_core::jungle::{Builder, Game, Position, Rules, Side, Solution, Square, Value};
use trapline_tablebase::{Build, Error, Material, Tablebase, Totals, WholeTable};

fn built(rules: &str, pieces: usize) -> (TempDir, Tablebase) {
    let folder = tempdir().unwrap();
    let tables = Build::new(&folder, rules.parse().unwrap()).with_pieces(pieces).run().unwrap();
    (folder, tables)
}

fn ending(text: &str) -> Material {
    text.parse().unwrap()
}

/// A position in which the game goes on.
fn random(ending: Material, rules: Rules, random: &mut fastrand::Rng) -> Position {
    loop {
        let mut builder = Builder::new();
        (builder.rules, builder.side_to_move) = (rules, Side::ALL[random.usize(..2)]);
        builder.quiet_plies = random.u32(..50) * random.u32(..2);
        for piece in ending.pieces() {
            builder.set(Square::ALL[random.usize(..63)], Some(piece));
        }
        let goes_on = |it: &Position| Material::of(it) == Some(ending) && it.outcome().is_none();
        if let Some(position) = builder.build().ok().filter(goes_on) {
            return position;
        }
    }
}

/// `verify` looks only at each class's first ending. This looks at all, by the public probe.
fn check_every_ending(tables: &Tablebase, each: usize) {
    let mut chance = fastrand::Rng::with_seed(1);
    for ending in tables.endings() {
        for _ in 0..each {
            let position = random(ending, tables.rules(), &mut chance);
            let ranked = position.ranked_moves(|next| tables.solution(next)).unwrap();
            assert_eq!(tables.solution(&position).unwrap(), ranked[0].1, "{position:?}");
        }
    }
}

#[test]
fn totals_without_a_limit_are_the_published_ones() {
    for (rules, expected) in [
        ("leiden", [[82_852, 64_501, 12_715], [30_297_857, 23_369_820, 687_007]]),
        ("no_capture_limit=none", [[82_717, 64_461, 12_890], [30_277_979, 23_396_440, 680_265]]),
    ] {
        let (_folder, tables) = built(rules, 3);
        let found = [2, 3].map(|pieces| {
            let totals: Totals = Material::all(pieces).map(|it| tables.totals(it).unwrap()).sum();
            [totals.wins, totals.losses, totals.draws]
        });
        assert_eq!(found, expected, "{rules}");
    }
}

#[test]
fn every_row_of_the_leiden_sample_agrees() {
    let Some(data) = env::var_os("TRAPLINE_DATA") else {
        // The test harness would hide `eprintln!`.
        return io::stderr().write_all(b"skipped: TRAPLINE_DATA is not set\n").unwrap();
    };
    let text = fs::read_to_string(Path::new(&data).join("public/jungle_leiden_two_pieces.tsv"));
    let (text, (_folder, tables)) = (text.unwrap(), built("leiden", 2));
    assert!(text.lines().count() > 2000);
    for (fen, value) in text.lines().skip(1).map(|row| row.split_once('\t').unwrap()) {
        let position = Position::from_text(fen, Rules::LEIDEN).unwrap();
        assert_eq!(tables.probe(&position).unwrap().value.name(), value, "{fen}");
    }
}

#[test]
fn every_value_follows_from_its_moves_under_any_rules() {
    for rules in [
        "standard",
        "leiden,own_rat_blocks_jump=false,own_traps_weaken=true,tiger_jumps=sideways",
        "no_capture_limit=9,trapped_pieces_attack=false,water_rat_takes_elephant=true",
        "no_capture_limit=1,rats_fight_in_water=false,lion_jumps=none,tiger_jumps=lengthwise",
        "leiden,equals_both_die,leopard_jumps=sideways",
    ] {
        let (_folder, tables) = built(rules, 3);
        tables.verify(None, |_| Continue(())).unwrap();
        tables.verify_sample(100, None, |_| Continue(())).unwrap();
        check_every_ending(&tables, 20);
    }
}

#[test]
fn a_chosen_ending_comes_with_those_that_it_leads_to() {
    let folder = tempdir().unwrap();
    let build = Build::new(&folder, Rules::STANDARD).with_ending(ending("LRvtr"));
    let needs = build.needs().unwrap();
    let tables = build.run().unwrap();
    assert_eq!(tables.files().count(), needs.tables);
    assert!(tables.files().map(|(_, bytes)| bytes).sum::<u64>() < needs.disk_bytes);
    tables.verify(None, |_| Continue(())).unwrap();
    check_every_ending(&tables, 50);
    assert!(matches!(tables.totals(ending("ELvel")), Err(Error::NoTable(_))));
    assert!(matches!(
        tables.probe(&Position::new()),
        Err(Error::TooManyPieces { found: 16, most: 4 })
    ));
}

#[test]
fn a_capture_between_equals_leads_to_a_table_with_two_pieces_fewer() {
    let (folder, rules) =
        (tempdir().unwrap(), "equals_both_die,leopard_jumps=both,no_capture_limit=6");
    let build = Build::new(&folder, rules.parse().unwrap()).with_ending(ending("PCvpd"));
    let tables = build.run().unwrap();
    check_every_ending(&tables, 3000);
    let probe = |fen| tables.probe(&Position::from_text(fen, tables.rules()).unwrap()).unwrap();
    assert_eq!(probe("7/7/7/7/7/P2p3/7/7/7 w").value, Value::Draw);
    assert_eq!(probe("7/7/7/7/7/P2p3/7/7/C6 w").moves, ["a4d4".parse().unwrap()]);
}

#[test]
fn tables_give_no_value_under_a_chase_rule() {
    let ((folder, tables), rules) = (built("standard", 2), "chase=7-3".parse().unwrap());
    let position = Position::from_text("l6/7/3C3/7/7/7/7/7/7 w", rules).unwrap();
    assert!(matches!(tables.probe(&position), Err(Error::Chasing(_))));
    let build = Build::new(folder.path().join("chase"), rules).with_pieces(2);
    assert!(matches!(build.run(), Err(Error::Chasing(_))));
}

#[test]
fn a_win_needs_its_plies_before_the_limit() {
    let (_folder, tables) = built("standard", 2);
    let probe =
        |quiet: u32| tables.probe(&format!("l6/7/3C3/7/7/7/7/7/7 w {quiet}").parse().unwrap());
    let found =
        [0, 47, 48, 50].map(|quiet| probe(quiet).map(|it| (it.value, it.moves.len())).unwrap());
    assert_eq!(found, [(Value::Win, 1), (Value::Win, 1), (Value::Draw, 4), (Value::Draw, 0)]);
}

#[test]
fn the_best_moves_end_the_game_as_the_value_says() {
    let ((_folder, tables), mut chance) = (built("standard", 3), fastrand::Rng::with_seed(2));
    for ending in Material::all(3) {
        let start = random(ending, Rules::STANDARD, &mut chance);
        let mut game = Game::from_position(start);
        while let Some(best) = chance.choice(tables.probe(game.position()).unwrap().moves) {
            game.push(best).unwrap();
        }
        let value = |side| if side == start.side_to_move() { Value::Win } else { Value::Loss };
        let played = game.outcome().unwrap().winner.map_or(Value::Draw, value);
        assert_eq!(played, tables.solution(&start).unwrap().value, "{start}");
    }
}

#[test]
fn a_whole_table_holds_what_the_probes_give() {
    let ((_folder, tables), mut chance) = (built("standard", 3), fastrand::Rng::with_seed(3));
    for ending in ["Evr", "Rvl", "CvLR", "TRve"].map(ending) {
        let wholes = Side::ALL.map(|side| tables.whole_table(ending, side).unwrap());
        let wins = wholes[0].values.iter().filter(|&&value| value == 1).count();
        assert_eq!(wins as u64, tables.totals(ending).unwrap().wins);
        assert_eq!(wholes[0].values[0], WholeTable::NONE);
        for position in (0..400).map(|_| random(ending, Rules::STANDARD, &mut chance)) {
            let square = |piece| position.by_piece(piece).first().unwrap().index();
            let index = ending.pieces().fold(0, |index, piece| 63 * index + square(piece));
            let whole = &wholes[position.side_to_move() as usize];
            let Solution { value, plies } = tables.solution(&position).unwrap();
            let stored = (whole.values[index], whole.plies[index].into());
            assert!(position.quiet_plies() > 0 || stored == (value as i8, plies), "{position}");
        }
    }
}

#[test]
fn damage_is_an_error_and_never_a_wrong_value() {
    let folder = tempdir().unwrap();
    let (ending, path) = (ending("Rvr"), folder.path().join("rvr.jtb"));
    let build = Build::new(&folder, Rules::STANDARD).with_ending(ending);
    let (good, mut chance) = (build.run().unwrap(), fastrand::Rng::with_seed(4));
    let positions = Vec::from_iter((0..40).map(|_| random(ending, Rules::STANDARD, &mut chance)));
    let truth = Vec::from_iter(positions.iter().map(|it| good.solution(it).unwrap()));
    let bytes = fs::read(&path).unwrap();
    for place in (0..160).chain((160..bytes.len()).step_by(17)) {
        fs::write(&path, &bytes[..place]).unwrap();
        assert!(Tablebase::open(&folder).unwrap_err().to_string().contains("cut off"), "{place}");
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        fs::write(&path, changed).unwrap();
        let Ok(tables) = Tablebase::open(&folder) else { continue };
        assert!(
            matches!(tables.whole_table(ending, Side::Red), Err(Error::Damaged { .. })),
            "{place}"
        );
        for (position, &truth) in positions.iter().zip(&truth) {
            assert_eq!(tables.solution(position).unwrap_or(truth), truth);
        }
    }
    build.run().unwrap();
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn verify_finds_a_table_that_is_whole_but_wrong() {
    let [(folder, _), (other, _)] = ["standard", "own_traps_weaken=true"].map(|it| built(it, 2));
    // The other rules' table, under a header that names ours.
    let theirs = fs::read(other.path().join("cvr.jtb")).unwrap();
    let header = [&theirs[..84], b"\x08\0standard"].concat();
    let rest = &theirs[90 + usize::from(theirs[84])..];
    let forged = [&header, &crc32fast::hash(&header).to_le_bytes()[..], rest].concat();
    fs::write(folder.path().join("cvr.jtb"), forged).unwrap();
    let (tables, watch) = (Tablebase::open(&folder).unwrap(), |_| Continue(()));
    for found in [tables.verify(None, watch), tables.verify_sample(u32::MAX, None, watch)] {
        assert!(matches!(found, Err(Error::Wrong { .. })), "{found:?}");
    }
}

#[test]
fn other_rules_and_later_versions_are_refused_and_left_alone() {
    let [(folder, tables), (leiden, _)] = ["standard", "leiden"].map(|rules| built(rules, 2));
    let position: Position = "l6/7/3C3/7/7/7/7/7/7 w".parse().unwrap();
    let is_other = |why: Error| assert!(matches!(why, Error::OtherRules { .. }), "{why}");
    assert!(tables.probe(&position.with_rules(Rules::STANDARD.with_repetition_draw(true))).is_ok());
    is_other(tables.probe(&position.with_rules(Rules::LEIDEN)).unwrap_err());
    is_other(Build::new(&folder, Rules::LEIDEN).with_pieces(2).run().unwrap_err());
    fs::copy(leiden.path().join("rvr.jtb"), folder.path().join("rvr.jtb")).unwrap();
    is_other(Tablebase::open(&folder).unwrap_err());

    fs::write(leiden.path().join("rvr.jtb"), b"trapline\x02\0").unwrap();
    let why = Build::new(&leiden, Rules::LEIDEN).with_pieces(2).run().unwrap_err();
    assert!(matches!(why, Error::Version { found: 2, .. }), "{why}");
}

#[test]
fn a_stopped_build_goes_on_and_keeps_others_out() {
    let (whole, folder) = (built("standard", 3).0, built("standard", 2).0);
    let build = Build::new(&folder, Rules::STANDARD).with_pieces(3).with_threads(3);
    let stopped = build.run_with(|_| {
        assert!(matches!(build.run(), Err(Error::Busy(_))));
        Break(())
    });
    assert!(matches!(stopped, Err(Error::Stopped)));
    let needs = build.needs().unwrap();
    assert!(needs.tables > 0 && needs.kept > 0);
    assert_eq!(build.run().unwrap().files().count(), needs.tables + needs.kept);
    for file in fs::read_dir(&whole).unwrap().map(Result::unwrap) {
        assert_eq!(
            fs::read(file.path()).unwrap(),
            fs::read(folder.path().join(file.file_name())).unwrap()
        );
    }
}

/// The sample never changes: stored tables must stay readable.
#[test]
fn the_sample_of_version_1_is_read() {
    let tables =
        Tablebase::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1")).unwrap();
    tables.verify(Some(1), |_| Continue(())).unwrap();
    assert_eq!(tables.endings().count(), 64);
}

#[test]
fn wrong_requests_are_named() {
    for text in ["", "EL", "vr", "EEvr", "Evrvl", "Evx", "ELTvelt"] {
        assert!(matches!(text.parse::<Material>(), Err(Error::Material(_))), "{text}");
    }
    assert_eq!(ending("rLE"), ending("el v R"));
    let folder = tempdir().unwrap();
    let build = || Build::new(&folder, Rules::STANDARD);
    assert!(matches!(build().with_pieces(6).run(), Err(Error::Pieces(6))));
    assert!(matches!(build().with_threads(0).run(), Err(Error::Threads(0))));
    assert!(matches!(Tablebase::open(&folder), Err(Error::Empty(_))));
}

#[test]
fn all_of_five_pieces_fit_four_gigabytes_of_memory() {
    let folder = tempfile::tempdir().unwrap();
    let needs = Build::new(&folder, Rules::STANDARD).with_pieces(5).needs().unwrap();
    assert_eq!(needs.tables, 10 + 42 + 134 + 340);
    assert!(needs.memory_bytes < 4 << 30 && needs.disk_bytes > 10 << 30, "{needs:?}");
}

#[test]
fn a_file_reads_alike_whether_or_not_it_stays_open() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/v1/rvr.jtb");
    assert!(trapline_tablebase::read_any_file(sample.as_ref()).unwrap());
}
