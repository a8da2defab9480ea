//! The runs of a benchmark, vetted before any starts, and the order in which they take turns.
//!
//! Parameters make *cases*, each of which has one right answer. Strategies and their options make
//! the *contenders* for a case.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use alcuin_core::{Catalog, Entry, Error, Question, Result, Run, ensure};
use itertools::Itertools;

use super::suite::Part;
use crate::files::paths_in;
use crate::lookup;
use crate::outcome::warn;
use crate::sweep::Sweep;

const MOST_RUNS: usize = 1_000_000;
/// Stands for whatever a run takes when no strategy is named, with the trials that choose it.
pub(super) const DEFAULT: &str = "default";

/// What every run is given.
pub(super) struct Terms {
    pub(super) threads: usize,
    pub(super) time_limit: Duration,
    pub(super) memory_limit: Option<u64>,
    /// With a checksum of the program, so that it tells builds apart.
    pub(super) version: String,
}

pub(super) struct Case {
    pub(super) question: Question,
    pub(super) problem: String,
    pub(super) params: Vec<String>,
    pub(super) up_to: Option<String>,
    /// A checksum of each file that the parameters name.
    pub(super) inputs: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Contender {
    pub(super) strategy: String,
    pub(super) options: Vec<String>,
    pub(super) is_default: bool,
}

pub(super) struct Trial<'a> {
    pub(super) case: &'a Case,
    pub(super) contender: &'a Contender,
    pub(super) seed: u64,
}

pub(super) struct Plan {
    heats: Vec<(Case, Vec<Contender>)>,
    seeds: Range<u64>,
}

impl Plan {
    pub(super) fn new(catalog: &Catalog, parts: &[Part], seeds: Range<u64>) -> Result<Self> {
        let mut plan = Self { heats: Vec::new(), seeds };
        for part in parts {
            plan.add(catalog, part).map_err(|error| part.place.iter().fold(error, Error::at))?;
        }
        Ok(plan)
    }

    fn add(&mut self, catalog: &Catalog, part: &Part) -> Result<()> {
        let entry = catalog.find(&part.problem)?;
        lookup::require(entry, &part.question.to_string())?;
        let (mut params, mut options, mut strategies) = (Vec::new(), Vec::new(), None);
        for (name, values) in &part.settings {
            let is_twice = part.settings.iter().filter(|other| other.0 == *name).count() > 1;
            ensure!(!is_twice, "{name} is given twice");
            ensure!(!values.is_empty(), "{name} has no value");
            let words = values.iter().unique().map(|value| format!("{name}={value}"));
            if entry.has_parameter(name) {
                ensure!(
                    !values.iter().any(|value| value == "-"),
                    "each run reads its input anew, so {name} cannot be -"
                );
                let words: Vec<_> =
                    words.map(|word| spelt_out(entry, name, word)).flatten_ok().try_collect()?;
                params.push(words);
            } else if name == "strategy" {
                strategies = Some(values);
            } else {
                options.push(words.collect_vec());
            }
        }
        let seeds = (self.seeds.end - self.seeds.start) as usize;
        let runs = params
            .iter()
            .chain(&options)
            .fold(seeds, |runs, words| runs.saturating_mul(words.len()));
        ensure!(
            runs.saturating_add(self.len()) <= MOST_RUNS,
            "a benchmark has at most {MOST_RUNS} runs"
        );
        for params in params.into_iter().multi_cartesian_product() {
            let mut contenders = Vec::new();
            for options in options.iter().cloned().multi_cartesian_product() {
                contenders.extend(contenders_for(entry, part, &params, &options, strategies)?);
            }
            let files = params.iter().filter_map(|word| word.split_once('=')).map(|(_, path)| path);
            let sums = files.map(Path::new).filter(|path| path.is_file()).flat_map(checksum);
            let (question, inputs) =
                (part.question, sums.map(|sum| format!("crc32:{sum}")).format(" ").to_string());
            let case = Case {
                question,
                problem: part.problem.clone(),
                params,
                up_to: part.up_to.clone(),
                inputs,
            };
            self.heats.push((case, contenders.into_iter().unique().collect()));
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        let seeds = (self.seeds.end - self.seeds.start) as usize;
        self.heats.iter().map(|(_, contenders)| contenders.len() * seeds).sum()
    }

    /// The contenders take turns, and a different one goes first for each seed. So a busy spell of
    /// the machine falls on all alike, and a benchmark that is stopped is still fair.
    pub(super) fn trials(&self) -> impl Iterator<Item = Trial<'_>> {
        let rounds = self.seeds.clone().enumerate().cartesian_product(&self.heats);
        rounds.flat_map(|((round, seed), (case, contenders))| {
            let turns = contenders.iter().cycle().skip(round % contenders.len());
            turns.take(contenders.len()).map(move |contender| Trial { case, contender, seed })
        })
    }
}

