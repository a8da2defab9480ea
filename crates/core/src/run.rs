//! How a question is to be answered: by which strategy, and under what limits.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::driver::{Cancel, Controls, Progress, Shards};
use crate::ensure;
use crate::error::{Error, Result};
use crate::json::Json;
use crate::record::{Answer, Record};
use crate::settings::{StrategyInfo, Words};
use crate::terms::{Question, Simd};

const MOST_THREADS: usize = 4096;

/// The settings of a run. By default: the strategy that suits the instance, every core, seed 0,
/// no time limit, and the memory that the machine or its control group allows.
///
/// A run that meets a limit is not an error. Its answer is incomplete, and holds what is known.
#[derive(Clone, Default)]
#[must_use]
pub struct Run {
    pub(crate) strategy: Option<String>,
    pub(crate) options: Words,
    pub(crate) saved_options: Words,
    pub(crate) up_to: Option<String>,
    pub(crate) proof: Option<PathBuf>,
    pub(crate) limit: Option<u64>,
    pub(crate) simd: Option<Simd>,
    /// The shard that it starts, and their number.
    pub(crate) shard: Option<(u32, u32)>,
    pub(crate) rounds: Option<Duration>,
    pub(crate) on_checkpoint: Option<Arc<OnCheckpoint>>,
    pub(crate) resumed: Option<Arc<Record>>,
    /// The folder of the record that it goes on from.
    pub(crate) resumed_from: Option<PathBuf>,
    pub(crate) record_file: Option<PathBuf>,
    pub(crate) controls: Controls,
}

type OnCheckpoint = dyn Fn(&Record) -> Result<()> + Send + Sync;

impl Run {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses the strategy of this name.
    pub fn strategy(self, name: impl Into<String>) -> Self {
        Self { strategy: Some(name.into()), ..self }
    }

    /// Sets one of the strategy's own options.
    pub fn option(mut self, name: impl Into<String>, value: impl Display) -> Self {
        self.options.push((name.into(), value.to_string()));
        self
    }

    /// Sets an option to a value that was read from a file. One that
    /// [can name a command](crate::Describe::never_restored) is refused, unless
    /// [`option`](Self::option) gives it the same value.
    pub fn saved_option(mut self, name: impl Into<String>, value: impl Display) -> Self {
        self.saved_options.push((name.into(), value.to_string()));
        self
    }

    /// Counts or lists one solution of each class of an equivalence, or of a sum such as
    /// `rotation+swap`.
    pub fn up_to(self, equivalence: impl Into<String>) -> Self {
        Self { up_to: Some(equivalence.into()), ..self }
    }

    /// Asks for a proof if there is no solution, and so prefers a strategy that has proofs. The
    /// proof takes the place of any file at `path`. When a record is verified, it is read from there.
    pub fn proof(self, path: impl Into<PathBuf>) -> Self {
        Self { proof: Some(path.into()), ..self }
    }

