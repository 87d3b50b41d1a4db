"""An SVG that is not plain becomes pixels, by resvg, in a process with limited time and memory.

resvg would follow a link to any file. It is given only what was vetted, written out afresh.
"""

import base64
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from urllib.parse import unquote, unquote_to_bytes
from xml.sax.saxutils import escape, quoteattr

import psutil
from PIL import Image

from deckgen.faces.art import pixels
from deckgen.faces.art.artwork import BadPicture
from deckgen.faces.art.pixels import Size
from deckgen.faces.art.svg_document import AS_PNG, Element, Svg, read_svg
from deckgen.faces.art.svg_labels import replace_web_labels
from deckgen.faces.art.svg_styles import apply_styles
from deckgen.faces.art.svg_text import PLAIN_FONT, SvgFonts
from deckgen.files import is_inside

MAX_SECONDS = 8
MAX_MEMORY = 1_000_000_000
MAX_INNER_PIXELS = 150_000_000
_MOST_PIXELS_ACROSS = 4000
_CARD_PIXELS = 1100  # Enough for the whole of a poker card.
_LARGEST_INNER_SIDE = 2400
_PROGRAM = Path(__file__).with_name("resvg_process.py")
_ONLY_AS_STYLE = ("mix-blend-mode", "isolation", "font-kerning")


