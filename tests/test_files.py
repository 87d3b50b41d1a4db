"""The guards around files."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from deckgen import files
from deckgen.diagnostics import OutputError
from deckgen.files import free_name, is_inside, is_safe_name, write_file, write_files


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_inside_means_after_links_are_followed(tmp_path):
    (tmp_path / "deck").mkdir()
    (tmp_path / "deck/out").symlink_to(tmp_path)
    paths = ["new.png", "out/deck/a.png", "out/a.png", "../deck-2/a.png", "nul\0"]
    found = [is_inside(tmp_path / "deck" / path, tmp_path / "deck") for path in paths]
    assert found == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("wish", "name"),
    [("con", "con-2"), ("LPT¹", "LPT¹-2"), ("../a:b", "a-b"), ("?", "deck"), ("Día 1", "Día-1")],
)
def test_a_free_name_is_safe_on_every_computer(wish, name):
    assert free_name(wish, "deck") == name
    assert is_safe_name(name)


def test_the_next_write_clears_what_a_killed_one_left(tmp_path):
    script = (
        "import os, sys, pathlib, deckgen.files as f\n"
        "def made(): yield 'a', b'1'; os._exit(9)\n"
        "f.write_files(pathlib.Path(sys.argv[1]), made())"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=Path(files.__file__).parents[1])
    assert names_in(tmp_path)[0].startswith(".deckgen-staging-")
    write_file(tmp_path / "b", b"2")
    assert names_in(tmp_path) == ["b"]


def write_one_within_another(folder):
    def made():
        yield "a", b"1"
        write_file(folder / "b", b"2")

    write_files(folder, made())
    return names_in(folder)


def test_a_write_in_progress_is_left_alone(tmp_path):
    assert write_one_within_another(tmp_path) == ["a", "b"]


def test_windows_locks_protect_a_write_too(tmp_path, monkeypatch):
    held = set()

    def locking(descriptor, mode, length):
        if (file := os.fstat(descriptor).st_ino) in held:
            raise PermissionError(errno.EACCES, "Permission denied")
        held.add(file)

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    windows = SimpleNamespace(locking=locking, LK_NBLCK=2)
    monkeypatch.setattr(files, "msvcrt", windows, raising=False)
    assert write_one_within_another(tmp_path) == ["a", "b"]


def test_staging_has_the_folders_usual_permissions(tmp_path):
    """Windows turns mode 0o700 into an owner-only list, which files keep when they are moved."""

    def made():
        (staging,) = tmp_path.iterdir()
        (tmp_path / "usual").mkdir()
        yield "mode", bytes([staging.stat().st_mode == (tmp_path / "usual").stat().st_mode])

    write_files(tmp_path, made())
    assert (tmp_path / "mode").read_bytes() == b"\1"
    assert (tmp_path / "mode").stat().st_mode & stat.S_IWUSR


def test_an_unwritable_folder_is_tried_once(tmp_path, monkeypatch):
    tries, real = [], os.mkdir

    def mkdir(path, *more):
        if Path(path).parent == tmp_path:
            tries.append(path)
            raise PermissionError(errno.EACCES, "Access is denied")
        real(path, *more)

    monkeypatch.setattr(os, "mkdir", mkdir)
    with pytest.raises(OutputError, match="choose a folder you may write to"):
        write_file(tmp_path / "a", b"")
    assert len(tries) == 1
