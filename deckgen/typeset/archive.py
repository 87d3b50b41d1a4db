"""A file of named drawings, each of which is read only when it is wanted.

It starts with one line of JSON that gives each drawing's offset and length in the rest of the
file. There, each is a zlib stream of PDF path operators.
"""

import json
import zlib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path


class DrawingArchive:
    def __init__(self, name: str) -> None:
        self.path = Path(__file__).parent / "data" / name

    @cached_property
    def places(self) -> dict[str, list[int]]:
        with self.path.open("rb") as archive:
            return dict(json.loads(archive.readline()))

    def read(self, name: str) -> str:
        offset, length = self.places[name]
        with self.path.open("rb") as archive:
            archive.seek(len(archive.readline()) + offset)
            return zlib.decompress(archive.read(length)).decode("ascii")

    def write(self, drawings: Mapping[str, str]) -> None:
        index, streams = {}, bytearray()
        for name, operators in sorted(drawings.items()):
            stream = zlib.compress(operators.encode(), 9)
            index[name] = [len(streams), len(stream)]
            streams += stream
        self.path.write_bytes(json.dumps(index, separators=(",", ":")).encode() + b"\n" + streams)
