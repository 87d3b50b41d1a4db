"""A canvas whose PDF can be read aloud: PDF/UA-1, by the tags of ISO 32000-1, section 14.8.

Whatever is drawn on it must be inside `content`, `artifact`, or a tag that is a picture.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from html import escape
from itertools import count
from typing import Any, BinaryIO, NamedTuple

from reportlab.pdfbase import pdfdoc

from deckgen.pdf.canvas import EmbeddingCanvas
from deckgen.pdf.forms import Encoded, Rectangle, Stream
from deckgen.pdf.operators import numbers, utf16_hex

_PICTURES = ("Figure", "Formula")
_METADATA = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<pdfuaid:part>1</pdfuaid:part>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>"""


@dataclass(frozen=True, eq=False)
class Tag:
    """All that is drawn inside one tag is one element, even if it runs over several pages.

    `alt` describes a picture, and `actual` is read in place of the text. `attributes` is PDF.
    """

    role: str
    alt: str = ""
    actual: str = ""
    language: str = ""
    attributes: str = ""


# For what is drawn again, such as a table's headings on its second page, or is mere ornament.
ARTIFACT = Tag("Artifact")


class _Order(NamedTuple):
    """Where something comes in reading. A booklet's pages are not drawn in that order."""

    page: int
    drawn: int


class _Mark(NamedTuple):
    """A stretch of marked content, and the side of a sheet that it is on."""

    order: _Order
    side: int
    number: int


@dataclass(eq=False)
class _Element(pdfdoc.PDFObject):
    tag: Tag
    parent: Any
    order: _Order
    kids: list["_Element | _Mark"] = field(default_factory=list)
    box: str = ""

    def format(self, document: Any) -> bytes:
        tag, kids = self.tag, sorted(self.kids, key=lambda kid: kid.order)
        entries = [f"/Type /StructElem /S /{tag.role} /P {_reference(self.parent, document)}"]
        side = next((kid.side for kid in kids if isinstance(kid, _Mark)), None)
        if side is not None:
            entries.append(f"/Pg {_page(side, document)}")
        entries.append(f"/K [{' '.join(_kid(kid, side, document) for kid in kids)}]")
        texts = {"Alt": tag.alt, "ActualText": tag.actual, "Lang": tag.language}
        entries += [f"/{key} <feff{utf16_hex(text)}>" for key, text in texts.items() if text]
        if attributes := tag.attributes or self.box:
            entries.append(f"/A << {attributes} >>")
        return f"<< {' '.join(entries)} >>".encode()


def _kid(kid: _Element | _Mark, side: int | None, document: Any) -> str:
    if isinstance(kid, _Element):
        return _reference(kid, document)
    if kid.side == side:
        return str(kid.number)
    return f"<< /Type /MCR /Pg {_page(kid.side, document)} /MCID {kid.number} >>"


def _reference(target: pdfdoc.PDFObject, document: Any) -> str:
    return str(document.Reference(target).format(document).decode())


def _page(side: int, document: Any) -> str:
    return _reference(document.Pages.pages[side], document)


class TaggedCanvas(EmbeddingCanvas):
    def __init__(
        self, stream: BinaryIO, page_size: tuple[float, float], *, title: str, language: str
    ) -> None:
        super().__init__(stream, page_size, title, language)
        self._root = pdfdoc.PDFDictionary({"Type": "/StructTreeRoot"})
        self._open = [_Element(Tag("Document"), self._root, _Order(0, 0))]
        self._elements: dict[Tag, _Element] = {}
        self._owners: list[list[_Element]] = [[]]  # Of each mark, on each side.
        self._page, self._pages_begun, self._clock = 0, set[int](), count()
        self._is_marking = False

    def begin_page(self, index: int) -> None:
        """What follows is read as page `index`. A page that comes again begins another copy."""
        if index in self._pages_begun:
            self._elements.clear()
        self._pages_begun.add(index)
        self._page = index

    @contextmanager
    def tagged(self, tag: Tag, box: Rectangle | None = None) -> Iterator[None]:
        """A picture is read as a whole, by its `alt`, so tags inside one are ignored."""
        if tag is ARTIFACT or self._is_marking:
            with self.artifact():
                yield
            return
        self._open.append(element := self._element(tag))
        if tag.role in _PICTURES:
            element.box = self._layout(box) if box and not element.kids else ""  # On one page.
            with self.content():
                yield
        else:
            yield
        self._open.pop()

    def content(self) -> AbstractContextManager[None]:
        """Marks what is drawn as belonging to the innermost tag."""
        owners, element = self._owners[-1], self._open[-1]
        start = f"/{element.tag.role} <</MCID {len(owners)}>> BDC"
        if not self._is_marking:
            element.kids.append(_Mark(self._now(), len(self._owners) - 1, len(owners)))
            owners.append(element)
        return self._marking(start)

    def artifact(self, *, is_footer: bool = False) -> AbstractContextManager[None]:
        """Marks what is drawn as no part of the text."""
        footer = "/Artifact <</Type /Pagination /Subtype /Footer>> BDC"
        return self._marking(footer if is_footer else "/Artifact BMC")

    @contextmanager
    def _marking(self, start: str) -> Iterator[None]:
        if self._is_marking:
            yield
            return
        self._is_marking = True
        self.addLiteral(start)
        yield
        self.addLiteral("EMC")
        self._is_marking = False

    def _now(self) -> _Order:
        return _Order(self._page, next(self._clock))

    def _element(self, tag: Tag) -> _Element:
        if element := self._elements.get(tag):
            element.order = min(element.order, self._now())
        else:
            element = self._elements[tag] = _Element(tag, self._open[-1], self._now())
            self._open[-1].kids.append(element)
        return element

    def _layout(self, box: Rectangle) -> str:
        x, y, width, height = box
        corners = self.absolutePosition(x, y), self.absolutePosition(x + width, y + height)
        (left, right), (bottom, top) = map(sorted, zip(*corners, strict=True))
        return f"/O /Layout /BBox [{numbers(left, bottom, right, top)}]"

    def showPage(self) -> None:
        super().showPage()
        page = self._doc.Pages.pages[-1]  # type: ignore[attr-defined]
        page.__NoDefault__ = [*page.__NoDefault__, "StructParents", "Tabs"]
        page.StructParents, page.Tabs = len(self._owners) - 1, "/S"
        self._owners.append([])

    def save(self) -> None:
        """After `preset_printing`, and the last `showPage`."""
        document = self._doc  # type: ignore[attr-defined]
        parents: list[object] = []
        for side, owners in enumerate(self._owners[:-1]):
            parents += [side, pdfdoc.PDFArray([document.Reference(each) for each in owners])]
        self._root["K"] = document.Reference(self._open[0])
        self._root["ParentTree"] = pdfdoc.PDFDictionary({"Nums": pdfdoc.PDFArray(parents)})
        metadata = _METADATA.format(title=escape(self.title)).encode()
        catalog = document.Catalog
        catalog.StructTreeRoot = self._root
        catalog.MarkInfo = pdfdoc.PDFDictionary({"Marked": "true"})
        catalog.Metadata = Stream(lambda: Encoded("/Type /Metadata /Subtype /XML", metadata))
        catalog.ViewerPreferences["DisplayDocTitle"] = "true"
        super().save()
