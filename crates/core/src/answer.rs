//! An answer, and what it rests on. Its fields, as serialised here, are those of the record.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::driver::Driver;
use crate::equivalence::LABELLED;
use crate::error::Result;
use crate::fact::Fact;
use crate::journal::{Pending, Shards};
use crate::options::Options;
use crate::proof::ProofFile;
use crate::quoted;
use crate::terms::{Claim, Evidence, Question, Reason, Simd, Status};
use crate::watch::Watch;

/// The answer to a [`Question`], with solutions of type `S`.
///
/// Apart from its [usage](Self::usage), a finished answer is the same for any number of threads
/// and any vector level.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer<S> {
    pub(crate) question: Question,
    pub(crate) up_to: Option<String>,
    pub(crate) strategy: String,
    pub(crate) revision: u32,
    pub(crate) options: Options,
    pub(crate) seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shards: Option<Shards>,
    pub(crate) status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<Reason>,
    #[serde(default, with = "quoted", skip_serializing_if = "Option::is_none")]
    pub(crate) value: Option<Worth>,
    #[serde(default, skip_serializing_if = "Bounds::is_empty")]
    pub(crate) bounds: Bounds,
    #[serde(default, with = "quoted", skip_serializing_if = "Option::is_none")]
    pub(crate) count: Option<BigUint>,
    pub(crate) solutions: Vec<S>,
    pub(crate) facts: BTreeMap<String, Fact>,
    pub(crate) evidence: BTreeMap<Claim, Evidence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) pending: Option<Pending>,
    pub(crate) run: Usage,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Worth {
    Number(i64),
    Word(String),
}

impl std::fmt::Display for Worth {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

impl std::str::FromStr for Worth {
    type Err = std::convert::Infallible;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        Ok(word.parse().map_or_else(|_| Self::Word(word.to_owned()), Self::Number))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bounds {
    #[serde(default, with = "quoted", skip_serializing_if = "Option::is_none")]
    pub(crate) lower: Option<i64>,
    #[serde(default, with = "quoted", skip_serializing_if = "Option::is_none")]
    pub(crate) upper: Option<i64>,
}

impl Bounds {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl<S> Answer<S> {
    /// What was asked.
    pub fn question(&self) -> Question {
        self.question
    }

    /// The equivalence whose classes were counted, if any.
    pub fn up_to(&self) -> Option<&str> {
        self.up_to.as_deref()
    }

    /// The name of the strategy that answered.
    pub fn strategy(&self) -> &str {
        &self.strategy
    }

    /// The seed of the run.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How far the question was answered.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Why the answer is incomplete, if it is.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// The value of the solutions. It is the optimum only if [`Claim::Optimal`] has evidence.
    /// For [`Question::Explore`], the greatest distance.
    pub fn value(&self) -> Option<i64> {
        match self.value {
            Some(Worth::Number(value)) => Some(value),
            _ => None,
        }
    }

    /// The value of a game, which is a word.
    pub fn outcome(&self) -> Option<&str> {
        match &self.value {
            Some(Worth::Word(word)) => Some(word),
            _ => None,
        }
    }

    /// While the optimum is unproven, the least that it can be.
    pub fn lower_bound(&self) -> Option<i64> {
        self.bounds.lower
    }

    /// While the optimum is unproven, the most that it can be.
    pub fn upper_bound(&self) -> Option<i64> {
        self.bounds.upper
    }

    /// The number of solutions, if that was asked. It is a lower bound in an incomplete answer.
    pub fn count(&self) -> Option<&BigUint> {
        self.count.as_ref()
    }

    /// Up to an equivalence, the plain count: the members of all the classes counted.
    pub fn labelled(&self) -> Option<BigUint> {
        self.fact(LABELLED)?.parse()
    }

    /// Solutions that have passed the checker: the one asked for, a witness to a count, or the
    /// first few of an enumeration.
    pub fn solutions(&self) -> &[S] {
        &self.solutions
    }

    /// The by-product of this name.
    pub fn fact(&self, name: &str) -> Option<&Fact> {
        self.facts.get(name)
    }

