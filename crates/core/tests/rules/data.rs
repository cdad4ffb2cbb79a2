//! Tab-separated tables: the project's own, and public ones that are kept outside it.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Cells by the name of their column.
pub(crate) type Row = BTreeMap<String, String>;

pub(crate) fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|why| panic!("{}: {why}", path.display()))
}

pub(crate) fn rows(path: &Path) -> Vec<Row> {
    let text = read(path);
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().unwrap();
    let rows: Vec<Row> = lines.map(|cells| header.clone().zip(cells).collect()).collect();
    assert!(!rows.is_empty(), "{} has no rows", path.display());
    rows
}

pub(crate) fn constructed(name: &str) -> Vec<Row> {
    rows(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name))
}

/// The path of a public file, or `None`, with a notice, if `TRAPLINE_DATA` is unset.
pub(crate) fn public(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("TRAPLINE_DATA");
    if folder.is_none() {
        // The test harness would capture `eprintln!`.
        let notice = format!("skipping public/{name}: TRAPLINE_DATA is not set\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    Some(Path::new(&folder?).join("public").join(name))
}
