"""Language tags: their spelling, and what they say about typesetting."""

import re
from dataclasses import dataclass

_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,4}")
_RIGHT_TO_LEFT_LANGUAGES = {
    *("ar", "arc", "ary", "arz", "azb", "bal", "ckb", "dv", "fa", "he", "iw", "ks", "lrc"),
    *("mzn", "nqo", "pnb", "prs", "ps", "sd", "syr", "ug", "ur", "yi"),
}
_RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Aran", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"}


def standard_spelling(tag: str) -> str | None:
    """`pt-BR` for `pt_BR` or `pt-br`. Nothing that could leave a folder is a tag."""
    return "-".join(_subtags(tag)) if _TAG.fullmatch(tag) else None


def _subtags(tag: str) -> list[str]:
    code, *rest = re.split("[-_]", tag)
    return [code.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)]


@dataclass(frozen=True)
class Language:
    code: str
    script: str = ""
    region: str = ""

    @classmethod
    def parse(cls, tag: str) -> "Language":
        """Read `pt_BR`, `pt-br` or `zh-Hant-TW`."""
        code, *rest = _subtags(tag.partition("@")[0])
        script = next((part for part in rest if len(part) == 4), "")
        region = next((part for part in rest if len(part) == 2 or part.isdigit()), "")
        return cls(code, script, region)

    @property
    def tag(self) -> str:
        """The BCP 47 spelling, which PDF and HarfBuzz expect."""
        return "-".join(part for part in (self.code, self.script, self.region) if part)

    @property
    def right_to_left(self) -> bool:
        if self.script:
            return self.script in _RIGHT_TO_LEFT_SCRIPTS
        return self.code in _RIGHT_TO_LEFT_LANGUAGES

    @property
    def han_region(self) -> str:
        """Whose forms of the Chinese characters readers expect, as Noto's fonts abbreviate it."""
        if self.code in ("ja", "ko"):
            return "JP" if self.code == "ja" else "KR"
        if self.script == "Hans":
            return "SC"
        if self.code == "yue" or self.region in ("HK", "MO"):
            return "HK"
        return "TC" if self.script == "Hant" or self.region == "TW" else "SC"
