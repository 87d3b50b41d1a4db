"""From what the user types to PrintOptions."""

import inspect
import plistlib
import re
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from deckgen.cli.print_options import print_options
from deckgen.diagnostics import UsageError
from deckgen.sheets import options
from deckgen.sheets.options import (
    Correction,
    PrintOptions,
    choose_printing,
    default_paper,
    paper_for_locale,
)


@click.command()
@click.argument("deck")
@print_options
@click.option("--other", is_flag=True)
def build(deck, other, **printing):
    return deck, choose_printing(**printing), other


def test_what_is_typed_becomes_print_options():
    typed = (
        "viral --duplex Short --manual --paper LETTER --tables 3 --only a,b --only c:2 --other "
        "--offset -1.5,2 --bleed 2 --gutter 4 --margin 6 --box --thickness 0.25"
    )
    result = CliRunner().invoke(build, typed.split(), standalone_mode=False)
    corrections = dict.fromkeys(("long", "short"), Correction(-1.5, 2))
    expected = PrintOptions(
        "letter", "short", True, corrections, 3, ("a", "b", "c:2"), 2, 4, 6, 0.25, True
    )
    assert result.return_value == ("viral", expected, True)


def test_the_command_line_the_function_and_the_reference_have_the_same_options():
    names = {parameter.name for parameter in build.params} - {"deck", "other"}
    assert names == set(inspect.signature(choose_printing).parameters)
    reference = (Path(__file__).parents[2] / "docs/printing-reference.md").read_text("utf-8")
    table = reference.split("## ")[1]
    assert names == set(re.findall(r"^\| `--(\w+)", table, re.MULTILINE))


def test_the_options_load_no_heavy_library():
    code = "import sys, deckgen.cli.print_options; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"reportlab", "pydantic", "jinja2", "PIL", "uharfbuzz"} & set(loaded)


@pytest.mark.parametrize(
    ("choices", "mend"),
    [
        ({"offset": "1;2"}, "--offset 1.5,-2"),
        ({"offset": "1,5,2,5"}, "a point for decimals"),
        ({"offset": "nan,0"}, "not an offset"),
        ({"offset": "11,0"}, "at most 10 mm"),
        ({"offset": "-9,0,9"}, "too far apart"),
        ({"offset": "1,1", "printer": "hall"}, "Give only one"),
        ({"printer": "hall"}, "deckgen calibrate"),
        ({"duplex": "none", "manual": True}, "Leave out `--manual`"),
        ({"duplex": "fold", "offset": "1,1"}, "no drift"),
        ({"duplex": "shrot"}, "did you mean `short`"),
        ({"tables": 0}, "from 1 to 99"),
        ({"tables": 10**400}, "from 1 to 99"),
        ({"bleed": float("nan")}, "from 0 to 5 mm"),
        ({"only": " , "}, "names no card"),
    ],
)
def test_bad_choices_say_how_to_mend_them(choices, mend):
    with pytest.raises(UsageError, match=mend):
        choose_printing(**choices)


@pytest.mark.parametrize(
    ("locale", "paper"),
    [
        *(("en_US.UTF-8", "letter"), ("fr_CA", "letter"), ("zh-Hans-CA", "letter")),
        *(("en_GB.UTF-8", "a4"), ("C.UTF-8", "a4"), ("", "a4"), ("en_US@rg=gbzzzz", "a4")),
    ],
)
def test_the_default_paper_follows_the_locale(locale, paper):
    assert paper_for_locale(locale) == paper


@pytest.fixture
def computer(monkeypatch, tmp_path):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    return lambda platform: monkeypatch.setattr(options, "sys", SimpleNamespace(platform=platform))


@pytest.mark.parametrize(
    ("stored", "paper"),
    [
        (plistlib.dumps({"AppleLocale": "es_MX"}, fmt=plistlib.FMT_BINARY), "letter"),
        (plistlib.dumps({"AppleLocale": "en_GB@rg=uszzzz"}), "letter"),
        (plistlib.dumps({"AppleLocale": "en_US@rg=dezzzz"}, fmt=plistlib.FMT_BINARY), "a4"),
        *((plistlib.dumps([]), "a4"), (b"<?xml version='1.0'?><plist", "a4"), (b"", "a4")),
    ],
    ids=["binary", "xml", "abroad", "list", "cut short", "empty"],
)
def test_a_mac_gets_the_paper_of_its_region(computer, tmp_path, stored, paper):
    computer("darwin")
    assert default_paper() == "a4"
    (tmp_path / "Library/Preferences").mkdir(parents=True)
    (tmp_path / "Library/Preferences/.GlobalPreferences.plist").write_bytes(stored)
    assert default_paper() == paper


@pytest.mark.parametrize(
    ("region", "locale", "paper"),
    [
        *(("US", "de-DE", "letter"), ("IN", "en-US", "a4"), (None, "fr-CA", "letter")),
        *(("001", "en-US", "letter"), (None, None, "a4")),
    ],
)
def test_windows_gets_the_paper_of_its_home_region(computer, monkeypatch, region, locale, paper):
    registry = {
        (r"Control Panel\International\Geo", "Name"): region,
        (r"Control Panel\International", "LocaleName"): locale,
    }

    def query(key, name):
        if registry[key, name] is None:
            raise FileNotFoundError
        return registry[key, name], 1

    winreg = SimpleNamespace(
        HKEY_CURRENT_USER=0, OpenKey=lambda _, path: nullcontext(path), QueryValueEx=query
    )
    monkeypatch.setitem(sys.modules, "winreg", winreg)
    computer("win32")
    assert default_paper() == paper
    monkeypatch.setenv("LC_PAPER", "es_CL.UTF-8")
    assert default_paper() == "letter"
