//! Replays the real games in the folder that `TRAPLINE_DATA` names.

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::{env, fs, io};

use trapline_core::arimaa::{Position, Rules};
use trapline_records::{Reader, Record, Termination};

fn public_data() -> Option<PathBuf> {
    let folder = env::var_os("TRAPLINE_DATA").map(|data| PathBuf::from(data).join("public"));
    if folder.is_none() {
        // The test harness would hide `eprintln!`.
        io::stderr().write_all(b"skipped: TRAPLINE_DATA is not set\n").unwrap();
    }
    folder
}

fn records_by_id(public: &std::path::Path) -> HashMap<u32, Record> {
    let mut records = HashMap::new();
    for record in Reader::open(public.join("arimaa_archive.tsv")).unwrap().map(Result::unwrap) {
        records.insert(record.tags.get("id").unwrap().parse().unwrap(), record);
    }
    for file in fs::read_dir(public.join("arimaa_move_lists")).unwrap() {
        let path = file.unwrap().path();
        if let Ok(id) = path.file_stem().unwrap().to_string_lossy().parse() {
            let [record] = Reader::open(path).unwrap().collect::<Vec<_>>().try_into().unwrap();
            records.insert(id, record.unwrap());
        }
    }
    records
}

#[test]
fn all_95_games_reach_their_final_positions() {
    let Some(public) = public_data() else { return };
    let records = records_by_id(&public);
    let table = fs::read_to_string(public.join("arimaa_final_positions.tsv")).unwrap();
    assert_eq!((records.len(), table.lines().count() - 1), (95, 95));
    for row in table.lines().skip(1) {
        let [id, moves, position, winner, reason] =
            row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let game = records[&id.parse().unwrap()].game.clone().into_arimaa().unwrap();
        assert_eq!(game.moves().len().to_string(), moves, "game {id}");
        assert_eq!(game.position().to_string(), position, "game {id}");
        let by_todays_rules = position.parse::<Position>().unwrap().outcome();
        let names =
            by_todays_rules.map(|outcome| (outcome.winner.unwrap().name(), outcome.reason.name()));
        assert_eq!(names.unwrap_or(("-", "-")), (winner, reason), "game {id}");
    }
}

#[test]
fn only_the_four_old_games_need_the_older_rules() {
    let Some(public) = public_data() else { return };
    let mut old: Vec<_> = (records_by_id(&public).into_iter())
        .map(|(id, record)| (id, record.game.into_arimaa().unwrap().rules()))
        .filter(|&(_, rules)| rules != Rules::STANDARD)
        .collect();
    old.sort_by_key(|&(id, _)| id);
    assert_eq!(old, [7371, 40260, 47721, 75005].map(|id| (id, Rules::PRE_2008)));
}

#[test]
fn the_archives_results_agree_with_its_boards() {
    let Some(public) = public_data() else { return };
    for record in Reader::open(public.join("arimaa_archive.tsv")).unwrap().map(Result::unwrap) {
        let result = record.result.unwrap();
        let recorded = matches!(result.reason, Termination::Board(_)).then_some(result);
        assert_eq!(
            record.game.outcome().map(Into::into),
            recorded,
            "game {:?}",
            record.tags.get("id")
        );
    }
}
