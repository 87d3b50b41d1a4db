"""`check`, `balance` and `list`."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

import deckgen
from deckgen.deck.load import load_deck
from deckgen.diagnostics import Problems
from deckgen.discovery import LISTING
from deckgen.playtest import workers
from deckgen.playtest.balance.knobs import find_knobs, patch
from scripts.store_listing import listing
from tests.cli.running import run, run_json
from tests.engine.support import small_text

ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(deckgen.__file__).parent.parent)}
RACE = """\
title: Hare <b>& Tortoise
fields: {goal: number, step: number}
kinds: {runner: {starts_in: runners}}
cards:
  hare: {title: Hare <i>, kind: runner, goal: 20}
  tortoise: {title: Tortoise, kind: runner, goal: 40}
  hop: {title: Hop, step: 1, copies: 10}
  leap: {title: Leap, step: 5, copies: 10}
rules:
  players: 2
  seconds_per_turn: 30
  adjustable:
    tortoise.goal: {min: 5, max: 60}
  piles:
    deck: {seen_by: nobody, refill_from: discard}
    discard: {seen_by: everyone}
    runners: {seen_by: nobody}
    runner: {per: player, seen_by: everyone, limit: 1}
  counters:
    distance: {per: player}
  setup: [{shuffle: deck}, {shuffle: runners}, {deal: 1, from: runners, to: runner}]
  turn: [{draw: 1, to: discard, name: card}, {add: {me.distance: card.step}}]
  win: me.distance >= me.runner.goal
"""


def test_each_player_count_and_bot_has_a_run():
    result = run_json("check", "crazy-eights", "--games", 5, "--jobs", 1)
    assert (result["playable"], result["diagnostics"]) == (True, [])
    assert len({(each["players"], each["bots"]) for each in result["runs"]}) == 8
    for each in result["runs"]:
        assert each["finished"] + each["stuck"] + each["unfinished"] == each["games"] == 5
        assert each["decisions"] > each["turns"]["p90"] >= each["turns"]["median"] > 0


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_result_is_the_same_for_any_jobs_and_way_of_starting_them(method):
    if method == "fork" and sys.platform != "linux":
        pytest.skip("only Linux forks")
    arguments = ["check", "viral", "--players", "3", "--games", "6", "--seed", "4", "--json"]
    # The pool is made to seem worth starting, and the parent ignores its children, as some do.
    script = f"""
