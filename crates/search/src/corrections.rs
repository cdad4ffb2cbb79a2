//! How far the evaluation has lately been from what searches found, in positions that look alike.
//!
//! An evaluation that misjudges a defence misjudges it in every line that leaves it standing. The
//! search learns that error as it goes, and takes it off.

/// How many aspects of a position each have their own slots.
pub(crate) const ASPECTS: usize = 3;
const SLOT_BITS: u32 = 13;
/// No slot goes further from zero than this, where it is worth [`MOST_SCORE`].
const FULL: i32 = 8192;
const MOST_SCORE: i32 = 60;

/// One thread's record. Aspects are hashed, and now and then share a slot.
pub(crate) struct Corrections(Box<[[i16; 1 << SLOT_BITS]; ASPECTS]>);

impl Corrections {
    pub(crate) fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    /// What to add to the evaluation of a position with these aspects.
    #[inline(always)]
    pub(crate) fn of(&self, aspects: [u64; ASPECTS]) -> i32 {
        let slots = self.0.iter().zip(aspects).map(|(slots, aspect)| slots[slot(aspect)]);
        slots.map(i32::from).sum::<i32>() * MOST_SCORE / FULL
    }

    /// Notes that a search of this depth has scored `error` above the corrected evaluation.
    #[inline]
    pub(crate) fn learn(&mut self, aspects: [u64; ASPECTS], error: i32, depth: i32) {
        let bonus = (3 * error * depth).clamp(-FULL / 4, FULL / 4);
        for (slots, aspect) in self.0.iter_mut().zip(aspects) {
            let slot = &mut slots[slot(aspect)];
            *slot += (bonus - i32::from(*slot) * bonus.abs() / FULL) as i16;
        }
    }
}

#[inline(always)]
const fn slot(aspect: u64) -> usize {
    (aspect.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS)) as usize
}

#[test]
fn a_steady_error_is_learned_up_to_a_limit_and_only_for_its_aspects() {
    let mut corrections = Corrections::new();
    (0..100).for_each(|_| corrections.learn([1, 2, 3], -20_000, 100));
    let found = [[1, 2, 3], [1, 7, 8], [6, 7, 8]].map(|aspects| corrections.of(aspects));
    assert_eq!(found, [-3 * MOST_SCORE, -MOST_SCORE, 0]);
}
