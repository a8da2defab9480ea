//! An answer, and what it rests on. Its fields, as serialised here, are those of the record.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::usage::Usage;
use crate::driver::{Pending, Shards};
use crate::erased::Solution;
use crate::error::Result;
use crate::fact::Fact;
use crate::fact::names::{BROKEN, LABELLED, PASSED, THEOREM};
use crate::json::{Json, quoted};
use crate::settings::Options;
use crate::terms::{Claim, Evidence, Question, Reason, Status};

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
    pub(crate) value: Option<Valuation>,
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

/// The field `value`: a number, or the outcome of a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Valuation {
    Number(i64),
    Word(String),
}

impl std::fmt::Display for Valuation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}

impl std::str::FromStr for Valuation {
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
            Some(Valuation::Number(value)) => Some(value),
            _ => None,
        }
    }

    /// The value of a game, which is a word.
    pub fn outcome(&self) -> Option<&str> {
        match &self.value {
            Some(Valuation::Word(word)) => Some(word),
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

    /// The statement of the theorem that its claims cite, if they cite one.
    pub fn theorem(&self) -> Option<&Fact> {
        self.fact(THEOREM)
    }

    /// Of a [check](Question::Check), the rule that each wrong solution breaks.
    pub fn broken_rules(&self) -> &[Fact] {
        match self.question {
            Question::Check => self.fact(BROKEN).and_then(Fact::items).unwrap_or_default(),
            _ => &[],
        }
    }

    /// Of an [estimate](Question::Estimate), its figures, unless it was stopped before it had any.
    pub fn estimates(&self) -> Option<Estimates> {
        if self.question == Question::Estimate { Estimates::read(&self.facts) } else { None }
    }

    /// The facts that a report has left to tell after the [theorem](Self::theorem), the
    /// [broken rules](Self::broken_rules) and the count.
    pub fn further_facts(&self) -> impl Iterator<Item = (&str, &Fact)> {
        let is_check = self.question == Question::Check;
        self.facts().filter(move |&(name, fact)| match name {
            THEOREM => false,
            BROKEN if is_check => false,
            // A column of line numbers alone says nothing new.
            PASSED if is_check => {
                let first = fact.items().and_then(<[Fact]>::first).and_then(Fact::entries);
                first.is_some_and(|columns| columns.count() > 1)
            }
            _ => fact.items().is_none_or(|items| !items.is_empty()),
        })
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

    /// Takes its solutions out, to put them back as another type.
    pub(crate) fn map_solutions<T>(self, map: impl FnOnce(Vec<S>) -> Vec<T>) -> Answer<T> {
        Answer {
            question: self.question,
            up_to: self.up_to,
            strategy: self.strategy,
            revision: self.revision,
            options: self.options,
            seed: self.seed,
            shards: self.shards,
            status: self.status,
            reason: self.reason,
            value: self.value,
            bounds: self.bounds,
            count: self.count,
            solutions: map(self.solutions),
            facts: self.facts,
            evidence: self.evidence,
            pending: self.pending,
            run: self.run,
        }
    }
}

impl Answer<Solution> {
    pub(crate) fn into_json(self) -> Result<Answer<Json>> {
        let solutions = self.solutions.iter().map(Solution::json).collect::<Result<_>>()?;
        Ok(self.map_solutions(|_| solutions))
    }
}

/// What [`Question::Estimate`] came to. Each size is followed by twice its standard error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimates {
    /// The steps of the count.
    pub steps: [Fact; 2],
    /// Its solutions, unless probes cannot tell those.
    pub solutions: Option<[Fact; 2]>,
    /// Its seconds on one thread.
    pub seconds: [Fact; 2],
    /// How many probes were made. With none, the search ran to its end and the sizes are exact.
    pub probes: usize,
}

impl Estimates {
    const SIZES: [&str; 3] = ["steps", "solutions", "seconds"];
    const PROBES: &str = "probes";

    fn read(facts: &BTreeMap<String, Fact>) -> Option<Self> {
        let [steps, solutions, seconds] = Self::SIZES.map(|name| {
            Some([facts.get(name)?.clone(), facts.get(&format!("{name}_error"))?.clone()])
        });
        let probes = facts.get(Self::PROBES)?.parse()?;
        Some(Self { steps: steps?, solutions, seconds: seconds?, probes })
    }

    pub(crate) fn into_facts(self) -> BTreeMap<String, Fact> {
        let mut facts = BTreeMap::from([(Self::PROBES.to_owned(), self.probes.into())]);
        let sizes = [Some(self.steps), self.solutions, Some(self.seconds)];
        for (name, size) in Self::SIZES.into_iter().zip(sizes) {
            if let Some([size, error]) = size {
                facts.extend([(name.to_owned(), size), (format!("{name}_error"), error)]);
            }
        }
        facts
    }
}
