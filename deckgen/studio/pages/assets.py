"""Pictures, and the font for headings. Nothing here reads a file that a request names."""

from flask import Blueprint, Response, abort, send_file

from deckgen.studio.pages.common import workshop
from deckgen.typeset.font_files import BUNDLED

pages = Blueprint("assets", __name__)


@pages.get("/pictures/<album_id>/<name>.png")
def picture(album_id: str, name: str) -> Response:
    album = workshop().albums.get(album_id)
    if album is None or name not in album:
        abort(404, "This picture is out of date. Load its page again.")
    keep = {"Cache-Control": "private, max-age=86400, immutable"}
    return Response(album.png(name), mimetype="image/png", headers=keep)


@pages.get("/headings.ttf")
def heading_font() -> Response:
    return send_file(BUNDLED / "Rubik-ExtraBold.ttf", "font/ttf", max_age=86400)
