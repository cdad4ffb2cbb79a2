//! The archive, as spreadsheets and editors save it again.

use crate::support::{SETUPS, assert_alike, full_width, games, results};

const NAMES: [&str; 6] = ["id", "wusername", "result", "termination", "movelist", "events"];

fn rows() -> Vec<[String; 6]> {
    let moves = |turns| format!("{SETUPS}{turns}").replace('\n', "\\n");
    vec![
        NAMES.map(String::from),
        ["7", "\"Big\" Mei, Jr; II", "w", "r", &moves("2g Ee2n\n2s"), "left"].map(String::from),
        ["8", "\"Lin", "b", "t", &moves("2g"), ""].map(String::from),
        ["9", "Omar", "b", "t", &moves("2g Md2n"), "none"].map(String::from),
    ]
}

fn table(delimiter: &str, field: impl Fn(&str) -> String) -> String {
    let line = |row: &[String; 6]| row.each_ref().map(|text| field(text)).join(delimiter) + "\n";
    rows().iter().map(line).collect()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

#[test]
fn an_archive_may_be_saved_in_many_ways() {
    let clean = table("\t", str::to_owned);
    let (header, body) = clean.split_once('\n').unwrap();
    let as_needed = |text: &str| if text.contains(['"', ',']) { quoted(text) } else { text.into() };
    assert_eq!(games(&clean)[0].tags.get("wusername"), Some("\"Big\" Mei, Jr; II"));
    assert_alike(
        &clean,
        [
            table("\t", as_needed),
            table(",", as_needed),
            table(", ", quoted),
            format!("sep=;\n{}", table(";", quoted)),
            table(",", quoted).replace("\\n", "\n"),
            table("\t", as_needed).replace("\\n", "\n"),
            table(",", quoted).replace('\n', ",,\n") + ",,,,,,,\n",
            clean.replace("\t\n", "\n"),
            format!("Games: February, 2026\nFrom 1g on\n\n{}\n{body}", header.to_uppercase()),
            format!("{}\n{body}{header}\n", full_width(header)),
            table("\t", |text| {
                if text.starts_with("1g") {
                    full_width(&text.replace("\\n", " "))
                } else {
                    text.into()
                }
            }),
        ],
    );
}

#[test]
fn columns_may_come_in_any_order() {
    let expected = games(table("\t", str::to_owned));
    for turn in 1..NAMES.len() {
        let line = |mut row: [String; 6]| {
            row.rotate_left(turn);
            row.map(|text| quoted(&text.replace("\\n", "\n"))).join(",") + "\n"
        };
        let found = games(String::from_iter(rows().into_iter().map(line)));
        assert_eq!(found.len(), expected.len());
        for (found, expected) in found.iter().zip(&expected) {
            assert_eq!((&found.game, found.result), (&expected.game, expected.result));
            assert!(NAMES.iter().all(|name| found.tags.get(name) == expected.tags.get(name)));
        }
    }
}

#[test]
fn an_error_in_a_row_of_several_lines_names_the_line_of_the_move() {
    let text = table(",", quoted).replace("\\n", "\n").replace("Md2n", "Md2s");
    let why = results(text.as_bytes()).remove(2).unwrap_err();
    assert!(why.starts_with("line 11, game 3 (id 9), move \"2g Md2s\""), "{why}");
}

#[test]
fn a_table_cut_off_in_its_moves_gives_its_whole_games_and_then_an_error() {
    let in_lines = table(",", quoted).replace("\\n", "\n");
    for text in [table("\t", str::to_owned), table(";", quoted), in_lines] {
        let whole = games(&text);
        for len in text.find("Omar").unwrap()..=text.find("Md2n").unwrap() + 4 {
            let [first, second, last] = results(&text.as_bytes()[..len]).try_into().unwrap();
            assert_eq!([first.unwrap(), second.unwrap()], whole[..2]);
            assert!(last.unwrap_err().contains("cut off"), "{len} of {text}");
        }
    }
}
