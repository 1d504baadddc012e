"""Progress on standard error: a bar on a terminal, an occasional line in a log."""

import sys
import time
from typing import TYPE_CHECKING, Self

from kg.domain.progress import Progress

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

_SECONDS_BETWEEN_LINES = 15


class TerminalProgress(Progress):
    def __init__(self) -> None:
        self._bar: Bar | None = None
        self._task = ""
        self._printed = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._end_bar()

    def note(self, message: str) -> None:
        self._end_bar()
        print(message, file=sys.stderr)

    def step(self, task: str, done: int, total: int) -> None:
        if sys.stderr.isatty():
            self._draw(task, done, total)
        elif task != self._task or time.monotonic() - self._printed > _SECONDS_BETWEEN_LINES:
            print(f"{task}: {done} of {total}" if total > 1 else f"{task}...", file=sys.stderr)
            self._printed = time.monotonic()
        self._task = task

    def _draw(self, task: str, done: int, total: int) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, TimeElapsedColumn
        from rich.progress import Progress as Bar

        if self._bar is None or task != self._task:
            self._end_bar()
            columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
            self._bar = Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._bar.add_task(task, total=None)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=done, total=total if total > 1 else None)

    def _end_bar(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
