"""The pages, in Chromium. The last two tests replace the graph."""

from itertools import combinations
from random import Random

import pytest
from playwright.sync_api import expect

from kg.web.diagram import columns_by_depth, lay_out
from tests.support import ROOT, empty, store_examples

LISTS = ("/", "/risks", "/network", "/crane", "/accidents", "/projects", "/review", "/api", "/search?q=rope")
expect.set_options(timeout=60_000)


@pytest.fixture
def page(chromium, client):
    """It fails a test whose pages raise an error, open a dialog, or ask anything of another server."""
    base, faults = str(client.base_url), []
    context = chromium.new_context(base_url=base, viewport={"width": 360, "height": 740})
    opened = context.new_page()
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    opened.on("console", lambda message: message.type == "error" and faults.append(message.text))
    opened.on("request", lambda request: request.url.startswith(base) or faults.append(request.url))
    yield opened
    context.close()
    assert faults == []


def test_from_typing_to_the_passage_by_keyboard(page):
    page.goto("/")
    page.keyboard.press("/")
    page.keyboard.insert_text("missing technical briefing")
    expect(page.locator(".suggestions a").first).to_contain_text("4 of 9 accidents")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".wing.effect a")).to_have_count(2)
    page.locator(".wing.effect a").first.press("Enter")
    expect(page.locator(".lead")).to_contain_text("Stated in 3 of 9 accidents")
    page.locator(".quote").first.press("Enter")
    expect(page.locator(".report mark")).to_have_text(["M2", "P12"])
    expect(page.locator(".report mark").first).to_be_in_viewport()
    expect(page.locator(".diagram .node")).to_have_count(4)


def test_the_network_picks_out_loops_and_risks(page):
    def picked():
        return sorted(page.locator(".edge.picked").evaluate_all("edges => edges.map(edge => edge.dataset.link)"))

    page.goto("/network")
    page.locator("[data-path='M11 Q6 M16 M11']").click()
    assert picked() == ["M11 Q6", "M16 M11", "Q6 M16"]
    expect(page.locator(".route-evidence:visible")).to_contain_text("Cut at")
    page.locator("[data-code=P12]").click()
    assert picked() == ["M2 P12", "P12 F1"]
    page.locator("[data-code=P12]").click()
    expect(page.locator("h1")).to_contain_text("Wrong erection")


def test_the_crane_is_shaded_by_tower_crane_accidents(page):
    page.goto("/crane?lang=zh")
    parts = page.locator(".crane a").evaluate_all("all => all.map(a => [a.textContent.trim(), a.className.baseVal])")
    assert [part for part in parts if part[1] != "shade0"] == [["平衡臂 3", "shade5"], ["起升机构与吊索具 1", "shade2"]]
    page.goto("/risks")
    expect(page.locator("h1")).to_have_text("全部风险")


def test_a_review_changes_the_counts_and_can_be_undone(page, filled):
    page.goto("/review")
    page.locator("input[name=code]").fill("Q4 Sling, hook or lifting gear failure")
    page.keyboard.press("Enter")
    expect(page.locator("output")).to_have_text("Recoded Q4")
    assert [filled.risk(code)["accidents"] for code in ("I1", "Q4")] == [0, 1]
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Reject").click()
    expect(page.locator("output")).to_have_text("Rejected")
    assert [filled.risk(code)["accidents"] for code in ("I1", "Q4")] == [0, 0]
    page.goto("/review?decided=1")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Reject")).to_be_visible()
    assert filled.risk("I1")["accidents"] == 1


def test_report_text_stays_text(page):
    for path in ("/review", "/accidents?risk=I1", "/crane?part=hoisting", "/search?q=<script>alert", "/risk/I1"):
        page.goto(path)
        expect(page.locator("main")).to_contain_text("<script>alert(2)")
        expect(page.locator("main :is(img, script)")).to_have_count(0)
    page.locator(".quote").first.click()
    expect(page.locator("h1")).to_contain_text("<img src=x")
    page.locator("input[name=q]").fill("onerror")
    expect(page.locator(".suggestions")).to_contain_text("<img src=x")
    expect(page.locator(":is(main, .suggestions) :is(img, script)")).to_have_count(0)


def test_boxes_never_overlap_and_causes_stand_left():
    random = Random(0)
    for _ in range(30):
        links = sorted({tuple(f"R{n}" for n in random.sample(range(9), 2)) for _ in range(12)})
        forward = [(a, b) for a, b in links if a < b] + [("R8", "fall")]
        for drawn in (links, forward):
            diagram = lay_out(columns_by_depth(drawn), drawn, lambda code: f"{code} " * 12)
            assert list(diagram.paths) == drawn
            for a, b in combinations(diagram.boxes.values(), 2):
                assert a.x != b.x or a.y + a.height < b.y or b.y + b.height < a.y
        assert all(diagram.boxes[a].x < diagram.boxes[b].x for a, b in forward)


def test_an_empty_graph_says_what_to_do(client, filled):
    empty(filled)
    for path in ("/", "/risks", "/risk/M2", "/network", "/crane", "/accidents", "/review", "/search?q=rope"):
        assert "kg ingest" in client.get(path).raise_for_status().text, path
    assert "kg workers score" in client.get("/projects").text


def test_every_page_of_the_examples_fits_a_phone(page, client, filled):
    empty(filled)
    store_examples(filled)
    filled.score_workers(ROOT / "examples" / "scores" / "workers.csv")
    filled.score_projects(ROOT / "examples" / "scores" / "projects.csv")
    risk = f"/risk/{filled.risk_counts()[0]['code']}"
    for path in (*LISTS, risk, "/accident?id=2017-jinan-climbing", "/project?name=Larkmere", "/worker?id=L07"):
        for lang in ("en", "zh"):
            assert page.goto(f"{path}{'&' if '?' in path else '?'}lang={lang}").ok, path
            assert page.evaluate("document.documentElement.scrollWidth") == 360, path
            expect(page.locator("h1")).to_have_count(1)
