"""The examples in the README and the manual run, and their links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.generating import REPO, run, succeed

PAGES = [REPO / "README.md", *sorted((REPO / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    )


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "python")],
    ids=lambda page: page.name,
)
def test_examples(page):
    code = "\n".join(blocks(page, "python"))
    assert "assert " in code
    exec(compile(code, page.name, "exec"), {})


@pytest.mark.upstream
def test_the_tutorial(tmp_path):
    """A block that names a file is added to it, and the commands are run."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    text = (REPO / "docs/tutorial.md").read_text("utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S):
        if language == "sh":
            environment = os.environ | {"PATH": path}
            subprocess.run(
                ["sh", "-ec", block], cwd=tmp_path, env=environment, check=True
            )
        else:
            with (tmp_path / block.split()[1]).open("a") as file:
                file.write(block)
    assert (tmp_path / "shop.yaml").read_text().count("nodeSelectorTerms") == 2
    assert "cnpg 1.30.0" in (tmp_path / "k8s/__init__.py").read_text()
    assert not (tmp_path / "k8s/batch").exists()


def test_the_readmes_graph_is_what_the_command_draws(monkeypatch):
    monkeypatch.chdir(REPO)
    assert blocks(PAGES[0], "mermaid") == [succeed("graph", "Cluster.spec.affinity")]


def test_the_readmes_mistake_gets_the_verdict_that_it_shows(monkeypatch):
    monkeypatch.chdir(REPO)
    command, _, shown = blocks(PAGES[0], "console")[0].partition("\n")
    assert run("validate", "-", stdin=command.split("'")[1]).output == shown


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}


def test_links():
    for page in [*PAGES, REPO / "CHANGELOG.md"]:
        for link in re.findall(r"\]\((?!https?:)([^) ]+)\)", page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), (page.name, link)
            assert not anchor or anchor in anchors(target), (page.name, link)
