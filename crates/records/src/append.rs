//! Adds games to the end of a file, if they will be read back from there.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use crate::input::Lines;
use crate::layout::Layout;
use crate::limits::MAX_TEXT_BYTES;
use crate::writer::refusal;
use crate::{ErrorKind, Format};

/// Checks that the file can take games in this format, and says whether its last line has no end.
pub(crate) fn lacks_line_end(path: &Path, format: Format, is_packed: bool) -> io::Result<bool> {
    let mut file = File::open(path)?;
    match Layout::find(&mut Lines::new(&file)) {
        Ok(Layout::JsonLines) if format == Format::JsonLines => {}
        Ok(Layout::Pgn) if format != Format::JsonLines => {}
        Err(ErrorKind::NoGames(start)) if start.is_empty() => {}
        Ok(_) => return Err(refusal("it holds games in another format")),
        Err(why) => return Err(refusal(why)),
    }
    if file.seek(SeekFrom::End(0))? == 0 {
        return Ok(false);
    }
    file.rewind()?;
    // All of a gzip is unpacked, since nothing could be read after a part that is cut off.
    let text: Box<dyn Read> =
        if is_packed { Box::new(MultiGzDecoder::new(&file)) } else { Box::new(&file) };
    let mut text = BufReader::new(text);
    // These start a gzip, or the byte-order mark of UTF-16.
    if matches!(text.fill_buf()?, [0x1f | 0xfe | 0xff, ..]) {
        return Err(refusal("it is not plain UTF-8, as the new games would be"));
    }
    if !is_packed {
        (&file).seek(SeekFrom::End(-1))?;
    }
    Ok(text.bytes().try_fold(b'\n', |_, byte| byte)? != b'\n')
}

/// Copies a whole draft to the end of the target, or leaves the target as it was.
pub(crate) fn add_draft(draft: &Path, target: &Path) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(target)?;
    let len = file.metadata()?.len();
    let mut draft = BufReader::with_capacity(MAX_TEXT_BYTES, File::open(draft)?);
    let mut copy = || {
        // Each piece is one write, so programs that append a few games at once do not mix them.
        while let piece @ [_, ..] = draft.fill_buf()? {
            file.write_all(piece)?;
            let written = piece.len();
            draft.consume(written);
        }
        file.sync_all()
    };
    // Windows does not shorten a file through a handle that only appends.
    copy().or_else(|why| File::options().write(true).open(target)?.set_len(len).and(Err(why)))
}
