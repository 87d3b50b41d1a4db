"""Run deckgen, or its tests, with nothing but Python installed.

    python run.py build viral --duplex long
    python run.py test

The first run installs what is needed into .venv, or into the folder that DECKGEN_VENV names.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("deckgen needs Python 3.11 or newer, from https://www.python.org/downloads/")

import hashlib
import os
import re
import subprocess
import sysconfig
import tomllib
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
WINDOWS = os.name == "nt"

# What pip says, and the mend. The first that matches is the cause: offline, no package is found.
_CAUSES = {
    r"No space left|not enough space|Disk quota": "The disk is full. Make room, and try again.",
    r"(Connection|Proxy|SSL|Timeout)Error|Could not fetch URL|HTTP error": (
        "Its libraries could not be downloaded. Check that this computer is online, and that no "
        "proxy or filter keeps it from Python's package index."
    ),
    r"Permission denied|Access is denied|Read-only file": (
        "Set DECKGEN_VENV to a folder that you may write to, or move deckgen to one."
    ),
}
_NO_WHEEL = (
    r"No matching distribution|ResolutionImpossible|[Ff]ailed (building|to build)"
    r"|subprocess-exited-with-error|metadata-generation-failed"
)


def environment(testing: bool) -> Path:
    """The Python of a virtual environment that has deckgen as pyproject.toml now describes it."""
    folder = Path(os.environ.get("DECKGEN_VENV") or PROJECT / ".venv").absolute()
    python = folder / ("Scripts/python.exe" if WINDOWS else "bin/python")
    description = (PROJECT / "pyproject.toml").read_bytes()
    wanted = hashlib.sha256(bytes(PROJECT) + description).hexdigest()
    stamp = folder / ("deckgen[test].installed" if testing else "deckgen.installed")
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return python
    print(f"Setting up {folder}. This takes a minute, the first time only.", file=sys.stderr)
    project = tomllib.loads(description.decode())["project"]
    extras = project["optional-dependencies"]
    try:
        stamp.unlink(missing_ok=True)
        create(folder, python)
        done = install(python, project["dependencies"] + (extras["test"] if testing else []))
        if done.returncode:
            print(done.stdout, file=sys.stderr)
            sys.exit(f"deckgen could not be set up. {advice(done.stdout)}")
        if testing:
            install(python, ["--only-binary", ":all:", *extras["peer"]])  # Tests can do without.
        stamp.write_text(wanted)
    except OSError as error:
        sys.exit(
            f"deckgen could not be set up in {folder}: {error.strerror or error}. "
            "Set DECKGEN_VENV to a folder that you may write to, with room in it."
        )
    return python


def create(folder: Path, python: Path) -> None:
    """Make or renew an environment that imports deckgen from this checkout."""
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    if (folder / "pyvenv.cfg").exists():
        # venv keeps an interpreter that it finds, even a copy or a link that leads nowhere.
        interpreters = [] if WINDOWS else python.parent.glob("python*")
        for stale in [*interpreters, *packages.glob("*deckgen*.pth")]:
            stale.unlink()
    try:
        # Linked, as by `python -m venv`: a copy of some Mac Pythons cannot find its library.
        venv.create(folder, with_pip=True, symlinks=not WINDOWS)
    except subprocess.CalledProcessError:
        sys.exit(
            "deckgen could not be set up, because this Python cannot install pip. On Debian or "
            "Ubuntu, install python3-venv. Elsewhere, use a Python from https://www.python.org/"
        )
    # Not pip's editable install, which writes the path in UTF-8: before 3.12.4, Python reads it in
    # the system's code page, and loses C:\Users\Álvaro. ASCII reads alike in all of them.
    link = f"import sys; sys.path.append({str(PROJECT)!a})\n"
    (packages / "deckgen.pth").write_text(link, encoding="ascii")


def install(python: Path, arguments: list[str]) -> subprocess.CompletedProcess[str]:
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    return subprocess.run(
        [python, "-P", "-m", "pip", "install", *options, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )


def advice(report: str) -> str:
    """What to do about a failure that pip reported."""
    for pattern, mend in _CAUSES.items():
        if re.search(pattern, report):
            return mend
    if not re.search(_NO_WHEEL, report):
        return "The reason is in pip's message above."
    if sysconfig.get_platform() == "win-arm64":
        return (
            "Some of its libraries are not made for Windows on ARM. Install Python's "
            '"Windows installer (64-bit)", not the ARM64 one, from '
            "https://www.python.org/downloads/windows/ and run this again with that Python. "
            "Windows 11 runs it on ARM too."
        )
    return (
        f"A library named above is not made for Python {sysconfig.get_python_version()} on "
        f"{sysconfig.get_platform()}. Run this again with a 64-bit Python from "
        "https://www.python.org/downloads/ and, if yours is the newest, with the version before."
    )


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        python = environment(testing=True)
        in_parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
        return subprocess.call([python, "-m", "pytest", *in_parallel, *arguments[1:]], cwd=PROJECT)
    # With -P, a file such as random.py in the user's folder is not taken for a library.
    return subprocess.call([environment(testing=False), "-P", "-m", "deckgen", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
