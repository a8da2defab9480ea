//! Installs Alcuin outside the checkout in the two ways that users do, and tries what they would.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{cargo, new_puzzle, output, root, run, target};

pub(crate) fn test() -> Result<()> {
    let (scratch, target) = (tempfile::tempdir()?, target()?);
    let scratch = scratch.path();
    // The builds share a folder, so that other people's crates are compiled once.
    let builds = target.join("install-test");
    let install = |name: &str| {
        let mut command = cargo("install --root");
        command.arg(scratch.join(name)).arg("--target-dir").arg(&builds).current_dir(scratch);
        command
    };

    // Installing from the packages verifies them.
    run(&mut cargo("package --workspace --no-verify"))?;
    let (mut from_packages, ending) =
        (install("packages"), format!("-{}", env!("CARGO_PKG_VERSION")));
    for file in fs::read_dir(target.join("package"))? {
        let file = file?.path();
        let name = file
            .file_name()
            .and_then(|name| name.to_str()?.strip_suffix(".crate")?.strip_suffix(&ending));
        let Some(name) = name.filter(|name| name.starts_with("alcuin")) else { continue };
        run(Command::new("tar").arg("-xzf").arg(&file).current_dir(scratch))?;
        let folder = scratch.join(format!("{name}{ending}"));
        let path = toml::Value::from(folder.to_string_lossy().as_ref());
        match name {
            "alcuin" => from_packages.arg("--path").arg(&folder),
            _ => from_packages.arg("--config").arg(format!("patch.crates-io.{name}.path={path}")),
        };
    }
    run(&mut from_packages)?;
    try_readme(&scratch.join("packages"))?;

    run(install("git").args([
        "--locked",
        "--git",
        &format!("file://{}", root().display()),
        "alcuin",
    ]))?;
    try_readme(&scratch.join("git"))?;

    new_puzzle::make("my-puzzle", &scratch.join("my-puzzle"))?;
    let inside = |words| {
        let mut command = cargo(words);
        command.current_dir(scratch.join("my-puzzle")).env("CARGO_TARGET_DIR", &builds);
        command
    };
    run(&mut inside("test"))?;
    let said = output(&mut inside("run -- count my-puzzle size=8"))?;
    ensure!(said.starts_with("5242 "), "the new puzzle says {said}");

    run(&mut Command::new(root().join("crates/python/install-test")))?;
    println!("Each installation runs its examples, and a new puzzle works.");
    Ok(())
}

/// Runs each line of the README that calls `alcuin`, in a folder that holds only the file which the README writes.
fn try_readme(installation: &Path) -> Result<()> {
    let (readme, folder) = (fs::read_to_string(root().join("README.md"))?, tempfile::tempdir()?);
    fs::copy(root().join("tests/data/samples/triples.dlx"), folder.path().join("triples.dlx"))?;
    let path = format!("{}:{}", installation.join("bin").display(), std::env::var("PATH")?);
    let lines = readme.lines().map(|line| line.trim_start_matches("$ "));
    let examples: Vec<_> = lines.filter(|line| line.starts_with("alcuin ")).collect();
    ensure!(
        !examples.is_empty() && installation.join("bin/alcuin").is_file(),
        "there is nothing to try"
    );
    for example in examples {
        let mut shell = Command::new("sh");
        output(shell.args(["-c", example]).env("PATH", &path).current_dir(folder.path()))
            .context(example.to_owned())?;
    }
    Ok(())
}
