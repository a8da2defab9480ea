//! Where an enumeration's solutions go: a file, or else standard output.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use crate::files::Destination;
use crate::outcome::{Failure, Outcome};
use crate::progress::Meter;

/// The file is made only once the search has started, so a refused command leaves none behind.
pub(crate) struct Stream {
    file: Option<Destination>,
    writer: Option<BufWriter<Box<dyn Write + Send>>>,
    failure: Option<Failure>,
}

impl Stream {
    pub(crate) fn new(file: Option<Destination>) -> Self {
        Self { file: file.filter(|file| !file.is_standard_output()), writer: None, failure: None }
    }

    /// Ends a search that was not refused. With no solution, the file is still made.
    pub(crate) fn finish(&mut self, meter: &mut Meter) -> Outcome<()> {
        self.failure.take().map_or_else(|| self.try_write(meter, |to| to.flush()), Err)
    }

    /// Breaks once a write has failed.
    pub(crate) fn write(
        &mut self,
        meter: &mut Meter,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> ControlFlow<()> {
        if self.failure.is_none() {
            self.failure = self.try_write(meter, write).err();
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn try_write(
        &mut self,
        meter: &mut Meter,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Outcome<()> {
        let writer = match (&mut self.writer, &self.file) {
            (Some(writer), _) => writer,
            (none, Some(file)) => none.insert(BufWriter::new(Box::new(file.create()?))),
            (none, None) => none.insert(BufWriter::new(Box::new(io::stdout()))),
        };
        if self.file.is_none() {
            meter.make_way();
        }
        write(writer).map_err(|cause| match &self.file {
            Some(file) => file.failed(&cause).into(),
            None => cause.into(),
        })
    }

    /// A reader sees each solution soon after it is found, however rare they are.
    pub(crate) fn flush(&mut self, meter: &mut Meter) -> ControlFlow<()> {
        match &self.writer {
            Some(writer) if !writer.buffer().is_empty() => self.write(meter, |to| to.flush()),
            _ => ControlFlow::Continue(()),
        }
    }
}
