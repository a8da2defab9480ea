//! What the runs come to: medians with their spread, runs solved, PAR-2, and what is only noise.

use std::fmt::{self, Display};
use std::time::Duration;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::plan::DEFAULT;
use super::sheet::Row;
use crate::show::table::labelled_rows;

/// The normal deviate that chance exceeds, either way, one time in twenty.
const DEVIATE: f64 = 1.96;

pub(super) struct Summary {
    /// By instance and then by contender, the best first.
    pub(super) instances: IndexMap<String, Vec<Score>>,
    pub(super) totals: Vec<Score>,
    /// What always picking each instance's best contender would come to, if there is a choice.
    pub(super) virtual_best: Option<Score>,
    seeds: usize,
}

/// The times are processor seconds.
#[derive(Serialize)]
pub(super) struct Score {
    pub(super) contender: String,
    pub(super) runs: usize,
    solved: usize,
    /// None, unless more than half were solved.
    median: Option<f64>,
    least: Option<f64>,
    /// None, unless all were solved.
    most: Option<f64>,
    /// The mean, where an unsolved run counts as twice its limit.
    par2: f64,
    median_steps: Option<u64>,
    peak_bytes: Option<u64>,
    /// For one instance, whether chance could account for the gap to the best.
    #[serde(skip_serializing_if = "Option::is_none")]
    within_noise: Option<bool>,
    /// What the default chose.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<String>,
    /// How the unsolved runs ended.
    endings: Vec<String>,
    /// Rising, and infinite for an unsolved run.
    #[serde(skip)]
    pub(super) times: Vec<f64>,
}

impl Summary {
    pub(super) fn of(rows: &[Row], limit: Duration) -> Self {
        let scores = |rows: Vec<&Row>| {
            let scores = grouped(rows, Row::contender).into_iter();
            scores.map(|(contender, rows)| Score::of(contender, &rows, limit)).collect_vec()
        };
        let ranked = |rows| {
            let mut scores = scores(rows);
            let median = |score: &Score| score.median.unwrap_or(f64::INFINITY);
            scores.sort_by(|one, other| {
                median(one).total_cmp(&median(other)).then(one.par2.total_cmp(&other.par2))
            });
            let best = scores[0].times.clone();
            for score in scores.iter_mut().skip(1) {
                score.within_noise = Some(score.runs == 1 || !is_slower(&score.times, &best));
            }
            scores
        };
        let instances: IndexMap<_, _> =
            grouped(rows, Row::case).into_iter().map(|(case, rows)| (case, ranked(rows))).collect();
        let seeds = rows.iter().map(|row| row.seed).unique().count();
        let is_best = |row: &&Row| {
            let own = instances[&row.case()].iter().filter(|score| score.contender != DEFAULT);
            let best = own.min_by(|one, other| one.par2.total_cmp(&other.par2));
            best.is_some_and(|best| best.contender == row.contender())
        };
        let totals = scores(rows.iter().collect());
        let virtual_best = (totals.len() > 1).then(|| {
            Score::of("virtual best".to_owned(), &rows.iter().filter(is_best).collect_vec(), limit)
        });
        Self { instances, totals, virtual_best, seeds }
    }
}

fn grouped<'a>(
    rows: impl IntoIterator<Item = &'a Row>,
    key: fn(&Row) -> String,
) -> IndexMap<String, Vec<&'a Row>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    rows.into_iter().for_each(|row| groups.entry(key(row)).or_default().push(row));
    groups
}

impl Score {
    fn of(contender: String, rows: &[&Row], limit: Duration) -> Self {
        let time = |row: &&Row| if row.is_settled() { row.cpu_seconds } else { f64::INFINITY };
        let times = rows.iter().map(time).sorted_by(f64::total_cmp).collect_vec();
        let (runs, finite) = (times.len(), |time: f64| Some(time).filter(|time| time.is_finite()));
        let charged = |row: &&Row| {
            finite(time(row)).unwrap_or(2.0 * limit.as_secs_f64() * row.threads as f64)
        };
        let steps = rows
            .iter()
            .filter(|row| row.is_settled())
            .filter_map(|row| row.steps)
            .sorted()
            .collect_vec();
        let unsolved = rows.iter().filter(|row| !row.is_settled());
        let chosen = rows.iter().filter(|row| row.is_settled() && !row.note.is_empty());
        Self {
            choices: chosen.map(|row| row.note.clone()).unique().collect(),
            contender,
            runs,
            solved: runs - unsolved.clone().count(),
            median: finite((times[(runs - 1) / 2] + times[runs / 2]) / 2.0),
            least: finite(times[0]),
            most: finite(times[runs - 1]),
            par2: rows.iter().map(charged).sum::<f64>() / runs as f64,
            median_steps: steps.get(steps.len() / 2).copied(),
            peak_bytes: rows.iter().filter_map(|row| row.peak_bytes).max(),
            within_noise: None,
            endings: unsolved.map(|row| row.ending().to_owned()).unique().collect(),
            times,
        }
    }

    fn solved(&self) -> String {
        format!("{}/{}", self.solved, self.runs)
    }

