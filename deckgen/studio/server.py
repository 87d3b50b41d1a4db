"""Listen on this computer only, until stopped."""

import errno
import logging
import os
import signal
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from waitress.server import create_server

from deckgen.diagnostics import UsageError
from deckgen.studio.app import create_app
from deckgen.studio.guards import MAX_UPLOAD_BYTES
from deckgen.studio.state import StudioState

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8352


def serve(folder: Path, port: int | None, announce: Callable[[str], None]) -> None:
    """`announce` is told the address once it can be opened. Raises UsageError for a busy port."""
    # Pictures are drawn one at a time, so a queue of requests is nothing to warn of.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listen(port) as listener, closing(StudioState(folder)) as studio:
        server = create_server(
            create_app(studio),
            sockets=[listener],
            threads=8,
            # Above the studio's own limit, which has the kinder message.
            max_request_body_size=4 * MAX_UPLOAD_BYTES,
        )
        announce(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
        server.run()


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(UsageError):
            return _listen(USUAL_PORT)
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        if error.errno == errno.EADDRINUSE:
            reason = "another program has it, perhaps another studio"
        mend = "Choose another, or leave out `--port`."
        raise UsageError(f"Port {port} cannot be used: {reason}. {mend}") from None
