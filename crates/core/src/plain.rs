//! Text as keyboards and word processors leave it, turned into the ASCII of the notation.

use arrayvec::ArrayString;

/// Longer than any move, position or rules, with room for a diagram's title and indent.
const MAX_BYTES: usize = 2048;

/// The ASCII that a character stands for in notation, or `None` if it is invisible.
///
/// It covers full-width forms, every kind of space, dashes, curly quotes and Chinese punctuation.
/// Any other character stands for itself. Moves, positions and rules are read through it.
///
/// ```
/// let typed: String = "ｇ３—ｇ４\u{200b}".chars().filter_map(trapline_core::plain_char).collect();
/// assert_eq!(typed, "g3-g4");
/// ```
#[inline]
pub const fn plain_char(letter: char) -> Option<char> {
    Some(match letter {
        '\0'..='\x7f' => letter,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        '！'..='～' => (letter as u32 - ('！' as u32 - '!' as u32)) as u8 as char,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '“' | '”' | '„' => '"',
        '。' | '·' | '…' => '.',
        '、' => ',',
        '【' => '[',
        '】' => ']',
        '×' => 'x',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    })
}

/// Reads the text as it is or, if that fails, in [plain characters](plain_char) and with real line
/// breaks for those spelled `\n`.
#[inline]
pub(crate) fn read<T, E>(text: &str, read: impl Fn(&str) -> Result<T, E>) -> Result<T, E> {
    read(text).or_else(|why| read_again(text, why, &read))
}

#[cold]
fn read_again<T, E>(text: &str, why: E, read: &dyn Fn(&str) -> Result<T, E>) -> Result<T, E> {
    let mut plain = ArrayString::<MAX_BYTES>::new();
    let mut letters = text.chars().filter_map(plain_char).peekable();
    while let Some(letter) = letters.next() {
        let is_break = letter == '\\' && letters.next_if_eq(&'n').is_some();
        if plain.try_push(if is_break { '\n' } else { letter }).is_err() {
            return Err(why);
        }
    }
    if *plain == *text { Err(why) } else { read(&plain) }
}

/// Refuses a position that has been put in capitals, which gives every piece to the first player.
pub(crate) fn check_case(side: &str, pieces: &str) -> Result<(), crate::ParseError> {
    let is_in_capitals = |text: &str| {
        text.contains(|letter: char| letter.is_ascii_uppercase() && letter != 'X')
            && !text.contains(|letter: char| letter.is_ascii_lowercase())
    };
    if is_in_capitals(side) && is_in_capitals(pieces) {
        let expected = "some lower case, since a piece's case tells its side";
        return Err(crate::ParseError::new(expected, pieces));
    }
    Ok(())
}
