//! Tables that are computed while compiling.

/// An array of `$len` entries, each `$entry` of its `$index`: `array::from_fn` for constants.
/// `$filler` is any value of the entries' type.
macro_rules! table {
    ($len:expr, $filler:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$filler; $len];
        let mut $index = 0;
        while $index < $len {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

pub(crate) use table;
