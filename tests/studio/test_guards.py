import json
import re
import socket
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from deckgen.bundled import DECKS
from deckgen.cli import main
from deckgen.diagnostics import UsageError
from deckgen.studio.decks import require_writable
from deckgen.studio.guards import MAX_UPLOAD_BYTES
from tests.studio.decks import POND, files_in, write_deck
from tests.studio.running import PROJECT

TABLE = b"title,text\nCell,Small\n"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "127.0.0.1.other.example:8352"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_a_stranger_is_refused_and_learns_no_token(client, home, headers):
    token, before = client.application.jinja_env.globals["token"], files_in(home)
    read = client.get("/check?deck=pond", headers=headers)
    written = client.post("/new", data={"token": token, "kind": "matching"}, headers=headers)
    assert (read.status_code, written.status_code) == (403, 403)
    assert token not in read.text
    assert files_in(home) == before


@pytest.mark.parametrize("token", [{}, {"token": "wrong"}, {"token": "é"}], ids=ascii)
def test_every_route_that_writes_needs_the_token(client, token):
    rules = [
        rule.rule for rule in client.application.url_map.iter_rules() if "POST" in rule.methods
    ]
    assert len(rules) >= 6
    for rule in rules:
        form = {"deck": "pond", "kind": "matching", **token}
        assert client.post(rule.replace("<job_id>", "1"), data=form).status_code == 403


@pytest.mark.parametrize("address", ["/check?deck=pond", "/nowhere"])
def test_pages_may_load_nothing_from_elsewhere(client, address):
    policy = client.get(address).headers["Content-Security-Policy"]
    sources = {source for rule in policy.split("; ") for source in rule.split()[1:]}
    assert sources == {"'none'", "'self'"}
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy


def test_nothing_outside_the_decks_is_served(client, home):
    outside = write_deck(home.parent / "outside", POND.replace("Pond", "Private"))
    (home / "linked-folder").symlink_to(outside.parent)
    (home / "linked-file").mkdir()
    (home / "linked-file/deck.yaml").symlink_to(outside)
    names = ("../outside", outside, "linked-folder", "linked-file", "pond/../../outside", "")
    addresses = [f"/author?deck={name}" for name in names]
    addresses += ["/static/../app.py", "/static/%2e%2e/app.py", "/fonts/..", "/pictures/a/b.png"]
    for address in addresses:
        response = client.get(address)
        assert (response.status_code, "Private" in response.text) == (404, False), address


@pytest.mark.parametrize("deck", ["pond", "standard-pack"])
def test_a_link_does_not_lead_a_translation_outside(client, post, home, deck):
    outside = home.parent / "outside"
    outside.mkdir()
    (outside / "fr.po").write_text("Private words\n")
    (home / "locales").mkdir()
    (home / "locales/standard-pack").symlink_to(outside)
    (home / "pond/locales").symlink_to(outside)
    before = files_in(outside)
    for language in ("fr", "sw"):
        responses = [client.get(f"/translate?deck={deck}&lang={language}")]
        responses += [post("/translate", deck=deck, lang=language, item="x", form="y")]
        assert all("link" in each.text and each.status_code >= 400 for each in responses)
    assert "Private" not in client.get(f"/print?deck={deck}&lang=fr").text
    assert files_in(outside) == before


def test_nothing_is_written_among_the_bundled_decks_even_if_started_there():
    with pytest.raises(UsageError, match="bundled decks stay as they are"):
        require_writable(DECKS / "viral/locales/viral/fr.po", DECKS / "viral")


