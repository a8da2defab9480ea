//! Runs the command line in a scratch folder that holds the test data.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// The folders of test data that commands can name.
const INPUTS: &[&str] = &["cnf", "dlx", "hadamard", "mzn", "moves", "toml"];

pub(crate) struct Folder(tempfile::TempDir);

pub(crate) struct Ran {
    pub(crate) exit: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

pub(crate) fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(name)
}

pub(crate) fn essence(record: &str) -> Value {
    let mut record: Value = record.parse().unwrap();
    record["run"].take();
    record
}

/// Whether a program is on the path.
pub(crate) fn is_installed(program: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .any(|folder| folder.join(program).is_file())
}

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for name in INPUTS {
            fs::create_dir(folder.path(name)).unwrap();
            for file in fs::read_dir(data(name)).unwrap().map(Result::unwrap) {
                fs::copy(file.path(), folder.path(name).join(file.file_name())).unwrap();
            }
        }
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn command(&self, words: &str) -> Command {
        self.other(env!("CARGO_BIN_EXE_outside"), words)
    }

    /// A line for the shell, on whose path the program is `alcuin`.
    #[cfg(unix)]
    pub(crate) fn shell(&self, line: &str) -> Command {
        if fs::create_dir(self.path("bin")).is_ok() {
            std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_outside"), self.path("bin/alcuin"))
                .unwrap();
        }
        let mut command = self.other("sh", "-c");
        command.arg(line).env(
            "PATH",
            format!("{}:{}", self.path("bin").display(), std::env::var("PATH").unwrap()),
        );
        command
    }

    pub(crate) fn other(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(words).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, words: &str) -> Ran {
        self.pipe("", words)
    }

    pub(crate) fn pipe(&self, input: &str, words: &str) -> Ran {
        let mut child = self.command(words).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Ran::of(child)
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub(crate) fn output(&self, words: &str) -> String {
        let ran = self.run(words);
        assert_eq!(ran.exit, 0, "{words}: {}", ran.err);
        ran.out
    }

    /// The record that a command must give, less what may vary.
    #[track_caller]
    pub(crate) fn essence(&self, words: &str) -> Value {
        essence(self.output(&format!("{words} --json")).lines().last().unwrap())
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, words: &str, exit: i32, message: &str) {
        let ran = self.run(words);
        assert!(
            ran.exit == exit && ran.err.contains(message),
            "{words}: {}, {}",
            ran.exit,
            ran.err
        );
    }
}

impl Ran {
    pub(crate) fn of(child: std::process::Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let exit = output.status.code().expect("it was not killed");
        Self { exit, out: text(output.stdout), err: text(output.stderr) }
    }

    pub(crate) fn record(&self) -> Value {
        serde_json::from_str(self.out.lines().last().unwrap_or("null")).unwrap()
    }
}
