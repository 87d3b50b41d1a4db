"""Put the pages together, and turn every failure into a page that says what to do."""

import mimetypes
from pathlib import Path

from flask import Flask
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from deckgen.diagnostics import DeckError, OutputError, UsageError
from deckgen.studio.filters import FILTERS
from deckgen.studio.guards import MAX_UPLOAD_BYTES, guard
from deckgen.studio.pages import (
    assets,
    author,
    calibrate,
    check,
    home,
    printing,
    results,
    translate,
)
from deckgen.studio.pages.common import render
from deckgen.studio.state import StudioState

_EXPLANATIONS = {
    413: f"That is too large: the limit is {MAX_UPLOAD_BYTES // 10**6} MB at a time.",
    500: "That is a fault in deckgen, not in your deck. The window where you started deckgen "
    "has the details, which would help us to mend it.",
}


def create_app(studio: StudioState) -> Flask:
    # Some Windows registries call these plain text, which a browser then refuses to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.extensions["studio"] = studio
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters |= FILTERS

    @app.template_filter()
    def file_name(path: Path) -> str:
        is_own = path.is_relative_to(studio.folder)
        name = path.relative_to(studio.folder).as_posix() if is_own else path.name
        return name.encode(errors="replace").decode()

    guard(app)
    for module in (assets, home, printing, calibrate, author, translate, check, results):
        app.register_blueprint(module.pages)
    for kind in (DeckError, UsageError, HTTPException):
        app.register_error_handler(kind, _explain)
    return app


def _explain(error: Exception) -> tuple[str, int]:
    if isinstance(error, DeckError):
        return render("trouble.html", message="", diagnostics=error.diagnostics), 422
    message, status = str(error), 409 if isinstance(error, OutputError) else 400
    if isinstance(error, HTTPException):
        status = error.code or 500
        message = _EXPLANATIONS.get(status, error.description or "")
    return render("trouble.html", message=message, diagnostics=()), status
