//! Choosing an instruction set, and running a routine with it.

use std::sync::LazyLock;

use super::circuit::{self, Circuit, Routine};
#[cfg(target_arch = "aarch64")]
use super::neon;
use super::portable;
use super::vector::Vector;
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::rule::Rule;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::HasAvx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::HasAvx2),
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

impl Backend {
    /// Fastest first.
    pub fn available() -> Vec<Self> {
        let mut backends = Vec::new();
        #[cfg(target_arch = "x86_64")]
        backends.extend(x86::HasAvx512::detect().map(Self::Avx512));
        #[cfg(target_arch = "x86_64")]
        backends.extend(x86::HasAvx2::detect().map(Self::Avx2));
        #[cfg(target_arch = "aarch64")]
        backends.extend([Self::Neon]);
        backends.extend([Self::Portable]);
        backends
    }

    /// The fastest, unless `LIFELAB_SIMD` names another that is available.
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<Backend> = LazyLock::new(|| {
            let wanted = std::env::var("LIFELAB_SIMD").unwrap_or_default();
            let backends = Backend::available();
            *backends.iter().find(|backend| backend.name() == wanted).unwrap_or(&backends[0])
        });
        *CHOSEN
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }
}

/// A rule, ready to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kernel {
    pub rule: Rule,
    pub backend: Backend,
}

impl Kernel {
    pub fn new(rule: Rule) -> Self {
        Self { rule, backend: Backend::chosen() }
    }

    #[inline]
    pub fn run<R: Routine>(self, routine: R) -> R::Output {
        match self.backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(cpu) => cpu.run(self.rule, routine),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(cpu) => cpu.run(self.rule, routine),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => circuit::run::<neon::Neon, R>(self.rule, routine),
            Backend::Portable => circuit::run::<portable::Words, R>(self.rule, routine),
        }
    }
}

/// The number of set bits, by the processor's own instruction where it has one.
pub fn count_ones(words: &[u64]) -> u64 {
    struct Count<'a>(&'a [u64]);

    impl Routine for Count<'_> {
        type Output = u64;

        #[inline(always)]
        fn run<V: Vector>(self, _: impl Circuit<V>) -> u64 {
            self.0.iter().map(|word| u64::from(word.count_ones())).sum()
        }
    }

    Kernel::new(Rule::LIFE).run(Count(words))
}
