//! `trapline play`, typed at through a pipe.

mod support;

use std::fs;
use std::path::Path;

use support::{Run, command, finish, run};
use trapline_records::{Reader, Record};

const DEN_IN_TWO: &str = "l6/7/3C3/7/7/7/7/7/7 w";

/// A gold elephant on c4, below a silver rabbit and its trap.
const PUSH: &str = "g [.......r..................r.......E.....................R.......]";

/// Plays in a folder. The lines of input are parted by semicolons.
fn play_in(folder: &Path, arguments: &[&str], input: &str) -> Run {
    let mut command = command(&[&["play"], arguments].concat());
    finish(command.current_dir(folder), &input.replace("; ", "\n"))
}

fn saved(path: impl AsRef<Path>) -> Record {
    let [record] = Vec::from_iter(Reader::open(path).unwrap()).try_into().unwrap();
    record.unwrap()
}

/// What was shown, and the game as it stood at the end.
fn play(arguments: &[&str], input: &str) -> (Run, Record) {
    let folder = tempfile::tempdir().unwrap();
    let ran = play_in(folder.path(), arguments, &format!("{input}; save a game; quit"));
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    (ran, saved(folder.path().join("a game")))
}

#[track_caller]
fn assert_shows(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in\n{text}"));
}

#[test]
fn the_board_marks_the_last_move_and_lists_the_pieces() {
    let (ran, _) = play(&["jungle", "--two-players", "--rules", "leiden"], "g3g4");
    let expected = "\
1. red plays g3g4

9  l  .  #  *  #  .  t     E elephant Ee
8  .  d  .  #  .  c  .     L lion     Ll
7  r  .  p  .  w  .  e     T tiger    Tt
6  .  ~  ~  .  ~  ~  .     P leopard  Pp
5  .  ~  ~  .  ~  ~  .     D dog      Dd
4  .  ~  ~  .  ~  ~ [R]    W wolf     Ww
3  E  .  W  .  P  . [.]    C cat      Cc
2  .  C  .  #  .  D  .     R rat      Rr
1  T  .  #  *  #  .  L
   a  b  c  d  e  f  g
1... blue> ";
    assert_shows(&ran.out, &[expected]);
}

#[test]
fn a_language_names_the_pieces_and_tells_the_moves() {
    let (ran, _) = play(&["jungle", "--two-players", "--language", "zh-TW"], "g3g4");
    let expected = "\
1. g3g4
紅方鼠從 g3 走到 g4。

9  藍獅   .     #     *     #     .    藍虎     E 象       Ee
8   .    藍狗   .     #     .    藍貓   .       L 獅       Ll
7  藍鼠   .    藍豹   .    藍狼   .    藍象     T 虎       Tt
6   .     ~     ~     .     ~     ~     .       P 豹       Pp
5   .     ~     ~     .     ~     ~     .       W 狼       Ww
4   .     ~     ~     .     ~     ~   [紅鼠]    D 狗       Dd
3  紅象   .    紅狼   .    紅豹   .   [ .  ]    C 貓       Cc
2   .    紅貓   .     #     .    紅狗   .       R 鼠       Rr
1  紅虎   .     #     *     #     .    紅獅
    a     b     c     d     e     f     g
1... 藍方> ";
    assert_shows(&ran.out, &[expected]);

    let options = ["arimaa", "--two-players", "--position", PUSH, "--language", "zh"];
    let (ran, _) = play(&options, "rc5n; Ec4n; end");
    assert_shows(&ran.out, &["M 骆驼\n", "c4 的金方象把银方兔从 c5 推到 c6。"]);
    let (ran, _) = play(&["jungle", "--position", DEN_IN_TWO, "--language", "en"], "hint");
    assert_shows(&ran.out, &["The red cat moves from d7 to d8, into a blue trap."]);
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let has_colour = |variables: &[&str]| {
        let mut command = command(&["play", "jungle"]);
        finish(command.envs(variables.iter().map(|name| (name, "1"))), "").out.contains('\x1b')
    };
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!run(&["play", "jungle"], "").out.contains('\x1b'));
}

#[test]
fn a_wrong_move_says_why_and_changes_nothing() {
    let (ran, record) = play(&["jungle", "--two-players"], "a3b3; A7-A6; b3b4; hepl; b3; undo");
    assert_shows(&ran.err, &["cannot enter the water on b4", "\"hepl\"", "type help"]);
    assert_shows(&ran.out, &["\nb3a3\n"]);
    assert_eq!(record.game.ply(), 1);
}

