//! Chooses vector and popcount instructions at run time.
//!
//! Each vector loop is written once, as plain loops over fixed-size arrays. [`Cpu::run`] has it compiled
//! once for each instruction set, so the portable twin of a loop is the same source.

use std::cell::Cell;
use std::sync::LazyLock;

#[cfg(target_arch = "x86_64")]
use pulp::x86::{V2, V3, V4};

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Popcnt(V2),
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
}

thread_local! {
    /// The instruction set that [`Cpu::only`] has chosen for this thread.
    static CHOSEN: Cell<Option<Cpu>> = const { Cell::new(None) };
}

impl Cpu {
    /// Every instruction set that runs here, narrowest first.
    pub fn available() -> Vec<Self> {
        let candidates = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            V2::try_new().map(Self::Popcnt),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            V4::try_new().map(Self::Avx512),
        ];
        candidates.into_iter().flatten().collect()
    }

    /// The widest that runs here, unless the caller is within [`Self::only`].
    #[inline]
    pub fn current() -> Self {
        static BEST: LazyLock<Cpu> =
            LazyLock::new(|| Cpu::available().pop().unwrap_or(Cpu::Portable));
        CHOSEN.get().unwrap_or_else(|| *BEST)
    }

    /// Has every vector loop within `work` use this instruction set, on its helpers' threads too.
    pub fn only<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CHOSEN.replace(Some(self));
        let result = work();
        CHOSEN.set(before);
        result
    }

    pub fn name(self) -> &'static str {
        match self {
            // Every aarch64 processor has it, so the compiler uses it unasked.
            Self::Portable if cfg!(target_feature = "neon") => "neon",
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Popcnt(_) => "sse4.2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    /// Runs `vector_loop` with this instruction set. Only code that is inlined into it benefits, so
    /// the closure and all that it calls are marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, vector_loop: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => vector_loop(),
            #[cfg(target_arch = "x86_64")]
            Self::Popcnt(simd) => simd.vectorize(vector_loop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(vector_loop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.vectorize(vector_loop),
        }
    }
}
