import shutil

import pytest

from tests.release.stored_files import STORED


@pytest.fixture(autouse=True)
def users_folder(tmp_path, monkeypatch):
    """Every test works in a copy of what the release wrote, with its printers."""
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
