//! The fixed vocabulary of records. Each word is spelled once, for JSON and for display alike.

use serde::{Deserialize, Serialize};

macro_rules! vocabulary {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant,)+
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $word,)+ })
            }
        }

        impl $name {
            pub(crate) const WORDS: &[(&str, Self)] = &[$(($word, Self::$variant)),+];
        }
    };
}

vocabulary! {
    /// What is asked of a problem.
    Question {
        /// One solution; the best, where there is an objective.
        Solve = "solve",
        /// How many solutions; with an objective, how many optimal ones.
        Count = "count",
        /// Each of those solutions.
        Enumerate = "enumerate",
        /// How many states can be reached from the start, and how far away they are.
        Explore = "explore",
        /// Which of the user's own solutions are right. See [`Entry::to_check`](crate::Entry::to_check).
        Check = "check",
        /// About how many steps, seconds and solutions a count would come to. It claims nothing.
        Estimate = "estimate",
        /// Some of the solutions that a count counts, each drawn independently and uniformly.
        Sample = "sample",
    }
}

impl Question {
    pub(crate) const USUAL: [Self; 3] = [Self::Solve, Self::Count, Self::Enumerate];

    /// Whether its solutions are passed on as they come.
    pub fn lists(self) -> bool {
        matches!(self, Self::Enumerate | Self::Sample)
    }

    /// To estimate, a strategy is asked to count.
    pub(crate) fn put_to_strategy(self) -> Self {
        if self == Self::Estimate { Self::Count } else { self }
    }
}

vocabulary! {
    /// How far a question was answered.
    Status {
        /// Answered in full, and there is a solution.
        Solved = "solved",
        /// Shown to have no solution.
        Impossible = "impossible",
        /// Not settled, for some [`Reason`].
        Incomplete = "incomplete",
    }
}

vocabulary! {
    /// Why an answer is incomplete.
    Reason {
        /// The time limit passed.
        TimeLimit = "time-limit",
        /// The memory limit was passed, or would have been.
        MemoryLimit = "memory-limit",
        /// The run was cancelled, by a signal or through a [`Cancel`](crate::Cancel).
        Signal = "signal",
        /// As many solutions were listed as were wanted.
        Limit = "limit",
        /// The strategy did all that it can.
        Method = "method",
        /// It is a checkpoint, saved while the run went on.
        Running = "running",
        /// It holds the finished shares of only some [shards](crate::Run::shard).
        Shard = "shard",
        /// It has come to a long search, which shards are to share in the next [round](crate::Run::rounds).
        Round = "round",
    }
}

vocabulary! {
    /// Something that an answer asserts.
    Claim {
        /// There is a solution.
        Exists = "exists",
        /// No solution has a better value.
        Optimal = "optimal",
        /// The count is exact.
        Count = "count",
        /// There is no solution.
        None = "none",
    }
}

vocabulary! {
    /// What a [`Claim`] rests on.
    Evidence {
        /// A solution that passed the problem's checker.
        Witness = "witness",
        /// A proof in a file, which its checker accepted.
        Proof = "proof",
        /// The theorem stated in the fact `theorem`.
        Theorem = "theorem",
        /// A search that ran to its end.
        Search = "search",
        /// It fits the data, and no more is known.
        Conjecture = "conjecture",
    }
}

vocabulary! {
    /// A level of vector instructions. No answer depends on it.
    Simd {
        /// What every processor of the compilation target has.
        Scalar = "scalar",
        /// x86-64 with AVX2, BMI2 and POPCNT.
        Avx2 = "avx2",
        /// x86-64 with AVX-512, population counts included.
        Avx512 = "avx512",
    }
}
