"""Decode a photo or a painting however it was saved, and adapt it to the ink."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from math import ceil
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat, UnidentifiedImageError

from deckgen.faces.art.artwork import BadPicture
from deckgen.faces.colors import Ink

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
JPEGS = ("JPEG", "MPO")  # Phones save an MPO: a JPEG with a second view after it.
MAX_PIXELS = 50_000_000
MAX_HEIF_PIXELS = 70_000_000  # Phones' cameras of 50 and 64 million are a little over.
MAX_JPEG_PIXELS = 120_000_000  # A JPEG can be decoded at an eighth of its size.
_SIDEWAYS = (5, 6, 7, 8)
_MOST_MONO_INK = 0.11
_LIMITS = dict.fromkeys(JPEGS, MAX_JPEG_PIXELS) | dict.fromkeys(("HEIF", "AVIF"), MAX_HEIF_PIXELS)
MOST_FLAT_COLORS = 16_384  # With more than this, a picture is taken for a photo.

Size = tuple[int, int]


def start_of(source: Path | bytes) -> bytes:
    with source.open("rb") if isinstance(source, Path) else BytesIO(source) as stream:
        return stream.read(64)


@contextmanager
def opened(source: Path | bytes) -> Iterator[Image.Image]:
    """The picture, not yet decoded. Raises BadPicture, also for what goes wrong in decoding it."""
    formats: tuple[str, ...] = FORMATS
    start = start_of(source)
    if start[4:8] == b"ftyp" and b"avif" not in start and b"avis" not in start:
        from pi_heif import register_heif_opener  # type: ignore[import-untyped]

        register_heif_opener()
        formats = ("HEIF",)
    file = source if isinstance(source, Path) else BytesIO(source)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats) as image:
            if image.width * image.height > _LIMITS.get(image.format or "", MAX_PIXELS):
                raise _too_many_pixels()
            yield image
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        mend = "open it in a picture viewer, and export it as a PNG or a JPEG."
        raise BadPicture("is damaged, or is not a kind of picture that can be read", mend) from None
    except (BadPicture, PermissionError):
        raise
    except Exception as error:  # Pillow's decoders raise all sorts.
        mend = "save or download it again."
        raise BadPicture(f"is damaged or incomplete ({error})", mend) from None


def orientation(image: Image.Image) -> object:
    return image.getexif().get(0x0112, 1)


def upright_size(image: Image.Image) -> Size:
    # Pillow gives a TIFF's size as it will be once turned.
    is_turned = orientation(image) in _SIDEWAYS and image.format != "TIFF"
    return (image.height, image.width) if is_turned else image.size


def has_more_pages(image: Image.Image) -> bool:
    return image.format in ("TIFF", "HEIF") and getattr(image, "is_animated", False)


def reduced_copy(image: Image.Image, longest_side: int) -> bytes:
    """Upright and in sRGB, as a JPEG if it is a photo, or else a PNG."""
    width, height = upright_size(image)
    share = min(1, longest_side / max(width, height))
    copy = decoded(image, (ceil(width * share), ceil(height * share)))
    stream = BytesIO()
    if copy.mode == "RGBA" or copy.getcolors(MOST_FLAT_COLORS):
        copy.save(stream, "PNG", compress_level=1, icc_profile=None)
    else:
        copy.save(stream, "JPEG", quality=95, subsampling=0)
    return stream.getvalue()


def decoded(image: Image.Image, size: Size) -> Image.Image:
    """Upright, at `size`, in RGB or RGBA."""
    image.draft(None, size[::-1] if orientation(image) in _SIDEWAYS else size)
    profile = image.info.get("icc_profile")
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    elif image.mode == "F":
        white = 1 if image.getextrema()[1] <= 1 else 255  # type: ignore[operator]
        image = image.point(lambda value: value * (255 / white)).convert("L")
    if image.has_transparency_data and image.mode != "LAB":
        image = image.convert("RGBA")
    elif image.mode not in ("CMYK", "L", "RGB"):
        image = image.convert("RGB")
    image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    if profile and image.mode != "L":
        image = _in_srgb(image, profile)
    return image if image.mode == "RGBA" else image.convert("RGB")


def for_ink(image: Image.Image, ink: Ink) -> Image.Image:
    if ink == "color":
        return image
    paper = Image.new("RGBA", image.size, "white")
    flat = Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    lines = _sketch(flat.convert("L"))
    if ink == "mono":
        return lines
    tints = ImageChops.multiply(flat.point(lambda v: 153 + v * 0.4), lines.convert("RGB"))
    if image.mode == "RGBA":
        tints.putalpha(image.getchannel("A"))
    return tints


def extended(image: Image.Image, left: int, bottom: int, right: int, top: int) -> Image.Image:
    """The picture with its outermost pixels repeated outwards."""
    width, height = image.size
    whole = Image.new(image.mode, (left + width + right, top + height + bottom))
    columns = (0, 1, 0, left), (0, width, left, width), (width - 1, width, left + width, right)
    rows = (0, 1, 0, top), (0, height, top, height), (height - 1, height, top + height, bottom)
    for x1, x2, x, across in columns:
        for y1, y2, y, down in rows:
            if across and down:
                piece = image.crop((x1, y1, x2, y2))
                whole.paste(piece.resize((across, down), Image.Resampling.NEAREST), (x, y))
    return whole


def _sketch(grey: Image.Image) -> Image.Image:
    """Ink only where a spot is darker than its surroundings, as a pencil would."""
    radius = max(1, max(grey.size) / 200)
    darker = ImageChops.subtract(grey.filter(ImageFilter.GaussianBlur(radius)), grey)
    for threshold in (3, 6, 10, 15, 20, 27, 35, 45, 60, 90, 255):
        lines = darker.point([min(255, max(0, value - threshold) * 14) for value in range(256)])
        if ImageStat.Stat(lines).mean[0] <= 255 * _MOST_MONO_INK:
            break
    return ImageChops.invert(lines)


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    from PIL import ImageCms

    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    # Viewers ignore a profile that is damaged or meant for other pixels, and so do we.
    with suppress(ImageCms.PyCMSError, OSError):
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    return image


def _too_many_pixels() -> BadPicture:
    limits = f"{MAX_PIXELS // 10**6} million pixels"
    limits += f" ({MAX_JPEG_PIXELS // 10**6} for a JPEG, {MAX_HEIF_PIXELS // 10**6} for HEIC)"
    return BadPicture(f"is past the limit of {limits}", "scale it down to 2,000 pixels wide.")
