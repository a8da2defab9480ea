//! The files that a command writes. Each is vetted before the search starts, so that hours of work
//! do not end in a refusal, and nothing of the user's is overwritten without `--force`.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use alcuin_core::{Error, Result, ensure};
use itertools::Itertools;
use tempfile::NamedTempFile;

pub(crate) struct Destination {
    path: PathBuf,
    may_replace: bool,
}

impl Destination {
    pub(crate) fn new(path: &Path, force: bool) -> Result<Self> {
        let shown = path.display();
        ensure!(!path.is_dir(), "{shown} is a folder");
        ensure!(force || !path.is_file(), "{shown} exists; --force overwrites it");
        // A link is written through, not replaced.
        let real = path.canonicalize().ok().filter(|_| path.is_symlink() && path.is_file());
        let destination =
            Self { path: real.unwrap_or_else(|| path.to_owned()), may_replace: force };
        if !destination.is_stream() {
            destination.draft().map_err(|cause| destination.failed(&cause))?;
        }
        Ok(destination)
    }

    /// A picture can be drawn again, so one may take the place of another.
    pub(crate) fn for_picture(path: &Path, force: bool) -> Result<Self> {
        let mut start = Vec::new();
        let is_picture = path.is_file()
            && File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok()
            && (start.is_empty() || start == b"<svg");
        Self::new(path, force || is_picture)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_standard_output(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    /// Whether it is a device or a pipe, which cannot be replaced.
    pub(crate) fn is_stream(&self) -> bool {
        self.is_standard_output() || (self.path.exists() && !self.path.is_file())
    }

    /// Opens it to be written bit by bit.
    pub(crate) fn create(&self) -> Result<File> {
        let may_exist = self.may_replace || self.is_stream();
        let file = if may_exist { File::create(&self.path) } else { File::create_new(&self.path) };
        file.map_err(|cause| self.failed(&cause))
    }

    /// Writes it whole. A crash leaves the old content or the new, never a part.
    pub(crate) fn save(&self, content: &[u8]) -> Result<()> {
        let save = || {
            if self.is_standard_output() {
                return io::stdout().write_all(content).or_else(ignore_closed_pipe);
            }
            if self.is_stream() {
                return fs::write(&self.path, content);
            }
            let mut draft = self.draft()?;
            draft.as_file_mut().write_all(content)?;
            draft.as_file().sync_all()?;
            let persist = match self.may_replace {
                true => NamedTempFile::persist,
                false => NamedTempFile::persist_noclobber,
            };
            persist(draft, &self.path).map(drop).map_err(|failure| failure.error)
        };
        save().map_err(|cause| self.failed(&cause))
    }

    pub(crate) fn failed(&self, cause: &io::Error) -> Error {
        Error::new(format!("cannot write {}: {cause}", self.path.display()))
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// A file beside it, with the permissions that a new file gets.
    fn draft(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new().prefix(".alcuin").make_in(self.folder(), |to| File::create_new(to))
    }
}

fn ignore_closed_pipe(cause: io::Error) -> io::Result<()> {
    if cause.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) }
}

/// Refuses two outputs to one file.
pub(crate) fn all_differ<'a>(destinations: impl Iterator<Item = &'a Destination>) -> Result<()> {
    let files = destinations.filter(|destination| !destination.is_stream());
    let place = |one: &&Destination| {
        (one.folder().canonicalize().ok(), one.path.file_name().map(ToOwned::to_owned))
    };
    match files.duplicates_by(place).next() {
        Some(twice) => Err(Error::new(format!("two outputs go to {}", twice.path.display()))),
        None => Ok(()),
    }
}
