//! One run, in a process of its own, so that it can crash, hang or swell without harm to the rest.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use alcuin_core::{Cancel, Error, ProcessGroup, Question, Record, Result, Source};

use super::plan::{Terms, Trial};
use super::sheet::Row;
use crate::outcome::Complaint;

/// A run keeps its own limits. One that overruns its time by a tenth and this, or its memory by a
/// quarter, is killed.
const GRACE: Duration = Duration::from_secs(2);
const MOST_NOTE_CHARACTERS: usize = 300;

struct Ending {
    status: ExitStatus,
    /// Why it was killed, if it was.
    overrun: Option<&'static str>,
    peak_bytes: u64,
}

/// Fills in the row of a trial, unless the benchmark is cancelled.
pub(super) fn run(
    trial: &Trial,
    terms: &Terms,
    mut row: Row,
    cancel: &Cancel,
) -> Result<Option<Row>> {
    let mut run = || {
        let (mut out, mut err) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut command = command(trial, terms)?;
        command.stdin(Stdio::null()).stdout(out.try_clone()?).stderr(err.try_clone()?);
        let (started, cpu_before) = (Instant::now(), children_seconds());
        let mut child = ProcessGroup::spawn(&mut command)?;
        let ending = wait(&mut child, terms, cancel)?;
        row.wall_seconds = microseconds(started.elapsed().as_secs_f64());
        row.cpu_seconds = microseconds(
            cpu_before
                .zip(children_seconds())
                .map_or(row.wall_seconds, |(before, after)| after - before),
        );
        Ok::<_, io::Error>((ending, text(&mut out)?, text(&mut err)?))
    };
    if cancel.is_cancelled() {
        return Ok(None);
    }
    let (ending, out, err) =
        run().map_err(|cause| Error::new(format!("cannot start a run: {cause}")))?;
    let last_line = out.lines().last().unwrap_or("");
    let record = Record::read(&Source::new("a run", last_line)).ok();
    row.peak_bytes = Some(ending.peak_bytes).filter(|&bytes| bytes > 0);
    match (ending.overrun, record, ending.status.code()) {
        (_, Some(records), Some(0 | 3)) => {
            row.answered(records[0].answer());
            if trial.contender.is_default {
                row.note = format!("by {}", records[0].answer().strategy());
            }
        }
        (Some(reason), ..) => {
            (row.status, row.reason) = ("incomplete".to_owned(), reason.to_owned());
            row.note = "it overran the limit, and was killed".to_owned();
        }
        (None, _, code) => {
            let complaint = serde_json::from_str::<Complaint>(last_line);
            let status = match code {
                _ if complaint.is_ok_and(|complaint| complaint.is_fault) => "wrong",
                Some(2) => "refused",
                _ => "crashed",
            };
            row.status = status.to_owned();
            let said = err.lines().filter(|line| !line.is_empty() && !line.starts_with("note: "));
            let said = said.collect::<Vec<_>>().join(" ");
            row.note =
                format!("{}; {said}", ending.status).chars().take(MOST_NOTE_CHARACTERS).collect();
        }
    }
    Ok((!cancel.is_cancelled()).then_some(row))
}

fn command(Trial { case, contender, seed }: &Trial, terms: &Terms) -> io::Result<Command> {
    let mut command = Command::new(alcuin_core::program()?);
    command
        .arg(case.question.to_string())
        .arg(&case.problem)
        .args(&case.params)
        .args(&contender.options);
    command.args(case.up_to.iter().map(|sum| format!("--up-to={sum}")));
    command.args(["--json", "--json-errors"]).arg(format!("--seed={seed}"));
    if !contender.is_default {
        command.args(["--strategy", &contender.strategy]);
    }
    command.arg(format!("--threads={}", terms.threads));
    command.arg(format!("--time-limit={}", terms.time_limit.as_secs_f64()));
    command.args(terms.memory_limit.map(|bytes| format!("--memory-limit={bytes}")));
    if case.question == Question::Enumerate {
        command.args(["--to", if cfg!(windows) { "NUL" } else { "/dev/null" }]);
    }
    Ok(command)
}

fn wait(child: &mut ProcessGroup, terms: &Terms, cancel: &Cancel) -> io::Result<Ending> {
    let (started, mut overrun, mut peak_bytes) = (Instant::now(), None, 0);
    let mut deadline = terms.time_limit.saturating_add(terms.time_limit / 10 + GRACE);
    let mut is_told = false;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Ending { status, overrun, peak_bytes });
        }
        let elapsed = started.elapsed();
        peak_bytes = peak_bytes.max(peak_of(child));
        if cancel.is_cancelled() && !is_told {
            // It is asked first, so that it can remove its temporary files.
            (is_told, deadline) = (true, deadline.min(elapsed + GRACE));
            child.terminate();
        }
        let is_swollen =
            terms.memory_limit.is_some_and(|limit| peak_bytes > limit.saturating_add(limit / 4));
        if overrun.is_none() && (is_swollen || elapsed > deadline) {
            overrun = Some(if is_swollen { "memory-limit" } else { "time-limit" });
            child.kill();
        }
        std::thread::sleep(
            (elapsed / 100).clamp(Duration::from_micros(200), Duration::from_millis(20)),
        );
    }
}

/// Only Linux tells.
fn peak_of(child: &ProcessGroup) -> u64 {
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    peak.and_then(|peak| peak.trim().parse::<u64>().ok()).map_or(0, |kilobytes| kilobytes << 10)
}

fn text(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn microseconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}

/// The processor time of all finished runs, with that of their external solvers.
#[cfg(unix)]
fn children_seconds() -> Option<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    Some((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

#[cfg(not(unix))]
fn children_seconds() -> Option<f64> {
    None
}
