"""One real Neo4j for the whole run, in a home of its own."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from hypothesis import settings

from kg import KnowledgeGraph
from tests.support import CORPUS, empty

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

# The tests empty their database, so they must never see a user's settings.
for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE", "KG_HOME", "KG_MODEL"):
    os.environ.pop(name, None)


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory) -> Iterator[Path]:
    """With KG_TEST_HOME set, the server is left running there for the next run."""
    kept = os.environ.get("KG_TEST_HOME")
    folder = Path(kept) / "test-home" if kept else tmp_path_factory.mktemp("家 home")
    os.environ["KG_HOME"] = str(folder)
    yield folder
    if not kept:
        KnowledgeGraph(folder).stop()


@pytest.fixture
def graph(home) -> Iterator[KnowledgeGraph]:
    """An empty graph."""
    with KnowledgeGraph(home) as opened:
        empty(opened)
        yield opened


@pytest.fixture(scope="session")
def corpus() -> Path:
    if not CORPUS.is_dir():
        pytest.skip("the real reports are not beside the checkout, in ../shared/corpus")
    return CORPUS


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()