#[test]
fn undo_takes_back_the_computers_reply_too() {
    let (_, record) = play(&["jungle", "--level", "easy"], "g3g4; a1a2; undo");
    assert_eq!(record.game.ply(), 2);

    let (ran, record) = play(&["jungle", "--side", "blue"], "a9a8; undo; undo");
    assert_shows(&ran.out, &["You play blue against the level normal", "\n   g  f  e"]);
    assert_shows(&ran.err, &["no move of yours"]);
    assert_eq!(record.game.ply(), 1);
}

#[test]
fn redo_puts_back_what_undo_took_until_another_move() {
    let options = ["jungle", "--level", "easy", "--seed", "1"];
    let (_, played) = play(&options, "g3g4; a1a2; resign");
    let (ran, redone) = play(&options, "g3g4; a1a2; resign; undo; undo; undo; redo; redo; redo");
    assert_eq!((redone.game, redone.result, ran.err.as_str()), (played.game, played.result, ""));

    let (ran, record) = play(&options, "g3g4; a1a2; undo; undo; g3g4; redo");
    assert_shows(&ran.err, &["nothing to redo"]);
    assert_eq!(record.game.ply(), 2);

    let input = "rc5n Ec4n; undo; undo; redo; redo; end; undo; b9b9; redo";
    let (_, record) = play(&["arimaa", "--two-players", "--position", PUSH], input);
    assert_eq!(record.game.into_arimaa().unwrap().moves()[0].to_string(), "rc5n rc6x Ec4n");
}

#[test]
fn redo_keeps_a_comment_and_the_file_that_was_saved_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let options = ["jungle", "--two-players", "--resume", "g3g4 {fine} *"];
    play_in(folder.path(), &options, "undo; save new.pgn; redo; save");
    assert_eq!(saved(folder.path().join("new.pgn")).comments[&1], "fine");
}

#[test]
fn the_moves_and_the_position_are_given_as_text() {
    let (ran, _) =
        play(&["jungle", "--two-players"], "g3g4; a7a6; a3a4; resign; history; position");
    let fen = "l5t/1d3c1/2p1w1e/r6/7/E5R/2W1P2/1C3D1/T5L b";
    assert_shows(&ran.out, &["history\n1. g3g4 a7a6\n2. a3a4\n1-0\n", &format!("\n{fen}")]);

    let (ran, _) = play(&["arimaa", "--position", PUSH], "rc5n; position");
    assert_shows(&ran.out, &[&format!("At the start of this move:\n{PUSH}\n")]);
}

#[test]
fn a_clock_is_charged_taken_back_saved_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    fs::write(&path, include_str!("samples/play-clock-v1.pgn")).unwrap();
    let resume = ["jungle", "--resume", "game.pgn"];
    let ran = play_in(folder.path(), &resume, "undo; undo; redo; redo; a6a5; save");
    let clocks = Vec::from_iter(ran.out.lines().filter_map(|line| line.strip_prefix("Clocks: ")));
    let [last, before] = ["red 8:43:00, blue 9:30:30.", "red 10:00:00, blue 9:30:30."];
    assert_eq!(clocks[..5], [last, before, "red 10:00:00, blue 10:00:00.", before, last]);
    assert_shows(&ran.out, &["2... blue 8:", "2... blue 9:"]);
    let clock = saved(&path).tags.get("PlayClock").unwrap().to_owned();
    assert!(clock.starts_with("10h+30s - 1800.000 4650.000 "), "{clock}");
    assert_eq!(clock.split(' ').count(), 6);

    let ran = play_in(folder.path(), &[&resume[..], &["--clock", "1h/2h"]].concat(), "");
    assert_shows(&ran.out, &["Reserves: red 2:00:00, blue 2:00:00."]);
}

#[test]
fn a_flag_falls_while_nothing_is_typed() {
    use std::io::{BufRead, BufReader, Write};

    let folder = tempfile::tempdir().unwrap();
    let mut command = command(&["play", "jungle", "--clock", "0.2s+0"]);
    let mut child = command.current_dir(&folder).spawn().unwrap();
    let mut screen = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(screen.any(|line| line.contains("Game over: blue wins by time")));
    writeln!(child.stdin.take().unwrap(), "save late.pgn\ng3g4").unwrap();
    assert!(child.wait().unwrap().success());
    let Record { game, result, .. } = saved(folder.path().join("late.pgn"));
    assert_eq!((game.ply(), result.unwrap().describe(&game).as_str()), (0, "blue wins by time"));
}

