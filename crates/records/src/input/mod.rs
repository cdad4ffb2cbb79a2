//! From a file's bytes to its lines of text.

mod encoding;
mod lines;
mod unpack;

use std::io::{BufRead, BufReader, Read};

pub use self::encoding::Encoding;
pub(crate) use self::lines::{Line, Lines};
use self::unpack::{CHUNK_BYTES, Unpacked, cause};
use crate::ErrorKind;
use crate::limits::MAX_TEXT_BYTES;

#[cfg(feature = "encodings")]
type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;
#[cfg(not(feature = "encodings"))]
type Decoded<R> = R;

#[derive(Debug)]
struct Input<R> {
    text: BufReader<Decoded<BufReader<Unpacked<R>>>>,
    /// The encoding that was named, unless that is UTF-8.
    given: Option<Encoding>,
    after_carriage_return: bool,
}

impl<R: Read> Input<R> {
    /// A byte-order mark counts for more than `given`.
    fn new(source: R, given: Option<Encoding>) -> Result<Self, ErrorKind> {
        let given = given.filter(|&given| given != Encoding::UTF_8);
        let text = Unpacked::open(source)?;
        #[cfg(feature = "encodings")]
        let text = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding(given.map(|given| given.0))
            .utf8_passthru(given.is_none())
            .bom_override(true)
            .build(text);
        let text = BufReader::with_capacity(CHUNK_BYTES, text);
        Ok(Self { text, given, after_carriage_return: false })
    }

    /// Reads up to a line ending, and says whether one came before the end of the file.
    fn read_line(&mut self, line: &mut Vec<u8>) -> Result<bool, ErrorKind> {
        loop {
            let bytes = self.text.fill_buf().map_err(cause)?;
            if bytes.is_empty() {
                return Ok(false);
            }
            if std::mem::take(&mut self.after_carriage_return) && bytes[0] == b'\n' {
                self.text.consume(1);
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, bytes);
            let len = end.unwrap_or(bytes.len());
            if line.len() + len > MAX_TEXT_BYTES {
                return Err(ErrorKind::TooLong);
            }
            line.extend_from_slice(&bytes[..len]);
            if bytes.get(len) == Some(&0) {
                return Err(ErrorKind::NotText);
            }
            self.after_carriage_return = bytes.get(len) == Some(&b'\r');
            self.text.consume(len + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// The line's text, and the encoding that it is not in, if it has a fault.
    fn checked(&self, line: Vec<u8>) -> (String, Option<Encoding>) {
        match String::from_utf8(line) {
            // A decoder puts this character for bytes that its encoding does not have.
            Ok(text) => {
                let misfit = self.given.filter(|_| text.contains(char::REPLACEMENT_CHARACTER));
                (text, misfit)
            }
            Err(why) => (String::from_utf8_lossy(why.as_bytes()).into(), Some(Encoding::UTF_8)),
        }
    }
}
