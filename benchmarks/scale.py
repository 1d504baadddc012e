"""Fills HOME with every OSHA narrative and the Chinese reports, and times it. Other benchmarks read that graph.

python benchmarks/scale.py HOME [--long]   With --long: 1,190 long reports made from the Chinese ones, instead.
"""

import re
import sys
import tempfile
import time
from pathlib import Path

import psutil
from timing import CORPUS, ROOT, print_table

from kg import KnowledgeGraph, Progress


class Clock(Progress):
    """The time and the memory at each report."""

    def __init__(self) -> None:
        self.marks: list[tuple[float, int]] = []

    def step(self, task: str, done: int, total: int) -> None:
        if task == "Reading reports":
            self.marks.append((time.perf_counter(), psutil.Process().memory_info().rss >> 20))


def one_report_seconds(graph: KnowledgeGraph) -> float:
    file, times = ROOT / "examples" / "reports" / "zh" / "2017-jinan-climbing.pdf", []
    for _ in range(7):
        started = time.perf_counter()
        graph.ingest(file)
        times.append(time.perf_counter() - started)
        graph.remove(file)
    return sorted(times)[3]


def long_reports(folder: Path) -> Path:
    """Ten of each, in other years, so that each is an accident of its own."""
    for copy in range(10):
        for file in (CORPUS / "zh").iterdir():
            text = re.sub(
                r"20(\d\d)(?=\s*年)", lambda year, n=copy: str(2000 + int(year[1]) - 10 * n), file.read_text("utf-8")
            )
            (folder / f"{copy}-{file.name}").write_text(text, "utf-8")
    return folder


clock = Clock()
with KnowledgeGraph(sys.argv[1], progress=clock) as graph, tempfile.TemporaryDirectory() as scratch:
    on_empty = one_report_seconds(graph)
    if "--long" in sys.argv:
        paths, stretch = [long_reports(Path(scratch))], 238
    else:
        graph.ingest(CORPUS / "zh")
        paths, stretch = [CORPUS / "osha-cranes.csv", CORPUS / "osha-other.csv"], 1000
    clock.marks.clear()
    result = graph.ingest(paths)
    times, memory = zip(*clock.marks, strict=True)
    rows = [
        ("reports in the graph", result.reports),
        ("ingest, s", times[-1] - times[0]),
        (f"first {stretch}, s", times[stretch] - times[0]),
        (f"last {stretch}, s", times[-1] - times[-1 - stretch]),
        (f"peak MB in the first {stretch}", max(memory[:stretch])),
        ("peak MB", max(memory)),
        ("one more report, empty graph, s", on_empty),
        ("one more report, full graph, s", one_report_seconds(graph)),
    ]
print_table(("measure", "figure"), rows)
