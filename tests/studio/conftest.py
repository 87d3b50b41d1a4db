from contextlib import closing

import pytest

from deckgen.studio.app import create_app
from deckgen.studio.state import StudioState
from tests.studio.decks import POND, write_deck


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