pub(super) fn checksum(file: &Path) -> std::io::Result<String> {
    Ok(format!("{:08x}", crc32fast::hash(&std::fs::read(file)?)))
}

/// A word for each file of a folder, in the order of their names, but for hidden ones.
fn files_of(name: &str, folder: &Path) -> Result<Vec<String>> {
    let paths = paths_in(folder)?;
    let is_hidden =
        |path: &PathBuf| path.file_name().is_some_and(|it| it.as_encoded_bytes()[0] == b'.');
    let (files, others): (Vec<_>, Vec<_>) =
        paths.into_iter().filter(|path| !is_hidden(path)).partition(|path| path.is_file());
    others
        .iter()
        .for_each(|path| warn(format_args!("{} is no file, and is left out", path.display())));
    ensure!(!files.is_empty(), "there is no file in {}", folder.display());
    Ok(files.iter().map(|path| format!("{name}={}", path.display())).collect())
}

/// The words that a word with a range, or with a folder for a file, stands for.
fn spelt_out(entry: &Entry, name: &str, word: String) -> Result<Vec<String>> {
    let folder = Path::new(&word[name.len() + 1..]);
    if entry.is_file(name) && folder.is_dir() {
        return files_of(name, folder);
    }
    let (sweep, _) = Sweep::parse(entry, std::slice::from_ref(&word))?;
    Ok(if sweep.dimensions() == 0 {
        vec![word]
    } else {
        sweep.points().map(|point| sweep.label(&point)).collect()
    })
}

/// A strategy that is named gets those of the options that it takes. Otherwise, each strategy that
/// takes them all contends; and without options, so does the choice among them.
fn contenders_for(
    entry: &Entry,
    part: &Part,
    params: &[String],
    options: &[String],
    named: Option<&Vec<String>>,
) -> Result<Vec<Contender>> {
    let instance = entry.instance(params)?;
    entry.instance([params, options].concat())?;
    let vet = |strategy: &str, options: &[String]| {
        let run =
            if is_default(entry, strategy) { Run::new() } else { Run::new().strategy(strategy) };
        let run = part.up_to.iter().fold(run, Run::up_to);
        let options = options.iter().filter_map(|word| word.split_once('='));
        instance.accepts(
            part.question,
            &options.fold(run, |run, (name, value)| run.option(name, value)),
        )
    };
    let takes = |strategy: &str, word: &String| {
        entry.has_option(strategy, word.split('=').next().unwrap_or(""))
    };
    let contender = |strategy: &str| {
        let options = options.iter().filter(|word| takes(strategy, word)).cloned().collect_vec();
        vet(strategy, &options).map(|()| Contender {
            strategy: strategy.to_owned(),
            options,
            is_default: is_default(entry, strategy),
        })
    };
    if let Some(named) = named {
        let contenders: Vec<_> = named.iter().map(|strategy| contender(strategy)).try_collect()?;
        let unused =
            options.iter().find(|word| !named.iter().any(|strategy| takes(strategy, word)));
        return unused.map_or(Ok(contenders), |word| {
            Err(Error::new(format!("no strategy given takes {word}")))
        });
    }
    let takers =
        entry.strategies().filter(|strategy| options.iter().all(|word| takes(strategy, word)));
    let (mut contenders, mut refusals): (Vec<_>, Vec<_>) = takers.map(contender).partition_result();
    if contenders.len() > 1 && options.is_empty() {
        contenders.extend(contender(DEFAULT));
    }
    match contenders.is_empty() {
        true => Err(refusals
            .pop()
            .unwrap_or_else(|| Error::new("no one strategy takes all these options"))),
        false => Ok(contenders),
    }
}

/// A problem may have a strategy that is called so.
fn is_default(entry: &Entry, strategy: &str) -> bool {
    strategy == DEFAULT && !entry.strategies().contains(&DEFAULT)
}

impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        [&self.problem].into_iter().chain(&self.params).format(" ").fmt(f)
    }
}

impl Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        [&self.strategy].into_iter().chain(&self.options).format(" ").fmt(f)
    }
}
