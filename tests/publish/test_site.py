"""`deckgen publish`, judged by the files that it leaves and by a browser that opens them."""

import json
import re
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZipFile

import pytest

from deckgen.kit import pipeline
from tests.booklet.kits import pond
from tests.cli.running import run, run_json
from tests.sheets.paper import texts

ANSWER = "Only the otter"
CHANGES = {
    "win: count(me.hand) == 0": "win: count(me.hand) != 3",
    "title: Pond Life": 'title: Pond </title><script>alert(1)</script> "Life"',
    "title: Reed": """title: 'R" onload="alert(2)'""",
    "Gather what your habitat needs.": r"Take <b>half</b>, or $\frac{1}{2}$, of H~2~O :fish:.",
    "[Who eats the pike?]": f"[{{text: 'Who eats the pike?', answer: {ANSWER}}}]",
}
ONE_KIT = ("--paper", "a4", "--ink", "low")
FAULTS = """() => [
    ...[...document.images].filter((e) => !e.naturalWidth || !e.hasAttribute("alt")),
    ...[...document.querySelectorAll("a")].filter((e) => !e.textContent.trim()),
    ...document.querySelectorAll("script, [onload], b"),
    ...[...document.querySelectorAll("h1, h2, h3, h4, h5, h6")].filter(
        (e, n, all) => e.tagName[1] > (n ? +all[n - 1].tagName[1] + 1 : 1)),
    ...(document.documentElement.scrollWidth > innerWidth ? [document.body] : []),
].map((e) => e.outerHTML.slice(0, 100))"""


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def all_words(folder):
    """Of every page and PDF, in archives too."""
    files = contents(folder)
    for name in [name for name in files if name.endswith(".zip")]:
        with ZipFile(BytesIO(files[name])) as archive:
            files |= {f"{name}/{each}": archive.read(each) for each in archive.namelist()}
    pdfs = {data for name, data in files.items() if name.endswith(".pdf")}
    pages = [data.decode() for name, data in files.items() if name.endswith((".html", ".json"))]
    return " ".join([*files, *pages, *(text for pdf in pdfs for text in texts(pdf))])


