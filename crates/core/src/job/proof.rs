//! Proofs of impossibility and certificates of counts: files that a strategy writes, and that a checker of its own accepts.
//!
//! A proof is checked before it is given its name, and again by `verify`. The record holds its
//! place and its hash.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use num_bigint::BigUint;
use sha2::{Digest, Sha256};

use crate::driver::Limits;
use crate::ensure;
use crate::erased::AnyProblem;
use crate::error::{Error, ErrorKind, Result};
use crate::record::{ProofFile, Record};
use crate::run::Run;
use crate::settings::Options;

pub(super) const BUFFER_BYTES: usize = 1 << 16;

pub(crate) type ProofChecker =
    dyn Fn(&dyn AnyProblem, &Options, &mut dyn BufRead) -> Result<()> + Send + Sync;

/// Accepts a proof that no solution is as good as a bound.
pub(crate) type BoundChecker =
    dyn Fn(&dyn AnyProblem, &Options, i64, &mut dyn BufRead) -> Result<()> + Send + Sync;

/// Gives the count that a certificate derives.
pub(crate) type CertificateChecker =
    dyn Fn(&dyn AnyProblem, &mut dyn BufRead) -> Result<BigUint> + Send + Sync;

pub(crate) fn derives(derived: BigUint, claimed: &BigUint) -> Result<()> {
    ensure!(derived == *claimed, "it derives the count {derived}, not {claimed}");
    Ok(())
}

type Check<'a> = &'a dyn Fn(&mut dyn BufRead) -> Result<()>;
pub(super) type Writer<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<()> + 'a>;

/// Writes a proof to a draft, and gives that its name once `check` has accepted it.
pub(super) fn save(path: &Path, limits: &Limits, write: Writer, check: Check) -> Result<ProofFile> {
    let unwritable = |cause| Error::new(format!("cannot write {}: {cause}", path.display()));
    let path = path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(unwritable)?;
    let draft = tempfile::Builder::new()
        .prefix(".alcuin")
        .make_in(path.with_file_name(""), |to| File::create_new(to))
        .map_err(unwritable)?;
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, Watched::new(&draft, limits));
    let written = write(&mut out);
    limits.check()?;
    written?;
    out.flush().and_then(|()| draft.as_file().sync_all()).map_err(unwritable)?;
    drop(out);

    let sha256 = read(draft.path(), limits, check);
    limits.check()?;
    let sha256 = sha256.map_err(|e| e.at("its proof is wrong").of_kind(ErrorKind::Fault))?;
    draft.persist(&path).map_err(|failure| unwritable(failure.error))?;
    Ok(ProofFile { path: path.to_string_lossy().into_owned().into(), sha256 })
}

/// Checks the proof that `run` names, or else the one that the record does.
pub(crate) fn check_saved_proof(record: &Record, run: &Run, check: Check) -> Result<()> {
    let missing = |file: &ProofFile| {
        let path = file.path.display();
        Error::new(format!("the proof {path} is missing, and is not beside the record"))
    };
    let (path, expected) = match (&run.proof, &record.answer.run.proof) {
        (Some(path), _) => (path.clone(), None),
        (None, Some(file)) => {
            (record.find_proof().ok_or_else(|| missing(file))?, Some(&file.sha256))
        }
        (None, None) => return Err(Error::new("it rests on a proof, but names no file")),
    };
    let sha256 = read(&path, &Limits::start(&run.controls), check)
        .map_err(|error| error.at(path.display()))?;
    ensure!(
        expected.is_none_or(|expected| *expected == sha256),
        "{} has changed since the record was made",
        path.display()
    );
    Ok(())
}

/// Gives `check` a file, and returns the file's hash.
fn read(path: &Path, limits: &Limits, check: Check) -> Result<String> {
    let unreadable = |cause| Error::new(format!("cannot read the proof: {cause}"));
    let file = Watched::new(File::open(path).map_err(unreadable)?, limits);
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, file);
    let checked = check(&mut reader)
        .and_then(|()| io::copy(&mut reader, &mut io::sink()).map_err(unreadable));
    checked.map_err(|error| limits.check().err().unwrap_or(error))?;
    Ok(reader.into_inner().sha256())
}

/// A file that fails once the run must stop, and that hashes what passes through it.
pub(super) struct Watched<'a, F> {
    file: F,
    limits: &'a Limits,
    passed: Sha256,
}

impl<'a, F> Watched<'a, F> {
    pub(super) fn new(file: F, limits: &'a Limits) -> Self {
        Self { file, limits, passed: Sha256::new() }
    }

    pub(super) fn sha256(self) -> String {
        format!("{:x}", self.passed.finalize())
    }
}

impl<F: Read> Read for Watched<'_, F> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.limits.check().map_err(io::Error::other)?;
        self.file.read(bytes).inspect(|&length| self.passed.update(&bytes[..length]))
    }
}

impl<F: Write> Write for Watched<'_, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.limits.check().map_err(io::Error::other)?;
        self.file.write(bytes).inspect(|&length| self.passed.update(&bytes[..length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
