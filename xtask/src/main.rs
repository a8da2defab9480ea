//! Development tasks: `cargo xtask --help` lists them.

#[cfg(unix)]
mod build_time;
mod claims;
#[cfg(unix)]
mod cluster;
mod gallery;
mod install;
mod layering;
mod new_puzzle;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand};
use clap::Parser;

/// Alcuin's development tasks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run rustfmt, clippy, rustdoc and the layering check
    Lint,
    /// Run the slow tests, on a release build
    Slow,
    /// Measure the speed targets beside the peers
    #[command(disable_help_flag = true)]
    Peers {
        #[arg(allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Set the processor time of a clean installation against that of another commit
    #[cfg(unix)]
    BuildTime {
        /// The other commit
        commit: String,
    },
    /// Run a job array on a real Slurm of one node, on the loopback address
    #[cfg(unix)]
    Cluster,
    /// Recompute the claims of the source texts, and write docs/puzzles/claims.md
    Claims,
    /// Draw the README's pictures
    Gallery,
    /// Package and install Alcuin as a user would, and run the README's examples
    InstallTest,
    /// Make a crate for a puzzle of your own
    NewPuzzle {
        /// Its name, such as knights-tour
        name: String,
        /// The folder to make [default: the name]
        #[arg(long)]
        dir: Option<PathBuf>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Lint => {
            layering::check()?;
            run(&mut cargo("fmt --all --check"))?;
            run(&mut cargo("clippy --workspace --all-targets -- -D warnings"))?;
            run(&mut cargo(
                "clippy -p alcuin-sat --all-targets --features cadical -- -D warnings",
            ))?;
            run(&mut cargo("clippy -p alcuin --no-default-features -- -D warnings"))?;
            let mut doc = cargo("doc --workspace --no-deps --document-private-items");
            run(doc.env("RUSTDOCFLAGS", "-D warnings"))
        }
        Task::Slow => {
            install_nauty()?;
            run(&mut cargo("install rate@0.3.0 --root target/tools"))?;
            run(&mut cargo("test --release --workspace --lib --tests -- --ignored"))
        }
        Task::Peers { args } => {
            release()?;
            run(cargo("run --release -p alcuin-benches --bin peers --").args(args))
        }
        #[cfg(unix)]
        Task::BuildTime { commit } => build_time::compare(&commit),
        #[cfg(unix)]
        Task::Cluster => cluster::test(),
        Task::Claims => claims::recompute(&release()?),
        Task::Gallery => gallery::draw(&release()?),
        Task::InstallTest => install::test(),
        Task::NewPuzzle { name, dir } => {
            new_puzzle::make(&name, &dir.unwrap_or(name.clone().into()))
        }
    }
}

/// The checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the checkout")
}

fn metadata() -> Result<Metadata> {
    Ok(MetadataCommand::new().no_deps().current_dir(root()).exec()?)
}

fn target() -> Result<PathBuf> {
    Ok(metadata()?.target_directory.into())
}

/// Builds the program as users do, and says where it is.
fn release() -> Result<PathBuf> {
    run(&mut cargo("build --release"))?;
    Ok(target()?.join("release/alcuin"))
}

/// Debian's package, unless nauty is there already.
fn install_nauty() -> Result<()> {
    let script = "command -v dreadnaut >/dev/null && exit; [ $(id -u) = 0 ] || root=sudo; \
                  $root apt-get update -qq && $root apt-get install -qq nauty";
    run(Command::new("sh").args(["-c", script])).context("the slow tests need nauty's dreadnaut")
}

fn cargo(words: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(words.split(' ')).current_dir(root());
    command
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// The standard output of a command that must succeed.
fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