    /// Searches on this many threads, from 1 to 4096. No answer depends on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.controls.threads = Some(threads);
        self
    }

    /// Seeds the strategies that make random choices.
    pub fn seed(mut self, seed: u64) -> Self {
        self.controls.seed = seed;
        self
    }

    /// Stops when so much wall time has passed since the question was asked.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.controls.time_limit = Some(limit);
        self
    }

    /// Stops when the whole process holds more than this many bytes, or is about to.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.controls.memory_limit = Some(bytes);
        self
    }

    /// Stops an enumeration after this many solutions, or sets the size of a sample.
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: Some(solutions), ..self }
    }

    /// Uses no vector instructions above this level. The default is the variable `ALCUIN_SIMD`,
    /// or else the best that the processor has.
    pub fn simd(self, cap: Simd) -> Self {
        Self { simd: Some(cap), ..self }
    }

    /// Stops when `cancel` is set.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.controls.cancel = cancel.clone();
        self
    }

    /// Calls `report` on the calling thread as the search advances. Calls can be very frequent.
    pub fn on_progress(mut self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.controls.progress = Some(Arc::new(report));
        self
    }

    /// Does share `index`, from 0, of `of` shares, which may be up to a million. The answer is
    /// incomplete for the reason [`Shard`](crate::Reason::Shard), and
    /// [`Instance::merge`](crate::Instance::merge) joins the records.
    pub fn shard(self, index: u32, of: u32) -> Self {
        Self { shard: Some((index, of)), ..self }
    }

    /// Lets shards share every long search of a `solve` or a `count`, and not only one. In each round a shard
    /// works for `least`, or longer as the search goes on. A run that is no shard, such as a merge, stops at a
    /// long search for the reason [`Round`](crate::Reason::Round). The next round's shards
    /// [resume](Self::resume) from its record; a run that does so and is no shard goes on to the end.
    pub fn rounds(self, least: Duration) -> Self {
        Self { rounds: Some(least), ..self }
    }

    /// Calls `save` on the calling thread with a record that can be [resumed](Self::resume): at the
    /// start, and then each minute. Its error ends the run. Only an [`Instance`](crate::Instance)
    /// makes records.
    pub fn on_checkpoint(
        self,
        save: impl Fn(&Record) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { on_checkpoint: Some(Arc::new(save)), ..self }
    }

    /// Says where the [checkpoints](Self::on_checkpoint) are kept, so that a strategy can save a
    /// [table](crate::Work::Table) beside them. Each has a new [name](Record::table), which starts with
    /// that of `path`. The caller removes a table once it has saved a record that names another, or none.
    pub fn record_file(self, path: impl Into<PathBuf>) -> Self {
        Self { record_file: Some(path.into()), ..self }
    }

    /// Sets the time between checkpoints, and refuses a strategy that has none.
    pub fn checkpoint_every(mut self, interval: Duration) -> Self {
        self.controls.checkpoint_every = Some(interval);
        self
    }

    /// Goes on from an [unfinished record](Answer::is_resumable), when its [`Instance`](crate::Instance) is asked
    /// the same question again. The answer is that of a run that was never stopped, and an
    /// enumeration starts after the solutions that the record counts.
    ///
    /// The strategy, its options, the equivalence, the seed and the limit on solutions are the
    /// record's, except that an option which [can name a command](crate::Describe::never_restored)
    /// must be given again. If the record has not begun to search, or waits for a
    /// [round](Self::rounds), any [shard](Self::shard) can
    /// start from it.
    pub fn resume(self, record: &Record) -> Self {
        Self {
            resumed: Some(Arc::new(record.clone())),
            resumed_from: record.folder.clone(),
            ..self
        }
    }

    /// The same limits, for the question of a record, put to the same strategy in the same way.
    pub(crate) fn like(&self, answer: &Answer<Json>) -> Self {
        let run = self.clone().strategy(&answer.strategy).seed(answer.seed);
        Self { up_to: answer.up_to.clone(), saved_options: answer.options.words(), ..run }
    }

    pub(crate) fn validate(&self, question: Question) -> Result<()> {
        let threads = self.controls.threads.unwrap_or(1);
        ensure!(
            (1..=MOST_THREADS).contains(&threads),
            "threads must be from 1 to {MOST_THREADS}, not {threads}"
        );
        ensure!(self.limit != Some(0), "the limit on solutions must be at least 1");
        ensure!(
            self.resumed.is_none() && self.on_checkpoint.is_none(),
            "checkpoints are records, so ask an Instance, not a Describe"
        );
        if question == Question::Sample {
            ensure!(self.up_to.is_none(), "a sample is of solutions, not of their classes");
            ensure!(self.controls.checkpoint_every.is_none(), "sample has no checkpoints");
        }
        if self.rounds.is_some() {
            ensure!(
                [Question::Solve, Question::Count].contains(&question),
                "{question} has no rounds"
            );
            ensure!(self.proof.is_none(), "a proof is of the whole search, so it has no rounds");
        }
        if let Some((index, of)) = self.shard {
            let most = Shards::MOST;
            ensure!((1..=most).contains(&of), "there can be from 1 to {most} shards, not {of}");
            ensure!(index < of, "shards are numbered from 0 to {}, so there is no {index}", of - 1);
            ensure!(
                ![Question::Check, Question::Estimate, Question::Sample].contains(&question),
                "{question} has no shards"
            );
            ensure!(self.limit.is_none(), "a shard cannot tell which solutions are within a limit");
            ensure!(self.proof.is_none(), "a proof is of the whole search, so a shard has none");
        }
        Ok(())
    }

    /// Fails if it needs what only a tree search has. `is_shared` says that it is a shard, be it a new
    /// one or one that is resumed, and `saves` that it has checkpoints all the same.
    pub(crate) fn refuse_division(
        &self,
        strategy: &StrategyInfo,
        asked: Question,
        is_shared: bool,
        saves: bool,
    ) -> Result<()> {
        let need = if is_shared {
            "shards"
        } else if asked == Question::Estimate {
            "estimate"
        } else if self.controls.checkpoint_every.is_some() && !saves {
            "checkpoints"
        } else {
            return Ok(());
        };
        Err(Error::no_tree_search(format!(
            "the strategy {} does not answer this by a tree search, so it has no {need}",
            strategy.name
        )))
    }

    /// The shard that it starts, as a record holds it.
    pub(crate) fn shards(&self) -> Option<Shards> {
        self.shard.map(|(index, of)| Shards { held: vec![index], of })
    }

    /// For the conformance test: pauses every unit after so many steps.
    pub(crate) fn in_units_of(mut self, steps: u64) -> Self {
        self.controls.trial_steps = Some(steps);
        self.checking_all()
    }

    /// Has a count check every solution that it passes.
    pub(crate) fn checking_all(mut self) -> Self {
        self.controls.checks_all = true;
        self
    }

    pub(crate) fn simd_cap(&self) -> Result<Option<Simd>> {
        const VARIABLE: &str = "ALCUIN_SIMD";
        match std::env::var_os(VARIABLE) {
            Some(word) if self.simd.is_none() && !word.is_empty() => {
                Ok(Some(word.to_string_lossy().parse::<Simd>().map_err(|e| e.at(VARIABLE))?))
            }
            _ => Ok(self.simd),
        }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("strategy", &self.strategy)
            .field("threads", &self.controls.threads)
            .field("simd", &self.simd)
            .finish_non_exhaustive()
    }
}
