"""The guards around files: what is inside a folder, safe names, and all-or-nothing writing."""

import errno
import hashlib
import json
import os
import re
import shutil
import sys
import threading
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from deckgen.diagnostics import OutputError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")
_LONGEST_NAME_BYTES = 160
_LONGEST_MADE_BYTES = 120  # Leaves room for a number and an ending.
_STAGING = ".deckgen-staging-"
# No thread may sweep between another's making its staging folder and locking it.
_STARTING = threading.Lock()
_MENDS = {
    errno.ENOSPC: "Free some space on the disk, or choose another one.",
    errno.EDQUOT: "Free some space on the disk, or choose another one.",
    errno.EROFS: "Choose a folder that you may write to.",
    errno.EACCES: "Close it if it is open in another program, or choose a folder you may write to.",
    errno.EPERM: "Close it if it is open in another program, or choose a folder you may write to.",
    errno.EBUSY: "Close it in the program that has it open.",
}


def is_inside(path: Path, folder: Path) -> bool:
    """Whether `path`, which need not exist, is in `folder` once every link is followed."""
    try:
        return path.resolve().is_relative_to(folder.resolve())
    except (OSError, RuntimeError, ValueError):  # A circle of links, or a null character.
        return False


def is_safe_name(stem: str) -> bool:
    """Whether every computer can have a file of this name, before its extension."""
    plain = unicodedata.normalize("NFKC", stem).casefold()  # Some programs read ／ as /.
    is_refused = _WINDOWS_DEVICE.fullmatch(plain) or re.search(r'[./\\:*?"<>|\0-\x1f]', plain)
    return not is_refused and len(stem.encode()) <= _LONGEST_NAME_BYTES


def as_disks_see(name: str) -> str:
    """Windows compares in upper case; macOS folds case, and joins or splits accents."""
    return unicodedata.normalize("NFKD", name.upper()).casefold()


def free_name(
    wish: str, fallback: str, is_taken: Callable[[str], bool] = lambda name: False, ending: str = ""
) -> str:
    """The nearest safe name that is not taken. `ending` is ours, such as `-front.png`."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c == "_" else "-" for c in wish)
    stem = kept.encode()[:_LONGEST_MADE_BYTES].decode(errors="ignore").strip("-") or fallback
    names = (f"{stem}{f'-{n}' if n > 1 else ''}{ending}" for n in count(1))
    return next(
        n
        for n in names
        if not _WINDOWS_DEVICE.fullmatch(n.partition(".")[0].lower()) and not is_taken(n)
    )


def digest(data: bytes) -> str:
    """What a manifest records under `sha256` for each file."""
    return hashlib.sha256(data).hexdigest()


def json_bytes(document: object) -> bytes:
    return (json.dumps(document, indent=2) + "\n").encode()


def written_earlier(manifest: Path, **same: str) -> list[str]:
    """The files in a manifest's folder that are as it recorded them, if its keys match `same`."""
    try:
        old = json.loads(manifest.read_bytes())
        if any(old[key] != value for key, value in same.items()):
            return []
        listed = {name: manifest.parent / name for name in old["sha256"]}
        return [
            name
            for name, path in listed.items()
            if is_inside(path, manifest.parent)
            and path.is_file()
            and old["sha256"][name] == digest(path.read_bytes())
        ]
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return []


def write_file(path: Path, data: bytes) -> None:
    write_files(path.parent, {path.name: data})


def write_files(
    folder: Path,
    files: Mapping[str, bytes] | Iterable[tuple[str, bytes]],
    remove: Iterable[str] = (),
) -> None:
    """Write all of `files` into `folder` and delete `remove`, or else change nothing."""
    with _staging(folder) as staging:
        names: list[str] = []
        for name, data in files.items() if isinstance(files, Mapping) else files:
            with _explaining(folder / name):
                (staging / f"new-{len(names)}").write_bytes(data)
            names.append(name)
        # On some disks, an old name that differs only in case is the new file.
        current = set(map(as_disks_see, names))
        _swap_in(folder, staging, names, [n for n in remove if as_disks_see(n) not in current])


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A folder to write in, locked for as long as this process lives and uses it."""
    # Not mkdtemp: on Windows it makes files that only their owner can open, and retries for hours
    # in a folder that cannot be written.
    staging = folder / f"{_STAGING}{os.urandom(8).hex()}"
    with ExitStack() as stack:
        with _explaining(folder), _STARTING:
            folder.mkdir(parents=True, exist_ok=True)
            _sweep(folder)
            staging.mkdir()
            stack.callback(shutil.rmtree, staging, ignore_errors=True)
            _lock(stack.enter_context((staging / "lock").open("wb")))
        yield staging


def _sweep(folder: Path) -> None:
    """Remove what interrupted processes had staged. Their locks ended with them."""
    for staging in folder.glob(f"{_STAGING}*"):
        is_in_use = False
        with suppress(OSError), (staging / "lock").open("r+b") as lock:
            is_in_use = not _lock(lock)
        if not is_in_use:
            shutil.rmtree(staging, ignore_errors=True)


def _lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error comes from a disk that has no locks.
        return error.errno not in (errno.EAGAIN, errno.EACCES)
    return True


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
                    path.parent.mkdir(parents=True, exist_ok=True)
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
