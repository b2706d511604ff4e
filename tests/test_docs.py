"""The examples in the README and the manual run, and their links lead somewhere."""

import re

import pytest

from tests.support.generating import REPO, succeed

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


def test_the_readmes_graph_is_what_the_command_draws(monkeypatch):
    monkeypatch.chdir(REPO)
    assert blocks(PAGES[0], "mermaid") == [succeed("graph", "Cluster.spec.affinity")]


def test_links():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
