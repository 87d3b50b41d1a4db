"""What reaches the terminal, and what happens when nothing can."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from deckgen.cli import main
from tests.cli.test_check import ENVIRONMENT, RACE

ESCAPES = r"T\e]0;changed\a\e[2J\e[8m\x9b\r\u202e"


@pytest.mark.parametrize(
    "arguments",
    [
        ["list"],
        ["build", "."],
        ["check", ".", "--games", "2"],
        ["play", ".", "--auto"],
        ["build", ".", "--variant", "\x1b[2J"],
    ],
)
@pytest.mark.parametrize("more", ["", f'"{ESCAPES}": 1\n'])
def test_a_decks_escape_codes_are_only_shown(arguments, more):
    deck = RACE.replace("Hare <b>& Tortoise", f'"{ESCAPES}"').replace("Hare <i>", f'"{ESCAPES}"')
    Path("deck.yaml").write_text(deck + more)
    result = CliRunner().invoke(main, arguments, color=True, env={"NO_COLOR": "1"})
    assert result.output.strip() and not isinstance(result.exception, Exception)
    assert not re.search("[\x1b\a\x9b\r\u202e]", result.output)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
@pytest.mark.parametrize("argument", ["list", "--version"])
def test_a_full_disk_is_a_plain_message(argument):
    command = [sys.executable, "-m", "deckgen", argument]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, env=ENVIRONMENT, stdout=full, stderr=subprocess.PIPE)
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, "No space left" in line) == (1, True)
