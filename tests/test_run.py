"""run.py, with real virtual environments but a pretended pip."""

import os
import subprocess
import venv
from types import SimpleNamespace

import pytest

import run

PYPROJECT = """
[project]
dependencies = ["paper>=1"]
optional-dependencies = {test = ["pytest"], peer = ["peer"]}
"""
MAIN = """
import multiprocessing, sys
from deckgen import home
with multiprocessing.get_context("spawn").Pool(1) as pool:
    print(ascii(pool.apply(home)), *sys.argv[1:])
sys.exit(3)
"""
NOT_FOUND = "ERROR: No matching distribution found for uharfbuzz>=0.57"
NOT_BUILT = "error: subprocess-exited-with-error\nERROR: Failed building wheel for uharfbuzz"
OFFLINE = f"WARNING: Retrying after connection broken by 'NewConnectionError()'\n{NOT_FOUND}"


@pytest.fixture
def pip(tmp_path, monkeypatch):
    """A small checkout under a name that is not ASCII, and what pip is asked and will answer."""
    project = tmp_path / "Álvaro's 牌"
    (project / "deckgen").mkdir(parents=True)
    (project / "pyproject.toml").write_text(PYPROJECT)
    (project / "deckgen/__init__.py").write_text("def home(): return __path__[0]")
    (project / "deckgen/__main__.py").write_text(MAIN)
    pip = SimpleNamespace(asked=[], returncode=0, stdout="")
    monkeypatch.setattr(run, "PROJECT", project)
    monkeypatch.setattr(run, "install", lambda _, wanted: pip.asked.append(wanted) or pip)
    monkeypatch.setattr(venv.EnvBuilder, "_setup_pip", lambda *_: None)
    monkeypatch.delenv("DECKGEN_VENV", raising=False)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return pip


def test_deckgen_and_its_workers_run_from_any_folder(pip, tmp_path, monkeypatch, capfd):
    (tmp_path / "multiprocessing.py").write_text("raise SystemExit('a file of the user')")
    monkeypatch.chdir(tmp_path)
    assert run.main(["build", "mine"]) == 3
    assert capfd.readouterr().out.strip() == f"{str(run.PROJECT / 'deckgen')!a} build mine"


def test_the_path_to_the_checkout_reads_alike_in_every_code_page(pip):
    run.environment(testing=False)
    (link,) = (run.PROJECT / ".venv").glob("[Ll]ib/**/*.pth")
    assert link.read_bytes().isascii()
    assert pip.asked == [["paper>=1"]]


@pytest.mark.skipif(os.name == "nt", reason="Windows has launchers instead of links")
def test_the_interpreter_is_linked_even_where_an_earlier_version_copied_it(pip, monkeypatch):
    monkeypatch.chdir(run.PROJECT)
    monkeypatch.setenv("DECKGEN_VENV", "elsewhere")
    folder = run.PROJECT / "elsewhere"
    venv.create(folder)
    editable = next(folder.glob("lib/*/site-packages")) / "_editable_impl_deckgen_cards.pth"
    editable.write_text(str(run.PROJECT), encoding="utf-8")
    assert run.environment(testing=False) == folder / "bin/python"
    assert (folder / "bin/python").is_symlink()
    assert not editable.exists()


def test_it_sets_up_again_only_when_more_is_needed(pip):
    for testing in (False, False, True, True):
        run.environment(testing)
    assert [wanted[-1] for wanted in pip.asked] == ["paper>=1", "pytest", "peer"]
    (run.PROJECT / "pyproject.toml").write_text(PYPROJECT.replace(">=1", ">=2"))
    run.environment(testing=False)
    assert pip.asked[3:] == [["paper>=2"]]


@pytest.mark.parametrize(
    ("platform", "report", "mend"),
    [
        ("win-amd64", OFFLINE, "online"),
        ("win-arm64", OFFLINE, "online"),
        ("win-arm64", NOT_FOUND, "Windows installer (64-bit)"),
        ("win-arm64", NOT_BUILT, "Windows installer (64-bit)"),
        ("win32", NOT_BUILT, "on win32. Run this again with a 64-bit Python"),
        ("linux-x86_64", "OSError: [Errno 28] No space left on device", "disk is full"),
        ("win-amd64", "OSError: [WinError 5] Access is denied", "DECKGEN_VENV"),
        ("win-amd64", "Something new", "message above"),
    ],
)
def test_a_failure_names_its_cause(pip, monkeypatch, capsys, platform, report, mend):
    monkeypatch.setattr(run.sysconfig, "get_platform", lambda: platform)
    pip.returncode, pip.stdout = 1, report
    with pytest.raises(SystemExit) as raised:
        run.environment(testing=False)
    assert mend in raised.value.code
    assert ("online" in raised.value.code) == (mend == "online")
    assert report in capsys.readouterr().err
    pip.returncode = 0
    run.environment(testing=False)
    assert len(pip.asked) == 2


def test_a_folder_that_cannot_be_written_is_named(pip, monkeypatch):
    monkeypatch.setenv("DECKGEN_VENV", str(run.PROJECT / "pyproject.toml/venv"))
    with pytest.raises(SystemExit, match=r"pyproject\.toml.venv: .* Set DECKGEN_VENV"):
        run.environment(testing=False)


def test_a_python_without_pip_is_told_where_to_get_it(pip, monkeypatch):
    def fail(*_):
        raise subprocess.CalledProcessError(1, "ensurepip")

    monkeypatch.setattr(venv.EnvBuilder, "_setup_pip", fail)
    with pytest.raises(SystemExit, match="python3-venv"):
        run.environment(testing=False)
