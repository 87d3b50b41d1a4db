"""Find the pictures of an XLSX file: floating over the cells, or placed in them."""

import posixpath
import re
from collections.abc import Callable
from functools import cached_property
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from deckgen.source.workbook.archive import read_part
from deckgen.source.workbook.grid import SheetGrid, resting_place
from deckgen.source.workbook.pictures import SheetPicture

_EMU_PER_POINT = 12_700
_SIZES = Callable[[int], float]


class XlsxParts:
    """The parts that openpyxl does not read, each unpacked once."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.names = archive, set(archive.namelist())
        self._media: dict[str, bytes] = {}
        self._trees: dict[str, Element] = {}

    def tree(self, name: str) -> Element:
        if name not in self._trees:
            data = read_part(self.archive, name) if name in self.names else b"<none/>"
            self._trees[name] = fromstring(data)
        return self._trees[name]

    def links(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part refers to, by their ids."""
        folder, name = posixpath.split(part)
        return {
            link.get("Id", ""): posixpath.normpath(
                posixpath.join("/", folder, link.get("Target", ""))
            ).lstrip("/")
            for link in self.tree(f"{folder}/_rels/{name}.rels")
            if link.get("Type", "").endswith(f"/{kind}")
        }

    def _data(self, name: str) -> bytes:
        if name not in self._media:
            self._media[name] = read_part(self.archive, name) if name in self.names else b""
        return self._media[name]

    def unused_media(self) -> list[str]:
        return [n for n in self.names if re.search(r"/media/.", n) and n not in self._media]

    def add_floating(self, sheet: str, grid: SheetGrid, heights: _SIZES, widths: _SIZES) -> None:
        """Heights and widths are in points."""
        for drawing in dict.fromkeys(self.links(sheet, "drawing").values()):
            images = self.links(drawing, "image")
            for anchor in self.tree(drawing).iter():
                if not anchor.tag.endswith("Anchor"):
                    continue
                grid.book.count(1)
                row = _position(anchor, "row", "y", heights)
                column = _position(anchor, "col", "x", widths)
                picture = anchor.find("{*}pic")
                if picture is not None:
                    grid.paste(row, column, self._picture(picture, images))
                else:
                    grid.note("drawing", row, column)
                for blip in anchor.iterfind(".//{*}*"):
                    self._data(images.get(_link(blip, "embed"), ""))

    def _picture(self, picture: Element, images: dict[str, str]) -> SheetPicture:
        name = images.get(_link(picture.find(".//{*}blip"), "embed"), "")
        cut, turned = _attributes(picture, ".//{*}srcRect"), _attributes(picture, ".//{*}xfrm")
        return SheetPicture(
            name,
            self._data(name),
            tuple(float(cut.get(side, 0)) / 100_000 for side in "ltrb"),
            turned.get("flipH") in ("1", "true"),
            turned.get("flipV") in ("1", "true"),
            float(turned.get("rot", 0)) / 60_000,
        )

    def in_cell(self, metadata: str | None, formula: str) -> SheetPicture | None:
        """The picture that a cell holds, as Excel or WPS Office stores it."""
        if found := re.search(r'DISPIMG\("([^"]*)"', formula):
            return self._named.get(found[1], SheetPicture("", b""))
        name = self._rich_values.get(metadata or "") if metadata else None
        if name is None and not re.match(r"(_xlfn\.)?IMAGE\(", formula):
            return None
        return SheetPicture(name or "", self._data(name or ""))

    @cached_property
    def _named(self) -> dict[str, SheetPicture]:
        part = "xl/cellimages.xml"
        images = self.links(part, "image")
        return {
            _attributes(picture, ".//{*}cNvPr").get("name", ""): self._picture(picture, images)
            for picture in self.tree(part).iterfind(".//{*}pic")
        }

    @cached_property
    def _rich_values(self) -> dict[str, str]:
        """A cell's `vm` leads through four lists to its picture."""
        metadata = self.tree("xl/metadata.xml")
        blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
        values = self.tree("xl/richData/rdrichvalue.xml").findall("{*}rv")
        structures = self.tree("xl/richData/rdrichvaluestructure.xml").findall("{*}s")
        targets = {
            "_rvRel:LocalImageIdentifier": self._listed("richValueRel", "{*}rel"),
            "WebImageIdentifier": self._listed("rdRichValueWebImage", ".//{*}blip"),
        }
        found = {}
        for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
            try:
                value = values[int(blocks[int(record.attrib["v"])].attrib["i"])]
                keys = structures[int(value.attrib["s"])]
                for key, item in zip(keys, value.iterfind("{*}v"), strict=False):
                    if key.get("n") in targets:
                        found[str(number)] = targets[key.attrib["n"]][int(item.text or "")]
            except (LookupError, ValueError):
                found[str(number)] = ""
        return found

    def _listed(self, name: str, path: str) -> list[str]:
        part = f"xl/richData/{name}.xml"
        images = self.links(part, "image")
        return [images.get(_link(item, "id"), "") for item in self.tree(part).iterfind(path)]


def _attributes(element: Element, path: str) -> dict[str, str]:
    found = element.find(path)
    return {} if found is None else found.attrib


def _link(element: Element | None, name: str) -> str:
    attributes = {} if element is None else element.attrib
    return next((value for key, value in attributes.items() if key.endswith(f"}}{name}")), "")


def _position(anchor: Element, unit: str, axis: str, size: _SIZES) -> int:
    def corner(name: str) -> tuple[int, float]:
        index = anchor.findtext(f"{{*}}{name}/{{*}}{unit}", "0")
        offset = anchor.findtext(f"{{*}}{name}/{{*}}{unit}Off")
        offset = offset or _attributes(anchor, "{*}pos").get(axis, "0")
        return max(0, int(index)) + 1, max(0, float(offset)) / _EMU_PER_POINT

    first, offset = corner("from")
    length = float(_attributes(anchor, "{*}ext").get(f"c{axis}", 0)) / _EMU_PER_POINT
    if anchor.find("{*}to") is not None:
        last, end = corner("to")
        length = sum(map(size, range(first, min(last, first + 3)))) + end - offset
    return resting_place(first, offset, length, size)
