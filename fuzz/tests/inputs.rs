//! Runs each check on its inputs: the seeds, and every input that has shown a fault.

use std::fs;
use std::path::Path;

type Check = fn(&[u8]);

#[test]
fn every_kept_input_passes() {
    let targets: [(&str, Check); 8] = [
        ("aei", trapline_fuzz::aei),
        ("bytes", trapline_fuzz::bytes),
        ("notation", trapline_fuzz::notation),
        ("play", trapline_fuzz::play),
        ("records", trapline_fuzz::records),
        ("stored", trapline_fuzz::stored),
        ("tablebase", trapline_fuzz::tablebase),
        ("uci", trapline_fuzz::uci),
    ];
    for (name, check) in targets {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("inputs").join(name);
        let paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()));
        assert!(!paths.is_empty(), "{name} has no inputs");
        for path in paths {
            println!("{}", path.display());
            check(&fs::read(path).unwrap());
        }
    }
}
