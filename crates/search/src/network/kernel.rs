//! The network's loops, compiled both for any processor and for AVX2.

#![allow(unsafe_code)]

use super::shape::{HIDDEN_ONE, WIDTH};
use super::{Row, Sums};

/// Which of the two to use. Only [`Kernel::detect`] chooses AVX2.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

/// Defines a method of `Kernel` whose body is compiled for each instruction set.
macro_rules! kernel {
    (fn $name:ident$(<const $sign:ident>)?($($argument:ident: $type:ty),+) $(-> $result:ty)? $body:block) => {
        #[inline]
        pub(super) fn $name$(<const $sign: i16>)?(self, $($argument: $type),+) $(-> $result)? {
            #[inline(never)]
            fn portable$(<const $sign: i16>)?($($argument: $type),+) $(-> $result)? $body

            #[cfg(target_arch = "x86_64")]
            if self.has_avx2 {
                #[target_feature(enable = "avx2")]
                fn avx2$(<const $sign: i16>)?($($argument: $type),+) $(-> $result)? $body

                // SAFETY: `detect` saw that the processor has AVX2.
                return unsafe { avx2$(::<$sign>)?($($argument),+) };
            }
            portable$(::<$sign>)?($($argument),+)
        }
    };
}

impl Kernel {
    pub(super) fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2"),
        }
    }

    kernel! {
        fn add<const SIGN>(sums: &mut Sums, rows: [&Row; 2]) {
            for side in 0..2 {
                let mut total = sums[side];
                for (sum, weight) in total.0.iter_mut().zip(&rows[side].0) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(SIGN));
                }
                sums[side] = total;
            }
        }
    }

    kernel! {
        fn replace(sums: &Sums, old: [&Row; 2], new: [&Row; 2], next: &mut Sums) {
            for side in 0..2 {
                let (sums, old, new) = (&sums[side].0, &old[side].0, &new[side].0);
                for index in 0..WIDTH {
                    next[side].0[index] =
                        sums[index].wrapping_sub(old[index]).wrapping_add(new[index]);
                }
            }
        }
    }

    kernel! {
        fn output(sums: &Sums, weights: [&Row; 2]) -> i32 {
            let mut total = 0_i32;
            for side in 0..2 {
                for (sum, weight) in sums[side].0.iter().zip(&weights[side].0) {
                    // In this order the first product fits 16 bits, and the second is one
                    // multiply-and-add instruction.
                    let level = (*sum).clamp(0, HIDDEN_ONE as i16);
                    let product = i32::from(level.wrapping_mul(*weight)) * i32::from(level);
                    total = total.wrapping_add(product);
                }
            }
            total
        }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::{Kernel, Row};

    #[test]
    fn the_portable_loops_agree_with_the_detected_ones() {
        let mut random = fastrand::Rng::with_seed(0);
        let [a, b, c, d] = [(); 4].map(|()| Row(std::array::from_fn(|_| random.i16(-127..300))));
        let [portable, detected] = [Kernel { has_avx2: false }, Kernel::detect()].map(|kernel| {
            let mut sums = [a, a];
            kernel.replace(&[a, b], [&c, &d], [&b, &c], &mut sums);
            kernel.add::<1>(&mut sums, [&d, &a]);
            kernel.add::<-1>(&mut sums, [&b, &b]);
            (sums, kernel.output(&sums, [&c, &d]))
        });
        assert_eq!(portable, detected);
        assert_eq!(portable.0[0].0[5], a.0[5] - c.0[5] + d.0[5]);
    }
}