    /// Every by-product, by name.
    pub fn facts(&self) -> impl Iterator<Item = (&str, &Fact)> {
        self.facts.iter().map(|(name, fact)| (name.as_str(), fact))
    }

    /// What a claim rests on, if the answer makes it.
    pub fn evidence(&self, claim: Claim) -> Option<Evidence> {
        self.evidence.get(&claim).copied()
    }

    /// Every claim made, with what it rests on.
    pub fn claims(&self) -> impl Iterator<Item = (Claim, Evidence)> {
        self.evidence.iter().map(|(&claim, &evidence)| (claim, evidence))
    }

    /// Whether it was stopped with work left, which [`Run::resume`](crate::Run::resume) can take up.
    pub fn is_resumable(&self) -> bool {
        self.pending.is_some() && self.reason != Some(Reason::Shard)
    }

    /// If it holds the work of only some shards: which, and of how many.
    pub fn shards(&self) -> Option<(&[u32], u32)> {
        self.shards.as_ref().map(|shards| (&shards.held[..], shards.of))
    }

    /// If it holds the work of only some shards, the others, in words such as `2, 5-7`.
    pub fn missing_shards(&self) -> Option<String> {
        self.shards.as_ref().map(Shards::missing)
    }

    /// What the run took. After a resume or a merge, what all its runs took together.
    pub fn usage(&self) -> &Usage {
        &self.run
    }

    pub(crate) fn convert<T>(&self, convert: impl Fn(usize, &S) -> Result<T>) -> Result<Answer<T>> {
        let solutions = self.solutions.iter().enumerate();
        Ok(Answer {
            question: self.question,
            up_to: self.up_to.clone(),
            strategy: self.strategy.clone(),
            revision: self.revision,
            options: self.options.clone(),
            seed: self.seed,
            shards: self.shards.clone(),
            status: self.status,
            reason: self.reason,
            value: self.value.clone(),
            bounds: self.bounds.clone(),
            count: self.count.clone(),
            solutions: solutions.map(|(index, one)| convert(index, one)).collect::<Result<_>>()?,
            facts: self.facts.clone(),
            evidence: self.evidence.clone(),
            pending: self.pending.clone(),
            run: self.run.clone(),
        })
    }
}

/// All that may differ between two runs of one question.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub(crate) version: String,
    pub(crate) threads: usize,
    pub(crate) simd: Simd,
    pub(crate) steps: u64,
    pub(crate) seconds: f64,
    pub(crate) cpu_seconds: f64,
    pub(crate) peak_bytes: u64,
    /// Where the inputs are that were too large to embed, by parameter.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) files: BTreeMap<String, PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) proof: Option<ProofFile>,
    /// After a merge: the sum of the shares, and a receipt for each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) merged: Option<Pending>,
    /// What the program that saved the record needs in order to resume it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) notes: BTreeMap<String, serde_json::Value>,
}

impl Usage {
    pub(crate) fn of(watch: &Watch, driver: &Driver, simd: Simd) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            threads: driver.threads,
            simd,
            steps: driver.steps,
            seconds: watch.elapsed().as_secs_f64(),
            cpu_seconds: watch.cpu_time().as_secs_f64(),
            peak_bytes: crate::machine::peak_bytes(),
            files: BTreeMap::new(),
            proof: None,
            merged: None,
            notes: BTreeMap::new(),
        }
    }

    /// Adds an earlier run's time. Its steps are in the searches that it saved.
    pub(crate) fn add(&mut self, earlier: &Self) {
        self.seconds += earlier.seconds;
        self.cpu_seconds += earlier.cpu_seconds;
        self.peak_bytes = self.peak_bytes.max(earlier.peak_bytes);
    }

    /// The threads that the run could use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The vector level that its kernels used.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// The nodes that its searches entered, and the steps of any solver that it called.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Its wall time.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The processor time that the whole process used meanwhile.
    pub fn cpu_seconds(&self) -> f64 {
        self.cpu_seconds
    }

    /// The most memory that the whole process has held.
    pub fn peak_bytes(&self) -> u64 {
        self.peak_bytes
    }

    /// Where it saved a proof, if it did.
    pub fn proof(&self) -> Option<&Path> {
        self.proof.as_ref().map(|file| file.path.as_path())
    }
}
