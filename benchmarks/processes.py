"""Time whole processes. Peak memory needs Linux or macOS."""

import compileall
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    processor_seconds: float
    mebibytes: float
    output: str


def timed(*arguments: object) -> Timing:
    """Run Python with these arguments."""
    command, start = [sys.executable, *map(str, arguments)], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"This failed: {' '.join(command)}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Timing(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak, output)


def side_by_side(commands: dict[str, tuple[object, ...]], rounds: int) -> dict[str, Timing]:
    """The fastest run of each. They take turns, so that a busy moment hurts them alike."""
    # As pip does on installing; with PYTHONDONTWRITEBYTECODE set, a checkout would never be.
    compileall.compile_dir(Path(__file__).parent.parent / "deckgen", quiet=1)
    runs = [{name: timed(*command) for name, command in commands.items()} for _ in range(rounds)]
    return {name: min(run[name] for run in runs) for name in commands}
