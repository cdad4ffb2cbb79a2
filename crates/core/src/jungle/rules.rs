//! House rules, and their text form.

use core::{fmt, num::NonZeroU32, str::FromStr};

use super::Role;
use super::switch::{Bans, Flag, Limit, Ways};
use crate::side::named;
use crate::{Direction, ParseError, switches};

/// Which ways an animal may jump a river.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Jumps {
    /// Neither way.
    None,
    /// Along a file, over three squares.
    Lengthwise,
    /// Along a rank, over two squares.
    Sideways,
    /// Either way.
    Both,
}

impl Jumps {
    /// Every value.
    pub const ALL: [Self; 4] = [Self::None, Self::Lengthwise, Self::Sideways, Self::Both];

    /// The value in lower case.
    pub const fn name(self) -> &'static str {
        ["none", "lengthwise", "sideways", "both"][self as usize]
    }

    #[inline]
    pub(super) const fn allow(self, direction: Direction) -> bool {
        let way = match direction {
            Direction::North | Direction::South => Self::Lengthwise,
            Direction::East | Direction::West => Self::Sideways,
        };
        // The numbering makes `Both` the union of the two ways.
        self as u8 & way as u8 != 0
    }
}

named!(Jumps, "both, lengthwise, sideways or none");

/// Which rules against shuffling and chasing apply. Each forbids moves by the mover's own last ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Chase {
    /// Neither.
    None,
    /// `7-3`: an animal may not enter a square that it has entered three times in its side's last
    /// seven moves. This is lifted if one of the seven entered a trap, or if an enemy could capture
    /// the animal where it stands.
    SevenThree,
    /// `17-5`: if a side's last seventeen moves were all by one animal, and ended on five squares or
    /// fewer, none of them a trap, that animal may not enter any of those squares next.
    SeventeenFive,
    /// Both.
    Both,
}

impl Chase {
    /// Every value.
    pub const ALL: [Self; 4] = [Self::None, Self::SevenThree, Self::SeventeenFive, Self::Both];

    /// `none`, `7-3`, `17-5` or `both`.
    pub const fn name(self) -> &'static str {
        ["none", "7-3", "17-5", "both"][self as usize]
    }
}

named!(Chase, "none, 7-3, 17-5 or both");

