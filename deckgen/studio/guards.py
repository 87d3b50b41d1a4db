"""Keep other web sites out: any page that the user has open can send requests to this computer."""

import re
import secrets

from flask import Flask, Response, abort, request

MAX_UPLOAD_BYTES = 20_000_000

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


def guard(app: Flask) -> None:
    token = secrets.token_urlsafe()
    app.jinja_env.globals |= {"token": token, "max_upload": MAX_UPLOAD_BYTES}
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_BYTES

    @app.before_request
    def refuse_strangers() -> Response | None:
        if _is_foreign():
            # Not a page of the studio, which would hold the token.
            advice = "Refused. Paste the address that `deckgen serve` printed into the address bar."
            return Response(advice, 403, mimetype="text/plain")
        writes = request.method not in ("GET", "HEAD")
        given = request.form.get("token", "") if writes else token
        if not secrets.compare_digest(given.encode(), token.encode()):
            abort(403, "This page is from before the studio last started. Load it again.")
        return None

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
