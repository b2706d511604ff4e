"""Status 1 means that a check found something, and nothing else."""

import os
import subprocess
import sys

import pytest

from kubetypes import cli
from kubetypes.schemas import load
from tests.support.generating import REPO, run

KUBETYPES = [sys.executable, "-m", "kubetypes"]


def raising(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [(KeyboardInterrupt, 130, "Interrupted"), (MemoryError, 2, "out of memory")],
)
def test_a_run_that_is_cut_short(error, status, message, monkeypatch):
    monkeypatch.setattr(load, "schemas_to_inspect", raising(error))
    result = run("explain", "Pod")
    assert result.exit_code == status and message in result.stderr


def test_a_bug_keeps_its_traceback(monkeypatch, capsys):
    monkeypatch.setattr(cli, "command", lambda **_: 1 / 0)
    monkeypatch.setattr(cli.gc, "disable", print)
    monkeypatch.setattr(cli.gc, "freeze", print)
    with pytest.raises(SystemExit, match="2"):
        cli.main()
    assert "ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.parametrize(
    "words",
    [
        ["validate"],
        ["generate", "-", "-o", "m"],
        ["diff", "-", "1.36"],
        ["convert", "--from", REPO / "output/k8s_1_30"],
    ],
)
def test_closed_standard_input(words, tmp_path):
    done = subprocess.run(
        [*KUBETYPES, *words],
        cwd=tmp_path,
        capture_output=True,
        preexec_fn=lambda: os.close(0),
    )
    assert done.returncode == 2 and done.stderr.startswith(b"Error: "), done.stderr


def test_a_reader_that_has_had_enough(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    words = [*KUBETYPES, "explain", "Pod"]
    done = subprocess.run(words, cwd=tmp_path, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
