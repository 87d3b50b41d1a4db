import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder_with_no_system_fonts(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKGEN_SYSTEM_FONTS", "")
    monkeypatch.chdir(tmp_path)
