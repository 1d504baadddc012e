"""Files become reports, several at a time and in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import psutil

from kg.api.results import Record, report_record
from kg.api.workspace import Workspace
from kg.domain.errors import InputError
from kg.domain.records import Document, Failure, Report
from kg.extract.extractor import Extractor
from kg.read.files import FoundFiles, find_files, read_documents
from kg.read.rows import Columns

Paths = str | Path | Iterable[str | Path]

_MOST_THREADS = 8
# Enough reports in hand to keep every thread busy while a batch is written, and no more.
_READ_AHEAD = 128


def listed(paths: Paths) -> list[Path]:
    return [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def extracted_records(
    workspace: Workspace, paths: Paths, columns: Columns, on_failure: Callable[[Failure], None] | None
) -> Iterator[Record]:
    found = files_in(workspace, paths)
    failures: list[Failure] = []
    results = extract_all(workspace, chain(found.failures, documents_in(found.files, columns)))
    for result in results:
        if isinstance(result, Failure):
            (on_failure or failures.append)(result)
        else:
            yield report_record(result[1], workspace.catalogue)
    if failures:
        raise InputError("\n".join(f"{failure.source}: {failure.reason}" for failure in failures))


def files_in(workspace: Workspace, paths: Paths) -> FoundFiles:
    found = find_files(listed(paths))
    if found.skipped:
        names = ", ".join(path.name for path in found.skipped[:3])
        workspace.progress.note(f"Passed over {len(found.skipped)} file(s) of kinds that are not read: {names}")
    return found


def documents_in(files: Iterable[Path], columns: Columns) -> Iterator[Document | Failure]:
    for file in files:
        yield from read_documents(file, columns)


def extract_all(
    workspace: Workspace, documents: Iterable[Document | Failure]
) -> Iterator[tuple[Document, Report] | Failure]:
    pool = ThreadPoolExecutor(min(psutil.cpu_count(logical=False) or 1, _MOST_THREADS))
    waiting: deque[Future[tuple[Document, Report] | Failure]] = deque()
    try:
        for document in documents:
            if isinstance(document, Failure):
                yield document
                continue
            waiting.append(pool.submit(_extract, workspace.extractor, document))
            while waiting and (len(waiting) >= _READ_AHEAD or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _extract(extractor: Extractor, document: Document) -> tuple[Document, Report] | Failure:
    try:
        return document, extractor.extract(document)
    except InputError as error:
        return Failure(document.place, str(error))
