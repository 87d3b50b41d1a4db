"""The ways in which text can fail to be set."""

from pathlib import Path

from deckgen.typeset.style import Family


class DoesNotFit(Exception):
    """The text overflows its box even at `min_size`, where about `fitting_share` of it fits."""

    def __init__(self, min_size: float, fitting_share: float) -> None:
        super().__init__(min_size, fitting_share)
        self.min_size = min_size
        self.fitting_share = fitting_share

    def __str__(self) -> str:
        return (
            f"Only about {self.fitting_share:.0%} of the text fits, even at {self.min_size:g} pt."
        )


class MissingGlyph(Exception):
    """No font has these characters."""

    def __init__(self, characters: str, advice: str) -> None:
        super().__init__(characters, advice)
        self.characters = characters
        self.advice = advice

    def __str__(self) -> str:
        return f"No font has {self.characters!r}. {self.advice}"


class BadFont(Exception):
    """A font file cannot be used."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        return f"The font {self.path.name} cannot be used: {self.reason}."


class UnknownFont(Exception):
    """The font chosen for `family` is not among those `known`."""

    def __init__(self, family: Family, known: list[str]) -> None:
        super().__init__(family, known)
        self.family = family
        self.known = known

    def __str__(self) -> str:
        return f"The {self.family} font must be one of: {', '.join(self.known)}."
