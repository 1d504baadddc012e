"""The manual's examples run, and it leaves no command out."""

import re
import shlex
import shutil

import pytest
import typer

from kg import KnowledgeGraph
from kg.cli import app
from tests.support import ROOT, empty, run, store_examples

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These name the reader's own files and reports, or do not return.
NOT_RUN = re.compile(r"3f9a1c07be|my-|\breports/|top\.csv|202\d\.xlsx|new-report|^kg (serve|browser|ingest)")


def commands(group):
    for command in group.commands.values():
        yield from commands(command) if getattr(command, "commands", None) else [command]


@pytest.fixture(scope="module")
def examples(home):
    with KnowledgeGraph(home) as graph:
        empty(graph)
        store_examples(graph)
        yield graph


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_and_examples_work(page, examples, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for line in re.findall(r"(?m)^(?: {4})?(kg .*)", text):
        if not NOT_RUN.search(line):
            run(*shlex.split(line, comments=True)[1:])
    for program in re.findall(r"(?s)```python\n(from kg .*?)```", text):
        exec(program, {})


def test_every_command_is_in_the_manual_and_has_an_example():
    group, manual = typer.main.get_command(app), (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in group.commands if f"`kg {name}`" not in manual] == []
    assert [command.name for command in commands(group) if "Example: kg " not in command.help] == []


def test_the_manual_names_only_methods_that_exist():
    table = (ROOT / "docs" / "python.md").read_text("utf-8").partition("| Area |")[2]
    assert [name for name in re.findall(r"`(\w+)`", table) if not hasattr(KnowledgeGraph, name)] == []
