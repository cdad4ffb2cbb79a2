//! Ways to write `Display` and `Debug` that many types share.

use core::fmt::{self, Display, Formatter};

/// Displays as what the closure writes. It is `fmt::from_fn`, which Rust 1.88 lacks.
pub(crate) fn from_fn(write: impl Fn(&mut Formatter<'_>) -> fmt::Result) -> impl Display {
    struct FromFn<F>(F);

    impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for FromFn<F> {
        fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }

    FromFn(write)
}

/// `Debug` as the type's name with its text, such as `Move(g3g4)`.
macro_rules! debug_as_text {
    ($($type:ident),+) => {$(
        impl core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({self})", stringify!($type))
            }
        }
    )+};
}

pub(crate) use debug_as_text;
