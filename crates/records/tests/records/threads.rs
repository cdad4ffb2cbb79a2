//! Reading on several threads.

use std::cell::Cell;
use std::io::{self, Read};

use trapline_records::Reader;

use crate::support::{gzip, results};

/// Every seventh game is illegal.
fn numbered_games(count: usize) -> String {
    let game = |number| {
        let reply = if number % 7 == 3 { "g7g9" } else { "a7a6" };
        format!("[Round \"{number}\"]\n\n1. g3g4 {reply} *\n\n")
    };
    (0..count).map(game).collect()
}

#[test]
fn threads_give_the_games_and_errors_of_one_thread_in_their_order() {
    let whole = gzip(numbered_games(3000));
    let cut_off = whole[..whole.len() * 9 / 10].to_vec();
    let texts = [0, 1, 15, 16, 17, 500].map(|count| numbered_games(count).into_bytes());
    for text in texts.into_iter().chain([cut_off]) {
        let expected = results(&text[..]);
        for threads in [0, 2, 5] {
            let games = Reader::new(&text[..]).with_threads(threads);
            assert!(games.map(|it| it.map_err(|why| why.to_string())).eq(expected.clone()));
        }
    }
}

#[test]
fn threads_read_only_a_little_ahead() {
    struct Counted<'a>(&'a [u8], &'a Cell<usize>);

    impl Read for Counted<'_> {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            self.0.read(out).inspect(|count| self.1.set(self.1.get() + count))
        }
    }

    let (text, read) = (numbered_games(50_000), Cell::new(0));
    let mut games = Reader::new(Counted(text.as_bytes(), &read)).with_threads(2);
    assert_eq!(games.next().unwrap().unwrap().tags.get("Round"), Some("0"));
    assert!(read.get() < text.len() / 10, "{}", read.get());
}
