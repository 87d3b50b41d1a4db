"""Check a template's syntax tree, and rewrite it to pay for all the work that it does."""

from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from deckgen.booklet.record import TemplateFault
from deckgen.messages import Message

CHARACTERS_PER_STEP = 10

# Each of these could nest values without limit, or turn off the protection of a deck's text.
_REFUSED_NODES = {
    nodes.Dict: "a dictionary",
    nodes.Pow: "a power",
    nodes.FilterBlock: "a filter block",
    nodes.NSRef: "a namespace",
    nodes.ScopedEvalContextModifier: "an autoescape block",
}
_REFUSED_NAMES = {"self", "varargs", "kwargs"}
_REPEATABLE = (nodes.Template, nodes.For, nodes.Macro, nodes.CallBlock, nodes.Block)


def metered(template: nodes.Template) -> nodes.Template:
    said_in(template)
    _Meter().visit(template)
    return template


def said_in(template: nodes.Template) -> list[tuple[Message, int]]:
    """The message and line of each `say(...)`."""
    calls = (call for call in template.find_all(nodes.Call) if _is_say(call.node))
    return [(_message(call), call.lineno) for call in calls]


def _is_say(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Name) and node.name == "say"


def _message(call: nodes.Call) -> Message:
    parts = [*call.args, *(each.value for each in call.kwargs if each.key == "plural")]
    texts: list[Any] = [part.value if isinstance(part, nodes.Const) else None for part in parts]
    if len(call.args) != 2 or not all(isinstance(text, str) for text in texts):
        message = "`say` needs a key and a text in quotes, or translators cannot find them"
        mend = 'write it like say("booklet.hello", "Hello, {name}!", name=game.title).'
        raise TemplateFault(message, mend, line=call.lineno)
    return Message(*texts)


class _Meter(NodeTransformer):
    def __init__(self) -> None:
        self._steps = 0

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        _check(node)
        text = node.data if isinstance(node, nodes.TemplateData) else ""
        self._steps += 1 + len(text) // CHARACTERS_PER_STEP
        if not isinstance(node, _REPEATABLE):
            self.generic_visit(node)
            return _weighed(node)
        outer, self._steps = self._steps, 1
        self.generic_visit(node)
        charge = _filter("_charge", nodes.Const(self._steps, lineno=node.lineno))
        if isinstance(node, nodes.For) and node.test:
            node.test = nodes.And(charge, node.test, lineno=node.lineno)
        else:
            node.body.insert(0, nodes.ExprStmt(charge, lineno=node.lineno))
        # A loop's `else` and `in` parts run even if its body never does.
        self._steps = outer + (self._steps if isinstance(node, nodes.For) else 0)
        return node


def _check(node: nodes.Node) -> None:
    refused = _REFUSED_NODES.get(type(node))
    if isinstance(node, nodes.Name) and node.name in _REFUSED_NAMES:
        refused = f"`{node.name}`"
    elif isinstance(node, nodes.Call | nodes.Filter | nodes.Test):
        refused = "`*` or `**` arguments" if node.dyn_args or node.dyn_kwargs else None
    elif isinstance(node, nodes.AssignBlock) and node.filter:
        refused = "a filter on a `set` block"
    if refused:
        mend = "write the text or the number out instead."
        raise TemplateFault(f"a template cannot use {refused}", mend, line=node.lineno)


def _weighed(node: nodes.Node) -> nodes.Node:
    """Charge by length wherever the work depends on the length of a value."""
    if isinstance(node, nodes.Concat):
        return _filter("_join", nodes.List(node.nodes, lineno=node.lineno))
    if isinstance(node, nodes.List) or (isinstance(node, nodes.Tuple) and node.ctx == "load"):
        return _filter("_flat", node)
    if isinstance(node, nodes.Compare | nodes.Operand):
        node.expr = _filter("_weigh", node.expr)
    elif isinstance(node, nodes.Filter | nodes.Test) and node.node:
        node.node = _filter("_weigh", node.node)
    elif isinstance(node, nodes.Getitem):
        return _filter("_weigh", node)
    return node


def _filter(name: str, value: nodes.Expr) -> nodes.Filter:
    return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno)