import multiprocessing, signal, deckgen.cli, deckgen.playtest.workers as workers
multiprocessing.set_start_method({method!r})
if hasattr(signal, "SIGCHLD"): signal.signal(signal.SIGCHLD, signal.SIG_IGN)
workers.WORTH_A_WORKER[{method!r}] = 1e-9
deckgen.cli.main()
"""
    command = [sys.executable, "-c", script, *arguments, "--jobs", "3"]
    apart = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=True)
    assert apart.stdout == run(*arguments, "--jobs", 1).stdout
    assert apart.stdout != run(*arguments, "--jobs", 1, "--seed", 5).stdout


@pytest.mark.parametrize(("seconds_a_batch", "started"), [(0.02, []), (0.25, [4]), (5, [8])])
def test_only_as_many_workers_are_spawned_as_pay(monkeypatch, seconds_a_batch, started):
    clock, pools = count(0, seconds_a_batch), []

    def pool(size, *more):
        pools.append(size)
        raise KeyboardInterrupt

    monkeypatch.setattr(workers, "thread_time", lambda: next(clock))
    monkeypatch.setattr(workers, "start_method", lambda: "spawn")
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool)
    run("build", "crazy-eights", "--jobs", 8, status=130 if started else 0)
    assert pools == started


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_every_process_cleanly():
    command = [
        sys.executable,
        "-m",
        "deckgen",
        "check",
        "clock",
        "--games",
        "99999999",
        "--jobs",
        "2",
    ]
    with subprocess.Popen(
        command,
        env=ENVIRONMENT,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stderr.readline().startswith("Played")
        os.killpg(process.pid, signal.SIGINT)
        # The pipe ends only when the workers have gone too.
        assert (process.stderr.read().split()[-1], process.wait()) == ("Stopped.", 130)


def test_as_written_is_unplayable_with_a_replay_of_the_freeze():
    arguments = ["check", "biotech", "--variant", "as-written", "--players", 2, "--games", 10]
    result = run_json(*arguments, "--bots", "random", "--jobs", 1, status=1)
    (found,) = result["diagnostics"]
    assert (result["playable"], found["code"], found["evidence"]) == (False, "frozen", "witnessed")
    assert run_json("replay", found["record"])["outcome"] == "stuck"
    assert "The game is frozen" in run("replay", found["record"]).stdout


def test_a_deck_with_no_rules_is_neither_playable_nor_not():
    assert run_json("check", "standard-pack") == {"playable": None, "diagnostics": [], "runs": []}


def test_check_finds_what_would_stop_a_build():
    cards = "wordy: {title: Wordy, text: %s}" % ("Far too many words. " * 200)
    Path("game.yaml").write_text(small_text("turn: {draw: 1}\nwin: count(me.hand) == 2", cards))
    assert "cannot be printed" in run("check", "game.yaml", "--jobs", 1, status=1).stdout


def test_the_report_is_one_page_with_plots_and_escaped_text():
    Path("race.yaml").write_text(RACE)
    run("check", "race.yaml", "--jobs", 1, "--report", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert "Hare &lt;b&gt;&amp; Tortoise" in page and "<i>" not in page
    assert page.count("<svg") == 2 * 4
    assert re.search(r"role furthest from an even share is .* more than luck explains", page)
    assert not re.search(r"<script|<link|src=|https?:", page)


def test_balance_finds_the_even_number_and_never_edits_the_deck():
    Path("race.yaml").write_text(RACE)
    result = run_json("balance", "race.yaml", "--games", 1800, "--minutes", 6, "--jobs", 1)
    goal = result["changes"]["tortoise.goal"]
    # In 10,000 games each, these alone came within 5 points of even.
    assert goal in (20, 21, 22)
    assert f"+  tortoise: {{title: Tortoise, kind: runner, goal: {goal}}}\n" in result["patch"]
    before, after = (result[when][0]["roles"]["hare"] for when in ("before", "after"))
    assert (before["wins"] > 1710, 720 < after["wins"] < 1080) == (True, True)
    assert Path("race.yaml").read_text() == RACE


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("tortoise.goal", "tortoise.gaol", "did you mean `tortoise.goal`?"),
        ("  adjustable:\n    tortoise.goal: {min: 5, max: 60}\n", "", "adjustable"),
    ],
)
def test_balance_says_what_it_needs(old, new, said):
    Path("race.yaml").write_text(RACE.replace(old, new))
    assert said in run("balance", "race.yaml", status=1).stderr


def test_list_shows_bundled_decks_and_ones_own():
    for name, text in (("race", RACE), ("broken", "title: [")):
        Path(name).mkdir()
        Path(name, "deck.yaml").write_text(text)
    decks = {deck["name"]: deck for deck in run_json("list")["decks"]}
    assert (decks["viral"]["players"], decks["viral"]["cards"]) == ({"min": 2, "max": 5}, 146)
    assert 6 <= decks["viral"]["minutes"]["min"] < decks["viral"]["minutes"]["max"] <= 25
    assert (decks["race"]["languages"], decks["broken"]["title"]) == (["en"], None)


def test_the_stored_listing_is_current():
    assert json.loads(LISTING.read_bytes()) == listing(), "run scripts/store_listing.py"


TORTOISE = "  tortoise: {title: Tortoise, kind: runner, goal: 40}"
CARD_LAST = (
    re.sub(r"(?s)(cards:.*)(rules:.*)", r"\2\1", RACE.replace(TORTOISE + "\n", "")) + TORTOISE
)
ACCENTED = RACE.replace("title: Tortoise", "title: Tórtola 40")


@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "-p0", "--binary", "-i"]])
@pytest.mark.parametrize(
    "saved",
    [
        ACCENTED.encode(),
        ACCENTED.replace("\n", "\r\n").encode("utf-8-sig"),
        ACCENTED.replace("\n", "\r\n").encode("cp1252"),
        ACCENTED.replace("ó", "o\u0301").encode(),
        CARD_LAST.encode(),
    ],
    ids=["plain", "notepad", "legacy", "split accents", "no last line end"],
)
def test_the_patch_applies_however_the_deck_was_saved(tool, saved):
    if not shutil.which(tool[0]):
        pytest.skip(f"needs {tool[0]}")
    Path("race.yaml").write_bytes(saved)
    deck = load_deck("race.yaml")
    diff = patch(deck, find_knobs(deck, Problems()), [(21,)])
    Path("better.patch").write_bytes(diff.encode(errors="surrogateescape"))
    subprocess.run([*tool, "better.patch"], check=True, capture_output=True)
    assert Path("race.yaml").read_bytes() == saved.replace(b"goal: 40", b"goal: 21")
