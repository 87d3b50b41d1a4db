import shutil
from contextlib import closing

import pytest

from deckgen.studio.app import create_app
from deckgen.studio.state import StudioState
from tests.studio.decks import POND, write_deck
from tests.studio.running import serving, visiting


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The folder that the studio is started in."""
    monkeypatch.setenv("DECKGEN_CONFIG", str(tmp_path / "config"))
    write_deck(tmp_path / "home/pond", POND)
    return tmp_path / "home"


@pytest.fixture
def client(home):
    with closing(StudioState(home)) as studio:
        app = create_app(studio)
        app.testing = True
        yield app.test_client()


@pytest.fixture
def post(client):
    """Sends a form, as one of the studio's own pages would."""
    token = client.application.jinja_env.globals["token"]
    return lambda address, **form: client.post(address, data={"token": token, **form})


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("studio")


@pytest.fixture(scope="session")
def address(browser, folder):
    with serving(folder) as found:
        yield found


@pytest.fixture
def page(browser, address, folder):
    """In a studio with no decks of its own, no printers and no remembered answers."""
    for path in folder.iterdir():
        shutil.rmtree(path)
    with visiting(browser, address) as opened:
        yield opened
