"""The rules' tutorial, their reference and the API's page say what the program does."""

import json
import re
import shlex
from pathlib import Path

import pytest

import deckgen
from deckgen.engine import faults
from deckgen.engine.engine import Engine
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.check import Plan, check_deck
from deckgen.playtest.games import Run, play_games
from deckgen.rules import parsing, schema, steps
from deckgen.rules.functions import USAGE
from tests.authoring.test_docs import DOCS, blocks
from tests.cli.running import run
from tests.engine.support import deck_from

REFERENCE = (DOCS / "rules-reference.md").read_text(encoding="utf-8")
(_, _, EXAMPLE), (_, _, IN_ROUNDS) = blocks("rules-reference.md")


def section(heading, page=REFERENCE):
    level = re.search(rf"(?m)^(#+) {re.escape(heading)}$", page)
    return re.split(rf"\n#{{1,{len(level[1])}}} ", page[level.end() :])[0]


def examples(heading):
    return re.findall(r"(?m)^\| `([^`]+)` \|", section(heading))


def play_as_raid(step):
    """Put a step into the example's `raid`, and see that bots get to run it."""
    ending = "      - add: {me.score: 1}\n"
    engine = Engine(deck_from(EXAMPLE.replace(ending, f"      - {step}\n{ending}")))
    tally = play_games(BotKnowledge(engine), Run(3, "random", 4), range(4))
    assert tally.endings == {"finished": 4}
    assert tally.used[list(engine.deck.by_id).index("raid")]


def test_the_example_deck_is_playable():
    playtest = check_deck(deck_from(EXAMPLE), Plan(is_brief=True))
    assert (playtest.playable, playtest.findings) == (True, ())


@pytest.mark.parametrize("step", [step for step in examples("Steps") if step != "prevent"])
def test_a_step_in_the_reference_runs(step):
    play_as_raid(step)


@pytest.mark.parametrize("step", examples("Steps in a phase"))
def test_a_step_for_a_phase_runs(step):
    engine = Engine(deck_from(IN_ROUNDS.replace("      play:", f"      try: {step}\n      play:")))
    assert play_games(BotKnowledge(engine), Run(4, "random", 2), range(2)).won == 2


@pytest.mark.parametrize("formula", examples("Formulas"))
def test_a_formula_in_the_reference_runs(formula):
    play_as_raid(f"let: {{result: {json.dumps(formula)}}}")


def test_the_reference_has_every_construct():
    written = examples("Steps") + examples("Steps in a phase")
    assert {re.match(r"\W*(\w+)", step)[1] for step in written} == set(steps.VERBS)
    assert set(re.findall(r"(\w+)\(", " ".join(examples("Formulas")))) == {*USAGE, "worth"}
    parts = (
        schema.Pile,
        schema.Counter,
        schema.Limit,
        schema.Advice,
        schema.Adjustable,
        schema.Definition,
        schema.Routine,
    )
    in_phases = {steps.Turns, steps.Tricks, steps.EachTeam, steps.EndPhase, steps.EndRound}
    for heading, models in {
        "The `rules` section": (schema.RulesSection, schema.Rank, schema.Condition, *parts),
        "What a card does": (schema.Behaviour, schema.Reaction),
        "Rounds": (schema.Rounds, *in_phases),
        "Steps": (*(set(steps.VERBS.values()) - in_phases), steps.Titled),
    }.items():
        words = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", section(heading)))))
        assert {key for model in models for key in model.names()} <= words


def test_the_reference_has_the_real_limits():
    limits = [faults.MAX_LAPS, faults.MAX_STEPS_PER_TURN, faults.MAX_WORK, faults.MAX_DEPTH]
    limits += [faults.MAX_ITEMS, faults.MAX_VALUE, parsing.MAX_LENGTH, parsing.MAX_DEPTH]
    assert re.findall(r"\| ([\d,]+) \|", section("Limits")) == [f"{limit:,}" for limit in limits]


def test_the_tutorial_can_be_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tide-pool").mkdir()
    pieces = blocks("rules-tutorial.md")
    for (language, name, text), following in zip(pieces, [*pieces[1:], None], strict=True):
        if language == "yaml":
            Path(name).write_text(text)
        elif language == "diff":
            lines = text.splitlines(keepends=True)
            old, new = ("".join(x[1:] for x in lines if x[0] != sign) for sign in "+-")
            assert Path(name).read_text().count(old) == 1
            Path(name).write_text(Path(name).read_text().replace(old, new))
        elif language == "sh":
            promised = following[2]
            result = run(*shlex.split(text)[1:], "--jobs", 1, status=int("error" in promised))
            assert all(line in result.output for line in promised.splitlines()), result.output
            assert "warning" not in result.stderr
    assert Path("output/tide-pool-en/rules.pdf").is_file()


def test_the_api_page_runs_and_names_all_that_is_public(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    for _, _, code in blocks("python.md"):
        exec(code, {})
    # Each name opens a heading or a row, or stands in the head of a table.
    labels = " ".join(re.findall(r"(?m)^#+ .*|^\| `\w+`|^\|.*(?=\n\|---)", page))
    assert set(deckgen.__all__) <= set(re.findall(r"`(\w+)", labels))
    assert set(re.findall(r"(?m)^(?:#+ |\| )`([A-Z]\w+)", page)) <= set(deckgen.__all__)
    for owner in (deckgen.Game, deckgen.State):
        members = {name for name in vars(owner) if not name.startswith("_")}
        assert members <= set(re.findall(r"(?m)^\| `(\w+)", page))
