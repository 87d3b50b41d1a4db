"""Copy the bundled fonts and their licences out of their npm packages.

npm pack @expo-google-fonts/{rubik,noto-sans{,-arabic,-devanagari,-hebrew,-math,-thai}}
python scripts/vendor_fonts.py FOLDER_WITH_THE_TARBALLS
"""

import sys
import tarfile
from pathlib import Path

TARGET = Path(__file__).parent.parent / "deckgen" / "typeset" / "data" / "fonts"
UPRIGHT = {"400Regular": "Regular", "700Bold": "Bold"}
ITALIC = {"400Regular_Italic": "Italic", "700Bold_Italic": "BoldItalic"}
PACKAGES = {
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


def main(folder: Path) -> None:
    TARGET.mkdir(parents=True, exist_ok=True)
    for name, (family, styles) in PACKAGES.items():
        (tarball,) = folder.glob(f"expo-google-fonts-{name}-[0-9]*.tgz")
        with tarfile.open(tarball) as package:
            copy(package, "LICENSE_FONT", f"{family}-OFL.txt")
            for theirs, ours in styles.items():
                copy(package, f"{theirs}/{family}_{theirs}.ttf", f"{family}-{ours}.ttf")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
