"""The program: the command line, in a process that is tuned for a short life."""

import gc
import os

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def run() -> None:
    # Most objects are modules, the deck or its layout, and last to the end. Searching them for
    # garbage as often as Python would, and again on leaving, takes a fifth of a build's time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Pydantic would look through every installed package for them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    from deckgen.cli import main

    try:
        main(prog_name="deckgen")
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
