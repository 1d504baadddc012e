"""Neo4j Browser in a real Chromium."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest

from kg.domain.errors import InputError
from kg.domain.words import say
from kg.graph.server.jars import Jars
from kg.queries.guide import runnable
from kg.queries.library import templates
from kg.queries.style import KINDS
from tests.support import report, run, store

_NODES = (
    "nodes => nodes.map(n => [n.textContent.replace(/\\s/g, ''), n.querySelector('.b-outline').getAttribute('fill')])"
)
_DROP = """(body, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], 'queries.zip', {type: 'application/zip'}));
    body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
}"""


def test_log_in_click_a_query_and_see_it_drawn(graph, chromium, tmp_path):
    store(graph, [report("mast", "M1>B4!", deaths=2)])
    # A server kept from an earlier run serves that run's guide.
    Jars(graph._workspace.server._cache, None).unpack_browser()
    status, asked = graph.status(), []
    assert status["browser"] in run("browser", "--no-open")
    with chromium.new_context(viewport={"width": 1400, "height": 900}) as context:
        context.set_default_timeout(90_000)
        # Only a request that Browser's own policy lets through comes here; one for another host is noted and stopped.
        context.route(
            lambda url: urlsplit(url).hostname != "localhost",
            lambda route: (asked.append(route.request.url), route.abort()),
        )
        page = context.new_page()
        sockets = []
        page.on("websocket", lambda socket: sockets.append(urlsplit(socket.url).hostname))
        page.goto(status["browser"])
        page.fill("[data-testid=password]", Path(status["password_file"]).read_text("utf-8"))
        page.click("[data-testid=connect]")

        page.click(".kg-question pre")
        page.wait_for_selector("g.node")
        drawn = dict(page.eval_on_selector_all("g.node", _NODES))
        assert drawn == {
            "mast": KINDS["Accident"][0],
            "Foundationwateraccumulation": KINDS["Risk"][0],
            "Foundation": KINDS["CranePart"][0],
        }

        # What each button would run is what the other tests run.
        buttons = set()
        for topic in dict.fromkeys(template.topic for template in templates().values()):
            page.click("[data-testid=nextSlide]")
            page.get_by_role("heading", name=say(f"topic {topic}", "en"), exact=True).wait_for()
            buttons |= {text.partition("\n")[2] for text in page.locator(".kg-question pre").all_text_contents()}
        forms = (cypher for template in templates().values() for cypher in runnable(template, "en").values())
        assert buttons == {cypher.partition("\n")[2] for cypher in forms}

        file = tmp_path / "queries.zip"
        run("browser", "--favourites", file, "--lang", "zh")
        page.eval_on_selector("[data-testid=main]", _DROP, list(file.read_bytes()))
        page.click("[data-testid=navigationFavorites]")
        page.get_by_text("crane-kg 单项风险").click()
        page.get_by_text("什么导致了某项风险？ (图)").wait_for()
    assert asked == []
    assert set(sockets) == {"localhost"}


def test_favourites_never_replace_a_file_unasked(tmp_path):
    file = tmp_path / "queries.zip"
    file.write_text("mine")
    with pytest.raises(InputError, match="--overwrite"):
        run("browser", "--favourites", file)
    assert file.read_text() == "mine"
