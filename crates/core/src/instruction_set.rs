//! Finds out what the processor can do.

/// The vector instructions that trapline uses. Every set gives the same results.
///
/// ```
/// println!("{}", trapline_core::InstructionSet::detect().name());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstructionSet {
    /// Plain Rust, as the compiler translates it for its target.
    Portable,
    /// ARM's NEON.
    Neon,
    /// AVX2, with BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// Those, and AVX-512 with BW, VL and VNNI. Only the engines' networks gain by it.
    Avx512,
}

impl InstructionSet {
    /// The best that this processor has. Without the feature `std`, x86-64 gets the portable code.
    ///
    /// The environment variable `TRAPLINE_SIMD` is read once. Set to `portable` or `avx2`, it rules out
    /// the better sets.
    #[inline]
    pub fn detect() -> Self {
        Features::get().set
    }

    /// The set in lower case.
    pub const fn name(self) -> &'static str {
        ["portable", "neon", "avx2", "avx512"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Features {
    pub(crate) set: InstructionSet,
    #[allow(dead_code, reason = "only x86-64 asks")]
    pub(crate) has_fast_pdep: bool,
}

impl Features {
    /// What the compiler's target promises.
    const BUILT_IN: Self = Self {
        set: match cfg!(all(target_arch = "aarch64", target_feature = "neon")) {
            true => InstructionSet::Neon,
            false => InstructionSet::Portable,
        },
        has_fast_pdep: false,
    };

    #[cfg(not(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64"))))]
    #[inline]
    pub(crate) const fn get() -> Self {
        Self::BUILT_IN
    }

    #[cfg(all(feature = "std", any(target_arch = "x86_64", target_arch = "aarch64")))]
    #[inline]
    pub(crate) fn get() -> Self {
        static FOUND: std::sync::LazyLock<Features> = std::sync::LazyLock::new(|| {
            let found = Features::BUILT_IN;
            #[cfg(target_arch = "x86_64")]
            let found = x86::features().unwrap_or(found);
            let set = match (std::env::var("TRAPLINE_SIMD").as_deref(), found.set) {
                (Ok("portable"), _) => InstructionSet::Portable,
                (Ok("avx2"), InstructionSet::Avx512) => InstructionSet::Avx2,
                (_, set) => set,
            };
            Features { set, ..found }
        });
        *FOUND
    }
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod x86 {
    use core::arch::x86_64::__cpuid;
    use std::is_x86_feature_detected as has;

    use super::{Features, InstructionSet};

    #[allow(unsafe_code, unused_unsafe, reason = "`__cpuid` is unsafe in Rust 1.88")]
    pub(super) fn features() -> Option<Features> {
        if !(has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")) {
            return None;
        }
        // The first processors with AVX-512, which lack VNNI, slow their clocks for it.
        let is_wide = has!("avx512bw") && has!("avx512vl") && has!("avx512vnni");
        // SAFETY: every x86-64 processor has the instruction, and these two leaves.
        let (maker, model) = unsafe { (__cpuid(0), __cpuid(1)) };
        Some(Features {
            set: if is_wide { InstructionSet::Avx512 } else { InstructionSet::Avx2 },
            has_fast_pdep: has_fast_pdep(maker.ebx.to_le_bytes(), model.eax),
        })
    }

    /// Before Zen 3, which is family 0x19, AMD's processors and Hygon's copies of them run `pdep` in
    /// microcode. `maker` is the start of the vendor's name.
    fn has_fast_pdep(maker: [u8; 4], signature: u32) -> bool {
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        !matches!(&maker, b"Auth" | b"Hygo") || family >= 0x19
    }

    #[test]
    fn pdep_is_avoided_on_zen_1_and_2() {
        let [zen_1, zen_2, zen_3, zen_5] = [0x80_0f11, 0x87_0f10, 0xa2_0f10, 0xb0_0f21];
        let on_amd = [zen_1, zen_2, zen_3, zen_5].map(|it| has_fast_pdep(*b"Auth", it));
        assert_eq!(on_amd, [false, false, true, true]);
        let [dhyana, haswell] = [0x90_0f01, 0x3_06c3];
        assert!(!has_fast_pdep(*b"Hygo", dhyana) && has_fast_pdep(*b"Genu", haswell));
    }
}
