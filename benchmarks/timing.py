"""What the benchmarks share."""

import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

import psutil

ROOT = Path(__file__).resolve().parents[1]
CORPUS = ROOT.parent / "shared" / "corpus"
KG = (sys.executable, "-m", "kg")


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median time of `work`."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)


def environment(home: Path | None) -> dict[str, str]:
    """A command sees only the local graph in `home`, never the user's own server."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    return kept | ({"KG_HOME": str(home)} if home else {})


def run(*command: object, home: Path | None = None) -> str:
    words = list(map(str, command))
    return subprocess.run(words, env=environment(home), check=True, capture_output=True, text=True).stdout


def peak_memory(process: subprocess.Popen) -> int:
    """In MB, sampled until the process ends, which it must do well."""
    watched, peak = psutil.Process(process.pid), 0
    while process.poll() is None:
        peak = max(peak, watched.memory_info().rss)
        time.sleep(0.05)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return peak >> 20


def print_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Markdown, under the name of the processor."""
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    print(f"\n{named[1] if named else platform.processor()}, {os.cpu_count()} cores\n")
    names = list(header)
    for row in (names, ["---"] * len(names), *rows):
        print("|", " | ".join(f"{cell:.4g}" if isinstance(cell, float) else str(cell) for cell in row), "|")
