import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test reads or writes the real user's hangar."""
    monkeypatch.setenv("TILTDODGE_HOME", str(tmp_path / "home"))


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the real command in the test's own folder."""
    import tiltdodge

    monkeypatch.setenv("PYTHONPATH", tiltdodge.__path__[0] + "/..")

    def run(*words, status=0, stdin=""):
        command = [sys.executable, "-m", "tiltdodge", *map(str, words)]
        done = subprocess.run(
            command, cwd=tmp_path, input=stdin, capture_output=True, encoding="utf-8", timeout=300
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
