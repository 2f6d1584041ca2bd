//! Chooses the vector instructions. The same portable code is compiled with AVX2 and without.

#![allow(unsafe_code, reason = "vector instructions are chosen at run time")]

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors {
    /// Set only if the processor has these instructions.
    has_avx2: bool,
}

impl Vectors {
    pub(crate) const PORTABLE: Self = Self { has_avx2: false };

    pub(crate) fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            return Self { has_avx2: true };
        }
        Self::PORTABLE
    }

    /// Only what is inlined into `work` gains, so it and its callees are marked `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        if self.has_avx2 {
            #[cfg(target_arch = "x86_64")]
            {
                #[target_feature(enable = "avx2,popcnt")]
                fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: the processor has said that it has these instructions.
                return unsafe { with_avx2(work) };
            }
        }
        work()
    }
}
