"""A report in the forms that users hold reads as its clean text does."""

import shutil
import subprocess
import sys
import zipfile

import docx
import openpyxl
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from opencc import OpenCC

from kg.domain.records import Failure
from kg.read.files import read_documents
from kg.read.rows import Columns

TITLE = "某工地塔吊倒塌事故调查报告"
PARTS = {
    "事故经过": "2020年5月1日上午，某工地一台塔式起重机在顶升作业时发生倒塌，造成2人死亡，直接经济损失300万元。",
    "直接原因": "顶升横梁的防脱销没有插入，作业人员又在塔身尚未连接时回转起重臂，致使上部结构失去平衡。",
    "防范措施": "安装单位要加强对作业人员的安全教育培训，并且在每一次顶升之前完成安全技术交底。",
}
NUMBERED = {f"{number}、{heading}": body for number, (heading, body) in zip("一二三", PARTS.items(), strict=True)}
CLEAN = "\n".join([TITLE, *(line for part in NUMBERED.items() for line in part)])


def read(path):
    [document] = read_documents(path, Columns())
    return document.reason if isinstance(document, Failure) else document.text


@pytest.fixture(scope="module")
def printed(chromium, tmp_path_factory):
    """With a cover, contents, a header, a footer and page numbers."""
    contents = "".join(
        f"<p>{heading} <span style='float: right'>{n}</span></p>" for n, heading in enumerate(NUMBERED, 3)
    )
    body = "".join(f"<h2>{heading}</h2><p>{text}</p>" for heading, text in NUMBERED.items())
    page = chromium.new_page()
    page.set_content(
        f"<html lang=zh><style>h2 {{break-before: page}}</style><h1>{TITLE}</h1><h2>目 录</h2>{contents}{body}"
    )
    page.pdf(
        path=(file := tmp_path_factory.mktemp("pdf") / "a.pdf"),
        format="A5",
        margin=dict.fromkeys(("top", "bottom", "left", "right"), "2cm"),
        display_header_footer=True,
        header_template="<p style='font-size: 9px'>某市应急管理局</p>",
        footer_template="<p style='font-size: 9px'>公开版 第<span class=pageNumber></span>页</p>",
    )
    return file


@pytest.fixture(scope="module")
def partly_scanned(printed):
    pdf = pypdfium2.PdfDocument(printed)
    width, height = pdf[3].get_size()
    image = pypdfium2.PdfImage.new(pdf)
    image.set_bitmap(pdf[3].render(scale=2, crop=(0, 50, 0, 50)))
    image.set_matrix(pypdfium2.PdfMatrix().scale(width, height - 100))
    pdf.del_page(3)
    page = pdf.new_page(width, height, index=3)
    page.insert_obj(image)
    page.gen_content()
    pdf.save(file := printed.with_name("scan.pdf"))
    return file


@pytest.fixture
def numbered_by_word(tmp_path):
    word = docx.Document()
    level = '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="%1、"/></w:lvl>'
    definitions = word.part.numbering_part.element
    definitions.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{level}</w:abstractNum>'))
    numbered = definitions.add_num(90).numId
    word.add_paragraph(TITLE)
    for heading, body in PARTS.items():
        word.add_paragraph(heading)._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = numbered
        word.add_paragraph(body)
    word.save(file := tmp_path / "a.docx")
    return file


def test_a_printed_report(printed):
    assert read(printed) == CLEAN


def test_a_scanned_page_is_read_by_ocr(partly_scanned):
    assert read(partly_scanned) == CLEAN


def test_without_ocr_one_scanned_page_refuses_the_file(partly_scanned, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    assert read(partly_scanned).startswith('page 4 is a scan; to read it, run pip install ".[ocr]"')


def test_automatic_numbers_are_put_back(numbered_by_word):
    assert read(numbered_by_word) == CLEAN


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_old_word_and_wps_files(numbered_by_word, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "doc", numbered_by_word], cwd=tmp_path, check=True
    )
    assert read((tmp_path / "a.doc").rename(tmp_path / "报告.wps")) == CLEAN


def test_without_libreoffice_the_way_to_convert_is_given(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    (tmp_path / "a.doc").write_bytes(b"x")
    assert "Save As" in read(tmp_path / "a.doc")


def test_traditional_characters(tmp_path):
    (tmp_path / "a.txt").write_text(traditional := OpenCC("s2t").convert(CLEAN), "utf-8")
    assert traditional != CLEAN == read(tmp_path / "a.txt")


def test_what_would_unpack_past_memory_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2**25)
    assert "split it" in read(tmp_path / "a.docx")
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ900000"] = "text"
    book.save(tmp_path / "a.xlsx")
    assert "reaches cell ZZ900000" in read(tmp_path / "a.xlsx")
