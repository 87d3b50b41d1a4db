"""What every step is made of."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import Field

from deckgen.diagnostics import Place
from deckgen.source.schema import Model, ReadBy, Words, read_text
from deckgen.source.values import Items


@dataclass(frozen=True, eq=False)
class Formula:
    """An expression as written. Compared by identity: the checker files its meaning under it."""

    text: str
    # None for a default that the author did not write.
    place: Place | None = None


def _read_formula(value: object) -> Formula:
    if isinstance(value, Items):
        # YAML has already split `[a, f(b, c)]` at its commas.
        return Formula(f"[{', '.join(_read_formula(item).text for item in value)}]", value.place)
    text = read_text(value)
    return Formula(text.strip(), text.place)


Expression = Annotated[Formula, ReadBy(_read_formula)]


def default(text: str, alias: str | None = None) -> Any:
    return Field(default_factory=lambda: Formula(text), alias=alias)


class Step(Model):
    """`text` replaces the step's generated sentence."""

    text: Words | None = None
    SHARED_HELP: ClassVar[dict[str, str]] = {
        "text": "Your own words for this step, in place of the generated ones. "
        "Empty quotes leave it out.",
        "do": "The steps to carry out.",
        "name": "A name by which later steps can refer to the cards.",
        "where": "Only the items for which this holds. `it` is the item.",
        "at_random": "Whether chance picks, instead of the player.",
    }

    @classmethod
    def verb(cls) -> str:
        return re.sub(r"\B([A-Z])", r"_\1", cls.__name__).lower()