class SvgRendering:
    def __init__(self, svg: Svg, path: Path, home: Path | None, language: str) -> None:
        """Raises BadPicture. Linked pictures and fonts may come from `home` alone."""
        self._svg, self._path, self._home = svg, path, home
        self._fonts = SvgFonts(home, language)
        self._inner_pixels = 0
        self._addresses: dict[str, tuple[str, Size]] = {}
        self._deadline = time.monotonic() + 2 * MAX_SECONDS
        # What will not look as its maker saw it, and the mend.
        self.differences: dict[str, str] = {}
        self._prepare(svg)
        self.size = _scaled(svg, _MOST_PIXELS_ACROSS)
        self._png = self._render(svg, _scaled(svg, _CARD_PIXELS))
        if not Image.open(BytesIO(self._png)).convert("RGBA").getchannel("A").getbbox():
            self.differences["has nothing in it to draw"] = "save it again, or use a PNG."

    def load(self, size: Size) -> Image.Image:
        png = self._png if max(size) <= _CARD_PIXELS else self._render(self._svg, size)
        return Image.open(BytesIO(png)).convert("RGBA").resize(size, Image.Resampling.LANCZOS)

    def _prepare(self, svg: Svg) -> None:
        if svg.links_style_sheet:
            self.differences["prints without the style sheet that it links to"] = AS_PNG
        self.differences |= apply_styles(svg)
        self.differences |= replace_web_labels(svg, self._fonts)
        self.differences |= self._fonts.assign(svg.root)
        for element in svg.elements:
            address = element.values.get("href", "")
            if element.tag in ("image", "feImage") and address and address[0] != "#":
                self._embed(element, address, svg is not self._svg)
            elif element.tag == "feImage" and not re.fullmatch(r"#[\w.-]+", address):
                element.values.pop("href", "")  # resvg would take it for the path of a file.

    def _embed(self, element: Element, address: str, is_nested: bool) -> None:
        if is_nested:
            raise element.fault("has pictures inside pictures")
        if address not in self._addresses:
            source = self._source(element, address)
            try:
                self._addresses[address] = self._inner_picture(source)
            except BadPicture as bad:
                raise element.fault(f"has a picture inside it that {bad.message}") from None
        element.embedded, (width, height) = self._addresses[address]
        if element.tag == "image" and not {"width", "height"} & element.values.keys():
            element.values |= {"width": str(width), "height": str(height)}
        if self._inner_pixels > MAX_INNER_PIXELS or time.monotonic() > self._deadline:
            raise element.fault("has too many large pictures inside it")

    def _source(self, element: Element, address: str) -> bytes | Path:
        if address.startswith("data:"):
            kind, _, text = address.partition(",")
            data = unquote_to_bytes(text)
            try:
                return base64.b64decode(data + b"==") if kind.endswith("base64") else data
            except ValueError:
                raise element.fault("has a picture inside it that is damaged") from None
        name = unquote(address).replace("\\", "/")
        # On Windows, merely looking for //host/file would call that host.
        if self._home and not name.startswith("/") and ":" not in name and name.isprintable():
            path = self._path.parent / name
            with suppress(OSError):
                if is_inside(path, self._home) and path.is_file():
                    return path
        mend = "put that picture beside it, or embed it (in Inkscape: right-click, Embed Image)."
        raise element.fault(f"links to `{address[:60]}`, which is not in the deck's folder", mend)

    def _inner_picture(self, source: bytes | Path) -> tuple[str, Size]:
        """A data address that holds nothing unvetted, and the picture's own size."""
        if pixels.start_of(source).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
            svg = read_svg(source)
            self._prepare(svg)
            size = max(1, round(svg.view_box[2])), max(1, round(svg.view_box[3]))
            # resvg would leave out its words if it were handed over as SVG.
            data = self._render(svg, _scaled(svg, _LARGEST_INNER_SIDE // 2))
        else:
            with pixels.opened(source) as image:
                size = pixels.upright_size(image)
                self._inner_pixels += size[0] * size[1]
                data = pixels.reduced_copy(image, _LARGEST_INNER_SIDE)
        kind = "png" if data.startswith(b"\x89PNG") else "jpeg"
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}", size

    def _render(self, svg: Svg, size: Size) -> bytes:
        generics = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
        return _run_resvg(
            svg_string=_document(svg, size),
            dpi=96,
            skip_system_fonts=True,
            font_files=list(map(str, self._fonts.files)),
            languages=self._fonts.languages,
            **{f"{generic}_family": PLAIN_FONT for generic in generics},
        )


def _scaled(svg: Svg, longer: int) -> Size:
    _, _, width, height = svg.view_box
    share = longer / max(width, height)
    return max(1, round(width * share)), max(1, round(height * share))


def _document(svg: Svg, size: Size) -> str:
    svg.root.values |= {
        "width": str(size[0]),
        "height": str(size[1]),
        "viewBox": " ".join(map(str, svg.view_box)),
        "preserveAspectRatio": "none",
        "xmlns": "http://www.w3.org/2000/svg",
    }
    pieces, length = [], 0
    for piece in _written(svg.root):
        pieces.append(piece)
        if (length := length + len(piece)) > MAX_MEMORY // 10:
            raise _too_demanding("needs too much memory")
    return "".join(pieces)


def _written(element: Element) -> Iterator[str]:
    values = dict(element.values)
    address = values.pop("href", "")
    if element.embedded or (address.startswith("#") and element.tag != "image"):
        values["href"] = element.embedded or address
    if style := [f"{name}:{values.pop(name)}" for name in _ONLY_AS_STYLE if name in values]:
        values["style"] = ";".join(style)
    yield f"<{element.tag}"
    yield from (f" {name}={quoteattr(value)}" for name, value in values.items())
    yield ">"
    for each in element.content if element.tag != "style" else ():
        yield from [escape(each)] if isinstance(each, str) else _written(each)
    yield f"</{element.tag}>"


def _run_resvg(**arguments: object) -> bytes:
    # Files, unlike pipes, never make either side wait.
    with TemporaryFile() as request, TemporaryFile() as png, TemporaryFile() as errors:
        request.write(json.dumps(arguments).encode())
        request.seek(0)
        command = [sys.executable, "-P", str(_PROGRAM)]
        with subprocess.Popen(
            command, stdin=request, stdout=png, stderr=errors, cwd=_PROGRAM.parent
        ) as process:
            try:
                _watch(process.pid, lambda: process.poll() is None)
            finally:
                process.kill()
        if process.returncode:
            errors.seek(0)
            why = errors.read().decode(errors="replace").strip().rpartition("\n")[2][:120]
            raise BadPicture(f"has something in it that cannot be drawn ({why})", AS_PNG)
        png.seek(0)
        return png.read()


def _watch(pid: int, is_running: Callable[[], bool]) -> None:
    """Measured from outside, as only Linux would enforce a limit on memory for us."""
    start, family = time.monotonic(), [psutil.Process(pid)]
    while is_running():
        time.sleep(0.01)
        seconds = memory = 0.0
        with suppress(psutil.Error):
            if sys.platform == "win32":  # A virtual environment's python.exe starts the real one.
                family[1:] = family[1:] or family[0].children()
            seconds = sum(sum(each.cpu_times()[:2]) for each in family)
            memory = sum(each.memory_info().rss for each in family)
        if memory > MAX_MEMORY:
            raise _too_demanding("needs too much memory")
        # Processor time decides, so that a busy computer refuses nothing that an idle one draws.
        if seconds > MAX_SECONDS or time.monotonic() - start > 8 * MAX_SECONDS:
            raise _too_demanding(f"takes over {MAX_SECONDS} seconds")


def _too_demanding(what: str) -> BadPicture:
    return BadPicture(f"is past the limit: it {what} to draw", AS_PNG)
