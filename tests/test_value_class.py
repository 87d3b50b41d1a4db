from dataclasses import FrozenInstanceError, replace

import pytest

from deckgen.value_class import value_class


@value_class
class Point:
    x: int
    y: int = 0


@value_class
class Size:
    x: int
    y: int = 0


def test_values_are_equal_by_their_class_and_fields():
    assert Point(1) == Point(y=0, x=1) == replace(Point(2), x=1)
    assert Point(1) != Point(1, 1)
    assert Point(1) != Size(1)
    assert len({Point(1), Point(y=0, x=1), Size(1)}) == 2
    assert repr(Point(1)) == "Point(x=1, y=0)"


def test_a_field_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        Point(1).y = 2
