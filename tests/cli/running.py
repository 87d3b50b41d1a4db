import json

from click.testing import CliRunner

from deckgen.cli import main


def run(*arguments, status=0, typed=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def run_json(*arguments, status=0):
    return json.loads(run(*arguments, "--json", status=status).stdout)
