"""Files of records, and of inputs that were made in memory."""

import hashlib
import os
import shutil
import sys
import tempfile
import weakref
from pathlib import Path
from typing import IO

from ._errors import Error
from ._native import Record

File = str | os.PathLike[str]


class Scratch:
    """A folder of inputs, which lasts as long as anything refers to it.

    A record holds only the hash of a large input, and looks for the file beside itself. So the
    files are named by their hashes, and are copied to wherever a record is saved.
    """

    def __init__(self) -> None:
        self.folder: Path | None = None

    def keep(self, content: bytes, ending: str = ".txt") -> Path:
        if self.folder is None:
            self.folder = Path(tempfile.mkdtemp(prefix="alcuin-")).resolve()
            weakref.finalize(self, _remove, self.folder, os.getpid())
        path = self.folder / f"input-{hashlib.sha256(content).hexdigest()[:16]}{ending}"
        path.write_bytes(content)
        return path

    def copy_beside(self, inputs: list[Path], record: Path) -> None:
        for path in inputs:
            copy = record.with_name(path.name)
            # The input of a record that was loaded may be another process's, and long gone.
            if path.parent == self.folder and not copy.exists():
                replace(copy, path.read_bytes()).close()

    def hide(self, message: str) -> str:
        """Takes the folder's name out of a message."""
        return message.replace(f"{self.folder}{os.sep}", "") if self.folder else message


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner:  # A forked worker leaves its parent's files alone.
        shutil.rmtree(folder, ignore_errors=True)


class RecordFile:
    """It is vetted before the search starts, and locked as the command line locks it."""

    def __init__(self, path: File, force: bool) -> None:
        self.path = Path(path).resolve()
        self.table: Path | None = None
        self._held: list[IO[bytes]] = []
        weakref.finalize(self, _close, self._held)
        try:
            if self.path.exists():
                if not self.path.is_file():
                    raise Error(f"{path} is no plain file")
                if not force:
                    raise Error(f"{path} exists; force=True overwrites it")
                self._held.append(self.path.open("r+b"))
                _lock(self._held[0])
            tempfile.TemporaryFile(dir=self.path.parent).close()
        except BlockingIOError:
            raise Error(f"{path} is in use by another search") from None
        except OSError as cause:
            raise Error(f"cannot write {path}: {cause.strerror}") from None

    def save(self, record: Record) -> None:
        saved = replace(self.path, f"{record.json()}\n".encode())
        self.close()
        self._held.append(saved)
        old, self.table = self.table, record.table()
        if old and old != self.table and old.name.startswith(f"{self.path.name}."):
            self.path.with_name(old.name).unlink(missing_ok=True)

    def close(self) -> None:
        _close(self._held)


def _close(files: list[IO[bytes]]) -> None:
    while files:
        files.pop().close()


def _lock(file: IO[bytes]) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:
            pass  # The file system has no locks.


def replace(path: Path, content: bytes) -> IO[bytes]:
    """A crash leaves the old content or the new, never a part. Returns the file, locked."""
    draft = path.with_name(f".alcuin-{os.urandom(6).hex()}")
    try:
        file = draft.open("xb")
        try:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            _lock(file)
            draft.replace(path)
        except BaseException:
            draft.unlink(missing_ok=True)
            file.close()
            raise
    except OSError as cause:
        raise Error(f"cannot write {path}: {cause.strerror}") from None
    return file
