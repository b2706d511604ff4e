"""Only our own files are replaced or removed, whatever happens to a run."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.generating import REPO, refuse, run, succeed, tree, write_yaml
from tests.support.schemas import STRING, crd, obj

OLD = ("generate", "old.yaml", "-o", "m", "--include=Widget")
NEW = ("generate", "new.yaml", "-o", "m", "--include=Widget", "--include=Toleration")
MODULE = Path("m/example_com/v1.py")

KILL_AT_A_RENAME = """
import os, signal, sys
from kubetypes.cli import main
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove") and "cache" not in str(arguments[0]):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(count)
main()
"""


@pytest.fixture(autouse=True)
def _generated(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("writing"))
    monkeypatch.setenv("PYTHONPATH", str(REPO / "codegen"))
    write_yaml(Path("old.yaml"), crd(STRING), crd(STRING, group="old.example.com"))
    write_yaml(Path("new.yaml"), crd(obj({"size": STRING})))
    succeed(*OLD)
    Path("m/mine.py").write_text("mine")


def start(*arguments, **options):
    command = [sys.executable, "-m", "kubetypes", *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def test_stale_files_go_and_the_rest_are_not_touched():
    Path("m/old_example_com/__pycache__").mkdir()
    Path("m/old_example_com/__pycache__/v1.cpython-311.pyc").touch()
    os.utime("m/meta/v1.py", (1, 1))
    succeed(*NEW)
    assert not Path("m/old_example_com").exists()
    assert Path("m/meta/v1.py").stat().st_mtime == 1
    assert Path("m/mine.py").read_text() == "mine"


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("m/example_com/v1.py", "was edited by hand"),
        ("m/old_example_com/v1.py", "was edited by hand"),
        ("m/core/v1.py", "was not written by kubetypes"),
    ],
)
def test_the_users_work_stops_a_run_unless_forced(path, message):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("precious")
    before = tree(Path("m"))
    assert f"{path} {message}" in refuse(*NEW)
    assert tree(Path("m")) == before
    succeed(*NEW, "--force")
    assert b"precious" not in tree(Path("m")).values()


def test_converted_line_ends_are_no_edit():
    for name, content in tree(Path("m")).items():
        Path("m", name).write_bytes(content.replace(b"\n", b"\r\n"))
    assert "up to date" in succeed(*OLD, "--check")
    assert "up to date" in succeed(*OLD)
    assert "written" in succeed(*NEW)


def test_check_names_stale_files_and_writes_nothing():
    before = tree(Path())
    result = run(*NEW, "--check")
    assert result.exit_code == 1
    assert str(MODULE) in result.output
    assert "m/old_example_com/v1.py" in result.output
    assert run("generate", "-o", "absent", "--check").exit_code == 1
    assert tree(Path()) == before
    assert not Path("absent").exists()


def test_a_repeated_run_still_notices_every_change():
    assert "up to date" in succeed(*OLD)
    MODULE.write_text(MODULE.read_text().replace("Widget", "Wodget"))
    assert run(*OLD, "--check").exit_code == 1
    succeed(*OLD, "--force")
    write_yaml(Path("old.yaml"), crd(obj({"novel": STRING})))
    assert run(*OLD, "--check").exit_code == 1


def test_nothing_outside_the_folder_is_reached():
    Path("elsewhere").mkdir()
    Path("m/core").symlink_to("../elsewhere")
    assert "is a link" in refuse(*NEW, "--force")

    Path("m/kubetypes-manifest.json").write_text(
        '{"format": 1, "files": {"../old.yaml": ""}}'
    )
    assert "is damaged" in refuse(*OLD)
    succeed(*OLD, "--force")
    assert Path("old.yaml").exists()


def test_a_damaged_lock_is_stale_and_gives_way_to_force():
    before = tree(Path("m"))
    Path("m/kubetypes.lock").write_text("<<<<<<< HEAD")
    assert "not a whole lock" in refuse(*OLD)
    assert run(*OLD, "--check").exit_code == 1
    succeed(*OLD, "--force")
    assert tree(Path("m")) == before


def test_a_package_that_would_hide_a_module_is_refused():
    Path("m/core/v1").mkdir(parents=True)
    Path("m/core/v1/__init__.py").touch()
    assert "would hide the module" in refuse(*NEW)


def test_a_write_that_fails_changes_nothing():
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    before = tree(Path("m"))
    process = start(*NEW, preexec_fn=limit_file_size)
    assert "nothing was changed" in process.communicate()[1]
    assert process.returncode == 2
    assert tree(Path("m")) == before
    succeed(*NEW)


@pytest.mark.parametrize("renames", [0, 1, 4, 9, 11])
@pytest.mark.parametrize("following", [OLD, NEW])
def test_the_run_after_a_kill_succeeds(renames, following):
    succeed(*following)
    expected = tree(Path("m"))
    succeed(*OLD)
    command = [sys.executable, "-c", KILL_AT_A_RENAME, str(renames), *NEW]
    assert subprocess.run(command).returncode == -signal.SIGKILL
    succeed(*following)
    assert tree(Path("m")) == expected


def test_runs_at_once_take_turns():
    outcomes = []
    for arguments in NEW, OLD:
        succeed(*arguments)
        outcomes.append(tree(Path("m")))
    for process in [start(*arguments) for arguments in (NEW, OLD) * 3]:
        assert "Error" not in process.communicate()[1]
        assert process.returncode == 0
    assert tree(Path("m")) in outcomes
