//! Checkpoints of work that fills one table. The table goes to a file beside the record, and the
//! record holds its name and hash.
//!
//! Each table has a name of its own, and is whole on the disk before a record names it. So whenever
//! a run is killed, its last record has its table.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use serde_json::Value;

use super::proof::{BUFFER_BYTES, Watched};
use super::raw::RawJob;
use crate::driver::SavedTable;
use crate::ensure;
use crate::error::{Error, Result};

pub(super) type WriteTable<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<Value>;
pub(super) type ReadTable<'a> = &'a mut dyn FnMut(&mut dyn Read) -> io::Result<()>;

impl RawJob<'_> {
    pub(super) fn one_table(&mut self) -> Result<()> {
        self.driver.journal.is_indivisible |= self.context.run.record_file.is_none();
        self.context.refuse_division(&self.driver.journal, true)
    }

    pub(super) fn save_table(&mut self, write: WriteTable) -> Result<()> {
        let (context, limits) = (self.context, self.context.limits);
        let is_wanted = context.save.is_some() && self.driver.journal.is_kept();
        let (Some(record), true) = (&context.run.record_file, is_wanted) else { return Ok(()) };
        if !self.driver.is_table_due() {
            return Ok(());
        }
        let unwritable = |cause| {
            let cause = format!("cannot write a table beside {}: {cause}", record.display());
            limits.check().err().unwrap_or(Error::new(cause))
        };
        let draft = tempfile::Builder::new()
            .prefix(".alcuin")
            .make_in(record.with_file_name(""), |to| File::create_new(to))
            .map_err(unwritable)?;
        let mut file = Watched::new(&draft, limits);
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, &mut file);
        let note = write(&mut out).map_err(unwritable)?;
        out.flush().map_err(unwritable)?;
        drop(out);
        draft.as_file().sync_all().map_err(unwritable)?;

        let (sha256, stem) = (file.sha256(), record.file_name().unwrap_or_default().display());
        let file = format!("{stem}.{}.table", &sha256[..12]);
        draft.persist(record.with_file_name(&file)).map_err(|failure| unwritable(failure.error))?;
        self.driver.journal.pending.table = Some(SavedTable { file, sha256, note });
        let claims = self.claims.copy(context.problem)?;
        context.checkpoint(claims, &self.driver.journal, self.usage())?;
        self.driver.note_checkpoint();
        Ok(())
    }

    /// Returns the note that was saved with it.
    pub(super) fn restore_table(&mut self, read: ReadTable) -> Result<Option<Value>> {
        let (run, limits) = (self.context.run, self.context.limits);
        let Some(saved) = &self.driver.journal.pending.table else { return Ok(None) };
        let beside = run.record_file.iter().map(|record| record.with_file_name(""));
        let mut paths = run.resumed_from.iter().cloned().chain(beside).map(|it| saved.path(&it));
        // Only a plain file will do: a record must not make us wait on a pipe.
        let Some(path) = paths.find(|path| path.is_file()) else {
            let file = saved.path(Path::new(""));
            return Err(Error::new(format!(
                "the table {} is not beside its record",
                file.display()
            )));
        };
        let unreadable = |cause| {
            let cause = format!("cannot read the table {}: {cause}", path.display());
            limits.check().err().unwrap_or(Error::new(cause))
        };
        let file = Watched::new(File::open(&path).map_err(unreadable)?, limits);
        let mut reader = BufReader::with_capacity(BUFFER_BYTES, file);
        read(&mut reader).map_err(unreadable)?;
        let rest = io::copy(&mut reader, &mut io::sink()).map_err(unreadable)?;
        ensure!(
            rest == 0 && reader.into_inner().sha256() == saved.sha256,
            "the table {} has changed since it was saved",
            path.display()
        );
        Ok(Some(saved.note.clone()))
    }
}
