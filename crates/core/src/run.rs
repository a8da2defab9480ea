//! How a question is to be answered: by which strategy, and under what limits.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::answer::{Answer, Usage};
use crate::ensure;
use crate::error::Result;
use crate::journal::{Journal, Shards};
use crate::record::{Json, Record};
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
    pub(crate) options: Vec<(String, String)>,
    pub(crate) saved_options: Vec<(String, String)>,
    pub(crate) up_to: Option<String>,
    pub(crate) proof: Option<PathBuf>,
    pub(crate) threads: Option<usize>,
    pub(crate) seed: u64,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<u64>,
    pub(crate) limit: Option<u64>,
    pub(crate) simd: Option<Simd>,
    pub(crate) cancel: Cancel,
    pub(crate) progress: Option<Arc<Reporter>>,
    /// The shard that it starts, and their number.
    pub(crate) shard: Option<(u32, u32)>,
    pub(crate) checkpoint_every: Option<Duration>,
    pub(crate) on_checkpoint: Option<Arc<Keeper>>,
    /// Makes a record of a checkpoint's answer, and gives it to `on_checkpoint`.
    pub(crate) save: Option<Arc<Saver>>,
    pub(crate) resumed: Option<Arc<Record>>,
    /// The searches that it starts from, and what the runs that made them took.
    pub(crate) journal: Journal,
    pub(crate) earlier: Option<Usage>,
    /// For tests: pause every unit after so many steps, and on one thread save and restore there.
    pub(crate) trial_steps: Option<u64>,
}

type Reporter = dyn Fn(&Progress) + Send + Sync;
type Keeper = dyn Fn(&Record) -> Result<()> + Send + Sync;
type Saver = dyn Fn(Answer<Json>) -> Result<()> + Send + Sync;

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
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Seeds the strategies that make random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops when so much wall time has passed since the question was asked.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops when the whole process holds more than this many bytes, or is about to.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// Stops an enumeration after this many solutions.
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: Some(solutions), ..self }
    }

    /// Uses no vector instructions above this level. The default is the variable `ALCUIN_SIMD`,
    /// or else the best that the processor has.
    pub fn simd(self, cap: Simd) -> Self {
        Self { simd: Some(cap), ..self }
    }

    /// Stops when `cancel` is set.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Calls `report` on the calling thread as the search advances. Calls can be very frequent.
    pub fn on_progress(self, report: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Does share `index`, from 0, of `of` shares, which may be up to a million. The answer is
    /// incomplete for the reason [`Shard`](crate::Reason::Shard), and
    /// [`Instance::merge`](crate::Instance::merge) joins the records.
    pub fn shard(self, index: u32, of: u32) -> Self {
        let journal = Journal { shards: Some(Shards { held: vec![index], of }), ..self.journal };
        Self { shard: Some((index, of)), journal, ..self }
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

    /// Sets the time between checkpoints, and refuses a strategy that has none.
    pub fn checkpoint_every(self, interval: Duration) -> Self {
        Self { checkpoint_every: Some(interval), ..self }
    }

    pub(crate) fn validate(&self, question: Question) -> Result<()> {
        let threads = self.threads.unwrap_or(1);
        ensure!(
            (1..=MOST_THREADS).contains(&threads),
            "threads must be from 1 to {MOST_THREADS}, not {threads}"
        );
        ensure!(self.limit != Some(0), "the limit on solutions must be at least 1");
        ensure!(
            self.resumed.is_none() && self.on_checkpoint.is_none(),
            "checkpoints are records, so ask an Instance, not a Describe"
        );
        if let Some((index, of)) = self.shard {
            let most = Shards::MOST;
            ensure!((1..=most).contains(&of), "there can be from 1 to {most} shards, not {of}");
            ensure!(index < of, "shards are numbered from 0 to {}, so there is no {index}", of - 1);
            ensure!(
                ![Question::Check, Question::Estimate].contains(&question),
                "{question} has no shards"
            );
            ensure!(self.limit.is_none(), "a shard cannot tell which solutions are within a limit");
            ensure!(self.proof.is_none(), "a proof is of the whole search, so a shard has none");
        }
        Ok(())
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(crate::machine::cores)
    }

    pub(crate) fn simd_cap(&self) -> Result<Option<Simd>> {
        const VARIABLE: &str = "ALCUIN_SIMD";
        match std::env::var_os(VARIABLE).filter(|word| self.simd.is_none() && !word.is_empty()) {
            Some(word) => {
                Ok(Some(word.to_string_lossy().parse::<Simd>().map_err(|e| e.at(VARIABLE))?))
            }
            None => Ok(self.simd),
        }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("strategy", &self.strategy)
            .field("threads", &self.threads)
            .field("simd", &self.simd)
            .finish_non_exhaustive()
    }
}

/// A switch that stops runs from another thread. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every run that was given this switch, now and from now on.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the switch is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Makes a switch of a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// How far the current search has come. A strategy may run several searches, one after another.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub(crate) fraction: f64,
    pub(crate) steps: u64,
    pub(crate) solutions: u128,
    pub(crate) time_left: Option<Duration>,
}

impl Progress {
    /// The share of the tree that is done, if all siblings had equal subtrees: a rough guide.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// About how long the search needs to reach its end. For a count, once it has run a few seconds,
    /// this rests on random probes of what is left; otherwise on the [fraction](Self::fraction).
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }

    /// The nodes entered so far, in this search and those before it.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The solutions that this search has found so far.
    pub fn solutions(&self) -> u128 {
        self.solutions
    }
}
