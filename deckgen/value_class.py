"""A frozen dataclass that is quicker to define, for modules that hold dozens of them."""

from dataclasses import FrozenInstanceError, dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def value_class(cls: type[T]) -> type[T]:
    """`dataclass(frozen=True)` compiles six methods for each class. Here all but one are shared."""
    shared = {"__eq__": _equals, "__hash__": _hash, "__repr__": _repr, "__setattr__": _set_once}
    for name, method in shared.items():
        setattr(cls, name, method)
    # Or dataclass would make up a docstring, which takes as long as a method.
    cls.__doc__ = cls.__doc__ or cls.__name__
    return dataclass(eq=False, repr=False)(cls)


def _equals(self: object, other: object) -> bool:
    return type(self) is type(other) and vars(self) == vars(other)


def _hash(self: object) -> int:
    return hash(tuple(vars(self).values()))


def _repr(self: object) -> str:
    fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
    return f"{type(self).__name__}({fields})"


def _set_once(self: object, name: str, value: object) -> None:
    if name in vars(self):
        raise FrozenInstanceError(f"cannot assign to field {name!r}")
    vars(self)[name] = value
