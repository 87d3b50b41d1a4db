import pytest


@pytest.fixture(autouse=True)
def printers_folder(tmp_path, monkeypatch):
    """No test may touch the user's own printers."""
    monkeypatch.setenv("DECKGEN_CONFIG", str(tmp_path / "config"))
    return tmp_path / "config"
