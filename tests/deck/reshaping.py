"""Change a deck's structure while its YAML stays sound, so that the deeper checks are reached."""

import copy
import json
import re
from random import Random

from deckgen.authoring.json_schema import deck_schema
from deckgen.rules.functions import USAGE

_KEYS = sorted(set(re.findall(r'"(\w+)": \{"description"', json.dumps(deck_schema()))))
_FORMS = [
    *("{} + {}", "{} - {}", "{} // {}", "{} % {}", "{} == {}", "{} > {}", "{} in {}", "{} is {}"),
    *("{} and {}", "not {}", "-{}", "{}.{}", "{}[{}]", "[{}, {}]", "[]", "{} if {} else {}"),
    *(f"{name}({{}})" for name in USAGE),
    *(f"{name}({{}}, {{}})" for name in USAGE),
]
_ATOMS = ["me", "it", "card", "players", "opponents", "nothing", "all", "true", "0", "1", "me.hand"]


def reshape(deck: dict, random: Random) -> str:
    """`deck` is plain data. The result is JSON, which is YAML too."""
    slots = list(_slots(deck))
    deck = copy.deepcopy(deck)
    short = [p[k] for p, k in slots if isinstance(p[k], str) and len(p[k]) < 40]
    names = [key for _, key in slots if isinstance(key, str)]

    def formula(depth):
        if depth == 0:
            return random.choice(random.choice([_ATOMS, short, names]))
        return random.choice(_FORMS).format(*(formula(random.randrange(depth)) for _ in range(3)))

    for _ in range(random.choice([1, 1, 2])):
        parent, key = random.choice(list(_slots(deck)))
        donor, its_key = random.choice(slots)
        graft = copy.deepcopy(donor[its_key])
        value = random.choice(
            [graft, formula(0), formula(random.randrange(3)), f"x {{{formula(0)}}}"]
        )
        match random.randrange(5):
            case 0:
                del parent[key]
            case 1 if isinstance(parent, dict):
                parent[random.choice(_KEYS)] = value
            case 2 if isinstance(parent, dict) and isinstance(its_key, str):
                parent[its_key] = graft
            case 1 | 2 if isinstance(parent, list):
                parent.insert(key, graft)
            case _:
                parent[key] = value
    return json.dumps(deck, indent=1, ensure_ascii=False).replace(": null", ": ")


def _slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])
