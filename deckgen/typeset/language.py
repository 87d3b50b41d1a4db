"""What a language code says about typesetting."""

from dataclasses import dataclass

_RIGHT_TO_LEFT_LANGUAGES = {
    *("ar", "arc", "ary", "arz", "azb", "bal", "ckb", "dv", "fa", "he", "iw", "ks", "lrc"),
    *("mzn", "nqo", "pnb", "prs", "ps", "sd", "syr", "ug", "ur", "yi"),
}
_RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Aran", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"}


@dataclass(frozen=True)
class Language:
    code: str
    script: str = ""
    region: str = ""

    @classmethod
    def parse(cls, tag: str) -> "Language":
        """Read `pt_BR`, `pt-br` or `zh-Hant-TW`."""
        code, *rest = tag.partition("@")[0].replace("_", "-").split("-")
        script = next((part.title() for part in rest if len(part) == 4), "")
        region = next((part.upper() for part in rest if len(part) == 2 or part.isdigit()), "")
        return cls(code.lower(), script, region)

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
