"""Each kind of file, as people save it, gives the same text."""

import csv
import json
import textwrap
from datetime import date

import docx
import openpyxl
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from kg.domain.records import Failure
from kg.read import files
from kg.read.files import find_files, read_documents
from kg.read.normalise import normalise
from kg.read.rows import Columns

TITLE = "某工地塔吊倒塌事故调查报告"
STORY = "2020年5月1日上午，某工地一台塔式起重机在顶升作业时发生倒塌，造成2人死亡，直接经济损失300万元。"
CAUSE = "顶升横梁的防脱销没有插入，作业人员又在塔身尚未连接时回转起重臂，致使上部结构失去平衡。"
CLEAN = f"{TITLE}\n{STORY}\n{CAUSE}"
TABLE = [["编号", "日期", "死亡人数", "直接经济损失（万元）", "事故经过"], ["T-1", "2020/5/1", "2", "35.5", CAUSE]]


def read(path, **columns):
    return list(read_documents(path, Columns(**columns)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gb18030"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_in_any_usual_encoding(tmp_path, encoding, newline):
    (file := tmp_path / "A.TXT").write_bytes(CLEAN.replace("\n", newline).encode(encoding))
    [document] = read(file)
    assert (document.id, document.title, document.text) == ("A", TITLE, CLEAN)


def test_wraps_page_numbers_spaces_and_radicals_go():
    lines = [TITLE, *textwrap.wrap(STORY, 24), *textwrap.wrap(CAUSE, 24)]
    lines[1] = lines[1].replace("2020年5月1日", "2020 年 5 月 1 日").replace("工", "⼯")
    text, starts = normalise(["\n".join([*lines[:2], "- 1 -"]), "\n".join([*lines[2:], "第2页"])])
    assert (text, starts) == (CLEAN, (0, len(TITLE) + 25))


@given(st.lists(st.text("塔吊倒塌，。ab Z.\n1-", max_size=60), min_size=1, max_size=4))
def test_pages_start_in_order_within_the_text(pages):
    text, starts = normalise(pages)
    assert list(starts) == sorted(starts)
    assert all(start < len(text) for start in starts)


def test_word_markdown_and_web_pages(tmp_path):
    word = docx.Document()
    word.add_heading(TITLE)
    word.add_paragraph(STORY)
    word.add_table(1, 1).cell(0, 0).text = CAUSE
    word.save(tmp_path / "a.docx")
    (tmp_path / "a.md").write_text(f"# {TITLE}\n\n{STORY}\n\n> **{CAUSE}**\n", "utf-8")
    page = f"<nav><a href='/'>首页</a></nav><article><h1>{TITLE}</h1><p>{STORY}</p><p>{CAUSE}</p></article>"
    (tmp_path / "a.html").write_text(f"<html><body>{page}</body></html>", "gb18030")
    assert [read(file)[0].text for file in find_files([tmp_path]).files] == [CLEAN] * 3


def test_a_pdf_keeps_its_pages(tmp_path, chromium):
    page = chromium.new_page()
    page.set_content(f"<h1>{TITLE}</h1><p>{STORY}</p><p style='break-before: page'>{CAUSE}</p>")
    page.pdf(path=tmp_path / "a.pdf")
    [document] = read(tmp_path / "a.pdf")
    assert (document.text, document.page_starts) == (CLEAN, (0, CLEAN.index(CAUSE)))


def save_table(path, rows, separator=","):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    elif path.suffix == ".xls":
        sheet = (book := xlwt.Workbook()).add_sheet("台账")
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                sheet.write(number, column, cell)
        book.save(path)
    elif path.suffix == ".jsonl":
        path.write_text(json.dumps(dict(zip(*rows[-2:], strict=True))), "utf-8")
    else:
        with path.open("w", encoding="gb18030", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
    return path


@pytest.mark.parametrize(
    ("suffix", "separator"), [("csv", ","), ("csv", ";"), ("tsv", "\t"), ("xlsx", ""), ("xls", ""), ("jsonl", "")]
)
def test_a_table_under_a_title_has_a_report_a_row(tmp_path, suffix, separator):
    [document] = read(save_table(tmp_path / f"a.{suffix}", [["事故台账"], [], *TABLE], separator))
    assert (document.id, document.text) == ("T-1", CAUSE)
    assert (document.given.date, document.given.deaths, document.given.loss_cny) == (date(2020, 5, 1), 2, 355_000)


def test_a_bad_cell_fails_its_row_alone(tmp_path):
    good, bad = read(save_table(tmp_path / "a.csv", [*TABLE, ["T-2", "", "several", "", CAUSE]]))
    assert good.id == "T-1"
    assert bad.reason == "row 3: 'several' under '死亡人数' is no count; write a whole number"


def test_two_rows_with_one_id_are_both_kept(tmp_path):
    assert len({each.place for each in read(save_table(tmp_path / "a.csv", [*TABLE, TABLE[1]]))}) == 2


def test_an_unusual_text_column_must_be_named(tmp_path):
    file = save_table(tmp_path / "a.csv", [["ref", "blurb"], ["7", CAUSE]])
    assert "--text-column" in read(file)[0].reason
    assert [(each.id, each.text) for each in read(file, text="Blurb", id="ref")] == [("7", CAUSE)]


@pytest.mark.parametrize(
    ("name", "content", "remedy"),
    [
        ("a.pdf", b"junk", "save it again"),
        ("a.docx", b"junk", "save it again"),
        ("a.txt", b" \n", "no text"),
        ("a.ofd", b"x", "save it as pdf"),
    ],
)
def test_an_unreadable_file_is_named_with_the_remedy(tmp_path, name, content, remedy):
    (tmp_path / name).write_bytes(content)
    [failure] = read(tmp_path / name)
    assert isinstance(failure, Failure)
    assert failure.source.endswith(name)
    assert remedy in failure.reason


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    assert "split it" in read(tmp_path / "a.txt")[0].reason


def test_folders_are_searched_without_hidden_and_lock_files(tmp_path):
    for name in ("x/y/a.txt", "x/~$a.docx", ".git/b.txt", "photo.jpg"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    found = find_files([tmp_path, tmp_path / "x"])
    assert ([file.name for file in found.files], [file.name for file in found.skipped]) == (["a.txt"], ["photo.jpg"])
