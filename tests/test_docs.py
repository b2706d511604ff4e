"""The examples in the README and the manual run, and their links lead somewhere."""

import re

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
