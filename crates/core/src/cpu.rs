//! Chooses the instruction set, so that a default build is as fast as a native one.

#![allow(unsafe_code)]

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    /// POPCNT, BMI1, BMI2 and AVX2 are all present. Only `detect` sets it.
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    modern: bool,
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
impl Cpu {
    #[cfg(test)]
    pub(crate) const PORTABLE: Self = Self { modern: false };

    #[inline]
    pub(crate) fn detect() -> Self {
        use std::is_x86_feature_detected as has;
        Self { modern: has!("popcnt") && has!("bmi1") && has!("bmi2") && has!("avx2") }
    }

    /// Runs `kernel`, compiled for this instruction set. Only code that is inlined into it gains,
    /// so the closure and what it calls should be `#[inline(always)]`.
    #[inline]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
        fn modern<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }

        if self.modern {
            // SAFETY: `detect` saw each feature that `modern` enables.
            unsafe { modern(kernel) }
        } else {
            kernel()
        }
    }
}

/// Without `std`, or on another architecture, the compiler's target decides.
#[cfg(not(all(feature = "std", target_arch = "x86_64")))]
impl Cpu {
    #[cfg(test)]
    pub(crate) const PORTABLE: Self = Self {};

    #[inline]
    pub(crate) fn detect() -> Self {
        Self {}
    }

    #[inline]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}
