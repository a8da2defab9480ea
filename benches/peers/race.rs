//! Times several ways to one answer, side by side.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// Does the work, and returns its answer.
pub(crate) type Runner<'a> = Box<dyn Fn() -> Result<String> + 'a>;

#[derive(Clone, Copy)]
pub(crate) enum Clock {
    Processor,
    Wall,
}

/// Each runner's least time in seconds. They take turns, so a busy spell of the machine falls on
/// all alike. It fails unless they all give one answer.
pub(crate) fn race(rounds: u32, clock: Clock, runners: &[Runner]) -> Result<Vec<f64>> {
    let epoch = Instant::now();
    let now = || match clock {
        Clock::Processor => processor_seconds(),
        Clock::Wall => Ok(epoch.elapsed().as_secs_f64()),
    };
    let (mut times, mut first) = (vec![f64::INFINITY; runners.len()], None);
    for _ in 0..rounds {
        for (runner, least) in runners.iter().zip(&mut times) {
            let before = now()?;
            let answer = runner()?;
            *least = least.min(now()? - before);
            let first = first.get_or_insert_with(|| answer.clone());
            ensure!(answer == *first, "the answers differ: {first} and {answer}");
        }
    }
    Ok(times)
}

/// Those of this process and of its finished children.
#[cfg(unix)]
pub(crate) fn processor_seconds() -> Result<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let children = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let microseconds = (children.user_time() + children.system_time()).num_microseconds();
    Ok(cpu_time::ProcessTime::try_now()?.as_duration().as_secs_f64() + microseconds as f64 / 1e6)
}

#[cfg(not(unix))]
pub(crate) fn processor_seconds() -> Result<f64> {
    anyhow::bail!("the processor time of other programs is measured only on Unix")
}

/// Runs a program that must succeed, and returns all that it printed.
pub(crate) fn printed(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "{command:?} failed: {text}");
    Ok(text)
}
