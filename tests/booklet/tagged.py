"""A tagged PDF as a screen reader meets it, and as veraPDF judges it."""

import json
import os
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from io import BytesIO

from pypdf import PdfReader


@dataclass
class Element:
    """`kids` are elements, and the text of marked content."""

    role: str
    entries: dict
    kids: list

    @property
    def alt(self):
        return self.entries.get("/Alt")

    @property
    def text(self):
        if said := self.alt or self.entries.get("/ActualText"):
            return f"{said} "
        return "".join(kid if isinstance(kid, str) else kid.text for kid in self.kids)

    @property
    def words(self):
        return " ".join(self.text.split())

    def all(self, *roles):
        found = [self] if self.role in roles else []
        inner = (kid for kid in self.kids if isinstance(kid, Element))
        return found + [each for kid in inner for each in kid.all(*roles)]


def structure(pdf):
    reader = PdfReader(BytesIO(pdf))
    marks = {page.indirect_reference.idnum: _marked_text(page) for page in reader.pages}

    def read(node, page=None):
        if isinstance(node, int):
            return marks[page][node]
        node = node.get_object()
        page = node.raw_get("/Pg").idnum if "/Pg" in node else page
        if "/MCID" in node:
            return marks[page][node["/MCID"]]
        return Element(node["/S"][1:], node, [read(kid, page) for kid in node["/K"]])

    return read(reader.root_object["/StructTreeRoot"]["/K"])


def _marked_text(page):
    """By the glyphs alone: no space or line break is guessed from where they lie."""
    fonts = {
        name: _unicode(font.get_object()) for name, font in page["/Resources"]["/Font"].items()
    }
    found, mark, codes = defaultdict(str), None, {}
    for operands, operator in page.get_contents().operations:
        if operator in (b"BDC", b"BMC", b"EMC"):
            mark = operands[1].get("/MCID") if operator == b"BDC" else None
        elif operator == b"Tf":
            codes = fonts[operands[0]]
        elif operator == b"TJ":
            size = len(next(iter(codes)))
            shown = b"".join(getattr(each, "original_bytes", b"") for each in operands[0])
            found[mark] += "".join(codes[shown[n : n + size]] for n in range(0, len(shown), size))
    return found


def _unicode(font):
    sections = font["/ToUnicode"].get_data().decode().split("beginbfchar")[1:]
    words = [word[1:-1] for each in sections for word in each.partition("endbfchar")[0].split()]
    pairs = zip(words[::2], words[1::2], strict=True)
    return {bytes.fromhex(code): bytes.fromhex(text).decode("utf-16-be") for code, text in pairs}


def failures(verapdf, paths):
    """For each file, the clauses of PDF/UA-1 that it breaks."""
    command = [verapdf, "--flavour", "ua1", "--format", "json", *map(str, paths)]
    settings = os.environ | {
        "JAVA_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    }  # Starts sooner.
    output = subprocess.run(command, capture_output=True, env=settings, check=False).stdout
    return {
        job["itemDetails"]["name"]: [
            f"{rule['clause']}: {rule['description']}"
            for rule in job["validationResult"][0]["details"]["ruleSummaries"]
        ]
        for job in json.loads(output)["report"]["jobs"]
    }
