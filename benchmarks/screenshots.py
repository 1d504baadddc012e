"""Saves docs/images/risk.png: the page of the risk with the fullest bow-tie.

python benchmarks/screenshots.py HOME [CODE]   HOME holds the invented examples and nothing else.
"""

import shutil
import sys
from threading import Thread

from playwright.sync_api import sync_playwright
from timing import ROOT

from kg import KnowledgeGraph
from kg.web.server import Site

PICTURE = ROOT / "docs" / "images" / "risk.png"
MOST_BYTES = 300_000


def fullness(answer: dict) -> tuple[int, ...]:
    causes, consequences = (min(len(answer[side]), 5) for side in ("causes", "consequences"))
    return bool(answer["resilience"] and answer["resilience"]["tier"]), causes * consequences, answer["accidents"]


with KnowledgeGraph(sys.argv[1]) as graph, Site(graph, "127.0.0.1", 0) as site, sync_playwright() as playwright:
    if graph.cypher("MATCH (r:Report) WHERE NOT r.source =~ '.*examples.reports.*' RETURN r.id LIMIT 1"):
        sys.exit("This graph holds other reports than the examples, and their text must not be published.")
    answers = [site.answers.risk(row["code"]) for row in graph.catalogue()]
    code = sys.argv[2] if len(sys.argv) > 2 else max(answers, key=fullness)["code"]
    serving = Thread(target=site.run, daemon=True)
    serving.start()
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(f"{site.url}/risk/{code}?lang=en")
    cards = [card.bounding_box() for card in page.locator(".advice, .card:has(> .interval, > .more)").all()]
    height = max(card["y"] + card["height"] for card in cards) + 14
    shot = page.screenshot(full_page=True, clip={"x": 0, "y": 0, "width": 1280, "height": height})
    site.stop()
    serving.join()

PICTURE.parent.mkdir(exist_ok=True)
PICTURE.write_bytes(shot)
print(f"{PICTURE.relative_to(ROOT)}: {code}, {PICTURE.stat().st_size // 1000} KB")
sys.exit(PICTURE.stat().st_size > MOST_BYTES)
