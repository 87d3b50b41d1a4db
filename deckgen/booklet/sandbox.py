"""A Jinja environment in which a template sees only plain data, and has a budget for its work."""

from collections.abc import Callable, Sized
from functools import wraps
from types import GeneratorType
from typing import Any

from jinja2 import BaseLoader, StrictUndefined, Undefined, pass_context
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from deckgen.booklet.metering import CHARACTERS_PER_STEP
from deckgen.booklet.record import Record, TemplateFault
from deckgen.diagnostics import suggest

MAX_CALL_DEPTH = 30
MAX_NUMBER = 10**9

FILTERS = ("default", "first", "last", "length", "map", "rejectattr", "selectattr", "sort")
_TESTS = ("defined", "eq", "even", "gt", "lt", "ne", "none", "odd")
_LOOP_NAMES = ("first", "index", "index0", "last", "length")


class Budget:
    def __init__(self, steps: int) -> None:
        self._limit = self._left = steps

    def charge(self, steps: int) -> bool:
        self._left -= steps
        if self._left < 0:
            message = f"the template does more work than the limit of {self._limit:,} steps"
            raise TemplateFault(message, "use fewer loops, or print less.", "limit")
        return True

    def weigh(self, value: object) -> object:
        """Charge for a value by its length."""
        if isinstance(value, Sized) and not isinstance(value, Undefined):
            self.charge(len(value) // (CHARACTERS_PER_STEP if isinstance(value, str) else 1))
        return value


class Sandbox(SandboxedEnvironment):
    """`show` turns a value into Markdown. What is already Markdown has the type Markup."""

    intercepted_binops = frozenset(("+", "-", "*", "/", "//", "%"))

    def __init__(
        self, loader: BaseLoader | None, budget: Budget, show: Callable[[object], Markup]
    ) -> None:
        super().__init__(
            loader=loader,
            autoescape=True,
            finalize=_when_run(show),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            optimized=False,
            auto_reload=False,
        )
        self._budget, self._show, self._depth = budget, show, 0
        self.globals.clear()
        self.tests = {name: self.tests[name] for name in _TESTS}
        self.filters = {name: _eager(self.filters[name]) for name in FILTERS} | {
            "_charge": _when_run(budget.charge),
            "_weigh": _when_run(budget.weigh),
            "_flat": _when_run(self._flat),
            "_join": _when_run(self._join),
        }

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self.getitem(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, Undefined):
            obj._fail_with_undefined_error()
        if not isinstance(argument, str | int):
            raise TemplateFault("this is neither a name nor a position", "use one of those.")
        if isinstance(obj, tuple | list) and isinstance(argument, int):
            return obj[argument]
        names = _names_in(obj)
        if argument not in names:
            message = f"there is no `{argument}` here"
            raise TemplateFault(message, suggest(str(argument)[:80], names))
        return names[str(argument)]

    def call(self, context: Context, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._depth += 1
        try:
            if self._depth > MAX_CALL_DEPTH:
                message = f"macros and boxes are nested deeper than the limit of {MAX_CALL_DEPTH}"
                raise TemplateFault(message, "see that no macro calls itself for ever.", "limit")
            return self._budget.weigh(context.call(obj, *args, **kwargs))
        finally:
            self._depth -= 1

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if not (isinstance(left, int | float) and isinstance(right, int | float)):
            raise TemplateFault(f"`{operator}` works only on numbers", "join texts with `~`.")
        result = super().call_binop(context, operator, left, right)
        if not abs(result) <= MAX_NUMBER:
            message = f"this number is larger than the limit of {MAX_NUMBER:,}"
            raise TemplateFault(message, "use a smaller one.", "limit")
        return result

    def _flat(self, items: list[object]) -> list[object]:
        if any(isinstance(item, list) for item in items):
            raise TemplateFault("a list cannot hold another list", "use two loops instead.")
        return [self._budget.weigh(item) for item in items]

    def _join(self, parts: list[object]) -> str:
        shown = Markup().join(map(self._show, parts))  # Checks and charges for each part.
        has_markdown = any(isinstance(part, Markup) for part in parts)
        return shown if has_markdown else "".join(str(p) for p in parts if p is not None)


def _names_in(holder: object) -> dict[str, Any]:
    if isinstance(holder, Record):
        return holder.values
    if isinstance(holder, LoopContext):
        return {name: getattr(holder, name) for name in _LOOP_NAMES}
    if isinstance(holder, TemplateModule):
        return {name: value for name, value in vars(holder).items() if name[0] != "_"}
    return {}


def _eager(function: Callable[..., Any]) -> Callable[..., Any]:
    """A lazy filter's result could not be weighed, and would count as true even when empty."""

    @wraps(function)
    def run(*args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        return list(result) if isinstance(result, GeneratorType) else result

    return run


def _when_run(function: Callable[[Any], object]) -> Callable[..., Any]:
    """Jinja would otherwise call the function on constants once, as it compiles."""
    return pass_context(lambda _context, value: function(value))
