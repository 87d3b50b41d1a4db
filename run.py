"""Run deckgen, or its tests, with nothing but Python installed.

    python run.py build viral --duplex long
    python run.py test

The first run installs what is needed into .venv, or into the folder that DECKGEN_VENV names.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent


def environment(extra: str) -> Path:
    """The Python of a virtual environment that has deckgen as pyproject.toml now describes it."""
    folder = Path(os.environ.get("DECKGEN_VENV") or PROJECT / ".venv")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = hashlib.sha256(bytes(PROJECT) + (PROJECT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = folder / f"deckgen{extra}.installed"
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        print(f"Setting up {folder}. This takes a minute, the first time only.", file=sys.stderr)
        stamp.unlink(missing_ok=True)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
        try:
            venv.create(folder, with_pip=True)
            subprocess.run([str(python), *install, f"{PROJECT}{extra}"], check=True, stdout=2)
        except (OSError, subprocess.CalledProcessError):
            sys.exit(
                "deckgen could not be set up. Check that this computer is online and that you may "
                "write to this folder. On Debian or Ubuntu, install python3-venv first."
            )
        if extra:
            optional = [f"{PROJECT}[peer]", "--only-binary", "open_spiel"]
            subprocess.run([str(python), *install, *optional], capture_output=True)
        stamp.write_text(wanted)
    return python


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("deckgen needs Python 3.11 or newer, from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        return subprocess.call([environment("[test]"), "-m", "pytest", *arguments[1:]], cwd=PROJECT)
    return subprocess.call([environment(""), "-m", "deckgen", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
