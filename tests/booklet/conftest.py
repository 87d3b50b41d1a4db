import pytest


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    monkeypatch.setenv("DECKGEN_SYSTEM_FONTS", "")
