"""Copy the bundled fonts and their licences out of their npm packages.

npm pack @expo-google-fonts/{andika,rubik,noto-sans{,-arabic,-devanagari,-hebrew,-math,-thai}}
python scripts/vendor_fonts.py FOLDER_WITH_THE_TARBALLS
"""

import sys
import tarfile
from pathlib import Path

import uharfbuzz as hb

TARGET = Path(__file__).parent.parent / "deckgen" / "typeset" / "data" / "fonts"
UPRIGHT = {"400Regular": "Regular", "700Bold": "Bold"}
ITALIC = {"400Regular_Italic": "Italic", "700Bold_Italic": "BoldItalic"}
PACKAGES = {
    "andika": ("Andika", UPRIGHT | ITALIC),
    "noto-sans": ("NotoSans", UPRIGHT | ITALIC),
    "noto-sans-arabic": ("NotoSansArabic", UPRIGHT),
    "noto-sans-devanagari": ("NotoSansDevanagari", UPRIGHT),
    "noto-sans-hebrew": ("NotoSansHebrew", UPRIGHT),
    "noto-sans-math": ("NotoSansMath", {"400Regular": "Regular"}),
    "noto-sans-thai": ("NotoSansThai", UPRIGHT),
    "rubik": ("Rubik", {"800ExtraBold": "ExtraBold"}),
}


def copy(package: tarfile.TarFile, member: str, name: str) -> None:
    source = package.extractfile(f"package/{member}")
    assert source is not None
    (TARGET / name).write_bytes(source.read())


def unpack(package: tarfile.TarFile, family: str, styles: dict[str, str]) -> None:
    # Older packages have no folders, and their licence is only inside the fonts.
    is_older = "package/LICENSE_FONT" not in package.getnames()
    for theirs, ours in styles.items():
        folder = "" if is_older else f"{theirs}/"
        copy(package, f"{folder}{family}_{theirs}.ttf", f"{family}-{ours}.ttf")
    if is_older:
        face = hb.Face(hb.Blob.from_file_path(TARGET / f"{family}-Regular.ttf"))
        lines = face.get_name(hb.OTNameIdPredefined.LICENSE).splitlines()
        (TARGET / f"{family}-OFL.txt").write_text("\n".join([*lines, ""]), encoding="utf-8")
    else:
        copy(package, "LICENSE_FONT", f"{family}-OFL.txt")


def main(folder: Path) -> None:
    TARGET.mkdir(parents=True, exist_ok=True)
    for name, (family, styles) in PACKAGES.items():
        (tarball,) = folder.glob(f"expo-google-fonts-{name}-[0-9]*.tgz")
        with tarfile.open(tarball) as package:
            unpack(package, family, styles)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