def test_an_upload_is_limited(client, home):
    before, too_many = files_in(home), {"CONTENT_LENGTH": str(MAX_UPLOAD_BYTES + 1)}
    form = {"files": (BytesIO(TABLE), "big.csv")}
    response = client.post("/new", data=form, environ_overrides=too_many)
    assert (response.status_code, "20 MB" in response.text) == (413, True)
    assert files_in(home) == before


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("pond.csv", "pond-2"),
        ("../../pond/deck.csv", "deck"),
        ("viral.csv", "viral-2"),
        ("خلايا.csv", "خلايا"),
    ],
)
def test_an_upload_gets_a_new_folder_and_overwrites_nothing(post, home, name, folder):
    before = files_in(home.parent)
    assert post("/new", files=(BytesIO(TABLE), name)).status_code == 303
    after = files_in(home.parent)
    assert before.items() <= after.items()
    assert {path.parent for path in after.keys() - before.keys()} == {home / folder}


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", "--port", str(port), "--no-browser"])
    assert result.exit_code == 2
    assert f"Port {port} cannot be used: another program has it" in result.stderr


def test_other_commands_do_not_import_the_studio():
    script = (
        "import sys, importlib, deckgen.cli as cli, deckgen.kit\n"
        "for name in cli.COMMANDS: importlib.import_module(f'deckgen.cli.{name}')\n"
        "print({'flask', 'waitress', 'deckgen.studio'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=PROJECT, text=True)
    assert printed.strip() == "set()"


def test_a_form_from_before_a_restart_is_offered_again(client, post, home):
    page = client.post("/new", data={"token": "old", "kind": "matching"})
    fields = dict(re.findall(r'name="(kind|token)" value="([^"]+)"', page.text))
    assert (page.status_code, client.post("/new", data=fields).status_code) == (403, 303)
    assert client.get("/token", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


def test_a_form_sent_twice_acts_once(post, home):
    assert len({post("/new", kind="matching", once="a").location for _ in range(2)}) == 1
    assert post("/new", kind="matching", once="b").location == "/author?deck=my-matching-2"


def test_no_upload_or_cell_leads_a_picture_outside_its_deck(post, home):
    table = b"Title,Picture\nA,../../a.png\nB,/b.png\nC,art/c.png\n"
    post("/new", files=(BytesIO(table), "list.csv"))
    (outside := home.parent / "outside").mkdir()
    before = files_in(home.parent)
    files = [(BytesIO(b"x"), name) for name in ("../../a.png", "/b.png", "../pond/d.png")]
    assert post("/author/pictures", deck="list", files=files).status_code == 200
    assert all(
        p.is_relative_to(home / "list") for p in files_in(home.parent).keys() - before.keys()
    )
    (home / "list/art").symlink_to(outside)
    reply = post("/author/pictures", deck="list", files=(BytesIO(b"x"), "c.png"))
    assert (reply.status_code, files_in(outside)) == (400, {})


def test_a_bundled_deck_is_not_edited(post):
    before = files_in(DECKS / "clock")
    replies = [post("/author/grid", deck="clock", changes='{"settings": {"title": "Mine"}}')]
    replies += [post("/author/pictures", deck="clock", files=(BytesIO(b"x"), "a.png"))]
    assert [reply.status_code for reply in replies] == [400, 400]
    assert files_in(DECKS / "clock") == before


@pytest.mark.parametrize(
    "changes", ["", "[]", '{"rows": [{"at": -1}]}', '{"settings": {"cards": "x"}}']
)
def test_changes_that_no_page_sends_are_refused(post, home, changes):
    assert post("/author/grid", deck="pond", changes=changes).status_code == 400
    assert (home / "pond/deck.yaml").read_text() == POND


def test_a_kit_gives_only_its_own_files(client, post, home):
    (private := home.parent / "private.pdf").write_text("Private")
    (kit := home / "output/odd").mkdir(parents=True)
    (kit / "link.pdf").symlink_to(private)
    names = ["link.pdf", "../../../private.pdf", str(private)]
    (kit / "kit.json").write_text(json.dumps({"deck": "pond", "files": names}))
    assert client.get("/kits/odd").status_code == 200
    assert client.get("/kits/odd/files/link.pdf").status_code == 404
    assert ZipFile(BytesIO(client.get("/kits/odd/files/odd.zip").data)).namelist() == [
        "odd/kit.json"
    ]
    post("/kits/delete", name="odd")
    assert private.exists()