@pytest.fixture
def table(tmp_path):
    (tmp_path / "my #1 list.csv").write_text("Front,Back\ncat,gato\ndog,perro\n", "utf-8")
    return tmp_path / "my #1 list.csv"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A game in two languages, and a table; with the output, and how often it was played."""
    folder = tmp_path_factory.mktemp("publish")
    (folder / "pond").mkdir()
    pond(folder / "pond", CHANGES)
    run("translate", folder / "pond", "ar")
    (folder / "año.csv").write_text("Front,Back\ncat,gato\ndog,perro\n", "utf-8")
    played, check_deck = [], pipeline.check_deck
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pipeline, "check_deck", lambda *a: played.append(a) or check_deck(*a))
        options = ("--ink", "color", "--ink", "mono", "--jobs", 1, "--out", folder / "site")
        result = run("publish", folder / "pond", folder / "año.csv", *options)
    return folder / "site", result, len(played)


def test_a_game_is_played_once_and_each_kit_is_announced(published):
    _, result, played = published
    assert played == 1
    assert "Kit 8 of 12: pond, Arabic, Letter, mono" in result.stderr
    assert "Wrote 5 pages and 12 kits" in result.stdout


def test_every_link_is_relative_and_leads_to_a_file(published):
    site = published[0]
    for page in [*site.rglob("*.html"), site / "assets/site.css"]:
        found = re.findall(r'(?:href=|src=|url\()"([^"#][^"]*)"', page.read_text("utf-8"))
        assert found
        assert [each for each in found if not (page.parent / unquote(each)).is_file()] == []
        assert not any(each.startswith("/") for each in found)


def test_answers_are_published_only_when_asked(published, tmp_path):
    site, result, _ = published
    words = all_words(site)
    assert "Who eats the pike?" in words
    assert ANSWER not in words
    assert "The answers of pond are left out" in result.stdout
    assert "gato" not in (site / "año/en/index.html").read_text("utf-8")
    asked = ("--answers", "--lang", "en", "--no-check", *ONE_KIT)
    run("publish", site.parent / "pond", "--out", tmp_path, *asked)
    assert ANSWER in all_words(tmp_path)


def test_a_ready_made_game_has_its_rules_and_no_key_unless_asked(tmp_path):
    rows = "".join(f"word{n},mot{n}\n" for n in range(12))
    (tmp_path / "list.csv").write_text(f"English,French\n{rows}", "utf-8")
    site = tmp_path / "site"
    command = ("publish", tmp_path / "list.csv", "--game", "loop", "--out", site, *ONE_KIT)
    run(*command, "--answers")
    assert "list-en-a4-low.zip/key.pdf" in all_words(site)
    assert run_json(*command)["withheld"] == ["list"]
    assert not re.search("(?i)key.pdf|: answer key", all_words(site))
    assert re.search(r"Setting up</h3>\s*<ol>", (site / "list/en/index.html").read_text("utf-8"))


def test_a_visitor_reads_the_rules_and_downloads_a_kit(published, browser):
    site = published[0]
    with browser.new_context(viewport={"width": 360, "height": 700}) as context:
        page, fetched = context.new_page(), []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto((site / "index.html").as_uri())
        assert page.evaluate(FAULTS) == []
        page.get_by_role("link", name="Pond").click()
        page.wait_for_load_state()
        assert page.title() == 'Pond </title><script>alert(1)</script> "Life"'
        assert page.evaluate(FAULTS) == []
        rules = page.locator("#rules")
        assert "Take <b>half</b>" in rules.inner_text()
        assert rules.get_by_role("img", name="1/2").count() == 1
        assert rules.get_by_role("heading", name="Setting up", level=3).count() == 1
        assert rules.get_by_role("rowheader", name="Marsh").count() == 1
        assert rules.locator("ol > li").first.inner_text().startswith("With fewer than 3 players")
        with page.expect_download() as download:
            page.get_by_role("link", name="Letter Black and white").click()
        with ZipFile(download.value.path()) as archive:
            assert archive.namelist()[:3] == ["how-to-print.pdf", "cards.pdf", "rules.pdf"]
            assert "Letter card" in texts(archive.read("how-to-print.pdf"))[0]

        page.get_by_role("link", name="العربية").click()
        page.wait_for_load_state()
        assert page.evaluate("[document.dir, document.documentElement.lang]") == ["rtl", "ar"]
        assert page.evaluate(FAULTS) == []
        page.locator(".home").click()
        page.get_by_role("link", name="Año").click()
        page.wait_for_load_state()
        assert page.get_by_role("img", name="Card: dog").count() == 1
        assert [url for url in fetched if not url.startswith(site.as_uri())] == []


def test_publishing_again_replaces_only_what_is_its_own(table, tmp_path):
    site = tmp_path / "site"
    first = run_json("publish", table, "--out", site, *ONE_KIT)
    before = contents(site)
    run("publish", table, "--out", site, *ONE_KIT)
    assert contents(site) == before

    old = site / first["kits"][0]
    (site / "notes.txt").write_text("Mine")
    old.write_text("Changed")
    run("publish", table, "--out", site, "--paper", "letter", "--ink", "low")
    assert ((site / "notes.txt").read_text(), old.read_text()) == ("Mine", "Changed")
    assert not old.with_suffix("").exists()

    before = contents(site)
    refusal = run("publish", table, "--out", site, *ONE_KIT, status=1)
    assert f"{old} is not as deckgen wrote it" in refusal.stderr
    assert contents(site) == before


def test_another_site_and_what_lies_outside_are_left_alone(table, tmp_path):
    site, other = tmp_path / "site", tmp_path / "other"
    run("publish", table, "--out", other, *ONE_KIT)
    before = contents(other)
    site.mkdir()
    (site / "index.html").write_text("Our school")
    assert "index.html is not as" in run("publish", table, "--out", site, status=1).stderr
    assert contents(site) == {"index.html": b"Our school"}

    (site / "index.html").unlink()
    (site / "assets").symlink_to(other / "assets")
    assert "A link leads" in run("publish", table, "--out", site, *ONE_KIT, status=1).stderr
    (site / "assets").unlink()
    listed = json.loads(before["deckgen-site.json"])["sha256"]
    outside = {"sha256": {f"../other/{name}": value for name, value in listed.items()}}
    (site / "deckgen-site.json").write_text(json.dumps(outside))
    run("publish", table, "--out", site, *ONE_KIT)
    assert contents(other) == before


def test_languages_that_a_deck_lacks(table, tmp_path):
    refusal = run("publish", "clock", "--lang", "de", "--out", tmp_path / "site", status=2)
    assert "deckgen translate DECK de" in refusal.stderr
    assert not (tmp_path / "site").exists()
    result = run("publish", table, "--lang", "es", "--lang", "fr", "--out", tmp_path, status=2)
    assert "no translation into French" in result.stderr
    mixed = ("clock", table, "--lang", "ar", "--lang", "en", "--out", tmp_path / "site")
    assert "list has no translation into Arabic" in run("publish", *mixed, status=2).stderr
    run("publish", table, "--lang", "es", "--out", tmp_path / "site", *ONE_KIT)
    assert '<html lang="es"' in (tmp_path / "site/index.html").read_text("utf-8")
