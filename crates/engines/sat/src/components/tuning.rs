//! What shapes the search.

use serde::{Deserialize, Serialize};

/// The value of the option `branching`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Branching {
    Trial,
    Occurrences,
    Decomposition,
    Activity,
}

impl Branching {
    pub(super) const RULES: [Self; 3] = [Self::Occurrences, Self::Decomposition, Self::Activity];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Trial => "trial",
            Self::Occurrences => "occurrences",
            Self::Decomposition => "decomposition",
            Self::Activity => "activity",
        }
    }
}

/// None of these changes an answer. A step is about one look at a literal.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// Whether variables are eliminated before the search.
    pub(super) eliminates: bool,
    /// A node of the driver's tree splits if it takes more, or a multiple of that in a large formula.
    pub(super) steps_per_node: u64,
    /// What the learner may spend on a small component at a split, for each of its variables.
    pub(super) steps_per_check: u64,
    /// A count first looks for any one model, for so long.
    pub(super) opening_steps: u64,
    /// A component of up to so many variables is counted by its truth table.
    pub(super) most_tabulated: usize,
    pub(super) most_cache_bytes: u64,
}

impl Tuning {
    pub(crate) const USUAL: Self = Self {
        eliminates: true,
        steps_per_node: 20_000_000,
        steps_per_check: 500,
        opening_steps: 5_000_000,
        most_tabulated: 14,
        most_cache_bytes: u64::MAX,
    };
}
