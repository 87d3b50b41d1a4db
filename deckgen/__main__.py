"""The program: the command line, in a process that is tuned for a short life."""

import gc
import os
import sys


def run() -> None:
    # Pydantic would look through every installed package for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    if sys.argv[1:2] == ["build"]:
        _tune_for_building()
    from deckgen.cli import main

    try:
        main(prog_name="deckgen")
    finally:
        gc.freeze()  # Or Python would search all that is left for garbage before leaving.


def _tune_for_building() -> None:
    # Most objects are modules, the deck or its layout, and last to the end. Searching them for
    # garbage as often as Python would takes a fifth of a build's time.
    gc.set_threshold(1_000_000)
    # While this thread draws, those that hand out games must not keep the workers waiting.
    sys.setswitchinterval(0.0005)


if __name__ == "__main__":
    run()
