"""The command line. Each command is the `command` of the module that bears its name."""

import io
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from deckgen import __version__
from deckgen.cli.common import echo, fail
from deckgen.diagnostics import DeckError, UsageError

# In the order of the help page.
COMMANDS = (
    *("build", "calibrate", "export", "publish", "list", "serve"),
    *("new", "check", "play", "replay", "balance", "schema", "translate"),
)


class _Commands(click.Group):
    """Imports only the command that runs, and turns every expected failure into a message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"deckgen.cli.{cmd_name}").command
        return command

    def main(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().main(*arguments, **options)
        except OSError as error:
            what = error.filename or "deckgen could not go on"
            problem = f"{what}: {error.strerror or error}. Check the disk and the current folder."
        except MemoryError:
            problem = "The computer ran out of memory. Close other programs, or split the deck."
        with suppress(OSError):
            echo(f"Error: {problem}", err=True)
        # Python would try again to write what is left, and complain.
        sys.stdout = sys.stderr = io.StringIO()
        sys.exit(1)

    def invoke(self, ctx: click.Context) -> Any:
        # A console with an old code page must not crash on a card's name.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except (DeckError, UsageError) as error:
            fail(ctx, error)
        except KeyboardInterrupt:
            echo("\nStopped.", err=True)
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="deckgen")
def main() -> None:
    """Print card games and flash cards, and check that a game can be played.

    \b
    Examples:
      deckgen list                        see the games that come with deckgen
      deckgen build viral --duplex long   make a kit to print
      deckgen new my-deck                 start a deck of your own
      deckgen serve                       do it all in a browser
    """
