"""What keeps the command quick changes nothing that it prints."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from kg.cli import app, narrowed
from tests.support import KG, run, run_json


@pytest.mark.parametrize("words", [(), ("risk",), ("chains",), ("workers",), ("workers", "score"), ("review", "undo")])
def test_building_one_command_gives_the_same_help(words):
    alone = CliRunner().invoke(narrowed(app, next(iter(words), None)), [*words, "--help"])
    assert alone.stdout == run(*words, "--help")


def test_help_imports_no_heavy_library():
    imported = subprocess.run([sys.executable, "-X", "importtime", *KG[1:], "--help"], capture_output=True, text=True)
    modules = {line.rpartition("|")[2].strip() for line in imported.stderr.splitlines()}
    assert "typer" in modules
    assert not modules & {"numpy", "pandas", "neo4j", "fastapi", "rich", "jinja2", "networkx", "matplotlib"}


def test_a_lookup_as_a_process_can_still_use_the_model(graph):
    words = ("risk", "the hoist rope snapped under the load")
    printed = subprocess.run([*KG, *words, "--format", "json"], capture_output=True, encoding="utf-8", check=True)
    assert json.loads(printed.stdout) == run_json(*words)
