"""The briefing and the report, read as data, printed by Chromium and opened on a phone."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest

from kg import KgError, KnowledgeGraph
from kg.domain.controllability import actionable
from kg.domain.tables import shipped
from kg.render.figures import FIGURES
from kg.render.pages import briefing_page
from kg.render.text import ems
from tests.support import ROOT, report, run, run_json, store, store_examples

LANGUAGES = ("en", "zh")
MARKUP = "<img src=x> $\\frac{$ & Sons"


def printed(chromium, html: str) -> list[str]:
    """The text of each page, which must be A4."""
    page = chromium.new_page()
    page.set_content(html)
    document = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    page.close()
    assert document[0].get_size() == pytest.approx((595, 842), abs=2)
    return [" ".join(each.get_textpage().get_text_range().split()) for each in document]


def words_of(svg: Path) -> list[str]:
    return [each.text for each in ElementTree.parse(svg).iter("{http://www.w3.org/2000/svg}text")]


def store_climbing(graph: KnowledgeGraph) -> None:
    climbing = {"phases": ("climbing",)}
    store(
        graph,
        [
            report("a", "M2>P12>F1! M6", deaths=3, day="2019-05-06", province="湖南", **climbing),
            report("b", "M2>P12! M6", deaths=1, day="2021-01-02", province="湖南", **climbing),
            report("c", "M2 F1! M6", deaths=0, day="2021-07-08", language="zh", type="fall", **climbing),
            report("mobile", "P10!", crane="mobile", **climbing),
            report("lift", "I1!", phases=("lifting",), deaths=2),
        ],
    )


def test_a_briefing_ranks_the_checkable_risks_of_its_phase_in_tower_crane_accidents(graph):
    store_climbing(graph)
    briefing = graph.briefing("顶升")
    counts = [(risk["code"], risk["accidents"], risk["as_direct_cause"], risk["few"]) for risk in briefing["risks"]]
    assert counts == [("F1", 2, 2, True), ("P12", 2, 1, True), ("M2", 3, 0, False)]
    assert (briefing["base"]["accidents"], briefing["thin"], briefing["other_risks"]) == (3, True, ["M6"])
    case = briefing["case"]
    assert (case["report"], case["deaths"]) == ("a", 3)
    assert [quote["quote"][quote["at"] :] for quote in case["quotes"]] == ["F1.", "P12."]
    assert graph.briefing("climbing", lang="zh")["case"]["report"] == "c"


def test_a_briefing_says_when_it_has_few_accidents_or_none(graph, chromium, tmp_path):
    def text(phase: str) -> str:
        run("briefing", "--phase", phase, "--out", tmp_path / "page.html", "--overwrite")
        [page] = printed(chromium, (tmp_path / "page.html").read_text("utf-8"))
        assert "Briefed by" in page
        return page

    assert "kg ingest FOLDER" in text("climbing")
    store_climbing(graph)
    assert "no tower-crane accident during erection" in text("erection")
    assert "Only one tower-crane accident during lifting" in text("lifting")
    page = text("climbing")
    assert "Only 3 tower-crane accidents" in page
    assert "In 2 of 3*, a direct cause in 1" in page
    assert "In a there was F1" in page


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("stretch", [1, 2])
def test_the_fullest_briefing_prints_whole_on_one_page(graph, chromium, lang, stretch):
    """The longest checks that ship, and a user's own that are twice as long, with every notice."""
    risks = sorted(
        filter(actionable, graph._workspace.catalogue.values()),
        key=lambda risk: -ems(getattr(risk, f"check_{lang}") + getattr(risk, f"control_{lang}")),
    )
    store(graph, [report("a", " ".join(f"{risk.code}!" for risk in risks[:6]) + " M6", phases=("dismantling",))])
    briefing, field = graph.briefing("dismantling", lang=lang), "check_zh" if lang == "zh" else "check"
    long = "吊物坠落砸中下方人员，" * 60 if lang == "zh" else "the load fell on the workers below " * 60
    for risk in briefing["risks"]:
        risk |= {field: risk[field] * stretch + "END", "check_source": "user"}
    briefing["case"] |= {"story": [long], "report": long, "source": long, "deaths": 12, "injuries": 30}
    for quote in briefing["case"]["quotes"]:
        quote |= {"quote": long, "text": long[100:140], "at": 100, "status": "probable"}
    [page] = printed(chromium, briefing_page(briefing, lang))
    assert page.count("END") == 6


def test_no_shipped_check_gives_a_numeric_limit():
    assert not [row["code"] for row in shipped("controls") if re.search(r"\d", "".join(list(row.values())[1:]))]


