"""Write files so that a failure or an interruption leaves the old ones whole."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from deckgen.errors import OutputError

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
        staging = Path(tempfile.mkdtemp(prefix=".deckgen-", dir=folder))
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
    moves = []
    for number, name in enumerate([*names, *outdated]):
        path = folder / name
        if path.is_dir():
            raise OutputError(f"{path} cannot be written: it is a folder. Move it elsewhere.")
        # One file replaces another in a single step; several need a way back.
        if os.path.lexists(path) and (outdated or len(names) > 1):
            moves.append((path, path, staging / f"old-{number}"))
    moves += [(folder / name, staging / f"new-{n}", folder / name) for n, name in enumerate(names)]
    begun = []
    try:
        for path, source, target in moves:
            begun.append((source, target))
            with _explaining(path):
                source.replace(target)
    except BaseException:
        for source, target in reversed(begun if len(moves) > 1 else []):
            if not os.path.lexists(source):
                with suppress(OSError):
                    target.replace(source)
        raise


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
