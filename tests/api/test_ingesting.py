"""From files to the graph, with the shipped model. Every report here is invented."""

import shutil
import subprocess

import pytest

from kg import KnowledgeGraph
from kg.domain.errors import AmbiguousError
from tests.support import EXAMPLES, KG, empty, snapshot

REPORT = """滨江雅苑二期项目“5·11”塔吊倒塌事故调查报告
2020年5月11日，长沙市滨江雅苑二期项目一台塔式起重机在顶升时倒塌，造成2人死亡，直接经济损失300万元。
一、事故经过
安装工赵德柱、孙立强在套架平台上作业，司机钱晓峰在驾驶室。塔机上部倾覆，赵德柱、孙立强坠落死亡。
死者赵德柱，男，45岁，身份证号430102197503041234，电话13812345678，家住长沙市望城区白箬铺镇金峙村。
二、事故原因
（一）直接原因
标准节连接螺栓松动，司机钱晓峰违章作业。
（二）间接原因
湖南宏远机械安装有限公司安全教育培训不到位，导致作业人员安全意识淡薄。
三、防范措施
要加强设备维护保养。
"""
PAIR = [EXAMPLES / "zh" / name for name in ("2017-jinan-climbing.pdf", "2017-jinan-bulletin.txt")]


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "赵德柱事故.txt").write_text(REPORT, "utf-8")
    return path


def counts(result):
    return result.added, result.changed, result.unchanged, result.duplicate, len(result.failed)


def test_a_second_ingest_changes_nothing_and_an_edit_replaces(graph, file):
    assert counts(graph.ingest(file)) == (1, 0, 0, 0, 0)
    first = snapshot(graph)
    assert counts(graph.ingest(file.parent)) == (0, 0, 1, 0, 0)
    assert snapshot(graph) == first
    file.write_text(REPORT.replace("2人死亡", "3人死亡"), "utf-8")
    assert counts(graph.ingest(file)) == (0, 1, 0, 0, 0)
    assert graph.cypher("MATCH (a:Accident) RETURN a.deaths, a.grade") == [{"a.deaths": 3, "a.grade": "larger"}]


def test_the_order_of_files_does_not_matter_and_removal_restores(graph, file):
    graph.ingest([*PAIR, file])
    together = snapshot(graph)
    empty(graph)
    graph.ingest([file, PAIR[1]])
    without = snapshot(graph)
    graph.ingest(PAIR[0])
    assert snapshot(graph) == together
    graph.remove(PAIR[0])
    assert snapshot(graph) == without


def test_a_bulletin_and_its_report_are_one_accident(graph):
    result = graph.ingest(PAIR)
    assert (result.added, result.duplicate, result.reports, result.accidents) == (1, 1, 2, 1)


def test_like_named_files_do_not_collide(graph, tmp_path):
    for folder, source in zip("ab", sorted((EXAMPLES / "zh").glob("20[12]*.txt"))[-2:], strict=True):
        (tmp_path / folder).mkdir()
        shutil.copy(source, tmp_path / folder / "报告.txt")
    assert graph.ingest(tmp_path).accidents == 2
    with pytest.raises(AmbiguousError):
        graph.show("报告")


def test_no_name_number_or_address_is_stored(graph, file):
    graph.ingest(file)
    stored = "".join(snapshot(graph))
    private = ("赵德柱", "孙立强", "钱晓峰", "430102197503041234", "13812345678", "金峙村")
    assert [each for each in private if each in stored] == []
    assert "赵某某" in stored


def test_every_offset_indexes_the_stored_text(graph, file):
    graph.ingest(file)
    rows = graph.cypher("MATCH (r)-[:STATES]->(e) RETURN substring(r.text, e.start, e.end - e.start) = e.text AS same")
    assert rows
    assert all(row["same"] for row in rows)


def test_an_unreadable_file_is_named_and_the_rest_go_in(graph, file):
    (file.parent / "broken.pdf").write_bytes(b"junk")
    done = subprocess.run([*KG, "ingest", file.parent], capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert "broken.pdf" in done.stderr
    assert "1 added, 0 changed, 0 unchanged, 0 duplicate, 1 failed" in done.stdout


def test_a_lookup_gives_causes_counts_and_quotes(graph, file):
    graph.ingest(file)
    answer = graph.risk("安全意识淡薄")
    assert (answer["code"], answer["accidents"], answer["deaths"], answer["few"]) == ("P5", 1, 2, True)
    assert [cause["code"] for cause in answer["causes"]] == ["M1"]
    assert "安全意识淡薄" in answer["evidence"][0]["quote"]
    assert graph.risk("M11")["accidents"] == 0, "a recommendation is no cause"
    assert graph.cypher("MATCH (:Report)-[:RECOMMENDS]->()-[:MITIGATES]->(r) RETURN r.code") == [{"r.code": "M11"}]


def test_reviews_outlast_a_changed_file(graph, file):
    graph.ingest(file)
    before = snapshot(graph)
    findings = {each["code"]: each["finding"] for each in graph.show(file)["factors"]}
    graph.reject(findings["P5"])
    graph.recode(findings["P2"], "p13")
    assert not graph.cypher("MATCH (:Risk {code: 'M1'})-[c:CAUSES]->() RETURN c")

    file.write_text(REPORT.replace("一、事故经过\n", "一、事故经过\n当天天气晴。\n"), "utf-8")
    graph.ingest(file)
    codes = {each["code"] for each in graph.show(file)["factors"]}
    assert "P13" in codes
    assert not codes & {"P2", "P5"}

    file.write_text(REPORT, "utf-8")
    graph.ingest(file)
    graph.undo_review(*(row["finding"] for row in graph.review(decided=True)))
    assert snapshot(graph) == before


def test_a_users_entry_needs_no_training_and_old_reports_are_redone(graph, file, home, tmp_path_factory):
    file.write_text(REPORT.replace("标准节连接螺栓松动", "塔顶鸟巢卡住滑轮"), "utf-8")
    graph.ingest(file)
    before = snapshot(graph)
    (other := tmp_path_factory.mktemp("other") / "b.txt").write_text("A tower crane collapsed.")
    (catalogue := home / "catalogue.csv").write_text(
        "code,class,name_zh,synonyms\nU1,environment,鸟类筑巢,鸟巢卡住滑轮", "gb18030"
    )
    try:
        with KnowledgeGraph(home) as extended:
            assert counts(extended.ingest(other)) == (1, 1, 0, 0, 0)
            assert extended.risk("鸟类筑巢")["accidents"] == 1
    finally:
        catalogue.unlink()
    graph.remove(other)
    graph.ingest(file)
    assert snapshot(graph) == before
