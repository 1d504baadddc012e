"""The real server, on a free loopback port, over a few invented reports."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Thread

import httpx
import pytest

from kg import KnowledgeGraph
from kg.web.server import Site
from tests.support import empty, report, store

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"


def invented():
    chained = [
        report(f"a{n}", "M2>P12>F1!", deaths=n, day=f"202{n}-05-01", project="Larkmere Quay") for n in range(1, 4)
    ]
    loop = [report(f"loop{n}", links, deaths=0) for n, links in enumerate(("M16>M11", "M11>Q6!", "Q6>M16"))]
    finer = report("finer", "M2>P13!", crane="mobile", type="fall", language="zh", deaths=1)
    odd = report("odd", "I1!", type="lifting")
    odd = replace(
        odd,
        id=f'"{MARKUP}',
        title=MARKUP,
        text=f'{odd.text} {MARKUP} 按GB/T5031-2019，TC5610—6型塔机的销轴。 "Stop" 1.5 t',
        mentions=(replace(odd.mentions[0], confidence=0.4, quote_end=len(odd.text) + len(MARKUP) + 1),),
    )
    other = report("other", "N1")
    return [*chained, *loop, finer, odd, replace(other, text=f"{other.text} GB/T 50319, improper, 15 t")]


@contextmanager
def serving(graph: KnowledgeGraph, token: str | None = None) -> Iterator[httpx.Client]:
    site = Site(graph, "127.0.0.1", 0, token)
    # Nothing is prepared ahead, to keep the tests quick.
    site.answers._prepare = lambda _: True
    with site:
        thread = Thread(target=site.run)
        thread.start()
        try:
            with httpx.Client(base_url=site.url, timeout=120, trust_env=False) as client:
                yield client
        finally:
            site.stop()
            thread.join()


@pytest.fixture(scope="module")
def filled(home) -> Iterator[KnowledgeGraph]:
    with KnowledgeGraph(home) as graph:
        empty(graph)
        store(graph, invented())
        yield graph


@pytest.fixture(scope="module")
def serve():
    return serving


@pytest.fixture(scope="module")
def client(filled, serve) -> Iterator[httpx.Client]:
    with serve(filled) as opened:
        yield opened
