//! Chooses the instruction set, so that a default build is as fast as a native one.

#![allow(unsafe_code)]

/// The instruction set to use on this processor. Without `std`, or on another architecture than
/// x86-64, the compiler's target decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cpu {
    Portable(Portable),
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    Avx2(Avx2),
}

impl Cpu {
    pub(crate) const PORTABLE: Self = Self::Portable(Portable);

    #[inline]
    pub(crate) fn detect() -> Self {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        {
            use std::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
                return Self::Avx2(Avx2(()));
            }
        }
        Self::PORTABLE
    }

    /// The place of the `n`th set bit, where the processor has an instruction for it. This is
    /// assembly so that it can be inlined into code that is compiled without BMI2.
    #[inline(always)]
    pub(crate) fn nth_bit(self, _bits: u64, _n: u32) -> Option<u32> {
        match self {
            Self::Portable(_) => None,
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Self::Avx2(_) => {
                let mut place = 1_u64.wrapping_shl(_n);
                // SAFETY: `Avx2` proves BMI1 and BMI2, and the instructions touch registers alone.
                unsafe {
                    core::arch::asm!(
                        "pdep {place}, {place}, {bits}",
                        "tzcnt {place}, {place}",
                        place = inout(reg) place,
                        bits = in(reg) _bits,
                        options(nomem, nostack),
                    );
                }
                Some(place as u32)
            }
        }
    }
}

/// Whatever the compiler's target has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Portable;

impl Portable {
    #[inline(never)]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}

/// Proof that the processor has AVX2 and the bit instructions of its generation. Only
/// [`Cpu::detect`] makes one.
#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

#[cfg(all(feature = "std", target_arch = "x86_64"))]
impl Avx2 {
    #[inline(always)]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }

        // SAFETY: `self` proves that `detect` saw each of these features.
        unsafe { enabled(kernel) }
    }
}

/// Evaluates `$kernel`, compiled for the instruction set of `$cpu`, whose proof `$set` binds. Only
/// code that is inlined into it gains, so what it calls should be `#[inline(always)]`.
macro_rules! dispatch {
    ($cpu:expr, |$set:ident| $kernel:expr) => {
        match $cpu {
            $crate::cpu::Cpu::Portable($set) => $set.run(
                #[inline(always)]
                move || $kernel,
            ),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            $crate::cpu::Cpu::Avx2($set) => $set.run(
                #[inline(always)]
                move || $kernel,
            ),
        }
    };
}

pub(crate) use dispatch;
