//! Development tasks: `cargo xtask --help` lists them.

mod layering;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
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
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Lint => {
            run(&mut cargo("fmt --all --check"))?;
            run(&mut cargo("clippy --workspace --all-targets -- -D warnings"))?;
            run(&mut cargo(
                "clippy -p alcuin-sat --all-targets --features cadical -- -D warnings",
            ))?;
            run(&mut cargo("clippy -p alcuin --no-default-features -- -D warnings"))?;
            let mut doc = cargo("doc --workspace --no-deps --document-private-items");
            run(doc.env("RUSTDOCFLAGS", "-D warnings"))?;
            layering::check()
        }
        Task::Slow => {
            install_nauty()?;
            run(&mut cargo("install rate@0.3.0 --root target/tools"))?;
            run(&mut cargo("test --release -p alcuin-tests -- --ignored"))
        }
        Task::Peers { args } => {
            run(&mut cargo("build --release"))?;
            run(cargo("run --release -p alcuin-benches --bin peers --").args(args))
        }
    }
}

/// Debian's package, unless nauty is there already.
fn install_nauty() -> Result<()> {
    let script = "command -v dreadnaut >/dev/null && exit; [ $(id -u) = 0 ] || root=sudo; \
                  $root apt-get update -qq && $root apt-get install -qq nauty";
    run(Command::new("sh").args(["-c", script])).context("the slow tests need nauty's dreadnaut")
}

fn cargo(words: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(words.split(' ')).current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    command
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}
