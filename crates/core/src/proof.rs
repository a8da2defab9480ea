//! Proofs of impossibility: files that a strategy writes, and that a checker of its own accepts.
//!
//! A proof is checked before it is given its name, and again by `verify`. The record holds its
//! place and its hash.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::describe::Describe;
use crate::ensure;
use crate::error::{Error, ErrorKind, Result};
use crate::job::Job;
use crate::options::Options;
use crate::problem::Problem;
use crate::record::Record;
use crate::run::Run;
use crate::terms::Evidence;
use crate::watch::Watch;

const BUFFER_BYTES: usize = 1 << 16;

pub(crate) type ProofChecker<P> =
    dyn Fn(&P, &Options, &mut dyn BufRead) -> Result<()> + Send + Sync;

/// Where a record's proof is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProofFile {
    pub(crate) path: PathBuf,
    sha256: String,
}

impl<P: Problem> Describe<P> {
    /// Says that the last strategy can [prove](Job::prove) an instance impossible. `check` accepts
    /// such a proof, given the strategy's options, or says what is wrong with it. Proofs come from
    /// files, so it must not panic on any.
    pub fn proves(
        mut self,
        check: impl Fn(&P, &Options, &mut dyn BufRead) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.last_strategy().proof_checker = Some(Box::new(check));
        self
    }

    /// Checks the proof that `run` names, or else the one that the record does.
    pub(crate) fn verify_proof(&self, problem: &P, record: &Record, run: &Run) -> Result<()> {
        let answer = record.answer();
        let strategy = self.strategies.iter().find(|one| one.card.name == answer.strategy);
        let Some((card, check)) =
            strategy.and_then(|one| Some((&one.card, one.proof_checker.as_ref()?)))
        else {
            return Err(Error::new(format!("the strategy {} has no proofs", answer.strategy)));
        };
        let options = card.settle(&card.restored(&answer.options))?;
        let (path, expected) = match (&run.proof, &answer.run.proof) {
            (Some(path), _) => (path.clone(), None),
            (None, Some(file)) => (file.find(record.folder.as_deref())?, Some(&file.sha256)),
            (None, None) => return Err(Error::new("it rests on a proof, but names no file")),
        };
        let sha256 = read(&path, &Watch::start(run), |proof| check(problem, &options, proof))
            .map_err(|error| error.at(path.display()))?;
        ensure!(
            expected.is_none_or(|expected| *expected == sha256),
            "{} has changed since the record was made",
            path.display()
        );
        Ok(())
    }
}

impl<P: Problem> Job<'_, P> {
    /// Whether the run asks for a proof, should there be no solution.
    pub fn wants_proof(&self) -> bool {
        self.run.proof.is_some()
    }

    /// Saves the proof that `write` gives, once the strategy's [checker](Describe::proves) has
    /// accepted it, and returns the evidence that cites it. The run must want one.
    pub fn prove(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Evidence> {
        let (Some(path), Some(check)) = (&self.run.proof, self.proof_checker) else {
            return Err(Error::fault("it gives a proof that is not wanted, or has no checker"));
        };
        let unwritable = |cause| Error::new(format!("cannot write {}: {cause}", path.display()));
        let path =
            path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(unwritable)?;
        let draft = tempfile::Builder::new()
            .prefix(".alcuin")
            .make_in(path.with_file_name(""), |to| File::create_new(to))
            .map_err(unwritable)?;
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, Watched::new(&draft, self.watch));
        let written = write(&mut out);
        self.go_on()?;
        written?;
        out.flush().and_then(|()| draft.as_file().sync_all()).map_err(unwritable)?;
        drop(out);

        let sha256 =
            read(draft.path(), self.watch, |proof| check(self.problem, self.options, proof));
        self.go_on()?;
        let sha256 = sha256.map_err(|e| e.at("its proof is wrong").of_kind(ErrorKind::Fault))?;
        draft.persist(&path).map_err(|failure| unwritable(failure.error))?;
        self.proof = Some(ProofFile { path: path.to_string_lossy().into_owned().into(), sha256 });
        Ok(Evidence::Proof)
    }
}

impl ProofFile {
    /// A copy of a folder is checked by its own proof, so beside the record comes first.
    /// Only plain files will do: a record must not make us wait on a pipe or a device.
    fn find(&self, folder: Option<&Path>) -> Result<PathBuf> {
        let beside = folder.zip(self.path.file_name()).map(|(folder, name)| folder.join(name));
        let mut places = beside.into_iter().chain([self.path.clone()]);
        places.find(|path| path.is_file()).ok_or_else(|| {
            let path = self.path.display();
            Error::new(format!("the proof {path} is missing, and is not beside the record"))
        })
    }
}

/// Gives `check` a file, and returns the file's hash.
fn read(
    path: &Path,
    watch: &Watch,
    check: impl FnOnce(&mut dyn BufRead) -> Result<()>,
) -> Result<String> {
    let unreadable = |cause| Error::new(format!("cannot read the proof: {cause}"));
    let file = Watched::new(File::open(path).map_err(unreadable)?, watch);
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, file);
    let checked = check(&mut reader)
        .and_then(|()| io::copy(&mut reader, &mut io::sink()).map_err(unreadable));
    checked.map_err(|error| watch.check().err().unwrap_or(error))?;
    Ok(format!("{:x}", reader.into_inner().read.finalize()))
}

/// A file that fails once the run must stop, and that hashes what is read from it.
struct Watched<'a, F> {
    file: F,
    watch: &'a Watch,
    read: Sha256,
}

impl<'a, F> Watched<'a, F> {
    fn new(file: F, watch: &'a Watch) -> Self {
        Self { file, watch, read: Sha256::new() }
    }
}

impl<F: Read> Read for Watched<'_, F> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.watch.check().map_err(io::Error::other)?;
        self.file.read(bytes).inspect(|&length| self.read.update(&bytes[..length]))
    }
}

impl<F: Write> Write for Watched<'_, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watch.check().map_err(io::Error::other)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
