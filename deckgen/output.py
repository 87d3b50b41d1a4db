"""Write files so that a failure or an interruption leaves the old ones whole."""

import errno
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from deckgen.errors import OutputError

_STAGING = ".deckgen-staging-"
_MENDS = {
    errno.ENOSPC: "Free some space on the disk, or choose another one.",
    errno.EDQUOT: "Free some space on the disk, or choose another one.",
    errno.EROFS: "Choose a folder that you may write to.",
    errno.EACCES: "Close it if it is open in another program, or choose a folder you may write to.",
    errno.EPERM: "Close it if it is open in another program, or choose a folder you may write to.",
    errno.EBUSY: "Close it in the program that has it open.",
}


def write_file(path: Path, data: bytes) -> None:
    write_files(path.parent, {path.name: data})


def write_files(
    folder: Path,
    files: Mapping[str, bytes] | Iterable[tuple[str, bytes]],
    remove: Iterable[str] = (),
) -> None:
    """Write all of `files` into `folder` and delete `remove`, or else change nothing."""
    with _explaining(folder):
        folder.mkdir(parents=True, exist_ok=True)
        _sweep(folder)
        staging = Path(tempfile.mkdtemp(prefix=_STAGING, dir=folder))
    try:
        names: list[str] = []
        for name, data in files.items() if isinstance(files, Mapping) else files:
            with _explaining(folder / name):
                (staging / f"new-{len(names)}").write_bytes(data)
            names.append(name)
        _swap_in(folder, staging, names, [name for name in remove if name not in names])
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _swap_in(folder: Path, staging: Path, names: list[str], outdated: list[str]) -> None:
    """Each name changes in one step, so that even a killed process leaves no file missing."""
    paths = [folder / name for name in (*names, *outdated)]
    for number, path in enumerate(paths):
        if path.is_dir():
            raise OutputError(f"{path} cannot be written: it is a folder. Move it elsewhere.")
        if path.exists() and len(paths) > 1:
            with _explaining(path):
                _back_up(path, staging / f"old-{number}")
    begun = 0
    try:
        for number, path in enumerate(paths):
            begun += 1
            with _explaining(path):
                if number < len(names):
                    (staging / f"new-{number}").replace(path)
                else:
                    path.unlink(missing_ok=True)
    except BaseException:
        for number, path in enumerate(paths[:begun] if len(paths) > 1 else []):
            with suppress(OSError):
                if (old := staging / f"old-{number}").exists():
                    old.replace(path)
                else:
                    path.unlink(missing_ok=True)
        raise


def _back_up(path: Path, backup: Path) -> None:
    try:
        backup.hardlink_to(path)
    except (OSError, NotImplementedError):
        shutil.copy2(path, backup)


def _sweep(folder: Path) -> None:
    """Remove what a process that was killed long ago had staged."""
    for staging in folder.glob(f"{_STAGING}*"):
        with suppress(OSError):
            if time.time() - staging.stat().st_mtime > 600:
                shutil.rmtree(staging)


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        mend = _MENDS.get(error.errno or 0, "Choose another place for it.")
        reason = error.strerror or str(error)
        raise OutputError(
            f"{path} cannot be written: {reason}. {mend} Nothing was changed."
        ) from None
