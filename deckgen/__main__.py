"""The program: the command line, in a process that is tuned for a short life."""

import gc
import os
import sys

from deckgen.cli import main


def run() -> None:
    # Pydantic would look through every installed package for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    if sys.argv[1:2] in (["build"], ["check"], ["list"]):
        # Most objects are modules, the deck or its layout, and last to the end. Searching them for
        # garbage as often as Python would takes a fifth of a build's time.
        gc.set_threshold(1_000_000)
    try:
        main(prog_name="deckgen")
    finally:
        gc.freeze()  # Or Python would search all that is left for garbage before leaving.


if __name__ == "__main__":
    run()