#[test]
fn a_limit_in_turns_ends_the_game_until_a_move_is_taken_back() {
    let options = ["jungle", "--level", "easy", "--clock", "1h/1h/100/0/1t"];
    let (ran, record) = play(&options, "g3g4; a1a2; undo");
    assert_shows(&ran.err, &["the game is over: draw by score"]);
    assert_eq!((record.game.ply(), record.result), (0, None));
}

#[test]
fn a_hint_leads_to_a_win_which_ends_the_game() {
    let (ran, record) = play(&["jungle", "--position", DEN_IN_TWO], "hint; d7d8; auto; a1a2");
    assert_shows(&ran.out, &["Hint: d7d8, wins in 2", "Game over: red wins by den"]);
    assert_shows(&ran.err, &["the game is over"]);
    assert_eq!((record.game.ply(), record.result), (3, record.game.outcome().map(Into::into)));
}

#[test]
fn a_capture_that_kills_both_names_both() {
    let start = "7/7/7/7/3c3/3C3/7/7/7 w";
    let (ran, _) =
        play(&["jungle", "--position", start, "--rules", "equals_both_die=true"], "d4d5");
    assert_shows(&ran.out, &["captures the blue cat and the red cat", "draw by elimination"]);
}

#[test]
fn a_resignation_is_saved_and_can_be_taken_back() {
    let (_, record) = play(&["jungle"], "g3g4; resign");
    assert_eq!(record.result.unwrap().describe(&record.game), "blue wins by resignation");
    let (_, record) = play(&["jungle"], "g3g4; resign; undo");
    assert_eq!((record.game.ply(), record.result), (2, None));
}

#[test]
fn a_saved_game_resumes_with_its_players_and_rules() {
    let folder = tempfile::tempdir().unwrap();
    let options = ["jungle", "--side", "blue", "--level", "easy", "--rules", "leiden"];
    play_in(folder.path(), &options, "a9a8; save game.jsonl");
    let ran = play_in(folder.path(), &["jungle", "--resume", "game.jsonl"], "g9g8; save");
    assert_shows(&ran.out, &["You play blue against the level easy, under the rules leiden"]);
    assert_eq!(saved(folder.path().join("game.jsonl")).game.ply(), 5);
}

#[test]
fn a_game_saved_by_version_1_resumes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.pgn"), include_str!("samples/play-v1.pgn")).unwrap();
    let ran = play_in(folder.path(), &["jungle", "--resume", "game.pgn"], "a8a9; save");
    assert_shows(&ran.out, &["You play blue against the level easy, under the rules leiden"]);
    assert_eq!(saved(folder.path().join("game.pgn")).game.ply(), 5);
}

#[test]
fn nothing_is_overwritten_or_left_unsaved_without_a_yes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, games) = (folder.path().join("club.pgn"), "[Red \"Mei\"] g3g4 {fine} * a3a4 *");
    fs::write(&path, games).unwrap();
    let options = ["jungle", "--two-players", "--resume", "club.pgn"];
    let ran = play_in(
        folder.path(),
        &options,
        "a7a6; save; save club.pgn; n; save no/where; quit; n; help",
    );
    assert_shows(&ran.err, &["name the file", "cannot save to \"no/where\""]);
    assert_shows(&ran.out, &["Not saved.", "Quit without saving?", "suggest a move"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), games);

    play_in(folder.path(), &options, "a7a6; save club.pgn; y");
    let Record { tags, game, comments, .. } = saved(path);
    assert_eq!((tags.get("Red"), game.ply(), comments[&1].as_str()), (Some("Mei"), 2, "fine"));
}

