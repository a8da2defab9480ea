//! Choosing vector instructions at run time.

use alcuin_core::{Job, Problem, Result, Simd};

/// A level of vector instructions that this processor is known to have.
///
/// ```
/// use alcuin_bits::Vectors;
///
/// let words = [0b1011_u64; 100];
/// for vectors in Vectors::all() {
///     let ones = vectors.run(
///         #[inline(always)]
///         |_| words.iter().map(|word| word.count_ones()).sum::<u32>(),
///     );
///     assert_eq!(ones, 300);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vectors(Level);

/// All that is unsafe here rests on one invariant: no `Vectors` holds a level above the detected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// The best level that the processor has and the run allows. The run's record names it.
    pub fn of<P: Problem>(job: &mut Job<P>) -> Self {
        Self::at_most(job.simd(Self::best().simd()))
    }

    /// Likewise, for the trials that choose a strategy.
    pub fn in_trials(trials: &alcuin_core::Trials) -> Result<Self> {
        Ok(trials.simd_cap()?.map_or_else(Self::best, Self::at_most))
    }

    /// For work outside a job, such as a canonical form: the best level that the processor has and
    /// the variable `ALCUIN_SIMD` allows. It fails if that names no level.
    pub fn allowed() -> Result<Self> {
        const VARIABLE: &str = "ALCUIN_SIMD";
        match std::env::var_os(VARIABLE) {
            Some(word) if !word.is_empty() => {
                let cap = word.to_string_lossy().parse::<Simd>();
                cap.map(Self::at_most).map_err(|error| error.at(VARIABLE))
            }
            _ => Ok(Self::best()),
        }
    }

    fn best() -> Self {
        Self::all().last().unwrap_or(Self(Level::Scalar))
    }

    fn at_most(cap: Simd) -> Self {
        Self::all().filter(|vectors| vectors.simd() <= cap).last().unwrap_or(Self(Level::Scalar))
    }

    /// Every level that the processor has, lowest first: for tests and benchmarks of kernels.
    pub fn all() -> impl Iterator<Item = Self> {
        let levels = [
            (Level::Scalar, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, crate::x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, crate::x86::has_avx512()),
        ];
        levels.into_iter().map_while(|(level, present)| present.then_some(Self(level)))
    }

    /// The level's name.
    #[inline]
    pub fn simd(self) -> Simd {
        match self.0 {
            Level::Scalar => Simd::Scalar,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => Simd::Avx2,
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => Simd::Avx512,
        }
    }

    /// Runs `kernel`, compiled for this level.
    ///
    /// Only code that is inlined gets the instructions, so mark the closure and its hot callees
    /// `#[inline(always)]`. The closure's argument is this level as a constant: use it for other
    /// kernels and for recursion, and the choice costs nothing there.
    #[inline(always)]
    pub fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        match self.0 {
            Level::Scalar => with_baseline(
                #[inline(always)]
                || kernel(Self(Level::Scalar)),
            ),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `self` exists, so `has_avx2` found every feature that `with_avx2` enables.
            Level::Avx2 => unsafe {
                crate::x86::with_avx2(
                    #[inline(always)]
                    || kernel(Self(Level::Avx2)),
                )
            },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: likewise, by `has_avx2` and `has_avx512`.
            Level::Avx512 => unsafe {
                crate::x86::with_avx512(
                    #[inline(always)]
                    || kernel(Self(Level::Avx512)),
                )
            },
        }
    }

    #[inline(always)]
    pub(crate) fn level(self) -> Level {
        self.0
    }
}

/// A call at every level, so that a recursive kernel can be inlined into itself at none.
#[inline(never)]
fn with_baseline<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}
