//! The engines' loops end with their input, and write only lines of their protocol.

use std::io;

/// A session of AEI.
pub fn aei(data: &[u8]) {
    let words = ["protocol-version", "id", "aeiok", "readyok", "bestmove", "info", "log"];
    session(data, &words, |input, output| trapline_arena::serve_aei(input, output));
}

/// A session of UCI.
pub fn uci(data: &[u8]) {
    let words = ["id", "option", "uciok", "readyok", "bestmove", "info"];
    session(data, &words, |input, output| trapline_arena::serve_uci(input, output));
}

fn session(data: &[u8], words: &[&str], serve: fn(&[u8], &mut Vec<u8>) -> io::Result<()>) {
    let mut input = Vec::new();
    for line in data.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !is_costly(line)) {
        // A search may rightly last for ever, unless it is stopped.
        input.extend([line, b"\n"].concat());
        if line.to_ascii_lowercase().windows(2).any(|pair| pair == b"go") {
            input.extend(b"stop\n");
        }
    }
    let mut output = Vec::new();
    if let Err(why) = serve(&input, &mut output) {
        assert_eq!(why.kind(), io::ErrorKind::InvalidData);
    }
    for line in String::from_utf8(output).expect("the output is text").lines() {
        let is_known = line.split(' ').next().is_some_and(|word| words.contains(&word));
        assert!(is_known && !line.contains(char::is_control), "{line:?}");
    }
}

/// A large table or many threads would use up the fuzzer's memory, and a path would leave its input.
fn is_costly(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line).to_ascii_lowercase();
    text.contains("path")
        || (text.contains("hash") || text.contains("threads"))
            && text.matches(char::is_numeric).count() > 1
}
