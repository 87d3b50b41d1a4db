"""A verb, function or kernel node with a part missing cannot pass the type check."""

import ast
from pathlib import Path

import pytest

import deckgen
from deckgen.rules import steps

# Each pass, with the functions in it that must leave nothing out.
PASSES = {
    "rules/script_checks.py": {"_step"},
    "rules/functions.py": {"_declared"},
    "rules/lowering/scripts.py": {"_step"},
    "rules/lowering/terms.py": {"lower"},
    "rules/sentences/steps.py": {"_generated"},
    "rules/sentences/phrases.py": {"phrase"},
    "engine/codegen/expressions.py": {"_template", "_fold_template", "_value"},
    "engine/codegen/statements.py": {"_plain", "_cut"},
    "engine/interpreter.py": {"_block", "_value", "_fold", "_apply"},
}


@pytest.mark.parametrize("path", PASSES)
def test_each_pass_has_mypy_prove_that_it_leaves_nothing_out(path):
    tree = ast.parse((Path(deckgen.__file__).parent / path).read_bytes())
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    assert {f.name for f in functions if "assert_never(" in ast.unparse(f)} >= PASSES[path]


def test_every_step_class_is_a_verb_with_help_for_each_key():
    classes = {*steps.Step.__subclasses__(), *steps.Transfer.__subclasses__()} - {steps.Transfer}
    assert classes == set(steps.VERBS.values())
    assert all(steps.help_for(step, key) for step in classes for key in step.names())
