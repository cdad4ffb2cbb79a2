//! Sides and pieces, which differ between the games only in their names.

/// Defines `Side`, `Role` and `Piece`. Roles are listed with their upper-case letter and name.
macro_rules! pieces {
    (
        sides: $first:ident $first_name:literal, $second:ident $second_name:literal;
        $(#[$role_meta:meta])*
        roles: $($role:ident $letter:literal $name:literal),+;
    ) => {
        /// One of the two players.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Side {
            /// Moves first, starts on the low ranks and is written in upper case.
            $first,
            /// Moves second, starts on the high ranks and is written in lower case.
            $second,
        }

        impl Side {
            /// Both sides, in the order that they move.
            pub const ALL: [Self; 2] = [Self::$first, Self::$second];

            /// The other side.
            #[inline]
            #[must_use]
            pub const fn opponent(self) -> Self {
                match self {
                    Self::$first => Self::$second,
                    Self::$second => Self::$first,
                }
            }

            /// The side's name in a language.
            pub fn name_in(self, language: $crate::Language) -> &'static str {
                language.translate(self.name()).unwrap_or(self.name())
            }

            /// The side's name in lower case.
            pub const fn name(self) -> &'static str {
                match self {
                    Self::$first => $first_name,
                    Self::$second => $second_name,
                }
            }
        }

        impl From<Side> for $crate::Player {
            #[inline]
            fn from(side: Side) -> Self {
                match side {
                    Side::$first => Self::First,
                    Side::$second => Self::Second,
                }
            }
        }

        $crate::side::named!(Side, concat!($first_name, " or ", $second_name));

        $(#[$role_meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Role {
            $(#[doc = concat!("Written `", $letter, "`.")] $role),+
        }

        impl Role {
            /// Every animal, from the weakest under the standard rules.
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$role),+];

            /// The animal's name in lower case.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$role => $name),+ }
            }

            /// The animal's name in a language.
            pub fn name_in(self, language: $crate::Language) -> &'static str {
                language.translate(self.name()).unwrap_or(self.name())
            }

            /// The animal's letter in upper case.
            pub const fn letter(self) -> char {
                match self { $(Self::$role => $letter),+ }
            }

            /// Reads the low three bits. A number past the last animal gives the first.
            #[inline]
            pub(crate) const fn from_bits(bits: usize) -> Self {
                // A `match` here compiles to a jump, which the processor cannot predict.
                const BY_BITS: [Role; 8] = {
                    let mut roles = [Role::ALL[0]; 8];
                    $(roles[Role::$role as usize] = Role::$role;)+
                    roles
                };
                BY_BITS[bits & 7]
            }
        }

        $crate::side::named!(Role, concat!("one of" $(, " ", $name)+));

        /// An animal of one side. It displays as `side animal`; [`letter`](Self::letter) gives
        /// its notation.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Piece {
            /// Who owns it.
            pub side: Side,
            /// Which animal it is.
            pub role: Role,
        }

        impl Piece {
            /// The piece of a side and role.
            #[inline]
            pub const fn new(side: Side, role: Role) -> Self {
                Self { side, role }
            }

            /// The role's letter, in upper case for the first player and lower case for the second.
            pub const fn letter(self) -> char {
                match self.side {
                    Side::$first => self.role.letter(),
                    Side::$second => self.role.letter().to_ascii_lowercase(),
                }
            }

            /// The piece that [`letter`](Self::letter) writes.
            #[inline]
            pub const fn from_letter(letter: char) -> Option<Self> {
                // A table, since the processor cannot predict which letter comes.
                const BY_LETTER: [Option<Piece>; 128] = {
                    let mut pieces = [None; 128];
                    $(
                        pieces[$letter as usize] = Some(Piece::new(Side::$first, Role::$role));
                        pieces[$letter.to_ascii_lowercase() as usize] =
                            Some(Piece::new(Side::$second, Role::$role));
                    )+
                    pieces
                };
                if letter.is_ascii() { BY_LETTER[letter as usize] } else { None }
            }

            /// The side and the animal in a language, such as `red lion` or `红方狮`.
            pub fn name_in(self, language: $crate::Language) -> impl core::fmt::Display + use<> {
                let (side, role) = (self.side.name_in(language), self.role.name_in(language));
                $crate::display::from_fn(move |f| {
                    let gap = if language == $crate::Language::English { " " } else { "" };
                    write!(f, "{side}{gap}{role}")
                })
            }

            /// The same animal of the other side.
            #[inline]
            #[must_use]
            pub const fn flipped(self) -> Self {
                Self::new(self.side.opponent(), self.role)
            }
        }

        impl core::fmt::Display for Piece {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{} {}", self.side, self.role)
            }
        }
    };
}

/// `Display` and `FromStr` for an enum with `ALL` and `name`.
macro_rules! named {
    ($type:ty, $expected:expr) => {
        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $type {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let named = |value: &Self| value.name().eq_ignore_ascii_case(text);
                let found = Self::ALL.iter().copied().find(named);
                found.ok_or_else(|| $crate::ParseError::new($expected, text))
            }
        }
    };
}

pub(crate) use {named, pieces};
