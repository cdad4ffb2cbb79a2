//! Chooses the instruction set, so that a default build is as fast as a native one.

#![allow(unsafe_code)]

use crate::instruction_set::Features;

/// The instruction set that the rules use on this processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cpu {
    Portable(Portable),
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    Avx2(Avx2),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon(Neon),
}

impl Cpu {
    pub(crate) const PORTABLE: Self = Self::Portable(Portable);

    #[inline]
    pub(crate) fn detect() -> Self {
        let features = Features::get();
        match features.set {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            crate::InstructionSet::Avx2 | crate::InstructionSet::Avx512 => {
                Self::Avx2(Avx2 { has_fast_pdep: features.has_fast_pdep })
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            crate::InstructionSet::Neon => Self::Neon(Neon),
            _ => Self::PORTABLE,
        }
    }

    /// The place of the `n % 64`th set bit, where the processor has a fast instruction for it. This
    /// is assembly so that it can be inlined into code that is compiled without BMI2.
    #[inline(always)]
    pub(crate) fn nth_bit(self, _bits: u64, _n: u32) -> Option<u32> {
        match self {
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            Self::Avx2(Avx2 { has_fast_pdep: true }) => {
                let mut place = 1_u64.wrapping_shl(_n);
                // SAFETY: `Avx2` proves BMI1 and BMI2, and the instructions touch registers alone.
                // They are not marked `pure`, which would let the compiler run them before this check.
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
            _ => None,
        }
    }
}

/// Marks a branch that is seldom taken, such as a house rule's, so that the usual way does not pay
/// for it.
#[cold]
#[inline(always)]
pub(crate) const fn seldom() {}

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
pub(crate) struct Avx2 {
    has_fast_pdep: bool,
}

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

/// The compiler's target has NEON.
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon;

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
impl Neon {
    #[inline(never)]
    pub(crate) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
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
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            $crate::cpu::Cpu::Neon($set) => $set.run(
                #[inline(always)]
                move || $kernel,
            ),
        }
    };
}

pub(crate) use dispatch;
