"""Put the pages together, and turn every failure into a page that says what to do."""

import mimetypes
import os
from pathlib import Path

from flask import Flask, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from deckgen.diagnostics import DeckError, OutputError, UsageError
from deckgen.files import digest
from deckgen.language import Language
from deckgen.studio.filters import FILTERS
from deckgen.studio.guards import MAX_UPLOAD_BYTES, StaleToken, guard
from deckgen.studio.labels import FOR_TEMPLATES, LANGUAGES, _, label_language
from deckgen.studio.pages import (
    assets,
    author,
    calibrate,
    check,
    editing,
    games,
    home,
    kits,
    play,
    printing,
    results,
    translate,
)
from deckgen.studio.pages.common import render
from deckgen.studio.state import StudioState


def create_app(studio: StudioState) -> Flask:
    # Some Windows registries call these plain text, which a browser then refuses to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)
    app.extensions["studio"] = studio
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters |= FILTERS
    app.jinja_env.globals |= FOR_TEMPLATES
    # Browsers keep drafts by address, which another folder's studio may have tomorrow.
    app.jinja_env.globals["home"] = digest(os.fsencode(studio.folder))[:16]
    app.context_processor(_about_the_reader)

    @app.template_filter()
    def file_name(path: Path) -> str:
        is_own = path.is_relative_to(studio.folder)
        name = path.relative_to(studio.folder).as_posix() if is_own else path.name
        return name.encode(errors="replace").decode()

    guard(app)
    modules = (assets, home, printing, calibrate, kits, author, editing, games, play, translate)
    for module in (*modules, check, results):
        app.register_blueprint(module.pages)
    for kind in (DeckError, UsageError, HTTPException):
        app.register_error_handler(kind, _explain)
    app.register_error_handler(StaleToken, _offer_again)
    return app


def _about_the_reader() -> dict[str, object]:
    language = label_language()
    direction = "rtl" if Language.parse(language).right_to_left else "ltr"
    return {"labels": language, "direction": direction, "label_languages": LANGUAGES}


def _offer_again(error: Exception) -> tuple[str, int]:
    """Reloading would send the old token for ever, so the form is offered with the new one."""
    fields = [(name, value) for name, value in request.form.items(multi=True) if name != "token"]
    return render("again.html", fields=fields), 403


def _explain(error: Exception) -> tuple[str, int]:
    if isinstance(error, DeckError):
        return render("trouble.html", message="", diagnostics=error.diagnostics), 422
    message, status = str(error), 409 if isinstance(error, OutputError) else 400
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description or ""
    if status == 413:
        message = _(
            "That is too large: the limit is {size} MB at a time.", size=MAX_UPLOAD_BYTES // 10**6
        )
    elif status == 500:
        message = _(
            "That is a fault in deckgen, not in your deck. The window where you started deckgen "
            "has the details, which would help us to mend it."
        )
    return render("trouble.html", message=message, diagnostics=()), status
