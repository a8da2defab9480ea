//! Sets the processor time of a clean `cargo install` against that of another commit.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::{cargo, root, run, target};

/// Both programs are left in the target folder, so that their speeds can be compared too.
pub(crate) fn compare(commit: &str) -> Result<()> {
    let (other, programs) = (tempfile::tempdir()?, target()?.join("build-time"));
    run(Command::new("git").args(["clone", "--quiet"]).arg(root()).arg(other.path()))?;
    run(Command::new("git").args(["checkout", "--quiet", commit]).current_dir(other.path()))?;
    let theirs = seconds_to_install(other.path(), &programs.join("other"))?;
    let ours = seconds_to_install(root(), &programs.join("this"))?;
    println!("{commit}: {theirs:.0} s; this checkout: {ours:.0} s; ratio {:.3}", ours / theirs);
    println!("The programs are in {}", programs.display());
    Ok(())
}

fn seconds_to_install(checkout: &Path, into: &Path) -> Result<f64> {
    let (builds, before) = (tempfile::tempdir()?, children_seconds()?);
    let mut install = cargo("install --quiet --force --locked --path crates/alcuin --root");
    run(install.arg(into).arg("--target-dir").arg(builds.path()).current_dir(checkout))?;
    Ok(children_seconds()? - before)
}

fn children_seconds() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_milliseconds() as f64 / 1e3)
}
