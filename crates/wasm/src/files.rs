//! The module that reads and writes files of games.

use std::io::Read;

use flate2::bufread::MultiGzDecoder;
use serde::Deserialize;
use trapline_core::ParseError;
use trapline_records::{Format, Reader};

use crate::channel::{BUFFER, Json, json, reply, serve};
use crate::failure::Fallible;
use crate::record::Fields;

/// About the longest string that JavaScript can make.
const MAX_UNPACKED_BYTES: usize = 500 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Read(Options),
    Write(Vec<Fields>, String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    rules: Option<String>,
    trust_board: bool,
    limit: Option<usize>,
    /// Whether to read on after a wrong game.
    goes_on: bool,
}

/// Answers the [`Request`] in the buffer, and gives the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn convert(request_length: usize) -> usize {
    serve(request_length, |request, file| match request {
        Request::Read(options) => read(file, &options),
        Request::Write(records, name) => {
            let format = format(&name)?;
            let text = |fields: Fields| Ok(fields.record()?.text(format)?);
            json(records.into_iter().map(text).collect::<Fallible<String>>()?)
        }
    })
}

/// Each game of a file, or why it is wrong.
fn read(file: &[u8], options: &Options) -> Fallible<Json> {
    let mut reader = Reader::new(file);
    if let Some(rules) = &options.rules {
        reader = reader.with_rules(rules)?;
    }
    if options.trust_board {
        reader = reader.trusting_board();
    }
    let mut found = Vec::<Fallible<Fields>>::new();
    for record in reader.take(options.limit.unwrap_or(usize::MAX)) {
        found.push(match record {
            Ok(record) => Ok(Fields::of(&record)),
            // A file that fails as a whole before its first game has nothing to go on with.
            Err(why) if options.goes_on && (why.game().is_some() || !found.is_empty()) => {
                Err(why.into())
            }
            Err(why) => return Err(why.into()),
        });
    }
    json(found)
}

fn format(name: &str) -> Result<Format, ParseError> {
    match name {
        "pgn" => Ok(Format::Pgn),
        "jsonl" => Ok(Format::JsonLines),
        "moves" => Ok(Format::Moves),
        "position" => Ok(Format::Position),
        _ => Err(ParseError::new("the format pgn, jsonl, moves or position", name)),
    }
}

/// Unpacks the buffer if it is gzip, for JavaScript to decode, and gives its length. A gzip that
/// cannot be unpacked leaves it empty.
#[unsafe(no_mangle)]
extern "C" fn unpack() -> usize {
    let packed = BUFFER.take();
    let decoder = MultiGzDecoder::new(&packed[..]);
    if decoder.header().is_none() {
        return reply(packed);
    }
    let mut plain = Vec::new();
    match decoder.take(MAX_UNPACKED_BYTES as u64).read_to_end(&mut plain) {
        Ok(..MAX_UNPACKED_BYTES) => reply(plain),
        _ => reply(Vec::new()),
    }
}
