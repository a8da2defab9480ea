//! What the runs of one command share: its clock, its limits, its signals and its progress bar.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use alcuin_core::{Cancel, Error, Reason, Result, Run};
use signal_hook::consts::{SIGINT, SIGTERM};
#[cfg(unix)]
use signal_hook::consts::{SIGUSR1, SIGXFSZ};

use super::watchdog::Watchdog;
use crate::flags::Limits;
use crate::show::progress::Meter;

/// A second signal ends the process at once, but only after this long: tools such as `timeout`
/// send one to the process and another to its group.
const GRACE: Duration = Duration::from_secs(1);

pub(crate) struct Supervisor {
    started: Instant,
    limits: Limits,
    run: Run,
    cancel: Cancel,
    warned: Arc<AtomicBool>,
    meter: Arc<Mutex<Meter>>,
}

impl Supervisor {
    /// From here on a signal stops the search, not the process. So read the inputs first: a read
    /// from a terminal or a pipe would not notice.
    pub(crate) fn begin(started: Instant, limits: &Limits) -> Result<Self> {
        let warned = Arc::new(AtomicBool::new(false));
        let cancel = cancel_on_signals(&warned)
            .map_err(|cause| Error::new(format!("cannot handle signals: {cause}")))?;
        let mut run = Run::new().cancel(&cancel);
        run = limits.threads.into_iter().fold(run, Run::threads);
        run = limits.memory_limit.into_iter().fold(run, Run::memory_limit);
        let meter = Arc::new(Mutex::new(Meter::new(started)));
        Ok(Self { started, limits: limits.clone(), run, cancel, warned, meter })
    }

    /// The settings for a run that starts now. `tick` is called between units of work.
    pub(crate) fn run(&self, tick: impl Fn(&mut Meter) + Send + Sync + 'static) -> Run {
        let meter = self.meter.clone();
        let run = self.run.clone().on_progress(move |progress| {
            let mut meter = lock(&meter);
            tick(&mut meter);
            meter.show(progress);
        });
        self.time_left().into_iter().fold(run, Run::time_limit)
    }

    pub(crate) fn watch(&self, work: &'static str) -> Watchdog {
        Watchdog::over(work, self.started, &self.limits)
    }

    fn time_left(&self) -> Option<Duration> {
        self.limits.time_limit.map(|limit| limit.saturating_sub(self.started.elapsed()))
    }

    /// Why no further run should start, if none should.
    pub(crate) fn ending(&self) -> Option<Reason> {
        let timed_out = (self.time_left() == Some(Duration::ZERO)).then_some(Reason::TimeLimit);
        self.cancel.is_cancelled().then_some(Reason::Signal).or(timed_out)
    }

    /// Whether SIGUSR1 has come, by which Slurm says that the wall time is nearly up.
    pub(crate) fn is_warned(&self) -> bool {
        self.warned.load(Ordering::Relaxed)
    }

    pub(crate) fn cancel(&self) -> Cancel {
        self.cancel.clone()
    }

    pub(crate) fn meter(&self) -> MutexGuard<'_, Meter> {
        lock(&self.meter)
    }
}

pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cancel_on_signals(warned: &Arc<AtomicBool>) -> std::io::Result<Cancel> {
    let [signalled, overdue] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, overdue.clone())?;
        signal_hook::flag::register(signal, signalled.clone())?;
    }
    #[cfg(unix)]
    {
        signal_hook::flag::register(SIGUSR1, warned.clone())?;
        signal_hook::flag::register(SIGUSR1, signalled.clone())?;
        // A file that grows past its limit is then an error, as on a full disk.
        signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    }
    let cancel = Cancel::from(signalled.clone());
    thread::Builder::new().spawn(move || {
        while !signalled.load(Ordering::Relaxed) {
            thread::sleep(GRACE / 4);
        }
        thread::sleep(GRACE);
        overdue.store(true, Ordering::Relaxed);
    })?;
    Ok(cancel)
}
