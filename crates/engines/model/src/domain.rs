//! A set of integers.

use std::ops::RangeInclusive;

use itertools::Itertools;

/// No value is further from 0. A variable that reaches it is unbounded.
pub(crate) const UNBOUNDED: i64 = 1 << 60;
/// Of a wider domain, the strategy `domains` keeps only the bounds.
pub(crate) const MOST_BITS: u64 = 4096;

/// The values that a variable may take. It is made from a range, or collected from values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Domain(Vec<[i64; 2]>);

impl From<RangeInclusive<i64>> for Domain {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self(if range.is_empty() { Vec::new() } else { vec![[*range.start(), *range.end()]] })
    }
}

impl FromIterator<i64> for Domain {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let runs = values.into_iter().sorted_unstable().map(|value| [value; 2]);
        Self(
            runs.coalesce(|one, next| {
                if next[0] <= one[1].saturating_add(1) {
                    Ok([one[0], next[1]])
                } else {
                    Err((one, next))
                }
            })
            .collect(),
        )
    }
}

impl Domain {
    pub(crate) fn unbounded() -> Self {
        (-UNBOUNDED..=UNBOUNDED).into()
    }

    /// Of an empty one they cross.
    pub(crate) fn bounds(&self) -> [i64; 2] {
        self.0.first().zip(self.0.last()).map_or([1, 0], |(first, last)| [first[0], last[1]])
    }

    pub(crate) fn size(&self) -> u64 {
        self.0.iter().fold(0, |size: u64, [low, high]| {
            size.saturating_add(high.abs_diff(*low)).saturating_add(1)
        })
    }

    /// How many integers lie within its bounds.
    pub(crate) fn span(&self) -> u64 {
        let [low, high] = self.bounds();
        if low > high { 0 } else { high.abs_diff(low).saturating_add(1) }
    }

    pub(crate) fn contains(&self, value: i64) -> bool {
        self.0.get(self.0.partition_point(|run| run[1] < value)).is_some_and(|run| run[0] <= value)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = i64> + Clone {
        self.0.iter().flat_map(|&[low, high]| low..=high)
    }

    pub(crate) fn into_values(self) -> impl Iterator<Item = i64> {
        self.0.into_iter().flat_map(|[low, high]| low..=high)
    }

    /// All the other integers that a variable could be.
    pub(crate) fn complement(&self) -> Self {
        let starts =
            [-UNBOUNDED].into_iter().chain(self.0.iter().map(|run| run[1].saturating_add(1)));
        let ends = self.0.iter().map(|run| run[0].saturating_sub(1)).chain([UNBOUNDED]);
        Self(starts.zip(ends).filter(|(low, high)| low <= high).map(Into::into).collect())
    }

    /// The least and the greatest of its values within some bounds.
    pub(crate) fn hull_within(&self, [low, high]: [i64; 2]) -> Option<[i64; 2]> {
        let runs = &self.0[self.0.partition_point(|run| run[1] < low)..];
        let runs = &runs[..runs.partition_point(|run| run[0] <= high)];
        Some([runs.first()?[0].max(low), runs.last()?[1].min(high)])
    }

    /// Returns whether it has changed.
    pub(crate) fn clamp(&mut self, [low, high]: [i128; 2]) -> bool {
        let before = self.bounds();
        self.0.retain_mut(|run| {
            let [first, last] = [low.max(run[0].into()), high.min(run[1].into())];
            *run = [first as i64, last as i64];
            first <= last
        });
        before != self.bounds()
    }
}
