//! From a file's bytes to its lines of text, whatever its packing, encoding and line endings.

mod buffer;
mod encoding;
mod guess;
mod lines;
mod unpack;
mod utf16;

use std::io::{BufRead, Read};

use encoding_rs::GB18030;

use self::buffer::Buffer;
pub use self::encoding::{Encoding, EncodingGuess};
pub(crate) use self::lines::{Line, Lines};
use self::unpack::Unpacked;
use self::utf16::Narrowed;
use crate::ErrorKind;
use crate::limits::MAX_TEXT_BYTES;

/// How much of what follows a doubtful line helps to guess the encoding.
const SAMPLE_BYTES: usize = 64 << 10;

/// The bytes that tell a byte-order mark or a packing.
const SIGNATURE_BYTES: usize = 10;

/// The bytes that tell UTF-16, if those are not ASCII.
const START_BYTES: usize = 1024;

#[derive(Debug)]
struct Input<R> {
    bytes: Buffer<Narrowed<Unpacked<R>>>,
    belief: Belief,
    after_carriage_return: bool,
}

/// What is known of the encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Belief {
    /// All has been ASCII.
    None,
    /// All has been UTF-8, and not all ASCII.
    Utf8SoFar,
    Guessed(Encoding),
    Known(Encoding),
}

impl<R: Read> Input<R> {
    /// A byte-order mark counts for more than `given`.
    fn new(source: R, given: Option<Encoding>) -> Result<Self, ErrorKind> {
        let mut source = Buffer::new(Unpacked::new(source));
        let is_plain = source.ahead(SIGNATURE_BYTES).iter().all(|byte| matches!(byte, 1..=0x7f));
        let start = source.ahead(if is_plain { SIGNATURE_BYTES } else { START_BYTES });
        let start = &start[..start.len().min(START_BYTES)];
        if let Some(packing) = unpack::packing(start) {
            return Err(ErrorKind::Packed(packing));
        }
        let marked = encoding_rs::Encoding::for_bom(start).map(|(encoding, _)| Encoding(encoding));
        let wide = guess::utf16(start).filter(|_| given.is_none_or(Encoding::is_utf16));
        let (decoder, belief) = match marked.or(wide).or(given) {
            Some(wide) if wide.is_utf16() => {
                (Some(wide.0.new_decoder_without_bom_handling()), Belief::Known(Encoding::UTF_8))
            }
            known => (None, known.map_or(Belief::None, Belief::Known)),
        };
        let bytes = Buffer::new(Narrowed { source, decoder });
        Ok(Self { bytes, belief, after_carriage_return: false })
    }

    /// Reads up to a line ending, and says whether one came before the end of the file.
    fn read_line(&mut self, line: &mut Vec<u8>) -> Result<bool, ErrorKind> {
        loop {
            let bytes = match self.bytes.fill_buf() {
                Ok([]) => return Ok(false),
                Ok(bytes) => bytes,
                Err(why) => return Err(why.downcast().unwrap_or_else(ErrorKind::Io)),
            };
            if std::mem::take(&mut self.after_carriage_return) && bytes[0] == b'\n' {
                self.bytes.consume(1);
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
            self.bytes.consume(len + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// The line's text, and the encoding that it is not in, if it has a fault.
    fn decode(&mut self, line: Vec<u8>, is_open: bool) -> (String, Option<Encoding>) {
        let encoding = if line.is_ascii() { Encoding::UTF_8 } else { self.choose(&line, is_open) };
        if encoding == Encoding::UTF_8 {
            return String::from_utf8(line).map(|text| (text, None)).unwrap_or_else(|why| {
                let is_cut = is_open && guess::may_be_utf8(why.as_bytes());
                let text = String::from_utf8_lossy(why.as_bytes()).into_owned();
                (text, (!is_cut).then_some(encoding))
            });
        }
        let (text, has_errors) = encoding.0.decode_without_bom_handling(&line);
        (text.into_owned(), has_errors.then_some(encoding))
    }

    /// The encoding of a line that is not ASCII. Files are joined, so UTF-8 is believed anywhere.
    fn choose(&mut self, line: &[u8], is_open: bool) -> Encoding {
        let is_cut = is_open && !matches!(self.belief, Belief::Guessed(_));
        let is_utf8 = str::from_utf8(line).is_ok() || (is_cut && guess::may_be_utf8(line));
        // One short Chinese name in some hundreds is also UTF-8, of letters with two bytes.
        let is_sure = is_utf8 && line.iter().any(|&byte| byte >= 0xe0);
        match self.belief {
            Belief::Known(encoding) => encoding,
            Belief::Guessed(guess) if is_utf8 && (is_sure || guess.0 != GB18030) => Encoding::UTF_8,
            Belief::Guessed(guess) => guess,
            Belief::Utf8SoFar if is_utf8 => Encoding::UTF_8,
            _ => {
                let sample = self.bytes.ahead(SAMPLE_BYTES);
                let sample = &sample[..sample.len().min(SAMPLE_BYTES)];
                let last_start = memchr::memrchr2(b'\n', b'\r', sample).unwrap_or(0);
                let (whole, last) = sample.split_at(last_start);
                let mut others = (whole.split(|byte| matches!(byte, b'\n' | b'\r')))
                    .filter(|line| str::from_utf8(line).is_err())
                    .chain((!guess::may_be_utf8(last)).then_some(last))
                    .chain((!is_utf8).then_some(line))
                    .peekable();
                self.belief = match others.peek() {
                    Some(_) => Belief::Guessed(guess::legacy(others)),
                    None => Belief::Utf8SoFar,
                };
                self.choose(line, is_open)
            }
        }
    }
}
