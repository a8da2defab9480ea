//! The CSV file: a row for each run, added as it ends. A benchmark goes on from the rows that it finds.

use std::collections::HashMap;
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::LazyLock;

use alcuin_core::{Answer, Claim, Json, Question, Result, Source, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::plan::{Terms, Trial};
use crate::files::{self, Destination};
use crate::outcome::warn;

/// No cell starts with a user's own text, so a spreadsheet takes none for a formula.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Row {
    question: String,
    problem: String,
    params: String,
    up_to: String,
    strategy: String,
    options: String,
    pub(super) seed: u64,
    /// That of its record; or `crashed`, `refused`, or `wrong` if its solution failed the checker.
    pub(super) status: String,
    pub(super) reason: String,
    /// Only a value that every strategy must share, such as an optimum.
    pub(super) value: String,
    pub(super) lower: Option<i64>,
    pub(super) upper: Option<i64>,
    pub(super) count: String,
    pub(super) labelled: String,
    /// 1 if it has a solution to show, and otherwise 0: a spreadsheet would respell `true`.
    pub(super) witness: u8,
    pub(super) cpu_seconds: f64,
    pub(super) wall_seconds: f64,
    pub(super) steps: Option<u64>,
    pub(super) peak_bytes: Option<u64>,
    pub(super) threads: usize,
    time_limit: f64,
    memory_limit: Option<u64>,
    inputs: String,
    simd: String,
    version: String,
    machine: String,
    pub(super) note: String,
}

impl Row {
    pub(super) fn blank(Trial { case, contender, seed }: &Trial, terms: &Terms) -> Self {
        Self {
            question: case.question.to_string(),
            problem: case.problem.clone(),
            params: case.params.join(" "),
            up_to: case.up_to.as_deref().unwrap_or_default().trim().to_owned(),
            strategy: contender.strategy.clone(),
            options: contender.options.join(" "),
            seed: *seed,
            threads: terms.threads,
            time_limit: terms.time_limit.as_secs_f64(),
            memory_limit: terms.memory_limit,
            inputs: case.inputs.clone(),
            version: terms.version.clone(),
            machine: MACHINE.clone(),
            ..Self::default()
        }
    }

    pub(super) fn answered(&mut self, answer: &Answer<Json>) {
        fn cell(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let is_fixed =
            answer.evidence(Claim::Optimal).is_some() || answer.question() == Question::Explore;
        let value = answer.outcome().map_or_else(|| cell(answer.value()), str::to_owned);
        let usage = answer.usage();
        (self.status, self.reason) = (answer.status().to_string(), cell(answer.reason()));
        self.value = if is_fixed { value } else { String::new() };
        (self.lower, self.upper) = (answer.lower_bound(), answer.upper_bound());
        (self.count, self.labelled) = (cell(answer.count()), cell(answer.labelled()));
        (self.witness, self.simd) =
            ((!answer.solutions().is_empty()).into(), usage.simd().to_string());
        (self.steps, self.peak_bytes) = (Some(usage.steps()), Some(usage.peak_bytes()));
    }

    pub(super) fn is_settled(&self) -> bool {
        self.status == "solved" || self.status == "impossible"
    }

    pub(super) fn ending(&self) -> &str {
        if self.reason.is_empty() { &self.status } else { &self.reason }
    }

    pub(super) fn case(&self) -> String {
        let up_to = if self.up_to.is_empty() { "" } else { "--up-to" };
        let words = [&self.question, &self.problem, &self.params, up_to, &self.up_to];
        words.into_iter().filter(|word| !word.is_empty()).join(" ")
    }

    pub(super) fn contender(&self) -> String {
        format!("{} {}", self.strategy, self.options).trim_end().to_owned()
    }

    /// Two rows with one key are of the same run.
    fn key(&self) -> String {
        let terms = (self.seed, self.threads, self.time_limit, self.memory_limit, &self.inputs);
        format!("{:?}", (self.case(), self.contender(), terms, &self.version))
    }

    /// Its line, after the heading if that is wanted.
    fn csv(&self, with_heading: bool) -> Vec<u8> {
        let mut writer =
            csv::WriterBuilder::new().has_headers(with_heading).from_writer(Vec::new());
        writer.serialize(self).expect("a row is plain values");
        writer.into_inner().expect("a vector takes all")
    }
}

static MACHINE: LazyLock<String> = LazyLock::new(|| {
    let cpus = sysinfo::RefreshKind::nothing().with_cpu(sysinfo::CpuRefreshKind::nothing());
    let system = sysinfo::System::new_with_specifics(cpus);
    let (cpus, os, arch) = (system.cpus(), std::env::consts::OS, std::env::consts::ARCH);
    format!("{os} {arch}, {} x {}", cpus.len(), cpus.first().map_or("", |cpu| cpu.brand().trim()))
});

#[derive(Default)]
pub(super) struct Sheet {
    file: Option<(Destination, Box<dyn Write>)>,
    earlier: HashMap<String, Row>,
    has_heading: bool,
    has_warned: bool,
}

impl Sheet {
    pub(super) fn open(path: Option<&Path>, force: bool) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        let goes_on = !force && !files::is_stream(path) && path.exists();
        let (mut destination, mut sheet) =
            (Destination::new(path, force || goes_on)?, Self::default());
        let file: Box<dyn Write> = if destination.is_standard_output() {
            Box::new(std::io::stdout())
        } else if goes_on {
            let rows = read(&Source::from_reader(
                path.display().to_string(),
                &mut destination.reopen()?,
            )?)?;
            let text = rows.iter().enumerate().flat_map(|(index, row)| row.csv(index == 0));
            destination.save(&text.collect_vec())?;
            sheet.has_heading = !rows.is_empty();
            sheet.earlier = rows.into_iter().map(|row| (row.key(), row)).collect();
            let mut file = destination.reopen()?;
            file.seek(SeekFrom::End(0)).map_err(|cause| destination.failed(&cause))?;
            Box::new(file)
        } else {
            Box::new(destination.create()?)
        };
        Ok(Self { file: Some((destination, file)), ..sheet })
    }

