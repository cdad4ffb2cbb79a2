//! Chooses the instruction set, so that a default build is as fast as a native one.

#![allow(unsafe_code)]

/// What the processor has. The default is whatever the compiler's target has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

/// Whether the processor has AVX2, and the bit instructions of its generation.
#[cfg(target_arch = "x86_64")]
pub(crate) fn has_avx2() -> bool {
    use std::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
}

impl Cpu {
    pub(crate) fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: has_avx2(),
        }
    }

    /// Runs a closure, which should be `#[inline(always)]`, compiled for this processor.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[inline(never)]
        fn portable<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }

            // SAFETY: only `detect` sets the flag, and it saw each of these features.
            return unsafe { avx2(work) };
        }
        portable(work)
    }
}
