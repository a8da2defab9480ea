//! The files that a command writes. Each is vetted before the search starts, so that hours of work
//! do not end in a refusal, and nothing of the user's is overwritten without `--force`.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use alcuin_core::{Error, Instance, Result, ensure};
use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::outcome::warn;

pub(crate) struct Destination {
    path: PathBuf,
    may_replace: bool,
    /// The file now at the path, locked against other processes. Each save hands the lock on.
    lock: Option<File>,
    /// The file that the last save replaced.
    replaced: Option<File>,
}

impl Destination {
    pub(crate) fn new(path: &Path, force: bool) -> Result<Self> {
        let shown = path.display();
        ensure!(!path.is_dir(), "{shown} is a folder");
        // A link is written through, not replaced.
        let path = match path.canonicalize() {
            Ok(real) if path.is_symlink() && real.is_file() => real,
            _ => path.to_owned(),
        };
        let mut destination =
            Self { may_replace: force && path.exists(), path, lock: None, replaced: None };
        if !destination.is_stream() {
            destination.lock = lock(&destination.path)?;
            ensure!(force || !destination.path.exists(), "{shown} exists; --force overwrites it");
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
        let destination = Self::new(path, force || is_picture)?;
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
            warn(format_args!("{} will hold SVG, whatever its name says", path.display()));
        }
        Ok(destination)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_standard_output(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    /// Whether it is a device or a pipe, which cannot be replaced.
    pub(crate) fn is_stream(&self) -> bool {
        is_stream(&self.path)
    }

    /// A handle on the file that is there, at its start. It shares the lock's, since where locks are
    /// mandatory no other could read or write.
    pub(crate) fn reopen(&self) -> Result<File> {
        let file = match &self.lock {
            Some(locked) => locked.try_clone(),
            None => open_to_lock(&self.path),
        };
        let file = file.and_then(|mut file| file.rewind().map(|()| file));
        file.map_err(|cause| self.failed(&cause))
    }

    /// Opens it to be written bit by bit.
    pub(crate) fn create(&mut self) -> Result<File> {
        if self.may_replace && self.lock.is_some() {
            let file = self.reopen()?;
            return file.set_len(0).map(|()| file).map_err(|cause| self.failed(&cause));
        }
        let may_exist = self.may_replace || self.is_stream();
        let file = if may_exist { File::create(&self.path) } else { File::create_new(&self.path) };
        let file = file.map_err(|cause| self.failed(&cause))?;
        if !self.is_stream() {
            // Only a file system without locks can refuse this one.
            self.lock = file.try_clone().ok().filter(|handle| handle.try_lock().is_ok());
            self.sync_folder();
        }
        Ok(file)
    }

    /// Writes it whole. A crash or a full disk leaves the old content or the new, never a part.
    pub(crate) fn save(&mut self, content: &[u8]) -> Result<()> {
        let saved = if self.is_standard_output() {
            io::stdout().write_all(content).or_else(ignore_closed_pipe)
        } else if self.is_stream() {
            fs::write(&self.path, content)
        } else {
            self.replace(content)
        };
        saved.map_err(|cause| self.failed(&cause))
    }

    fn replace(&mut self, content: &[u8]) -> io::Result<()> {
        let mut draft = self.draft()?;
        draft.as_file_mut().write_all(content)?;
        draft.as_file().sync_all()?;
        // Only a file system without locks can refuse this one.
        let _ = draft.as_file().try_lock();
        let persist = match self.may_replace {
            true => NamedTempFile::persist,
            false => NamedTempFile::persist_noclobber,
        };
        let saved = persist(draft, &self.path).map_err(|failure| failure.error)?;
        self.replaced = self.lock.replace(saved);
        self.may_replace = true;
        self.sync_folder();
        Ok(())
    }

    /// Puts back what was there before the last save.
    pub(crate) fn undo(mut self) -> io::Result<()> {
        let Some(mut old) = self.replaced.take() else { return fs::remove_file(&self.path) };
        let mut content = Vec::new();
        old.rewind()?;
        old.read_to_end(&mut content)?;
        self.replace(&content)
    }

    /// Makes a new name last, where the system can.
    fn sync_folder(&self) {
        let _ = File::open(self.folder()).and_then(|folder| folder.sync_all());
    }

    pub(crate) fn failed(&self, cause: &io::Error) -> Error {
        Error::new(format!("cannot write {}: {cause}", self.path.display()))
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// A file beside it, with the permissions that a new file gets. The holder of the lock always
    /// uses one name, so that killed processes do not leave a heap of drafts.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let (mut builder, mut name) = (tempfile::Builder::new(), OsString::from(".alcuin"));
        if self.lock.is_some() {
            let hash =
                crc32fast::hash(self.path.file_name().unwrap_or_default().as_encoded_bytes());
            name.push(format!("-{hash:08x}"));
            builder.rand_bytes(0);
            let _ = fs::remove_file(self.folder().join(&name));
        }
        builder.prefix(&name).make_in(self.folder(), |to| File::create_new(to))
    }
}

pub(crate) fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-" || (path.exists() && !path.is_file())
}

/// Locks a file, if it is there and can be locked. The lock ends with the process, however that does.
pub(crate) fn lock(path: &Path) -> Result<Option<File>> {
    loop {
        let Ok(file) = open_to_lock(path) else { return Ok(None) };
        match file.try_lock() {
            Ok(()) if is_at(&file, path) => return Ok(Some(file)),
            Ok(()) => {} // Its holder has just put another in its place.
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) => {
                return Err(Error::new(format!("{} is in use by another process", path.display())));
            }
        }
    }
}

/// Network file systems lock only what is open for writing.
fn open_to_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).open(path).or_else(|_| File::open(path))
}

fn is_at(file: &File, path: &Path) -> bool {
    let handles = file.try_clone().and_then(same_file::Handle::from_file);
    handles.and_then(|held| Ok(held == same_file::Handle::from_path(path)?)).unwrap_or(true)
}

fn ignore_closed_pipe(cause: io::Error) -> io::Result<()> {
    if cause.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(cause) }
}

/// Refuses two outputs to one file.
pub(crate) fn all_differ<'a>(paths: impl IntoIterator<Item = &'a Option<PathBuf>>) -> Result<()> {
    let place = |path: &&PathBuf| {
        let whole = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default();
        (
            whole.parent().map(Path::canonicalize).and_then(Result::ok),
            whole.file_name().map(OsString::from),
        )
    };
    let files = paths.into_iter().flatten().filter(|path| !is_stream(path));
    match files.duplicates_by(place).next() {
        Some(twice) => Err(Error::new(format!("two outputs go to {}", twice.display()))),
        None => Ok(()),
    }
}

/// Saves each large input that came from a pipe beside the record, with its parameter's name added.
pub(crate) fn save_piped_inputs(instance: &mut Instance, record: &Path, force: bool) -> Result<()> {
    instance.save_piped_inputs(|name, bytes| {
        let mut path = record.as_os_str().to_owned();
        path.push(format!(".{}", name.trim_start_matches('-')));
        Destination::new(path.as_ref(), force)?.save(bytes).map(|()| path.into())
    })
}

/// All that a folder holds, in the order of the names.
pub(crate) fn paths_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = folder.read_dir().and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.map_err(|cause| Error::new(format!("cannot read {}: {cause}", folder.display())))?;
    paths.sort();
    Ok(paths)
}