    /// How it stands against the best.
    fn remark(&self, best: &Self) -> String {
        let ratio =
            self.median.zip(best.median).map(|(median, best)| format!("{:.2}x", median / best));
        let noise = (self.within_noise == Some(true) && ratio.is_some() && self.runs > 1)
            .then(|| "within the noise".to_owned());
        let ratio = self.within_noise.and(ratio);
        ratio
            .into_iter()
            .chain(noise)
            .chain(self.choices.iter().chain(&self.endings).cloned())
            .join(", ")
    }
}

/// Mann and Whitney's test, which asks only which of each two runs was the slower. It takes four
/// runs of each; with fewer, it is enough that every run was slower.
fn is_slower(times: &[f64], others: &[f64]) -> bool {
    let lead = |(time, other): (&f64, &f64)| f64::from(time.total_cmp(other) as i8) / 2.0;
    let lead: f64 = times.iter().cartesian_product(others).map(lead).sum();
    let [one, other] = [times, others].map(|times| times.len() as f64);
    let deviation = (one * other * (one + other + 1.0) / 12.0).sqrt();
    lead >= (0.5 + DEVIATE * deviation).min(one * other / 2.0)
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Option<f64>| time.map_or("-".to_owned(), |time| format!("{time:.3}"));
        let heading = |words: &[&str]| words.iter().map(|word| word.to_string()).collect_vec();
        for (case, scores) in &self.instances {
            let row = |score: &Score| {
                let steps = score.median_steps.map_or("-".to_owned(), |steps| steps.to_string());
                let peak =
                    score.peak_bytes.map_or("-".to_owned(), |bytes| (bytes >> 20).to_string());
                let [median, least, most] = [score.median, score.least, score.most].map(seconds);
                vec![
                    score.contender.clone(),
                    score.solved(),
                    median,
                    least,
                    most,
                    steps,
                    peak,
                    score.remark(&scores[0]),
                ]
            };
            let rows = [heading(&["", "solved", "median", "least", "most", "steps", "MiB", ""])]
                .into_iter();
            let table = labelled_rows(&rows.chain(scores.iter().map(row)).collect_vec());
            writeln!(f, "{case}\n{}", textwrap::indent(&table, "  "))?;
        }
        let row = |score: &Score| {
            let loss = match &self.virtual_best {
                Some(best) if score.contender == DEFAULT && score.runs == best.runs => {
                    format!("{:.2}x the virtual best", score.par2 / best.par2)
                }
                _ => String::new(),
            };
            vec![score.contender.clone(), score.solved(), seconds(Some(score.par2)), loss]
        };
        let totals = self
            .virtual_best
            .iter()
            .chain(&self.totals)
            .sorted_by(|one, other| one.par2.total_cmp(&other.par2));
        let rows = [heading(&["", "solved", "PAR-2", ""])].into_iter().chain(totals.map(row));
        writeln!(f, "in all\n{}", textwrap::indent(&labelled_rows(&rows.collect_vec()), "  "))?;
        writeln!(
            f,
            "Times are processor seconds. PAR-2 is their mean, with twice the limit for an unsolved run."
        )?;
        if !self.totals.iter().map(|score| score.runs).all_equal() {
            writeln!(
                f,
                "The contenders did not all have the same instances, so their totals do not compare."
            )?;
        }
        if self.virtual_best.is_some() {
            writeln!(f, "The virtual best takes each instance's best strategy.")?;
        }
        if self.seeds < 4 {
            writeln!(f, "Fewer than 4 seeds cannot tell a difference from noise; try --seeds 5.")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_steady_gap_is_beyond_the_noise() {
        assert!(is_slower(&[4.0, 5.0, 6.0], &[1.0, 2.0, 3.0]));
        assert!(!is_slower(&[1.0, 2.0, 3.0], &[4.0, 5.0, 6.0]));
        assert!(!is_slower(&[2.5, 5.0, 6.0], &[1.0, 2.0, 3.0]));
        assert!(is_slower(&[3.5, 6.0, 7.0, 8.0, 9.0], &[1.0, 2.0, 3.0, 4.0, 5.0]));
        assert!(!is_slower(&[2.5, 6.0, 7.0, 8.0, 9.0], &[1.0, 2.0, 3.0, 4.0, 5.0]));
        assert!(is_slower(&[f64::INFINITY; 4], &[1.0; 4]));
        assert!(!is_slower(&[f64::INFINITY; 4], &[f64::INFINITY; 4]));
    }

    #[test]
    fn an_unsolved_run_costs_twice_the_limit() {
        let row = |(status, cpu_seconds): (&str, f64)| {
            let mut row = Row::default();
            (row.status, row.cpu_seconds, row.threads) = (status.to_owned(), cpu_seconds, 1);
            row
        };
        let rows = [("solved", 1.0), ("crashed", 0.1), ("impossible", 3.0)].map(row);
        let score = &Summary::of(&rows, Duration::from_secs(10)).totals[0];
        assert_eq!((score.solved, score.median, score.most, score.par2), (2, Some(3.0), None, 8.0));
    }
}
