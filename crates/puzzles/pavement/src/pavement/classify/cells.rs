//! Columns that some rows do not tell apart.

/// A row is one word, but order 32 has 13 million classes, and the audit holds them all.
pub(super) const LARGEST: usize = 28;

/// A row, or a set of columns.
pub(super) type Word = u32;

/// The columns in runs that are alike so far. A row is *sorted* if its black tiles come last in each.
#[derive(Clone)]
pub(super) struct Cells {
    /// Every column.
    pub(super) all: Word,
    /// From the first column on.
    pub(super) runs: Vec<Word>,
    /// The runs of more than one column.
    pub(super) twins: Vec<Word>,
}

/// The last columns of a run.
#[inline(always)]
pub(super) fn last(count: u32, run: Word) -> Word {
    run & !(run << count)
}

impl Cells {
    pub(super) fn whole(order: usize) -> Self {
        let all = (1 << order) - 1;
        Self::new(all, vec![all])
    }

    fn new(all: Word, runs: Vec<Word>) -> Self {
        let twins = runs.iter().copied().filter(|run| !run.is_power_of_two()).collect();
        Self { all, runs, twins }
    }

    /// After one more row, which is sorted.
    pub(super) fn split(&self, row: Word) -> Self {
        let parts = self.runs.iter().flat_map(|run| [run & !row, run & row]);
        Self::new(self.all, parts.filter(|&part| part != 0).collect())
    }

    /// The number of ways to permute columns within their runs.
    pub(super) fn shuffles(&self) -> u128 {
        self.twins.iter().flat_map(|run| 1..=u128::from(run.count_ones())).product()
    }

    /// The least that a sorted row becomes, if it may be negated and sorted again.
    #[inline(always)]
    pub(super) fn least_sign(&self, row: Word) -> Word {
        let mut negated = row ^ self.all;
        for &run in &self.twins {
            negated = negated & !run | last((negated & run).count_ones(), run);
        }
        row.min(negated)
    }
}
