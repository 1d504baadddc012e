from dataclasses import replace
from itertools import combinations
from math import log
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from kg.domain.errors import InputError
from kg.domain.records import Section
from kg.render.word_cloud import word_cloud
from tests.support import report, run, run_json, store


def told(name, words, code="P6", **options):
    """An invented report whose cause section is `words`, all of them one finding."""
    made = report(name, code, **options)
    start, end = len(made.text) + 1, len(made.text) + 1 + len(words)
    finding = replace(made.mentions[0], start=start, end=end, quote_start=start, quote_end=end)
    return replace(made, text=f"{made.text}\n{words}", sections=(Section("causes", start, end),), mentions=(finding,))


def test_keywords(graph, tmp_path):
    assert graph.keywords() == []
    first = told("a", "工人未系安全带。", language="zh", party="甲安装有限公司", project="望江楼工程", day="2020-01-01")
    again = told(
        "a2", "工人未系安全带。", language="zh", party="甲安装有限公司", project="望江楼工程", day="2020-01-01"
    )
    others = [told("b", "没有系挂保险带。", language="zh"), told("c", "钢丝绳断裂。", "I1", language="zh")]
    store(graph, [first, again, *others, told("d", "The sling was not inspected.", "M11")])

    rows = {row["keyword"]: row for row in graph.keywords()}
    assert set(rows) == {"未系安全带", "钢丝绳", "断裂", "sling", "not inspected"}
    belt = rows["未系安全带"]
    assert (belt["accidents"], belt["occurrences"], belt["base"]["accidents"], belt["few"]) == (2, 2, 3, True)
    assert (belt["code"], belt["parties"]) == ("P6", [{"role": "installer", "accidents": 1}])
    assert belt["evidence"]["quote"][belt["evidence"]["at"] :].startswith(belt["evidence"]["text"])
    assert rows["sling"]["base"]["accidents"] == 1
    assert [row["keyword"] for row in graph.keywords(negative=True)] == ["未系安全带", "not inspected"]
    assert {row["keyword"] for row in run_json("keywords", "--class", "material")} == {"钢丝绳", "断裂"}

    cloud = tmp_path / "cloud.svg"
    assert "关键词" in run("keywords", "--written-in", "zh", "--lang", "zh", "--cloud", cloud)
    assert {"未系安全带", "钢丝绳", "断裂"} < {node.text for node in ElementTree.parse(cloud).iter()}
    with pytest.raises(InputError, match="--overwrite"):
        run("keywords", "--cloud", cloud)
    with pytest.raises(InputError, match="no ranking"):
        graph.keywords(by="size")
    with pytest.raises(InputError, match="need 10 accidents, and only 3"):
        graph.topics()


def test_topics(graph):
    themes = {"Q4": "The sling, hook and shackle parted.", "Q10": "The trench soil and clay slid."}
    store(graph, [told(f"{code}-{n}", words, code) for code, words in themes.items() for n in range(6)])
    rows = run_json("topics", "--terms", 4)
    assert {(row["risks"][0]["code"], row["accidents"], *sorted(row["terms"])) for row in rows} == {
        ("Q4", 6, "hook", "parted", "shackle", "sling"),
        ("Q10", 6, "clay", "slid", "soil", "trench"),
    }
    assert all(row["evidence"]["quote"] == themes[row["risks"][0]["code"]] for row in rows)
    assert "trench" in run("topics", "--count", 5)


def test_cloud_words_stay_text_and_apart():
    weights = {f"<词&{number}>": number for number in range(40)}
    words = [node for node in ElementTree.fromstring(word_cloud({"caption": weights})) if node.get("textLength")]
    assert {node.text for node in words} == set(weights)
    boxes = [[float(node.get(name)) for name in ("x", "y", "textLength", "font-size")] for node in words]
    for (x, y, width, size), (x2, y2, width2, size2) in combinations(boxes, 2):
        assert abs(x - x2) > (width + width2) / 2 or abs(y - 0.35 * size - y2 + 0.35 * size2) > (size + size2) / 2


PAST = {"same": "P10 I1", "rope": "M9>M11>I1", "rope2": "M11>I1 M1>P2", "load": "N1>P10", "other": "P13"}


def test_similar_to_a_stored_report(graph):
    subject = report("subject", "P10 I1 N1")
    subject = replace(subject, mentions=(*subject.mentions[:2], replace(subject.mentions[2], status="ruled_out")))
    store(graph, [subject, *(report(name, findings) for name, findings in PAST.items())])
    answer = graph.similar("subject")
    assert [match["report"] for match in answer["matches"]] == ["same", "load", "rope", "rope2"]
    rope, load, wind = (1 + log(6 / (1 + accidents)) for accidents in (3, 2, 1))
    assert [m["similarity"] for m in answer["matches"][:2]] == [1, round(load / (load + rope + 0.1 * wind), 3)]
    assert [each["evidence"]["quote"] for each in answer["matches"][0]["shared"]] == [
        "In same there was P10.",
        "In same there was I1.",
    ]
    # Wind was ruled out, and training led to something else.
    upstream = [(each["code"], each["leads_to"]["code"], each["accidents"]) for each in answer["upstream"]]
    assert upstream == [("M11", "I1", 2), ("M9", "M11", 1)]
    assert [quote["text"] for quote in answer["upstream"][1]["evidence"]] == ["M9", "M11"]
    assert (answer["sharing"], answer["base"]["accidents"]) == (4, 5)
    assert graph.similar("subject", type="fall")["matches"] == []
    assert "尚未排查的上游原因" in run("similar", "subject", "--lang", "zh")
    # A finer code matches its siblings through their parent.
    assert [[s["code"] for s in m["shared"]] for m in run_json("similar", "P14")["matches"]] == [["P12"]]


def test_similar_to_a_description_uses_only_sure_findings(graph, tmp_path):
    store(graph, [report(name, findings) for name, findings in PAST.items()])
    read = report("typed", "I1 P10")
    read = replace(read, mentions=(read.mentions[0], replace(read.mentions[1], confidence=0.5)))
    graph._workspace.extractor = SimpleNamespace(extract=lambda document: read)
    file = tmp_path / "near miss.txt"
    file.write_text("The rope parted.")
    for subject, kind in (("~2 t came down " * 30, "description"), (file, "file")):
        answer = graph.similar(subject)
        assert (answer["read_as"], [risk["code"] for risk in answer["risks"]]) == (kind, ["I1"])
        assert {match["report"] for match in answer["matches"]} == {"same", "rope", "rope2"}
    assert "No match" in run("similar", "I baked a lemon cake for the birthday party.")
    with pytest.raises(InputError, match="nothing to compare"):
        graph.similar(" ")
