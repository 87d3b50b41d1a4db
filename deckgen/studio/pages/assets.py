"""Pictures, and the cards' own fonts. No part of a request is ever used as a path."""

from flask import Blueprint, Response, abort, send_file

from deckgen.studio.pages.common import studio
from deckgen.typeset.font_files import BUNDLED

pages = Blueprint("assets", __name__)

_FONTS = {path.name: path for path in BUNDLED.glob("*.ttf")}


@pages.get("/pictures/<album_id>/<name>.png")
def picture(album_id: str, name: str) -> Response:
    cache = studio().pictures.get(album_id)
    if cache is None or name not in cache:
        abort(404, "This picture is out of date. Load its page again.")
    keep = {"Cache-Control": "private, max-age=86400, immutable"}
    return Response(cache.png(name), mimetype="image/png", headers=keep)


@pages.get("/fonts/<name>")
def font(name: str) -> Response:
    if name not in _FONTS:
        abort(404)
    return send_file(_FONTS[name], "font/ttf", max_age=86400)
