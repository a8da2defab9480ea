//! Work on a thread of its own, which never enters Python.
//!
//! Solutions, checkpoints and the ending pass through one bounded queue. So a search waits for a
//! slow reader, and a checkpoint comes after every solution that it counts.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use alcuin::{Cancel, Progress, Result, Run};
use pyo3::prelude::*;

use crate::errors::{caught, exception};
use crate::instance::Record;
use crate::settings::Settings;

const MOST_QUEUED: usize = 1024;
/// Python sees a signal at least so often.
const LONGEST_WAIT: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 64 << 20;

enum Event {
    Solution(String),
    Checkpoint(Box<alcuin::Record>),
    End(Result<Box<alcuin::Record>>),
}

/// Where the work puts the solutions that it lists.
pub(crate) type Sink<'a> = &'a dyn Fn(&str) -> ControlFlow<()>;

/// It is cancelled when it is dropped.
#[pyclass(frozen, module = "alcuin._native")]
pub(crate) struct Search {
    events: Mutex<Receiver<Event>>,
    progress: Arc<Mutex<Progress>>,
    cancel: Cancel,
}

impl Search {
    pub(crate) fn start(
        settings: &Settings,
        work: impl FnOnce(Run, Sink) -> Result<alcuin::Record> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, events) = sync_channel(MOST_QUEUED);
        let (cancel, progress) = (Cancel::new(), Arc::new(Mutex::new(Progress::default())));
        let latest = progress.clone();
        let run = settings.run().map_err(exception)?.cancel(&cancel);
        let mut run = run.on_progress(move |progress| lock(&latest).clone_from(progress));
        if settings.out.is_some() {
            let sender = sender.clone();
            run = run.on_checkpoint(move |record| {
                let _ = send(&sender, Event::Checkpoint(Box::new(record.clone())));
                Ok(())
            });
        }
        thread::Builder::new().name("alcuin".into()).stack_size(STACK_BYTES).spawn(move || {
            let ending = caught(|| work(run, &|line| send(&sender, Event::Solution(line.into()))));
            let _ = send(&sender, Event::End(ending.map(Box::new)));
        })?;
        Ok(Self { events: Mutex::new(events), progress, cancel })
    }
}

#[pymethods]
impl Search {
    /// Waits a little, and appends what has happened to `queue`: a solution's JSON, a checkpoint, or
    /// at the end a tuple of one record or exception. Nothing is returned, since a
    /// `KeyboardInterrupt` could lose it on its way.
    fn fetch(&self, py: Python<'_>, queue: &Bound<'_, PyAny>) -> PyResult<()> {
        let events: Vec<_> = py.detach(|| {
            let events = lock(&self.events);
            let first = events.recv_timeout(LONGEST_WAIT);
            first.into_iter().chain(events.try_iter()).take(MOST_QUEUED).collect()
        });
        let append = queue.getattr("append")?;
        for event in events {
            match event {
                Event::Solution(line) => append.call1((line,)),
                Event::Checkpoint(record) => append.call1((Record::from(*record),)),
                Event::End(Ok(record)) => append.call1(((Record::from(*record),),)),
                Event::End(Err(error)) => append.call1(((exception(error).into_value(py),),)),
            }?;
        }
        Ok(())
    }

    /// The share done, the steps, the solutions, and the seconds left.
    fn progress(&self) -> (f64, u64, u128, Option<f64>) {
        let progress = lock(&self.progress);
        let left = progress.time_left().map(|time| time.as_secs_f64());
        (progress.fraction(), progress.steps(), progress.solutions(), left)
    }

    fn cancel(&self) {
        self.cancel.cancel();
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn send(sender: &SyncSender<Event>, event: Event) -> ControlFlow<()> {
    if sender.send(event).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