    /// The row of the same run, if that has been done.
    pub(super) fn find(&mut self, blank: &Row) -> Option<Row> {
        let row = self.earlier.get(&blank.key())?;
        if row.machine != blank.machine && !self.has_warned {
            warn(format_args!("some rows are from {}; --force starts again", row.machine));
            self.has_warned = true;
        }
        Some(row.clone())
    }

    /// How many of its rows another build made.
    pub(super) fn strangers(&self, version: &str) -> usize {
        self.earlier.values().filter(|row| row.version != version).count()
    }

    pub(super) fn add(&mut self, row: &Row) -> Result<()> {
        let Some((destination, file)) = &mut self.file else { return Ok(()) };
        let line = row.csv(!std::mem::replace(&mut self.has_heading, true));
        file.write_all(&line)
            .and_then(|()| file.flush())
            .map_err(|cause| destination.failed(&cause))
    }
}

/// A last line that a crash cut short is left out.
fn read(source: &Source) -> Result<Vec<Row>> {
    let (text, ours) = (source.text(), Row::default().csv(true));
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let is_ours = reader.headers().ok() == csv::Reader::from_reader(&ours[..]).headers().ok();
    ensure!(
        is_ours || text.is_empty(),
        "{} exists, and is no benchmark's; --force overwrites it",
        source.name()
    );
    let mut rows = reader.deserialize::<Row>().collect_vec();
    rows.pop_if(|last| last.is_err() && !text.ends_with('\n'));
    let blame = |cause: csv::Error| {
        source.error(cause.position().map_or(1, |at| at.line() as usize), cause)
    };
    rows.into_iter().map(|row| row.map_err(blame)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_sheet_is_read_or_refused_by_name() {
        let sheet = [true, false, false].map(|heading| Row::default().csv(heading)).concat();
        let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..1000 {
            let mut bytes = sheet.clone();
            bytes.insert(random.usize(..sheet.len()), *random.choice(b",\"\n\r9-e ").unwrap());
            bytes.remove(random.usize(..sheet.len()));
            match read(&Source::new("f", String::from_utf8_lossy(&bytes))) {
                Ok(rows) => assert!(rows.len() <= 3),
                Err(error) => refused += usize::from(error.to_string().starts_with('f')),
            }
        }
        assert!((500..1000).contains(&refused));
    }
}