def test_the_report_draws_the_analyses_numbers_under_the_filters(graph, tmp_path):
    store_climbing(graph)
    options = ("--phase", "climbing", "--tower-crane", "--lang", "zh", "--figures", tmp_path / "图")
    rows = {row["figure"]: row for row in run_json("report", "--out", tmp_path / "r.html", *options)}
    assert words_of(tmp_path / "图" / "types.svg") == [
        *("死亡", "占比", "事故数", "坍塌", "4", "67%", "2", "高处坠落", "0", "33%", "1"),
        "依据：3 起事故，其中塔机事故 3 起。",
    ]
    assert "有 1 起未载明。" in words_of(tmp_path / "图" / "provinces.svg")[-1]
    pareto = words_of(tmp_path / "图" / "pareto.svg")
    at = pareto.index("M6 现场安全管理不到位")
    assert pareto[at + 1 : at + 3] == ["60%", "3"]
    missing = {name for name, row in rows.items() if row["missing"]}
    assert missing == {"sensitivity", "keywords", "word-cloud", "topics", "workers", "projects"}
    assert all(("`kg " in row["missing"]) if row["missing"] else Path(row["file"]).is_file() for row in rows.values())
    made = graph.report(topics=0, phase="climbing", tower_crane=True)["provenance"]
    assert [each["file"] for each in made["files"]] == ["a.txt", "b.txt", "c.txt"]
    assert made["extractors"] == [
        {"fingerprint": graph._workspace.extractor_fingerprint, "reports": 3, "current": True}
    ]
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "kg network --phase climbing --tower-crane" in page
    assert "/invented" not in page


def test_a_report_with_little_to_draw_says_what_to_do(graph, tmp_path):
    def page(**filters) -> str:
        graph.save_report(tmp_path / "r.html", overwrite=True, **filters)
        return (tmp_path / "r.html").read_text("utf-8")

    empty = page()
    assert "<code>kg ingest FOLDER</code>" in empty
    assert "<code>kg workers score survey.xlsx</code>" in empty
    assert "<svg" not in empty
    store(graph, [report("one", "P10!", day="2020-01-01")])
    assert "No accident passes these filters" in page(type="fire")
    alone = page()
    assert "Base: one accident" in alone
    assert "This rests on very few accidents" in alone


def test_files_are_checked_first_and_never_overwritten_unasked(graph, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "pareto.svg").write_text("mine")
    name = run_json("briefing", "--phase", "climbing", "--lang", "zh")["file"]
    assert re.fullmatch(r"briefing-climbing-[\d-]{10}-zh\.html", name)
    for arguments, message in [
        (("briefing", "--phase", "climbing", "--lang", "zh"), "add --overwrite"),
        (("briefing", "--phase", "flying"), "no phase"),
        (("briefing", "--phase", ""), "the phase is empty"),
        (("report", "--out", "r.pdf"), "end in .html"),
        (("report", "--out", "absent/r.html"), "no folder"),
        (("report", "--figures", "mine"), "pareto.svg exists"),
        (("report", "--figures", name), "no folder"),
        (("report", "--party", "nobody"), "no organisation"),
    ]:
        with pytest.raises(KgError, match=message):
            run(*arguments)
    assert sorted(each.name for each in tmp_path.rglob("*")) == [name, "mine", "pareto.svg"]


def test_the_examples_give_every_figure_offline_in_both_languages_and_on_a_phone(graph, chromium, tmp_path):
    store_examples(graph)
    # Whatever the model finds, these give the resilience tiers and the chains something to rest on.
    codes = ["M1", "M2", "P12", "F1", "C3", "I1"]
    store(graph, [report(f"r{n}", ">".join(codes[n % 4 : n % 4 + 3]) + "!", deaths=n % 7) for n in range(24)])
    graph.score_workers(ROOT / "examples/scores/workers.csv")
    rows = list(csv.reader((ROOT / "examples/scores/projects.csv").read_text("utf-8-sig").splitlines()))
    with (tmp_path / "marks.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([MARKUP if "Larkmere" in cell else cell for cell in row] for row in rows)
    graph.score_projects(tmp_path / "marks.csv")
    for lang in LANGUAGES:
        saved = graph.save_report(tmp_path / f"{lang}.html", figures=tmp_path / lang, topics=2, lang=lang)
        assert [row["figure"] for row in saved["figures"] if row["file"]] == [figure.name for figure in FIGURES]
        assert MARKUP in words_of(tmp_path / lang / "projects.svg")
        page, requests = chromium.new_page(), []
        page.on("request", lambda request, seen=requests: seen.append(request.url))
        page.goto((tmp_path / f"{lang}.html").as_uri())
        for width in (1280, 360):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") == width
            assert page.locator("figure svg:visible").count() == len(FIGURES)
            assert page.evaluate(_MISPLACED) == []
        assert page.locator("img, script").count() == 0
        assert "doc." not in page.inner_text("body")
        assert page.locator("section").last.get_attribute("id") == "provenance-section"
        with page.expect_download() as download:
            page.click("#network .save")
        assert download.value.path().read_bytes() == (tmp_path / lang / "network.svg").read_bytes()
        assert [url for url in requests if not url.startswith("data:")] == [page.url]
        page.close()
        for phase in ("climbing", "lifting"):
            assert len(printed(chromium, briefing_page(graph.briefing(phase, lang=lang), lang))) == 1


# Words that leave their figure, or lie on other words.
_MISPLACED = """() => [...document.querySelectorAll('figure:not(#word-cloud) svg')].flatMap(svg => {
    const frame = svg.getBoundingClientRect()
    const words = [...svg.querySelectorAll('text')].map(text => [text.textContent, text.getBoundingClientRect()])
    const touch = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
        && Math.abs(a.top + a.bottom - b.top - b.bottom) < 0.6 * (a.height + b.height)
    return words.filter(([, box], at) => box.left < frame.left - 1 || box.right > frame.right + 1
        || box.bottom > frame.bottom + 1 || words.slice(0, at).some(([, other]) => touch(box, other))
    ).map(([text]) => text)
})"""
