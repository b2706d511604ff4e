"""Work on a second core gives what it would give on the first."""

import subprocess
import sys

import pytest

from tests.support.generating import REPO, succeed, tree

SCRIPT = """
import os
from kubetypes import background
from kubetypes.errors import UserError

background._may_fork, parent = True, os.getpid()
def refuse():
    raise UserError(os.getpid() != parent)
def die():
    return os.getpid() == parent or os._exit(1)

with background.in_background(lambda: bytes(2**20)):
    pass  # Nobody takes this result, and that must not hang.
with background.in_background({work}) as result:
    try:
        print(result())
    except UserError as error:
        print(error)
"""


@pytest.mark.parametrize("work", ["lambda: os.getpid() != parent", "refuse", "die"])
def test_results_and_errors_come_back_and_lost_work_is_redone(work):
    command = [sys.executable, "-c", SCRIPT.format(work=work)]
    assert subprocess.check_output(command, text=True, timeout=60) == "True\n"


def test_the_command_writes_what_one_process_would(tmp_path):
    arguments = ["generate", REPO / "tests/golden/shared.yaml", "-o", tmp_path / "a"]
    succeed(*arguments)
    before = tree(tmp_path)
    command = [sys.executable, "-m", "kubetypes", *arguments, "--update-pins"]
    assert "up to date" in subprocess.check_output(command, text=True)
    assert tree(tmp_path) == before