#[test]
fn the_end_of_the_input_keeps_the_game_in_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let ply = |name| saved(folder.path().join(name)).game.ply();
    let ran = play_in(folder.path(), &["jungle", "--two-players"], "g3g4; a7a6");
    assert_eq!((ran.status, ply("jungle-1.pgn")), (Some(0), 2));
    assert_shows(&ran.err, &["trapline play jungle --resume", "jungle-1.pgn"]);

    let resume = ["jungle", "--resume", "jungle-1.pgn"];
    play_in(folder.path(), &resume, "undo");
    assert_eq!((ply("jungle-1.pgn"), ply("jungle-2.pgn")), (2, 1));

    for nothing_to_keep in ["", "g4g5; save", "undo; quit; y"] {
        assert_eq!(play_in(folder.path(), &resume, nothing_to_keep).err, "");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_signal_keeps_the_game() {
    use std::io::{BufRead, BufReader, Write};

    for (signal, arguments, typed, awaited, resumed) in [
        ("INT", &["jungle", "--two-players"][..], "g3g4", "[R]", "[R]"),
        ("TERM", &["jungle", "--level", "hard"], "g3g4", "red plays", "~  R"),
        ("INT", &["arimaa", "--position", PUSH], "rc5n", "So far", "Finish the push"),
        ("TERM", &["arimaa"], "RRRDDRRR", "place: EMHHCCRR.", "place: EMHHCCRR."),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut command = command(&[&["play"], arguments].concat());
        let mut child = command.current_dir(&folder).spawn().unwrap();
        let mut keyboard = child.stdin.take().unwrap();
        writeln!(keyboard, "{typed}").unwrap();
        let mut screen = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(screen.any(|line| line.contains(awaited)));
        let kill = format!("kill -{signal} {}", child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();

        let output = child.wait_with_output().unwrap();
        let name = format!("{}-1.pgn", arguments[0]);
        assert_eq!(output.status.code(), Some(130), "{arguments:?}");
        assert_shows(&String::from_utf8_lossy(&output.stderr), &["--resume", &name]);
        let ran = play_in(folder.path(), &[arguments[0], "--resume", &name], "");
        assert_shows(&ran.out, &[resumed]);
    }
}

#[test]
fn arimaa_is_set_up_by_letters_or_by_the_computer() {
    let input = "RRRDDRRR rhcme; EE; h; undo; CHRR; CHR; auto";
    let (ran, record) = play(&["arimaa", "--two-players"], input);
    assert_shows(
        &ran.out,
        &["Left to place: HCR.", "2  R  H  C  M  E [.] . ", "1g gold plays Ra1 Rb1 Rc1 Dd1"],
    );
    assert_shows(&ran.err, &["no gold elephant is left", "at most 16 pieces"]);
    assert_eq!(record.game.ply(), 2);

    let (_, record) = play(&["arimaa", "--rules", "handicap", "--level", "easy"], "Ra1 Ee2");
    assert_eq!(record.game.ply(), 2);
}

#[test]
fn an_arimaa_turn_is_typed_step_by_step() {
    let input = "a1n; undo; c5c6; end; Ec4n a1n a2n a3n; Ec4n; end";
    let (ran, record) = play(&["arimaa", "--two-players", "--position", PUSH], input);
    let push = "So far: rc5n rc6x. Finish the push with a step to c5.";
    assert_shows(
        &ran.out,
        &[push, "2g gold plays rc5n rc6x Ec4n, which captures the silver rabbit"],
    );
    assert_shows(&ran.err, &["the push is unfinished", "the turn is over before \"a3n\""]);
    assert_eq!(record.game.ply(), 1);
}

#[test]
fn half_an_arimaa_turn_is_saved_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let options = ["arimaa", "--two-players", "--position", PUSH];
    play_in(folder.path(), &options, "rc5n rc6x Ec4n; save game.pgn");
    let ran = play_in(folder.path(), &["arimaa", "--resume", "game.pgn"], "a1n a2n");
    assert_shows(&ran.out, &["Two players", "gold plays rc5n rc6x Ec4n Ra1n Ra2n", "2s silver> "]);
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("edited.pgn"), "[PlayClock \"5m+3s 1 2\"] g3g4 a7a6 *").unwrap();
    fs::write(folder.path().join("arimaa.txt"), "1g Ra1").unwrap();
    for (arguments, status, cause) in [
        (&["--side", "gold"][..], 1, "expected red or blue"),
        (&["--resume", "missing.pgn"], 1, "missing.pgn"),
        (&["--resume", "arimaa.txt"], 1, "it is arimaa, not jungle"),
        (&["--resume", "edited.pgn"], 1, "the tag PlayClock does not fit the game"),
        (&["--clock", "300+3"], 2, "--clock"),
        (&["--level", "expert"], 2, "easy, normal or hard"),
        (&["--two-players", "--level", "easy"], 2, "--level"),
    ] {
        let ran = play_in(folder.path(), &[&["jungle"], arguments].concat(), "");
        assert_eq!(ran.status, Some(status), "{arguments:?}");
        assert_shows(&ran.err, &[cause]);
    }
}
