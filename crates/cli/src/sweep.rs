//! Ranges among a command's words, and the instances that they stand for.

use std::ops::RangeInclusive;

use alcuin_core::{Entry, Error, Instance, Record, Result, Run, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

const MOST_POINTS: u64 = 1_000_000;

pub(crate) struct Sweep {
    ranges: Vec<(String, RangeInclusive<i64>)>,
}

impl Sweep {
    /// Returns the sweep, and the words for its first instance.
    pub(crate) fn parse(entry: &Entry, words: &[String]) -> Result<(Self, Vec<String>)> {
        let (mut ranges, mut firsts, mut points) = (Vec::new(), Vec::new(), 1_u64);
        for word in words {
            let ends = word.split_once('=').filter(|(name, _)| entry.is_integer(name));
            let Some((name, (first, last))) =
                ends.and_then(|(name, value)| Some((name, value.split_once("..")?)))
            else {
                firsts.push(word.clone());
                continue;
            };
            let (Ok(first), Ok(last)) =
                (first.parse::<i64>(), last.trim_start_matches('=').parse())
            else {
                return Err(Error::new(format!(
                    "{word}: a range is two whole numbers, as in 2..12"
                )));
            };
            ensure!(first <= last, "{word}: a range runs upwards");
            points = points.saturating_mul(first.abs_diff(last).saturating_add(1));
            firsts.push(format!("{name}={first}"));
            ranges.push((name.to_owned(), first..=last));
        }
        ensure!(ranges.len() <= 2, "a sweep has one range or two, not {}", ranges.len());
        ensure!(points <= MOST_POINTS, "a sweep has at most {MOST_POINTS} instances");
        Ok((Self { ranges }, firsts))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.ranges.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn dimensions(&self) -> usize {
        self.ranges.len()
    }

    /// The values of the ranges for each instance. Without ranges there is one.
    pub(crate) fn points(&self) -> impl Iterator<Item = Vec<i64>> {
        self.ranges.iter().map(|(_, range)| range.clone()).multi_cartesian_product()
    }

    pub(crate) fn label(&self, point: &[i64]) -> String {
        self.names().zip(point).map(|(name, value)| format!("{name}={value}")).join(" ")
    }

    pub(crate) fn visit(&self, point: &[i64], instance: &mut Instance) -> Result<()> {
        if point.is_empty() {
            return Ok(());
        }
        instance.set(self.names().zip(point.iter().copied()))
    }

    /// Refuses a range that ends past a limit now, and not after all the instances before it.
    pub(crate) fn vet(&self, instance: &mut Instance) -> Result<()> {
        self.visit(&self.ranges.iter().map(|(_, range)| *range.end()).collect_vec(), instance)
    }
}

/// What the last record of an unfinished sweep needs beside its own fields.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Remainder {
    ranges: Vec<String>,
    /// As they were given, since the defaults can differ from one instance to the next.
    strategy: Option<String>,
    options: Vec<(String, String)>,
}

impl Remainder {
    pub(crate) fn new(
        sweep: &Sweep,
        strategy: &Option<String>,
        options: &[(String, String)],
    ) -> Self {
        let spelt = |(name, range): &(String, RangeInclusive<i64>)| {
            format!("{name}={}..{}", range.start(), range.end())
        };
        let ranges = sweep.ranges.iter().map(spelt).collect();
        Self { ranges, strategy: strategy.clone(), options: options.to_vec() }
    }

    pub(crate) fn sweep(&self, entry: &Entry) -> Result<Sweep> {
        Sweep::parse(entry, &self.ranges).map(|(sweep, _)| sweep)
    }

    pub(crate) fn settings(&self, run: Run) -> Run {
        let run = self.strategy.iter().fold(run, Run::strategy);
        self.options.iter().fold(run, |run, (name, value)| run.saved_option(name, value))
    }
}

/// A note on each saved record of a sweep, by which a lost line shows.
#[derive(Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) sweep: Remainder,
    /// The record's number, from 1, and that of the sweep's last.
    pub(crate) number: usize,
    of: usize,
}

impl Place {
    const NOTE: &str = "place";

    pub(crate) fn new(sweep: &Remainder, [number, of]: [usize; 2]) -> Self {
        Self { sweep: sweep.clone(), number, of }
    }

    pub(crate) fn mark(&self, record: Record) -> Result<Record> {
        record.with_note(Self::NOTE, self)
    }

    pub(crate) fn of(record: &Record) -> Result<Option<Self>> {
        record.note(Self::NOTE).map_err(|error| error.at(record.origin()))
    }

    /// The number of the first record that a file of one sweep lacks, if it lacks any.
    pub(crate) fn first_lost(records: &[Record]) -> Result<Option<usize>> {
        let places: Option<Vec<_>> =
            records.iter().map(Self::of).process_results(|all| all.collect())?;
        Ok(places.and_then(|places| {
            let has = |number| places.get(number - 1).is_some_and(|it: &Self| it.number == number);
            (1..=places.last()?.of).find(|&number| !has(number))
        }))
    }
}
