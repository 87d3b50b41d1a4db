import pytest

from tests.faces.studio import Studio


@pytest.fixture(autouse=True)
def _no_system_fonts(monkeypatch):
    monkeypatch.setenv("DECKGEN_SYSTEM_FONTS", "")


@pytest.fixture
def studio(tmp_path):
    (tmp_path / "deck").mkdir()
    return Studio(tmp_path / "deck")
