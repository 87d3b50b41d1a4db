"""`deckgen serve`: the studio."""

import webbrowser
from pathlib import Path
from threading import Thread

import click

from deckgen.cli.common import echo


@click.command("serve", short_help="Print, write, translate and check decks in a browser.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 takes any free port. [default: 8352, or any free one if that is taken]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address; do not open it.")
def command(port: int | None, no_browser: bool) -> None:
    """Open the studio on the bundled decks, and those in this folder or just below it.

    Only this computer can reach it. Press Ctrl-C to stop it.
    """
    from deckgen.studio.server import serve  # With Flask, which only this command needs.

    def announce(address: str) -> None:
        echo(f"The studio is at {address}")
        echo("Keep this window open while you use it. Press Ctrl-C to stop.")
        if not no_browser:
            # With some browsers, this call returns only when they close.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(Path.cwd(), port, announce)
