import os

import pytest

from tests.studio.running import browsing, find_chromium


@pytest.fixture(autouse=True)
def printers_folder(tmp_path, monkeypatch):
    """No test may touch the user's own printers."""
    monkeypatch.setenv("DECKGEN_CONFIG", str(tmp_path / "config"))
    return tmp_path / "config"


@pytest.fixture(scope="session")
def browser():
    if executable := find_chromium():
        with browsing(executable) as launched:
            yield launched
    else:
        give_up = pytest.fail if os.environ.get("DECKGEN_REQUIRE_BROWSER") else pytest.skip
        give_up("No Chromium was found. Install it, or set DECKGEN_CHROMIUM to its path.")
