"""What holds for the package as a whole."""

import ast
import re
import subprocess
import sys
import zipfile
from graphlib import TopologicalSorter
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from deckgen.bundled import bundled_decks
from deckgen.cli import COMMANDS
from tests.cli.running import run

PROJECT = Path(__file__).parent.parent
SOURCES = sorted((PROJECT / "deckgen").rglob("*.py"))
TREES = {path: ast.parse(path.read_bytes()) for path in SOURCES}
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
PIPELINE = [
    *("bundled", "diagnostics", "files", "language", "messages", "source", "rules", "deck"),
    *("authoring", "engine", "pdf", "typeset", "playtest", "faces", "sheets", "export", "booklet"),
    *("translation", "kit", "api", "publish", "discovery", "studio", "cli", "__main__"),
]


def test_imports_run_one_way():
    for path in SOURCES:
        home = path.relative_to(PROJECT / "deckgen").parts[0].removesuffix(".py")
        for node in ast.walk(TREES[path]) if home != "__init__" else ():
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("deckgen."):
                used = node.module.split(".")[1]
                assert PIPELINE.index(used) <= PIPELINE.index(home), f"{path} imports {used}"


def imports_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_there_is_no_circle_of_imports():
    trees = {
        ".".join(path.relative_to(PROJECT).with_suffix("").parts).removesuffix(".__init__"): tree
        for path, tree in TREES.items()
    }
    graph = {
        module: {name if name in trees else name.rpartition(".")[0] for name in imports_in(tree)}
        - {module}
        for module, tree in trees.items()
        if module != "deckgen"
    }
    assert len(list(TopologicalSorter(graph).static_order())) >= len(graph)


def test_reportlab_is_used_only_through_the_pdf_layer():
    users = {
        path.parent.name
        for path, tree in TREES.items()
        if any(name.startswith("reportlab") for name in imports_in(tree))
    }
    assert users == {"pdf"}


def test_no_code_knows_a_particular_game():
    names = re.compile(r"tamiflu|vir(us|al)|biobrick|bacteri|crazy.eights|beggar|whist\b", re.I)
    for path in SOURCES:
        # The commands' help may give a bundled deck as an example.
        code = re.sub(r"(?m)^ +deckgen .*", "", path.read_text(encoding="utf-8"))
        assert not names.search(code), path


def test_links_in_the_docs_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name} links to {target}"
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8")) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_command_has_help_and_every_option_is_documented():
    manual = " ".join(page.read_text("utf-8") for page in PAGES)
    for command in COMMANDS:
        options = set(re.findall(r"(?m)^  (--[\w-]+)", run(command, "--help").stdout))
        assert [option for option in options if option not in manual] == [], command
        assert f"deckgen {command}" in manual


def test_the_wheel_builds_a_kit_away_from_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(PROJECT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        names = archive.namelist()
    assert {f"deckgen/data/decks/{name}/deck.yaml" for name in bundled_decks()} <= set(names)
    script = "import sys; sys.path.insert(0, 'site'); import deckgen.cli as c; print(c); c.main()"
    command = [sys.executable, "-c", script, "build", "clock", "--jobs", "1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert str(tmp_path.name).encode() in done.stdout.splitlines()[0]
    assert (tmp_path / "output/clock-en/rules.pdf").is_file()
