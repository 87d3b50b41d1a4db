"""Pictures, the cards' own fonts, and the labels' language. No request ever gives a path."""

import re

from flask import Blueprint, abort, redirect, send_file
from werkzeug import Response

from deckgen.studio.labels import COOKIE, LANGUAGES, _
from deckgen.studio.pages.common import answer, one_of, studio
from deckgen.typeset.font_files import BUNDLED

pages = Blueprint("assets", __name__)

_FONTS = {path.name: path for path in BUNDLED.glob("*.ttf")}
_YEAR_SECONDS = 365 * 86400


@pages.get("/pictures/<cache_id>/<name>.png")
def picture(cache_id: str, name: str) -> Response:
    cache = studio().pictures.get(cache_id)
    if cache is None or name not in cache:
        abort(404, _("This picture is out of date. Load its page again."))
    keep = {"Cache-Control": "private, max-age=86400, immutable"}
    return Response(cache.png(name), mimetype="image/png", headers=keep)


@pages.get("/fonts/<name>")
def font(name: str) -> Response:
    if name not in _FONTS:
        abort(404)
    return send_file(_FONTS[name], "font/ttf", max_age=86400)


@pages.post("/labels")
def choose_labels() -> Response:
    back = answer("back") or ""
    response = redirect(back if re.fullmatch(r"/\w[!-~]*", back) else "/", 303)
    language = one_of("labels", LANGUAGES)
    response.set_cookie(COOKIE, language, _YEAR_SECONDS, httponly=True, samesite="Strict")
    return response
