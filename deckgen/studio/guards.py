"""Keep other web sites out: any page that the user has open can send requests to this computer."""

import re
import secrets
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import TypeVar

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden

from deckgen.files import digest

MAX_UPLOAD_BYTES = 20_000_000

_MOST_REPLIES = 200
_Reply = TypeVar("_Reply")

# A site can point a name of its own at this computer, and then read whatever is served under it.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, browsers would hide the Origin of the studio's own forms.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# The report has its style inline. It runs no script, and only the studio may frame it.
REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'; "
    "sandbox allow-same-origin"
)


class StaleToken(Forbidden):
    """The page that sent this is from before the studio last started."""


def only_once(view: Callable[[], _Reply]) -> Callable[[], _Reply]:
    """A form that is sent twice, as by a double click, gets the same reply and does no more."""
    lock, replies = Lock(), dict[str, _Reply]()

    @wraps(view)
    def remembering() -> _Reply:
        if not (once := request.form.get("once")):
            return view()
        sent = ascii([once, request.form.to_dict(flat=False), [*request.files.listvalues()]])
        key = digest(sent.encode())
        with lock:
            if key not in replies:
                replies[key] = view()
            if len(replies) > _MOST_REPLIES:
                del replies[next(iter(replies))]
            return replies[key]

    return remembering


def guard(app: Flask) -> None:
    token = secrets.token_urlsafe()
    app.jinja_env.globals |= {
        "token": token,
        "once": secrets.token_hex,
        "max_upload": MAX_UPLOAD_BYTES,
    }
    app.config["MAX_CONTENT_LENGTH"] = app.config["MAX_FORM_MEMORY_SIZE"] = MAX_UPLOAD_BYTES

    @app.before_request
    def refuse_strangers() -> Response | None:
        if _is_foreign():
            # Not a page of the studio, which would hold the token.
            advice = "Refused. Paste the address that `deckgen serve` printed into the address bar."
            return Response(advice, 403, mimetype="text/plain")
        writes = request.method not in ("GET", "HEAD")
        given = request.form.get("token", "") if writes else token
        if not secrets.compare_digest(given.encode(), token.encode()):
            raise StaleToken
        return None

    @app.get("/token")
    def current_token() -> dict[str, str]:
        """For a page from before a restart. Every page holds the token just as openly."""
        return {"token": token}

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def _is_foreign() -> bool:
    host = request.headers.get("Host", "").lower()
    return not (
        _OWN_HOST.fullmatch(host)
        and request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        # Another port of this computer counts as "same-site", and is a stranger too.
        and request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
    )
