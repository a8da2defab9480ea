//! Where an enumeration's solutions go: a file, or else standard output.
//!
//! A checkpoint notes how much of the file it accounts for, once that much is on the disk. A resumed
//! run cuts the file back to there, so no solution is lost and none is repeated.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use alcuin_core::{Instance, Json, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::files::Destination;
use crate::outcome::{Failure, Outcome};
use crate::show::progress::Meter;

const BUFFER_BYTES: usize = 1 << 16;

/// The file is made only once the search has started, so a refused command leaves none behind.
pub(crate) struct SolutionWriter {
    file: Option<Destination>,
    writer: Option<BufWriter<Tracked>>,
    failure: Option<Failure>,
}

/// The part of a file of solutions that a checkpoint accounts for.
#[derive(Serialize, Deserialize)]
pub(crate) struct Mark {
    path: PathBuf,
    /// Whether it is in the record's folder.
    beside: bool,
    bytes: u64,
    crc32: u32,
}

impl Mark {
    /// Where the file is. A copy of a folder goes on with its own.
    pub(crate) fn find(&self, record: &Path) -> PathBuf {
        match self.path.file_name().map(|name| record.with_file_name(name)) {
            Some(beside) if self.beside && beside.is_file() => beside,
            _ => self.path.clone(),
        }
    }
}

/// A file, or else standard output, and what has been written to it.
struct Tracked {
    file: Option<File>,
    bytes: u64,
    sum: crc32fast::Hasher,
}

impl SolutionWriter {
    pub(crate) fn new(file: Option<Destination>) -> Self {
        Self { file: file.filter(|file| !file.is_standard_output()), writer: None, failure: None }
    }

    /// Takes up a file at its mark.
    pub(crate) fn resume(path: &Path, mark: &Mark, instance: &Instance) -> Result<Self> {
        let shown = path.display();
        ensure!(
            path.is_file(),
            "the solutions so far, {shown}, are missing; --to says where they are"
        );
        let destination = Destination::new(path, true)?;
        let failed = |cause| destination.failed(&cause);
        let mut file = destination.reopen()?;
        // A record is data, so it must not make us cut short just any file that it names.
        ensure!(begins_well(&file, instance), "{shown} does not hold this run's solutions");
        file.rewind().map_err(failed)?;
        let (mut sum, mut bytes) = (crc32fast::Hasher::new(), 0);
        let mut marked = BufReader::with_capacity(BUFFER_BYTES, (&file).take(mark.bytes));
        while let chunk @ [_, ..] = marked.fill_buf().map_err(failed)? {
            let length = chunk.len();
            sum.update(chunk);
            marked.consume(length);
            bytes += length as u64;
        }
        ensure!(
            (bytes, sum.clone().finalize()) == (mark.bytes, mark.crc32),
            "{shown} has changed since the checkpoint was saved"
        );
        file.set_len(bytes).map_err(failed)?;
        let writer =
            BufWriter::with_capacity(BUFFER_BYTES, Tracked { file: Some(file), bytes, sum });
        Ok(Self { file: Some(destination), writer: Some(writer), failure: None })
    }

    pub(crate) fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// Puts all that was written on the disk, and says how much that is, if it is in a plain file.
    /// With no solution, the file is still made. A run that `may_be_refused` empties no old one.
    pub(crate) fn mark(
        &mut self,
        record: Option<&Path>,
        may_be_refused: bool,
    ) -> Outcome<Option<Mark>> {
        let is_there = self.file.as_ref().is_some_and(|file| file.path().exists());
        if !(may_be_refused && is_there && self.writer.is_none()) {
            self.failure.clone().map_or_else(|| self.try_write(|to| to.flush()), Err)?;
        }
        let Some(destination) = self.file.as_ref().filter(|file| !file.is_stream()) else {
            return Ok(None);
        };
        let written = self.writer.as_ref().map(BufWriter::get_ref);
        let synced = written.iter().flat_map(|written| &written.file).try_for_each(File::sync_data);
        let path = synced
            .and(destination.path().canonicalize())
            .map_err(|cause| destination.failed(&cause))?;
        let folder = record
            .and_then(|record| std::path::absolute(record).ok()?.parent()?.canonicalize().ok());
        Ok(Some(Mark {
            beside: folder.as_deref() == path.parent(),
            path: path.to_string_lossy().into_owned().into(),
            bytes: written.map_or(0, |written| written.bytes),
            crc32: written.map_or(0, |written| written.sum.clone().finalize()),
        }))
    }

    /// Takes back the empty file that a refused run has made.
    pub(crate) fn withdraw(self) {
        let is_ours = self.writer.is_some_and(|writer| writer.get_ref().bytes == 0);
        if let Some(file) = self.file.filter(|file| is_ours && !file.is_stream()) {
            let _ = std::fs::remove_file(file.path());
        }
    }

    /// Breaks once a write has failed.
    pub(crate) fn write(
        &mut self,
        meter: &mut Meter,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> ControlFlow<()> {
        if self.file.is_none() {
            meter.make_way();
        }
        if self.failure.is_none() {
            self.failure = self.try_write(write).err();
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn try_write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome<()> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            none => {
                let file = self.file.as_mut().map(Destination::create).transpose()?;
                let tracked = Tracked { file, bytes: 0, sum: crc32fast::Hasher::new() };
                none.insert(BufWriter::with_capacity(BUFFER_BYTES, tracked))
            }
        };
        write(writer).map_err(|cause| match &self.file {
            Some(file) => file.failed(&cause).into(),
            None => cause.into(),
        })
    }

    /// A reader sees each solution soon after it is found, however rare they are.
    pub(crate) fn flush(&mut self, meter: &mut Meter) -> ControlFlow<()> {
        match &self.writer {
            Some(writer) if writer.buffer().is_empty() => ControlFlow::Continue(()),
            None if self.file.is_none() => ControlFlow::Continue(()),
            _ => self.write(meter, |to| to.flush()),
        }
    }
}

/// Whether the file is empty, or begins with a solution, or holds only the start of one.
fn begins_well(file: &File, instance: &Instance) -> bool {
    let mut line = String::new();
    BufReader::new(file).read_line(&mut line).is_ok()
        && match serde_json::from_str::<Json>(&line) {
            Ok(solution) => instance.text(&solution).is_ok(),
            Err(cause) => cause.is_eof() && !line.ends_with('\n'),
        }
}

impl Write for Tracked {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(file) = &mut self.file else { return io::stdout().write(bytes) };
        let length = file.write(bytes)?;
        self.bytes += length as u64;
        self.sum.update(&bytes[..length]);
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or_else(|| io::stdout().flush(), Write::flush)
    }
}
