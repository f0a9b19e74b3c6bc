//! Choosing an instruction set, and running a routine with it.

use std::sync::LazyLock;

use super::circuit::{Counts, Routine, WithCircuit};
#[cfg(target_arch = "aarch64")]
use super::neon;
use super::portable;
use super::vector::{Vector, Vectorized};
#[cfg(target_arch = "x86_64")]
use super::x86;
use crate::rule::{Law, Rule};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::HasAvx512),
    #[cfg(target_arch = "x86_64")]
    Avx512Bw(x86::HasAvx512Bw),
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
        backends.extend(x86::HasAvx512Bw::detect().map(Self::Avx512Bw));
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

    #[inline]
    pub fn run<W: Vectorized>(self, work: W) -> W::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.run(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Bw(cpu) => cpu.run(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.run(work),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => work.run::<neon::Neon>(),
            Self::Portable => work.run::<portable::Words>(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Bw(_) => "avx512bw",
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
pub struct Kernel<'a> {
    pub rule: &'a Rule,
    pub backend: Backend,
    /// Of the present generation, if the rule tells odd ones from even ones; otherwise 0.
    pub parity: usize,
}

impl<'a> Kernel<'a> {
    /// At generation 0.
    pub fn new(rule: &'a Rule) -> Self {
        Self { rule, backend: Backend::chosen(), parity: 0 }
    }

    #[inline]
    pub fn after(self, generations: u64) -> Self {
        let flips = generations % 2 == 1 && self.rule.strobes();
        Self { parity: self.parity ^ usize::from(flips), ..self }
    }

    /// Panics unless the rule's law is Life-like.
    #[inline]
    pub fn run<R: Routine>(self, routine: R) -> R::Output {
        let Law::LifeLike { birth, survival } = self.rule.law() else {
            unreachable!("{} has no circuit", self.rule)
        };
        self.backend.run(WithCircuit(Counts { birth, survival }, routine))
    }
}

/// The number of set bits, by the processor's own instruction where it has one.
pub fn count_ones(words: &[u64]) -> u64 {
    struct Count<'a>(&'a [u64]);

    impl Vectorized for Count<'_> {
        type Output = u64;

        #[inline(always)]
        fn run<V: Vector>(self) -> u64 {
            self.0.iter().map(|word| u64::from(word.count_ones())).sum()
        }
    }

    Backend::chosen().run(Count(words))
}
