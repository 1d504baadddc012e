"""Real reports, saved as users hold them, against their clean text. Needs Chromium and the `test` extra."""

import html
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import docx
from opencc import OpenCC
from playwright.sync_api import sync_playwright
from timing import CORPUS, print_table

from kg import KnowledgeGraph
from kg.read.normalise import normalise

FACTS = ("date", "province", "type", "deaths", "injuries", "loss_cny")
NAVIGATION = "<nav>" + "".join(f"<a href='/'>{link}</a> " for link in ("首页", "政务公开", "办事服务")) + "</nav>"


def save_forms(text: str, folder: Path, page) -> None:
    lines = text.splitlines()
    body = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    (folder / "clean.txt").write_text(text, "utf-8")
    (folder / "gb18030.txt").write_text(text, "gb18030", newline="\r\n")
    (folder / "traditional.txt").write_text(OpenCC("s2t").convert(text), "utf-8")
    (folder / "radicals.txt").write_text(text.translate(str.maketrans("高车风", "⾼⻋⻛")), "utf-8")
    (folder / "html.html").write_text(f"{NAVIGATION}<div class=content>{body}</div><footer>版权所有</footer>", "utf-8")
    word = docx.Document()
    for line in lines:
        word.add_paragraph(line)
    word.save(folder / "docx.docx")
    page.set_content(f"<html lang=zh><style>p {{font-size: 16pt; text-indent: 2em; margin: 0}}</style>{body}")
    page.pdf(
        path=folder / "pdf.pdf",
        format="A4",
        margin=dict.fromkeys(("top", "bottom", "left", "right"), "2.7cm"),
        display_header_footer=True,
        header_template="<p style='font-size: 9px'>事故调查组</p>",
        footer_template="<p style='font-size: 9px'>- <span class=pageNumber></span> -</p>",
    )


graph, tally = KnowledgeGraph(), {}
files = sorted((CORPUS / "zh").iterdir())[::10]
with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    for file in files:
        save_forms(normalise([file.read_text("utf-8")])[0], Path(scratch), page)
        reports = {report["id"]: report for report in graph.extract(scratch)}
        clean = reports.pop("clean")
        for form, report in reports.items():
            risks, wanted = ({factor["code"] for factor in each["factors"]} for each in (report, clean))
            tally.setdefault(form, Counter()).update(
                facts=all(report[name] == clean[name] for name in FACTS),
                risks=risks == wanted,
                both=2 * len(risks & wanted),
                either=len(risks) + len(wanted),
            )
print_table(
    ("form", f"same facts, of {len(files)}", "same risks", "risks F1"),
    [(form, n["facts"], n["risks"], n["both"] / n["either"]) for form, n in tally.items()],
)