/// Defines `Rules` from its list of switches, so that getter, setter and text agree. Each has a
/// kind, and the place of its lowest bit.
macro_rules! rules {
    ($($(#[$doc:meta])+ $name:ident, $setter:ident: $type:ty = $standard:expr, $kind:ident at $shift:expr;)+) => {
        /// The rules that a position is played under: a switch for each point on which sets and
        /// sites disagree.
        ///
        /// The text form is a preset, switches, or both.
        ///
        /// ```
        /// use trapline_core::jungle::{Jumps, Rules};
        ///
        /// const HOUSE: Rules = Rules::LEIDEN.with_tiger_jumps(Jumps::None);
        /// assert_eq!(HOUSE.to_string(), "leiden,tiger_jumps=none");
        /// assert_eq!("leiden,tiger_jumps=none".parse(), Ok(HOUSE));
        /// ```
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct Rules(u64);

        impl Rules {
            /// The preset `standard`.
            pub const STANDARD: Self = Self(0)$(.$setter($standard))+;

            $(
                $(#[$doc])+
                #[inline]
                pub const fn $name(&self) -> $type {
                    $kind::unpack(self.0 >> $shift & $kind::MASK)
                }

                #[doc = concat!("Sets [`", stringify!($name), "`](Self::", stringify!($name), ").")]
                #[must_use]
                pub const fn $setter(self, $name: $type) -> Self {
                    Self(self.0 & !($kind::MASK << $shift) | $kind::pack($name) << $shift)
                }
            )+

            /// Sets a switch by its name and the text of its value.
            ///
            /// # Errors
            ///
            /// No switch has that name, or the switch has no such value.
            pub fn with_switch(self, name: &str, value: &str) -> Result<Self, ParseError> {
                match name {
                    $(stringify!($name) => $kind::read(value).map(|value| self.$setter(value)),)+
                    _ => Err(ParseError::new(
                        concat!("a preset (standard, leiden) or one of the switches" $(, " ", stringify!($name))+),
                        name,
                    )),
                }
            }

            fn differences(&self, other: &Self) -> usize {
                0 $(+ usize::from(self.$name() != other.$name()))+
            }

            fn write_differences(&self, preset: &Self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                $(if self.$name() != preset.$name() {
                    write!(f, ",{}={}", stringify!($name), $kind::text(self.$name()))?;
                })+
                Ok(())
            }
        }
    };
}

/// The word's lowest bits are two for each animal's jumps, in the order of the roles.
const fn jumps_shift(role: Role) -> u32 {
    2 * role as u32
}

rules! {
    /// Whether the elephant takes a rat on land. Standard: no.
    elephant_takes_rat, with_elephant_takes_rat: bool = false, Flag at 16;
    /// Which ways the lion jumps. Standard: both.
    lion_jumps, with_lion_jumps: Jumps = Jumps::Both, Ways at jumps_shift(Role::Lion);
    /// Which ways the tiger jumps. Standard: both.
    tiger_jumps, with_tiger_jumps: Jumps = Jumps::Both, Ways at jumps_shift(Role::Tiger);
    /// Whether the dog and wolf swap ranks. Standard: no.
    dog_over_wolf, with_dog_over_wolf: bool = false, Flag at 17;
    /// Whether a rat in water takes a rat in water. Standard: yes.
    rats_fight_in_water, with_rats_fight_in_water: bool = true, Flag at 18;
    /// Whether rat takes rat between water and land, both ways. Standard: no.
    rats_fight_across_bank, with_rats_fight_across_bank: bool = false, Flag at 19;
    /// Whether a rat in water takes the elephant on the bank. Standard: no.
    water_rat_takes_elephant, with_water_rat_takes_elephant: bool = false, Flag at 20;
    /// Whether a side's own rat blocks its jumps, as the enemy's does. Standard: yes.
    own_rat_blocks_jump, with_own_rat_blocks_jump: bool = true, Flag at 21;
    /// Whether anything takes a piece on its own trap too. Standard: no.
    own_traps_weaken, with_own_traps_weaken: bool = false, Flag at 22;
    /// Whether a piece on an enemy trap can capture. Standard: yes.
    trapped_pieces_attack, with_trapped_pieces_attack: bool = true, Flag at 23;
    /// How many plies in a row without a capture draw the game, if any do. Standard: 50.
    no_capture_limit, with_no_capture_limit: Option<NonZeroU32> = NonZeroU32::new(50), Limit at 32;
    /// Whether the third occurrence of a position draws the game. Standard: no.
    repetition_draw, with_repetition_draw: bool = false, Flag at 24;
    /// Which ways the leopard jumps. Standard: neither.
    leopard_jumps, with_leopard_jumps: Jumps = Jumps::None, Ways at jumps_shift(Role::Leopard);
    /// Whether a capture that only equal rank allows removes the attacker too. Standard: no.
    equals_both_die, with_equals_both_die: bool = false, Flag at 25;
    /// Which rules against shuffling apply. They need a game's past, so a `Game` or a
    /// [`ChaseHistory`](super::ChaseHistory) applies them, and a position does not. Standard: none.
    chase, with_chase: Chase = Chase::None, Bans at 30;
}

impl Rules {
    /// The preset `leiden`: the rules of van Rijn and Vis's endgame data.
    pub const LEIDEN: Self = Self::STANDARD
        .with_elephant_takes_rat(true)
        .with_dog_over_wolf(true)
        .with_rats_fight_across_bank(true)
        .with_repetition_draw(true)
        .with_no_capture_limit(None);

    /// An animal's rank, from 1 for the rat to 8 for the elephant.
    #[inline]
    pub const fn rank(&self, role: Role) -> u8 {
        match role {
            Role::Dog if self.dog_over_wolf() => Role::Wolf as u8 + 1,
            Role::Wolf if self.dog_over_wolf() => Role::Dog as u8 + 1,
            _ => role as u8 + 1,
        }
    }

    /// Which ways an animal jumps.
    #[inline]
    pub const fn jumps(&self, role: Role) -> Jumps {
        Ways::unpack(self.0 >> jumps_shift(role) & Ways::MASK)
    }
}

const PRESETS: [(&str, Rules); 2] = [("standard", Rules::STANDARD), ("leiden", Rules::LEIDEN)];

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

/// Writes the nearer preset, then the switches that differ from it.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = PRESETS;
        let (name, preset) =
            core::cmp::min_by_key(first, second, |(_, preset)| self.differences(preset));
        f.write_str(name)?;
        self.write_differences(&preset, f)
    }
}

crate::display::debug_as_text!(Rules);

impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        switches::parse(text, &PRESETS, Self::with_switch)
    }
}
