//! Any program that keeps to the SAT competition's conventions.
//!
//! It gets the DIMACS file as its next argument and as its standard input, and then perhaps a path
//! for DRAT. No shell reads the command. It is believed only if its exit code and its one `s` line
//! agree.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use alcuin_core::{Error, ProcessGroup, Result, ensure, quote};

use super::backend::{Backend, POLL, Query, Signals, Verdict};
use crate::clauses::{Clauses, variable};

/// A program that prints more than this, beside its model, has run wild.
const MOST_CHATTER: u64 = 256 << 20;
/// The exit code by which CryptoMiniSat gives up.
const INDETERMINATE: i32 = 15;

pub(super) struct External {
    command: String,
    clauses: Clauses,
    drat: Option<PathBuf>,
    signals: Arc<Signals>,
}

/// The program and its arguments, split as a shell would.
pub(super) fn words(command: &str) -> Result<Vec<String>> {
    let words = shlex::split(command).filter(|words| !words.is_empty());
    words.ok_or_else(|| Error::new("external: needs a command after it, with its quotes closed"))
}

impl External {
    pub(super) fn new(command: &str, query: &Query, signals: &Arc<Signals>) -> Self {
        let clauses = Clauses::new(query.clauses.variables);
        Self {
            command: command.to_owned(),
            clauses,
            drat: query.drat.clone(),
            signals: signals.clone(),
        }
    }

    fn run(&self) -> Result<Verdict> {
        let failed = |cause: io::Error| Error::new(format!("it cannot be run: {cause}"));
        let folder = tempfile::tempdir().map_err(failed)?;
        let files = ["formula.cnf", "out", "err"].map(|name| folder.path().join(name));
        let child = self.start(&words(&self.command)?, &files).map_err(failed)?;
        let status = self.wait(child, &files[1..]).map_err(failed)??;
        let [out, err] = [1, 2].map(|file| fs::read(&files[file]).map_err(failed));
        read(&String::from_utf8_lossy(&out?), status, self.clauses.variables).map_err(|error| {
            let err = String::from_utf8_lossy(err.as_deref().unwrap_or_default());
            match err.lines().rfind(|line| !line.trim().is_empty()) {
                Some(last) => Error::new(format!("{error}; it said {:?}", format!("{last:.200}"))),
                None => error,
            }
        })
    }

    fn start(
        &self,
        words: &[String],
        [formula, out, err]: &[PathBuf; 3],
    ) -> io::Result<ProcessGroup> {
        let mut file = BufWriter::new(File::create(formula)?);
        write!(file, "{}", self.clauses)?;
        file.flush()?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).arg(formula).args(&self.drat);
        command.stdin(File::open(formula)?).stdout(File::create(out)?).stderr(File::create(err)?);
        ProcessGroup::spawn(&mut command)
    }

    fn wait(&self, mut child: ProcessGroup, outputs: &[PathBuf]) -> io::Result<Result<ExitStatus>> {
        let (started, most) = (Instant::now(), MOST_CHATTER + 16 * self.clauses.variables as u64);
        let is_flood = |path: &Path| fs::metadata(path).is_ok_and(|file| file.len() > most);
        let trouble = loop {
            if let Some(status) = child.try_wait()? {
                return Ok(Ok(status));
            } else if self.signals.stop.load(Ordering::Relaxed) {
                break "it was stopped";
            } else if outputs.iter().any(|path| is_flood(path)) {
                break "it prints without end";
            }
            std::thread::sleep((started.elapsed() / 8).min(POLL));
        };
        Ok(Err(Error::new(trouble)))
    }
}

impl Backend for External {
    fn add(&mut self, clause: &[i32]) {
        self.clauses.push(clause.iter().copied());
    }

    fn solve(&mut self) -> Result<Verdict> {
        self.run().map_err(|error| error.at(format_args!("the solver {:?}", self.command)))
    }
}

fn read(out: &str, status: ExitStatus, variables: usize) -> Result<Verdict> {
    ensure!(matches!(status.code(), Some(0 | 10 | 20 | INDETERMINATE)), "it failed ({status})");
    let (mut verdicts, mut values, mut is_closed) = (Vec::new(), vec![false; variables], false);
    let mut has_given_up = status.code() == Some(INDETERMINATE);
    for line in out.lines() {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("s") => verdicts.push(line.trim()[1..].trim()),
            // CaDiCaL gives up so, with no `s` line.
            Some("c") => has_given_up |= words.eq(["UNKNOWN"]),
            Some("v") => {
                for word in words {
                    let literal = word.parse().ok().filter(|&one| variable(one) <= variables);
                    match (literal, is_closed) {
                        (Some(0), false) => is_closed = true,
                        (Some(literal), false) => values[variable(literal) - 1] = literal > 0,
                        _ => return Err(Error::new(format!("its model holds {}", quote(word)))),
                    }
                }
            }
            _ => {}
        }
    }
    match (&verdicts[..], status.code()) {
        (["SATISFIABLE"], Some(0 | 10)) if is_closed => Ok(Verdict::Satisfiable(values)),
        (["SATISFIABLE"], Some(0 | 10)) => Err(Error::new("its model is missing or cut short")),
        (["UNSATISFIABLE"], Some(0 | 20)) if !is_closed => Ok(Verdict::Unsatisfiable),
        (["UNKNOWN"] | ["INDETERMINATE"], Some(0 | INDETERMINATE)) => Ok(Verdict::Unknown),
        ([], Some(0 | INDETERMINATE)) if has_given_up => Ok(Verdict::Unknown),
        ([], _) => Err(Error::new("it printed no line such as \"s SATISFIABLE\"")),
        _ => Err(Error::new(format!(
            "its answer {} is at odds with the rest of its output, or its {status}",
            quote(verdicts[0])
        ))),
    }
}
