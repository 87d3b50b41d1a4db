"""Give a key to each piece of text that an author wrote inside the rules."""

from collections.abc import Iterator

from deckgen.messages import Message
from deckgen.rules.model import Rules
from deckgen.source.schema import Model, Prose


def rule_messages(rules: Rules) -> dict[int, Message]:
    """By the identity of the prose. A rule that cards share is keyed under the first of them."""
    found: dict[int, Message] = {}
    roots = [("rules", rules.spec), *((f"cards.{d.id}", d.behaviour) for d in rules.designs)]
    for root, model in roots:
        for key, prose in prose_in(model, root):
            found.setdefault(id(prose), prose.message(key))
    return found


def prose_in(value: object, key: str = "") -> Iterator[tuple[str, Prose]]:
    if isinstance(value, Prose):
        yield key, value
    elif isinstance(value, Model):
        for name, field in type(value).model_fields.items():
            yield from prose_in(getattr(value, name), f"{key}.{field.alias or name}")
    elif isinstance(value, dict | tuple):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from prose_in(item, f"{key}.{step}")
