"""A picture inside a workbook, with what was done to it there."""

import warnings
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePosixPath

from PIL import Image, ImageOps

from deckgen.diagnostics import Place
from deckgen.source.cells import PastedPicture
from deckgen.source.picture_folder import PICTURE_SUFFIXES


@dataclass(frozen=True)
class SheetPicture:
    name: str
    data: bytes
    # The shares that are cut from the left, top, right and bottom.
    crop: tuple[float, ...] = (0, 0, 0, 0)
    is_mirrored: bool = False
    is_flipped: bool = False
    clockwise: float = 0

    def pasted(self, place: Place) -> PastedPicture | None:
        """None if it cannot be printed as it is shown."""
        suffix = PurePosixPath(self.name).suffix.lower()
        if not self.data or suffix not in PICTURE_SUFFIXES:
            return None
        if not (any(self.crop) or self.is_mirrored or self.is_flipped or self.clockwise):
            return PastedPicture.of(self.data, suffix, place)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("error", Image.DecompressionBombWarning)
                return PastedPicture.of(*self._edited(), place)
        except (OSError, ValueError, Image.DecompressionBombError, Image.DecompressionBombWarning):
            return None

    def _edited(self) -> tuple[bytes, str]:
        with Image.open(BytesIO(self.data), formats=["PNG", "JPEG", "GIF", "BMP", "TIFF"]) as file:
            is_photo = file.format in ("JPEG", "MPO") and self.clockwise % 90 == 0
            image = ImageOps.exif_transpose(file).convert("RGB" if is_photo else "RGBA")
        left, top, right, bottom = (max(0, share) for share in self.crop)
        width, height = image.size
        image = image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))
        image = ImageOps.mirror(image) if self.is_mirrored else image
        image = ImageOps.flip(image) if self.is_flipped else image
        image = image.rotate(-self.clockwise, Image.Resampling.BICUBIC, expand=True)
        stream = BytesIO()
        image.save(stream, "JPEG" if is_photo else "PNG", quality=95)
        return stream.getvalue(), ".jpg" if is_photo else ".png"
